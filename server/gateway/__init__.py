"""The side of the server that holds sockets."""
