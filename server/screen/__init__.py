"""Turns the world's state and facts into the text, tables and GMCP that players receive."""
