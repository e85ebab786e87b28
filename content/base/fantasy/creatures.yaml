builds:
  caster:
    description: Feeble in arms and dangerous until it is stunned.
    health: 92%
    damage: 104%
    magic_resistance: 115%
  boss: {}

bodies:
  dragon:
    weapon: claws
    type: slash
    verb: rake
    parts:
      foreclaw: {kind: arm, size: 8, paired: yes}
      wing: {kind: leg, size: 9, paired: yes}
      hind leg: {kind: leg, size: 6, paired: yes}
      belly: {kind: torso, size: 20}
      back: {kind: back, size: 16}
      head: {kind: head, size: 7}
      neck: {kind: neck, size: 9}
      eye: {kind: eye, size: 1, paired: yes}
  plant: {}
