# Aimed hits add up and break parts, and no one blow settles a fight with a healthy foe.
tables:
  encounters:
    creatures:
      breaks: {arm: 30%, leg: 30%, head: 45%, eye: 60%}
      killing_health: 35%
      lowest_to_hit: -10
    bosses:
      breaks: {arm: 20%, leg: 20%, head: 20%}
    characters:
      killing_health: 35%
      lowest_to_hit: -10
