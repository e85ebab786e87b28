# Parts that break, clocks, and creatures that read their foes. No creature has any of these until
# its own `encounter`, or one of the first three tables here, says so.
tables:
  encounters:
    creatures: {}
    bosses: {}
    characters: {}
    broken:
      arm: broken-arm
      leg: broken-leg
      torso: broken-torso
      back: broken-back
      head: broken-head
      neck: broken-neck
      eye: broken-eye
    weak_spot_breaks: 0%
    pressing_from: 70
    giving_ground_to: 30

effects:
  broken-arm:
    name: maimed
    damage_dealt: -25%
    ends: "{target's} arm is whole again."
  broken-leg:
    name: lamed
    defense: -20
    ends: "{target's} leg is whole again."
  broken-torso:
    name: short of breath
    swing_time: 20%
    ends: "{target} [breathe] freely again."
  broken-back:
    name: laid open
    damage_taken: 20%
    ends: "{target's} back is whole again."
  broken-head:
    name: addled
    offense: -20
    ends: "{target's} head clears."
  broken-neck:
    name: stiff-necked
    penalty: 10%
    ends: "{target's} neck is whole again."
  broken-eye:
    name: half blind
    offense: -35
    ends: "{target} [see] clearly again."
  # Three stages for a clock. Together they more than triple a creature's damage.
  roused:
    name: roused
    harmful: no
    damage_dealt: 25%
    ends: "{target} [settle] down."
  furious:
    name: furious
    harmful: no
    damage_dealt: 35%
    offense: 20
    ends: "{target's} fury fades."
  relentless:
    name: relentless
    harmful: no
    damage_dealt: 100%
    offense: 60
    ends: "{target} [relent]."
  covering-up:
    name: covering up
    harmful: no
    defense: 40
    ends: "{target} [stop] covering up."

moves:
  counterstroke:
    when: target aggression above 70 for 8s
    says: "{actor} [have] seen {target} rush in once too often, and [strike] into the opening!"
    damage: 180%
    accuracy: 20
    cooldown: 8s
  guard-breaker:
    when: target aggression below 30 for 12s
    says: "{actor} [have] had time to study {target's} defense, and [go] round it!"
    damage: 130%
    accuracy: 80
    cooldown: 10s
  cover-up:
    when: target aiming for 12s
    reach: self
    says: "{actor} [see] where the blows are aimed, and [cover] up."
    own_effects: {covering-up: 6s}
    time: 50%
    cooldown: 15s
  crushing-blow:
    taken_by_ally: yes
    windup: 4s
    warning: "{actor} [pin] {target} down, and [rise] for a crushing blow!"
    says: "{actor} [come] down with all {actor.his} weight!"
    damage: 600%
    cooldown: 12s
    weight: 2

behaviors:
  clever:
    tactics:
      - use counterstroke when target aggression above 70
      - use guard-breaker when target aggression below 30
      - use cover-up when target aiming for 12s
