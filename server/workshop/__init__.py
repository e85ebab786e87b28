"""The game's side of the workshop page: who may use it, and the answers to its requests."""
