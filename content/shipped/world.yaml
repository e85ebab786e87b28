# A world is this file and the zones beside it. Races, skills, spells and tables come from the base.
name: Losttrail
# The greeting is sent before a client tells its width, so short lines suit narrow screens.
greeting: |
  The road over the mountains is gone.

  Someone ought to ask why.
start: town/square
recall: town/shrine
plugins: [mail, board]
page: {emblem: lantern}

# The opening. A lesson with a `goal` is passed over if the player has met it already. One with
# `until` waits for that command, or for a fight won. The game tells the player the way.
# Each of the first five levels brings one idea. tests/campaign/test_advice.py checks what they say.
lessons:
  greet:
    says: The innkeeper has been looking out for someone. Go in and `talk hob`.
    goal: {talk: town/innkeeper}
  wear:
    says: Gear helps only once it is on. Type `wear key`.
    goal: {wear: town/cellar-key}
  first-fight:
    says: Rats are in the inn's barley. Go down to the cellar and `kill rat`.
    goal: {kill: cellar/cellar-rat}
    room: cellar/stairs
  odds:
    says: >-
      You need never fight blind. Type `odds rat` to see your exact chances before the first blow.
    goal: {command: odds}
    room: cellar/stairs
  wind-up:
    says: >-
      A big attack is announced. Type `kill alderman`, and when he gets ready to fall on you,
      `guard`.
    goal: {answer: any}
    room: cellar/ale-vault
  first-quest:
    says: Finish what `quests` lists for Hob, and then go up and `talk hob` for your pay.
    goal: {quest: town/rats}
  train:
    says: >-
      You start with 4 training points, and each level brings more. Visit Sergeant Brack and
      `train attack`. A priest trains divine instead, and a mage ambient.
    goal: {command: train}
    room: town/yard
  tactic:
    says: >-
      Standing orders act faster than you can type. Give yourself one with `tactic flee below 20%`.
    goal: {command: tactic}
  shell:
    says: >-
      Aggression trades your defense for offense, and a shell takes all the offense you have. Type
      `aggression 90`, then `kill beetle`.
    goal: {kill: cellar/cistern-beetle}
    room: cellar/cistern
  guard:
    says: >-
      A hog is clumsy but hits very hard, so here caution pays. Type `aggression 10`, and `sit`
      until you are healed. Then `kill hog`, and `guard` if it charges.
    goal: {kill: cellar/runaway-hog}
    room: cellar/breach
  guide:
    says: >-
      No one aggression suits every foe, so `look` at each new one, or ask for the `odds`. Type
      `guide` now, and whenever you wonder where to go next.
    until: guide

  aim:
    level: 2
    says: >-
      An aimed blow is harder to land, and pays best on a weak spot. Spells take no aim. For a
      spider, type `aggression 75` and `aim abdomen`, and find the torso in `odds spider`.
    until: odds
    room: cellar/lumber-room
  parts:
    level: 2
    says: >-
      Aimed hits add up until the part breaks, which weakens the foe for the rest of the fight.
      Type `kill spider`, and `look spider` as you fight to see how far it has gone.
    until: victory
    room: cellar/lumber-room
  unaimed:
    level: 2
    says: Your aim stays until you change it, and the next foe will differ. Type `aim none`.
    until: aim

  poise:
    level: 3
    says: >-
      Each `guard` costs poise, which your prompt shows in a fight. You earn it by turns at
      aggression 25 or less, and by being missed. Type `aggression 20`, `kill hog`, and watch.
    until: victory
    room: cellar/breach
  maneuvers:
    level: 3
    says: >-
      The same poise pays for your trained maneuvers, so what you spend on attack is not there for
      the next wind-up. Type `moves` for the prices.
    until: moves

  answers:
    level: 4
    says: >-
      A wind-up has several answers. You can guard it, for poise, or try to stop it, or take the
      blow and strike the opening. Type `aggression 75`, and `odds clerk` for the price of each.
    until: odds
    room: cellar/tollhouse
  stop:
    level: 4
    says: >-
      Stopping a blow costs no poise, but can fail. Type `kill clerk`, and when it raises its
      staff, `strike arm`. A caster does better with the spell that the warning names.
    until: victory
    room: cellar/tollhouse

  doses:
    level: 5
    says: >-
      You can stomach only two healing potions in a fight, so buy the strongest, and waste neither
      on a scratch. Type `tactic quaff healing below 45%`.
    until: tactic

# What the bosses' moves and phases lay on them.
effects:
  en-garde:
    name: waiting for a swing
    harmful: no
    damage_taken: -70%
    counters: 300%
    severe: yes
    ends: "{target} [tire] of waiting, and can be struck again."
  submerged:
    name: submerged
    harmful: no
    damage_taken: -90%
    counters: 300%
    severe: yes
    ends: "{target} [leave] the bottom."
  boiler-plated:
    name: plated
    harmful: no
    damage_taken: -20%
    swing_time: 20%
  under-steam:
    name: under steam
    harmful: no
    offense: 40
    swing_time: -40%
    severe: yes
    ends: "{target} [blow] off steam."
  lamplit:
    name: lamplit
    harmful: no
    health_per_pulse: 2%
    severe: yes
    ends: "The lamp burns low again, and {target} [stop] mending."
  in-step:
    name: in step
    harmful: no
    damage_taken: -90%
    counters: 300%
    severe: yes
    ends: "{target} [walk] on."
  incensed:
    name: incensed
    harmful: no
    damage_dealt: 400%
    severe: yes
    begins: "{target} [are] incensed, and will strike far harder while it lasts!"
    ends: "{target} [compose] {target.himself}."
  unshored: {name: unshored, damage_taken: 30%}
  faltering: {name: faltering, swing_time: 30%, offense: -30}
  footsore: {name: footsore, damage_dealt: -30%}
  gaining:
    name: gaining on you
    harmful: no
    swing_time: -20%

# The boons of the expeditions. Each suits some calling, some way of fighting or some part of a run.
perks:
  whetstone:
    name: Whetstone
    description: Somebody dropped it in a hurry.
    rules: [{blows: swing, damage_dealt: 25%}]
  tinderbox:
    name: Tinderbox
    description: Even a spell goes better for something dry to start on.
    rules: [{blows: spell, when: has empowered, damage_dealt: 20%}]
  second-coat:
    name: Second Coat
    description: It goes over the first, and its owner has finished with it.
    rules: [{blows: swing, damage_taken: -15%}]
  weather-eye:
    name: Weather Eye
    description: You see the big ones coming.
    rules: [{blows: windup, damage_taken: -12%}]
  head-start:
    name: Head Start
    description: Get your argument in first.
    rules: [{when: target above 60%, damage_dealt: 14%}]
  home-stretch:
    name: Home Stretch
    description: You always go faster once you can see the end.
    rules: [{when: target below 40%, damage_dealt: 20%}]
  bad-temper:
    name: Bad Temper
    description: Your feet are wet, and you are not above hitting someone who has tripped.
    rules: [{when: target has off-balance, damage_dealt: 24%}]
  long-patience:
    name: Long Patience
    description: They get tired before you do.
    rules: [{when: aggression below 30, damage_taken: -12%, damage_dealt: 8%}]
  back-to-the-wall:
    name: Back to the Wall
    description: It is a good wall. It lets you leave the cork in a little longer.
    rules: [{when: health below 60%, damage_taken: -13%}]
  deep-breath:
    name: Deep Breath
    description: There is a moment after a great blow fails, and you have learned to use it.
    rules: [{on: answer, heals: 5%}, {on: interrupt, heals: 5%}]
  sure-feet:
    name: Sure Feet
    description: Being hit only settles you.
    rules: [{on: hurt, meters: {poise: 1}, cooldown: 6s}]
  big-stick:
    name: Big Stick
    description: It is no use for fencing, but it does finish a sentence.
    rules: [{blows: maneuver, damage_dealt: 35%}]

bodies:
  spider:
    weapon: fangs
    type: pierce
    verb: bite
    parts:
      foreleg: {kind: leg, size: 12, paired: yes}
      hind leg: {kind: leg, size: 12, paired: yes}
      abdomen: {kind: torso, size: 26}
      back: {kind: back, size: 20}
      eye: {kind: eye, size: 3, paired: yes}

# A quicker and lighter kind of the base's `brute`.
builds:
  wild:
    description: It swings harder than it aims, so a little caution spoils most of its blows.
    pbn: 0%
    por: 10%
    armor_bonus: {first: 0, per_level: 1.8}
    weapon_bonus: {first: -38, per_level: 5.12}
    swing_time: 75%
    damage: 395%
    aimed: 60%
    reward: 130%
    lycadican_damage: 120%
  # The wood has no aggression or aim to shorten a fight with, so its creatures are slighter. Their
  # plain swings mostly miss, which earns the poise that their wind-ups and your maneuvers cost.
  woodland:
    description: A short fight, and a hard one for whoever lets its wind-ups land.
    health: 55%
    weapon_bonus: {first: -170}
    reward: 130%
