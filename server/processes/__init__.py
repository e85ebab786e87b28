"""The two processes of `losttrail serve`, the socket between them, and their children."""
