"""Measures the real server from outside, over loopback. See benchmarks/README.md."""
