"""Telnet, plain or over TLS."""
