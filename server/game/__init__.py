"""The side of the server that plays the game: sessions, players, and time."""
