"""Starting, stepping and reloading a world, and bringing characters into it."""
