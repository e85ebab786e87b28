"""Commands for attacking, maneuvers, the odds and recaps."""
