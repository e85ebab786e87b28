"""The live game: synchronous, and the same events for the same seed and inputs."""
