tables:
  moves:
    chance: 50
    lull: 6s
    guarded_percent: 15
    off_balance: {off-balance: 6s}
    stopping_accuracy: 60
    least_warning: 3s
    boss_respite: 12s
  threat:
    opening_percent: 5
    healing_percent: 100
    per_essence: 2
    lead_percent: 130
    fading_percent: 20
    taunt_holds: 6s
  bosses:
    full_within: 2
    lost_per_level: 30
    least_percent: 5
    windup_aggression: 100
    windup_accuracy: 0
    windup_damage_at_0: 100%
    windup_damage_at_100: 100%
    healing: 100%
    recovery: 25
  experience:
    full_within: 3
    lost_per_level: 20
    carried_within: 5

effects:
  on-guard:
    name: on guard
    harmful: no
    answers: guard
    damage_taken: -30%
  ready-to-dodge:
    name: ready to dodge
    harmful: no
    answers: evade
  holding-back:
    name: holding back
    harmful: no
    answers: hold
  off-balance:
    name: off balance
    penalty: 40%
    magic_resistance: -40
    damage_taken: 25%
    severe: yes
    begins: "{target} [are] off balance, and wide open!"
    ends: "{target} [find] {target.his} footing."
  drawn-in:
    name: drawn in
    harmful: no
    damage_taken: -90%
    counters: 165%
    severe: yes
    ends: "{target} [open] up again."
  set-to-counter:
    name: poised to counter
    harmful: no
    damage_taken: -60%
    counters: 190%
    severe: yes
    ends: "{target} [drop] {target.his} stance, and can be struck again."
  set-to-riposte:
    name: ready to riposte
    harmful: no
    damage_taken: -50%
    counters: 100%
  drawing-hatred:
    name: defiant
    harmful: no
    threat: 300%
  out-of-position:
    name: exposed
    damage_taken: 50%
    begins: "{target} [are] drawn out of position."
    ends: "{target} [close] the gap."
  overreached:
    name: overreached
    damage_taken: 50%
    ends: "{target} [recover] from the lunge."
  ears-ringing:
    name: rattled
    offense: -40
    begins: "{target} [are] rattled."
    ends: "{target} [steady]."
  fending-off:
    name: braced
    harmful: no
    damage_taken: -50%
  in-a-frenzy:
    name: enraged
    harmful: no
    offense: 25
    swing_time: -30%
    severe: yes
    begins: "{target} [are] enraged!"
    ends: "{target's} rage burns out."

moves:
  # Everyone's maneuvers.
  guard:
    description: Takes most of the force from a heavy blow, and some from plain swings.
    maneuver: {}
    reach: self
    says: "{actor} [raise] {actor.his} guard."
    own_effects: {on-guard: 2.5s}
  evade:
    description: Gets you clear of a sweep or a grab, and of nothing else.
    maneuver: {}
    reach: self
    says: "{actor} [get] ready to spring clear."
    own_effects: {ready-to-dodge: 2.5s}
  hold:
    description: Stops your swings while the foe waits to counter them.
    maneuver: {}
    reach: self
    says: "{actor} [hold] back."
    own_effects: {holding-back: 2.5s}
  strike:
    description: One aimed swing, which leaves your standing aim alone.
    maneuver: {}
    aim: chosen

  # Those that training brings.
  bash:
    description: A light blow that stuns, and so stops a leap or a raised arm.
    maneuver: {skill: attack, rank: 1}
    says: "{actor} [throw] {actor.his} weight at {target}."
    damage: 40%
    type: crush
    verb: bash
    accuracy: 10
    effects: {stunned: 3s}
    threat: 300%
    cooldown: 12s
  finish:
    description: A lunge for great damage, after which you take half as much again for a while.
    maneuver: {skill: attack, rank: 9}
    says: "{actor} [throw] everything into one lunge."
    damage: 220%
    accuracy: 20
    own_effects: {overreached: 10s}
    cooldown: 20s
  lure:
    description: Does no harm, but everyone's blows on the foe do more for a while.
    maneuver: {skill: feint, rank: 6}
    damage: 0%
    effects: {out-of-position: 12s}
    time: 50%
    cooldown: 20s
  taunt:
    description: Turns the foe on you, and for a while your blows earn triple its hatred.
    maneuver: {skill: parry, rank: 3}
    says: "{actor} [jeer] at {target}."
    damage: 0%
    taunts: yes
    threat: 300%
    own_effects: {drawing-hatred: 15s}
    time: 50%
    cooldown: 15s
  rescue:
    description: Takes a foe off a friend, with any blow that it is winding up, and braces you.
    maneuver: {skill: parry, rank: 4}
    reach: ally
    says: "{actor} [step] in front of {target}."
    taunts: yes
    threat: 300%
    own_effects: {fending-off: 6s}
    time: 50%
    cooldown: 20s
  riposte:
    description: For a few seconds you swing only in answer, at each foe that swings at you.
    maneuver: {skill: parry, rank: 8}
    reach: self
    says: "{actor} [set] {actor.himself} to riposte."
    own_effects: {set-to-riposte: 5s}
    cooldown: 20s
  trip:
    description: Does little harm, but knocks the foe down so that it cannot run.
    maneuver: {skill: dodge, rank: 6}
    says: "{actor} [hook] a foot at {target}."
    damage: 20%
    type: crush
    verb: kick
    accuracy: 10
    effects: {floored: 3s, hobbled: 12s}
    cooldown: 25s

  # One for each style of weapon.
  flurry:
    description: Three quick, light stabs, each with its own chance of a critical.
    maneuver: {skill: short-blades, rank: 3, style: short-blades}
    says: "{actor} [go] in close, with a flurry of stabs."
    damage: 70%
    swings: 3
    accuracy: -10
    cooldown: 15s
  rattle:
    description: A ringing blow that spoils the foe's attacks for a while.
    maneuver: {skill: small-blunt, rank: 3, style: small-blunt}
    says: "{actor} [aim] a short, ringing blow at {target}."
    damage: 60%
    effects: {ears-ringing: 10s}
    threat: 300%
    cooldown: 20s
  grapple:
    description: Takes hold of the foe, which fights worse and cannot run.
    maneuver: {skill: brawling, rank: 3, style: brawling}
    says: "{actor} [close] with {target}, arms wide."
    damage: 30%
    accuracy: 10
    effects: {entangled: 8s}
    cooldown: 15s

  # Creatures' moves. These are met with a guard.
  heavy-blow:
    needs: arm
    windup: 4s
    warning: "{actor} [gather] {actor.himself} for a heavy blow at {target}!"
    says: "{actor} [bring] the blow down!"
    damage: 280%
    accuracy: 20
    cooldown: 12s
  charge:
    needs: leg
    windup: 4s
    warning: "{actor} [back] off and [lower] {actor.his} head to charge {target}!"
    says: "{actor} [charge]!"
    damage: 200%
    accuracy: 20
    type: crush
    verb: ram
    effects: {floored: 3s}
    cooldown: 14s

  # These are stopped.
  overhead-swing:
    windup: 4s
    warning: "{actor} [raise] an arm high over {target}!"
    says: "{actor's} arm comes down!"
    stopped_by: arm
    damage: 280%
    accuracy: 25
    cooldown: 12s
  pounce:
    windup: 4s
    warning: "{actor} [crouch] to leap at {target}!"
    says: "{actor} [leap]!"
    stopped_by: leg
    damage: 200%
    accuracy: 25
    effects: {floored: 3s}
    cooldown: 12s
  frenzy:
    windup: 4s
    warning: "{actor} [drag] in a great breath, working up to a frenzy!"
    reach: self
    stopped_by: torso
    own_effects: {in-a-frenzy: 15s}
    cooldown: 25s

  # These are evaded.
  sweep:
    needs: leg
    windup: 4s
    warning: "{actor} [draw] back to sweep the whole floor!"
    says: "{actor} [sweep] all round!"
    reach: foes
    damage: 240%
    accuracy: 30
    cooldown: 14s
  grab:
    needs: arm
    windup: 4s
    warning: "{actor} [reach] out to seize {target}!"
    says: "{actor} [lunge]!"
    answer: evade
    damage: 170%
    accuracy: 30
    type: crush
    verb: crush
    effects: {entangled: 4s}
    cooldown: 14s

  # These are waited out.
  shell:
    windup: 4s
    warning: "{actor} [begin] to draw in, all hard edges!"
    says: "{actor} [shut] tight. Blows will do little, and be repaid."
    reach: self
    own_effects: {drawn-in: 6s}
    cooldown: 16s
  counter:
    windup: 4s
    warning: "{actor} [shift] {actor.his} weight, and [begin] to watch for the next swing!"
    says: "{actor} [stand] poised. Every swing will be answered."
    reach: self
    own_effects: {set-to-counter: 6s}
    cooldown: 16s
