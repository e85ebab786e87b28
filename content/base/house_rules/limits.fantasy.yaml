# The limits on the fantasy base's heavy weapons and its casters.
styles:
  large-blunt: {damage: 145%}
  axes: {damage: 115%}
  polearms: {damage: 135%}

builds:
  caster: {health: 92%, damage: 130%, swing_time: 120%}

# Creatures have more health under these limits, and a caster has no aim to make up for it.
spells:
  smite: {growth: 45%}
  spark: {growth: 43%}
  frost: {growth: 15%}
  lightning: {damage: 35-59, growth: 10%}
