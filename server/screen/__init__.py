"""From the world's state and events to the words, tables and GMCP that a player gets."""
