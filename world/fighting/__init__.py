"""What fighters do: turns, swings, moves, spells, fleeing, healing and death."""
