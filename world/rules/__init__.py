"""Questions about the live state, and the sheets that are derived from it."""
