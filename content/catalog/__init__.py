"""A loaded world, and what is derived from it: defaults, doors and coordinates."""
