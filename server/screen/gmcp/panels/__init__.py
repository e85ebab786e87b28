"""The bodies of the GMCP `Panel` messages, from which a client draws panels around the text."""
