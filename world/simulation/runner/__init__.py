"""Running simulated fights: the sandbox world, the teams in it, and the results."""
