# Every boss grows more dangerous as a fight goes on.
tables:
  encounters:
    bosses:
      clock:
        - {at: 60s, effect: roused}
        - {at: 90s, effect: furious}
        - {at: 120s, effect: relentless}

help_pages:
  clock: |
    A boss grows more dangerous as a fight goes on, in stages that it announces. `look` and `odds`
    say what comes next, and when. Stepping out does not stop the clock: it starts again only once
    the boss is back to full health. `when fighting for 60s` is a condition for your tactics.
