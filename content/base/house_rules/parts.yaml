# Aimed hits add up and break parts, and no one blow settles a fight with a healthy foe.
tables:
  encounters:
    weak_spot_breaks: 20%
    creatures:
      breaks: {arm: 30%, leg: 30%, head: 45%, eye: 60%}
      killing_health: 35%
      lowest_to_hit: -10
    bosses:
      breaks: {arm: 40%, leg: 40%}
    characters:
      killing_health: 35%
      lowest_to_hit: -10

help_pages:
  parts: |
    Aimed hits on a part add up until it breaks. For the rest of the fight the creature is weaker,
    and loses the moves that need that part. So aim early: late in a fight it is wasted.

    `look` shows how far each part has gone and what breaking it does, and `odds` adds how many
    swings that will take. `tactic aim head when target arm broken` moves on by itself.

    A critical kills outright only if its victim is already badly hurt, or the part is broken.
