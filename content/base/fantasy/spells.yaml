meters:
  essence:
    name: essence
    max: 20
    per_level: 4
    statistic: essence
    creature_max: {first: 20, per_level: 3}
    regain: rest

spells:
  mend:
    description: Heals, and closes wounds.
    school: divine
    rank: 1
    cost: 8
    heals: 6-12
    growth: 30%
    difficulty: 30
    says: "{actor} [mend] {target} for {damage} health."
  smite:
    description: A blow of holy light.
    school: divine
    rank: 2
    cost: 2
    damage: 2-7
    type: holy
    growth: 38%
    resisted_by: piety
    says: "{actor} [smite] {target's} {part} with light for {damage} damage."
  bless:
    description: Raises offense.
    school: divine
    rank: 3
    cost: 6
    effects: {blessed: 2m}
    difficulty: 35
    says: "{actor} [bless] {target}."
  quell:
    description: Stuns for an instant, and so stops a chant or a raised arm.
    school: divine
    rank: 3
    cost: 2
    effects: {stunned: 0.5s}
    resisted_by: piety
    says: "{actor} [speak] one hard word to {target}."
  ward:
    description: Raises defense.
    school: divine
    rank: 5
    cost: 8
    effects: {warded: 2m}
    difficulty: 50
    says: "{actor} [draw] a ward around {target}."
  curse:
    description: Lowers a foe's offense.
    school: divine
    rank: 8
    cost: 7
    effects: {cursed: 30s}
    resisted_by: piety
    says: "{actor} [lay] a curse on {target}."
  renew:
    description: Heals a little at every pulse.
    school: divine
    rank: 11
    cost: 14
    effects: {renewing: 25s}
    difficulty: 100
    says: "{actor} [wrap] {target} in a slow warmth."
  dazzle:
    description: Blinds a foe.
    school: divine
    rank: 14
    cost: 10
    effects: {blinded: 12s}
    resisted_by: intuition
    says: "{actor} [kindle] a white glare before {target}."
  sanctuary:
    description: Raises defense and resistance to magic.
    school: divine
    rank: 18
    cost: 24
    effects: {sanctified: 1m}
    difficulty: 160
    says: "{actor} [call] down a steady light on {target}."
  spark:
    description: A dart of fire.
    school: ambient
    rank: 1
    cost: 2
    damage: 2-7
    type: fire
    growth: 38%
    says: "{actor} [fling] a spark at {target's} {part} for {damage} damage."
  jolt:
    description: Stuns for an instant, and so stops a chant or a raised arm.
    school: ambient
    rank: 2
    cost: 2
    effects: {stunned: 0.5s}
    resisted_by: constitution
    says: "{actor} [snap] a blue thread of light at {target}."
  entangle:
    description: Roots a foe to the spot.
    school: ambient
    rank: 3
    cost: 5
    effects: {entangled: 10s}
    resisted_by: strength
    says: "{actor} [call] roots up around {target}."
  stoneskin:
    description: Raises defense.
    school: ambient
    rank: 5
    cost: 10
    effects: {stoneskin: 1m}
    difficulty: 50
    says: "{actor} [harden] {target's} skin to stone."
  frost:
    description: A lance of cold that slows.
    school: ambient
    rank: 7
    cost: 7
    damage: 14-22
    type: cold
    growth: 12%
    effects: {chilled: 6s}
    says: "{actor} [drive] frost into {target's} {part} for {damage} damage."
  corrode:
    description: Lowers a foe's defense.
    school: ambient
    rank: 9
    cost: 7
    effects: {corroded: 30s}
    resisted_by: constitution
    says: "{actor} [breathe] rust over {target}."
  slumber:
    description: Puts a foe to sleep until it is hurt.
    school: ambient
    rank: 11
    cost: 12
    effects: {asleep: 12s}
    resisted_by: intuition
    says: "{actor} [murmur] a drowsy word to {target}."
  haste:
    description: Shortens the time between swings.
    school: ambient
    rank: 14
    cost: 10
    effects: {hastened: 40s}
    difficulty: 130
    says: "{actor} [lend] {target} the speed of the wind."
  lightning:
    description: A great bolt that stuns.
    school: ambient
    rank: 17
    cost: 18
    damage: 32-58
    type: shock
    growth: 5%
    effects: {stunned: 3s}
    says: "{actor} [loose] lightning at {target's} {part} for {damage} damage."

effects:
  blessed: {name: blessed, harmful: no, offense: 25, ends: "{target's} blessing fades."}
  warded: {name: warded, harmful: no, defense: 15, ends: "{target's} ward fades."}
  renewing: {name: renewing, harmful: no, health_per_pulse: 4%, ends: "The warmth leaves {target}."}
  sanctified:
    name: sanctified
    harmful: no
    defense: 20
    magic_resistance: 25
    ends: "The light around {target} dims."
  cursed: {name: cursed, offense: -20, ends: "The curse on {target} lifts."}
  stoneskin: {name: stone-skinned, harmful: no, defense: 20, ends: "{target's} skin softens."}
  hastened: {name: hastened, harmful: no, swing_time: -33%, ends: "{target} [slow] down."}
  corroded: {name: corroded, defense: -30, ends: "The rust flakes off {target}."}

damage_types:
  holy:
    verbs: [smite, sear]
    wording:
      - "Light stings {target's} {part}."
      - "A bright brand marks {target's} {part}."
      - "Light pours into {target's} {part}."
      - "{target's} {part} shines from within."
      - "{target's} {part} comes apart in the glare."
    criticals:
      - {from_rank: 4, effects: {blinded: 5s}}
