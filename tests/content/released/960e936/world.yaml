# world.yaml
name: My World
start: stairs
tables:
  timing: {swing: 2s}
materials:
  glass: {bonus: 3, weight: 60%}
styles:
  whips: {type: slash, damage: 80%, weight: 2}
skills:
  whips:                  # Every style needs a skill of the same id.
    kind: style
    description: Whips and flails.
    statistic: coordination
    cost: 1
    cap: {first: 5, per_level: 1}
kit: [padded-coat, cellar/cleaver]
behaviors:
  bully: {attacks: yes, tactics: [flee below 50% health, aim head when target stunned]}
