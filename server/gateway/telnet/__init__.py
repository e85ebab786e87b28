"""Connections from telnet and MUD clients, unencrypted or over TLS."""
