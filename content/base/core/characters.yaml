growth:
  statistic_points: 132  # For the four statistics that count in a world with no spells.
  statistic_prices:
    - {up_to: 40, price: 0}
    - {up_to: 70, price: 1}
    - {up_to: 85, price: 2}
    - {up_to: 100, price: 3}
  experience: [150, 550, 1400, 2800, 4900, 7800, 11500, 16000, 21000, 27000, 33500, 41000, 51000,
    62000, 74500, 88000, 103000, 120000, 139000]
  training_points: {first: 32, per_level: 7}
  unspent_at_start: 4
  health: {first: 54, per_level: 9}
  magic_resistance: {first: 55, per_level: 4}
  percent_per_bonus: 2
  pounds_per_strength: 1.5
  coins: 20
  unarmed_style: brawling
  unarmed_name: fists

races:
  human:
    description: At home anywhere, and lacking in nothing.
    statistics: {constitution: 2, intuition: 2}

callings:
  fighter:
    description: Handy in a fight, and ready to learn.
    statistics: {constitution: 72, strength: 72, coordination: 74, intuition: 66}
    training: {attack: 4, feint: 4, parry: 3, dodge: 3, small-blunt: 3}
    style: small-blunt
    kit: [short-club]

skills:
  attack:
    kind: offense
    description: Landing blows. Adds to your offense rating.
    statistic: coordination
    cost: 2
    gives: 5
    cap: &steady {first: 5, per_level: 1}
  feint:
    kind: offense
    description: Making openings. Adds to your offense rating.
    statistic: coordination
    cost: 2
    gives: 5
    cap: *steady
  parry:
    kind: defense
    description: Turning blows aside. Adds to your defense rating.
    statistic: coordination
    cost: 2
    gives: 5
    cap: *steady
  dodge:
    kind: defense
    description: Being elsewhere. Adds to your defense rating.
    statistic: intuition
    cost: 2
    gives: 5
    cap: *steady
  targeting:
    kind: targeting
    description: Lets you aim. Each further rank raises the critical rank of an aimed hit.
    statistic: coordination
    cost: 8
    cap: {first: 1, per_level: 0.12}
    free_ranks: 1
  short-blades:
    kind: style
    description: Knives, which are quick.
    statistic: coordination
    cost: 1
    cap: *steady
  small-blunt: {kind: style, description: Clubs and batons., statistic: coordination, cost: 1, cap: *steady}
  brawling: {kind: style, description: Bare hands., statistic: coordination, cost: 1, cap: *steady}

meters: {}
spells: {}

styles:
  short-blades: {type: pierce, damage: 85%, weight: 1}
  small-blunt: {type: crush, damage: 105%, weight: 4}
  brawling: {type: crush, damage: 40%, weight: 0}
