# What poise buys in the fantasy base: its styles' maneuvers, and stronger spells.
effects:
  empowered: {name: empowered, harmful: no, empowers: 350%}

moves:
  cleave: {cost: {poise: 1}}
  smash: {cost: {poise: 3}, damage: 190%}
  rend: {cost: {poise: 2}}
  fend: {cost: {poise: 2}}
  snipe: {cost: {poise: 3}, damage: 250%}
  empower:
    description: Makes your next damaging spell far stronger.
    maneuver: {skill: ambient, rank: 3}
    reach: self
    says: "{actor} [gather] power."
    own_effects: {empowered: 10s}
    time: 50%
    cost: {poise: 3}
  exalt:
    description: Makes your next damaging spell far stronger.
    maneuver: {skill: divine, rank: 3}
    reach: self
    says: "{actor} [lift] {actor.his} voice."
    own_effects: {empowered: 10s}
    time: 50%
    cost: {poise: 3}
