growth:
  statistic_points: 160

races:
  human:
    statistics: {essence: 2}
  dwarf:
    description: Hard to hurt and devout, but slow. Shrugs off poison.
    statistics: {constitution: 10, piety: 6, coordination: -2, intelligence: -4}
    resistances: {poison: 30}
  elf:
    description: Quick, clever and rich in essence, with little to spare for wounds.
    statistics: {coordination: 4, intelligence: 6, essence: 6, constitution: -6, strength: -2}
  halfling:
    description: Hard to hit and hard to surprise, with a light arm.
    statistics: {coordination: 4, intuition: 6, strength: -6, constitution: -4}
  orc:
    description: The strongest, and the least at ease with magic. Hardly feels the cold.
    statistics: {strength: 8, constitution: 4, intuition: -2, intelligence: -4, essence: -4}
    resistances: {cold: 20}

callings:
  fighter: ~
  warrior:
    description: Ends fights quickly with a blade.
    statistics: {constitution: 72, strength: 72, coordination: 74, piety: 44, intelligence: 44,
      intuition: 66, essence: 60}
    training: {attack: 4, feint: 4, parry: 3, dodge: 3, long-blades: 3}
    style: long-blades
    kit: [worn-sword]
  guardian:
    description: Outlasts the foe from behind a shield.
    statistics: {constitution: 74, strength: 70, coordination: 70, piety: 44, intelligence: 40,
      intuition: 74, essence: 60}
    training: {parry: 7, dodge: 7, attack: 6, feint: 6, small-blunt: 5}
    style: small-blunt
    kit: [ash-cudgel]
  priest:
    description: Smites, heals and wards with divine magic.
    statistics: {constitution: 68, strength: 60, coordination: 60, piety: 74, intelligence: 40,
      intuition: 60, essence: 72}
    training: {divine: 4, parry: 3, dodge: 3, attack: 1}
    style: small-blunt
    kit: [ash-cudgel]
    tactics: [cast mend when ally below 40%, cast smite]
  mage:
    description: Burns, freezes and binds with ambient magic.
    statistics: {constitution: 62, strength: 54, coordination: 64, piety: 40, intelligence: 76,
      intuition: 60, essence: 74}
    training: {ambient: 4, parry: 3, dodge: 3, attack: 1}
    style: short-blades
    kit: [belt-knife]
    tactics: [cast frost above 70% essence, cast spark]

skills:
  divine:
    kind: school
    description: Prayers that heal, ward and smite. Piety gives them strength.
    statistic: piety
    cost: 4
    gives: 10
    cap: &steady {first: 5, per_level: 1}
  ambient:
    kind: school
    description: Fire, frost and storm drawn from the land. Intelligence gives them strength.
    statistic: intelligence
    cost: 4
    gives: 10
    cap: *steady
  short-blades: {description: 'Knives and short swords, which are quick.'}
  long-blades: {kind: style, description: Swords., statistic: coordination, cost: 1, cap: *steady}
  small-blunt: {description: Clubs and maces.}
  large-blunt: {kind: style, description: Mauls and staves; two hands., statistic: coordination, cost: 1, cap: *steady}
  axes: {kind: style, description: Axes; heavy and slow., statistic: coordination, cost: 1, cap: *steady}
  polearms: {kind: style, description: Spears and halberds; two hands., statistic: coordination, cost: 1, cap: *steady}
  bows: {kind: style, description: Bows and slings; two hands., statistic: coordination, cost: 1, cap: *steady}
  brawling: {}

styles:
  long-blades: {type: slash, weight: 3}
  small-blunt: {}
  large-blunt: {type: crush, damage: 160%, weight: 9, two_handed: yes}
  axes: {type: slash, damage: 120%, weight: 6}
  polearms: {type: pierce, damage: 145%, weight: 7, two_handed: yes}
  bows: {type: pierce, damage: 110%, weight: 3, two_handed: yes, missile: yes}
  brawling: {}
