# Every boss grows more dangerous as a fight goes on.
tables:
  encounters:
    bosses:
      clock:
        - {at: 40s, effect: roused}
        - {at: 80s, effect: furious}
        - {at: 120s, effect: relentless}
