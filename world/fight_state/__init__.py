"""The state of a fight: targets, threat, effects and tactics. `fighting` acts on it."""
