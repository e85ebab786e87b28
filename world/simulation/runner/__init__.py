"""Running simulated fights, and adding up their results."""
