"""The running game's side of the server: sessions, players, ticks and checkpoints."""
