"""The browser's way in: the page, and its WebSocket."""
