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
      A big attack is announced, and has an answer. Type `kill alderman`, and when he gets ready to
      fall on you, `guard`.
    goal: {answer: any}
    room: cellar/ale-vault
  first-quest:
    says: Finish what `quests` lists for Hob, and then go up and `talk hob` for your pay.
    goal: {quest: town/rats}
  aim:
    says: >-
      An aimed blow is harder to land, but it can stun, fell or disarm. Type `aim head`.
    goal: {command: aim}
  aimed-fight:
    says: Now `kill rat` with it. Afterwards, `why` takes any swing apart.
    until: victory
    room: cellar/store
  shell:
    says: >-
      Aggression trades your defense for offense, and a shell takes all the offense you have. Type
      `aim none` and `aggression 90`, then `kill beetle`.
    goal: {kill: cellar/cistern-beetle}
    room: cellar/cistern
  guard:
    says: >-
      A hog is easy to hit and hits back very hard. Get behind your guard with `aggression 20`, and
      `sit` until you are healed before you `stand` and take one on.
    until: aggression
    room: cellar/breach
  tactic:
    says: >-
      Standing orders act faster than you can type. Give yourself one with `tactic flee below 20%`.
    goal: {command: tactic}
  train:
    says: >-
      You start with 4 training points, and each level brings more. Visit Sergeant Brack and
      `train attack`. A priest trains divine instead, and a mage ambient.
    goal: {command: train}
    room: town/yard
  guide:
    says: >-
      `aggression 50` suits most foes, and `quests` keeps the way to the first waystone. Type
      `guide` now, and whenever you wonder where to go next.
    until: guide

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
    damage_dealt: 250%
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
