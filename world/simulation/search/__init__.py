"""The search for the best way to play a matchup."""
