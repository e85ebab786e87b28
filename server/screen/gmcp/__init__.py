"""The bodies of the GMCP messages; docs/protocols.md lists them."""
