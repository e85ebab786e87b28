moves:
  hold:
    description: Stops your swings while the foe waits to counter them. Spells go on.
  bash:
    description: A light blow that stuns, and so stops a chant or a raised arm.

  # One for each style of weapon.
  cleave:
    description: One swing at every foe that you face.
    maneuver: {skill: long-blades, rank: 3, style: long-blades}
    reach: foes
    says: "{actor} [swing] in a wide arc."
    damage: 100%
    time: 110%
    cooldown: 10s
  rattle: {}
  smash:
    description: A slow, heavy blow that knocks the foe down.
    maneuver: {skill: large-blunt, rank: 3, style: large-blunt}
    says: "{actor} [swing] from the heels at {target}."
    damage: 160%
    effects: {floored: 5s}
    time: 130%
    cooldown: 20s
  rend:
    description: A lighter cut that leaves a long bleeding wound.
    maneuver: {skill: axes, rank: 3, style: axes}
    says: "{actor} [drag] the edge across {target}."
    damage: 70%
    accuracy: 10
    effects: {bleeding: 18s}
    cooldown: 20s
  fend:
    description: A lighter thrust, after which blows reach you with less force.
    maneuver: {skill: polearms, rank: 3, style: polearms}
    says: "{actor} [keep] {target} at the end of {actor.his} reach."
    damage: 70%
    own_effects: {fending-off: 8s}
    cooldown: 15s
  snipe:
    description: A slow shot that is far surer than any other.
    maneuver: {skill: bows, rank: 3, style: bows}
    says: "{actor} [draw], and [wait] for the moment."
    damage: 120%
    accuracy: 40
    time: 160%
    cooldown: 12s
  grapple: {}

  # A creature's move that is stopped.
  hex:
    windup: 5s
    warning: "{actor} [begin] a low chant, with eyes fixed on {target}!"
    says: "{actor} [spit] the last word of the chant."
    stopped_by: head
    damage: 200%
    accuracy: 30
    type: poison
    verb: blight
    effects: {cursed: 6s}
    cooldown: 15s
  frenzy: {}
