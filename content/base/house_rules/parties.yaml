# Every boss grows with the number of players who fight it.
tables:
  encounters:
    bosses:
      party: {health: 80%, swings: 50%}
