"""The `Plugin` class, and the server's side of plugins. The rest is in `world.plugins`."""
