"""Measures the real server from outside, over loopback. See docs/speed.md."""
