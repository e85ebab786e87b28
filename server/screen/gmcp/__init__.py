"""The bodies of the GMCP messages; docs/reference/protocols.md lists them."""
