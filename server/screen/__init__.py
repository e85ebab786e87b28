"""From the world's state and facts to the words, tables and GMCP that a player gets."""
