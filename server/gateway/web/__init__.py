"""Connections from browsers: the web page's files, and its WebSocket."""
