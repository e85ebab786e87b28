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
races: {elf: ~, dwarf: ~}
spells:
  smite: ~
  lightning: {creatures_only: yes}
kit: [padded-coat, cellar/cleaver]
socials:
  toast:
    alone: "{actor} [raise] {actor.his} cup."
    at: "{actor} [raise] {actor.his} cup to {target}."
  poke: ~
moves:
  stomp:
    description: A boot in the ribs, which winds the foe.
    maneuver: {skill: dodge, rank: 4}
    says: "{actor} [lash] out with a boot."
    damage: 60%
    verb: stomp
    type: crush
    effects: {winded: 8s}
    cooldown: 12s
lessons:
  greet: {says: Type `talk miller`., goal: {talk: mill/miller}}
  fight: {says: Now `kill rat`., until: victory, room: mill/mill}
callings: {mage: ~}
help:
  air locks: Cycle the lock before you leave.
builds:
  wild:
    description: It swings harder than it aims, so a little caution spoils most of its blows.
    health: 112%
    armor: 94%
    weapon: 40%
    damage: 165%
