"""Both rule systems, as pure functions that take fighters and dice and return every step."""
