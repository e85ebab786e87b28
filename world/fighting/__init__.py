"""Fights: who faces whom, their turns, and what blows, spells and effects do."""
