"""The server: command line, sockets, accounts, commands, screens and the database."""
