"""Everything that faces outward: command line, telnet, commands, screens and the store."""
