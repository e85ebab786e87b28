"""The bodies of the GMCP module `Panel`: what a client needs to draw around the text."""
