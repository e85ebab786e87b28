# Every creature presses and gives ground, and a boss punishes a long stay at one setting.
tables:
  encounters:
    creatures:
      rhythm: [75, 75, 75, 75, 25, 25, 25, 25]
    bosses:
      rhythm: [100, 100, 100, 100, 0, 0, 0, 0]
      behavior: [clever]
  bosses: {windup_damage_at_0: 40%, windup_damage_at_100: 280%}

# All three are listed, so that a world which names this rule changes them field by field.
moves:
  counterstroke: {when: target aggression above 70 for 10s, damage: 320%, accuracy: 60, cooldown: 6s}
  guard-breaker: {}
  cover-up: {}

help_pages:
  pressing: |
    Creatures set their aggression as you do, and you are told a turn ahead. One that presses the
    attack hits more often and is easier to hit. One that gives ground is the reverse.

    A boss puts far more into a wind-up while it presses than while it gives ground. So meet the
    first kind, and think of taking the second for its opening.

    A boss watches you in return. Stay long at a high or a low aggression, or at one aim, and it has
    a move for that. `odds` says how long is too long. `when target aggression above 70` is a
    condition for your own tactics.
