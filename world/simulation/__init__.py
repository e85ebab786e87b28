"""The simulator: the game's own fight code, run many times with no clock.

A fight is a pure function of an arena, a play for each member of the party, and a seed. So work can
be split among processes in any way, and its results can be cached. The folders import downwards:

- `balance` measures a world against the balance targets.
- `search` finds the best play for a matchup.
- `runner` runs fights and adds up their results.
- `players` holds the simulated players who read the screen and answer it.
- `setup` describes who fights, where and how.
"""
