# Every boss grows with the number of players who fight it.
tables:
  encounters:
    bosses:
      party: {health: 100%, swings: 50%}

help_pages:
  parties: |
    A boss gains health and further swings for each player who fights it or heals its foes. Joining
    late adds as much as joining early, and leaving takes nothing back. Once a fight has begun,
    only that player's `group` can join it. A companion who blessed you beforehand counts too, and
    a stranger's blessing ends as the fight begins.

    Some moves are made only against a party. One may need two of you to stop it. Another may be a
    blow that its target cannot guard, but that anyone else in the fight can take with `guard`.
