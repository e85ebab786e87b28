"""Long jobs on the world's files, which a second process does."""
