# What a creature or an item of each level gets for every number that it leaves out.
# The house rule `limits` changes some of these, and the builds.
defaults:
  creature:
    health: {first: 66, per_level: 12.5, spread: 10%}
    pbn: {first: 2, per_level: 1.5}
    por: {first: 16, per_level: 9, spread: 8%}
    pdr: {first: 38, per_level: 7.4, spread: 8%}
    wsr: {first: 2, per_level: 0.7, spread: 20%}
    armor: {first: 52, per_level: 1.2}
    weapon: {first: 23, per_level: 1.1}
    damage: {first: 6.9, per_level: 0.98, spread: 40%}
    magic_resistance: {first: 56, per_level: 4.4}
    school_ranks: {first: 3, per_level: 0.8}
    experience: {first: 30, per_level: 14}
    coins: {first: 16, per_level: 1, spread: 50%}
    aggression: 50
    tactics: [aggression 90 when stalled]
  item:
    weapon: {first: 10, per_level: 2}
    damage: {first: 4, per_level: 1.5, spread: 60%}
    armor: {first: 53, per_level: 3.5}
    value: {first: 20, per_level: 120}
    trinket_value: 6%
    statistic_value: 20%

builds:
  weak:
    description: An easy fight, for beginners and for crowds.
    health: 40%
    armor: 80%
    damage: 45%
    reward: 50%
    ordinary: no
  shelled:
    description: Only high aggression cracks it.
    health: 52%
    armor: 149%
    por: 85%
    pdr: 92%
    weapon: 150%
    damage: 63%
  brute:
    description: It hits hard and clumsily, so fight it from behind a guard.
    health: 105%
    armor: 97%
    por: 112%
    weapon: 0%
    damage: 268%
    swing_time: 125%
  nimble:
    description: Quick and hard to hit, but slight.
    health: 80%
    armor: 114%
    damage: 73%
    swing_time: 70%
  boss:
    description: It takes tactics or a group.
    health: 230%
    damage: 132%
    reward: 600%
    with_moves: {health: 300%, damage: 27%, weapon: 150%, pdr: 160%, armor: 65%,
      magic_resistance: 80%, aimed: 10%, reward: 150%}
    boss: yes
    ordinary: no

behaviors:
  passive: {}
  aggressive: {attacks: yes}
  wandering: {wanders: yes}
  loyal: {helps: yes}
  cowardly: {tactics: [flee below 30% health]}
  berserk: {tactics: [aggression 100 below 40% health]}
  wary: {tactics: [aggression 15 below 40% health]}
  cruel: {tactics: [aggression 90 when target below 40%]}
  impatient: {tactics: [aggression 90 when stalled]}

bodies:
  humanoid:
    pronoun: they
    weapon: fists
    type: crush
    parts:
      arm: {kind: arm, size: 11, paired: yes}
      leg: {kind: leg, size: 11, paired: yes}
      torso: {kind: torso, size: 30}
      back: {kind: back, size: 10}
      head: {kind: head, size: 9}
      neck: {kind: neck, size: 5}
      eye: {kind: eye, size: 1, paired: yes}
  quadruped:
    weapon: teeth
    type: pierce
    verb: bite
    parts:
      foreleg: {kind: leg, size: 10, paired: yes}
      hind leg: {kind: leg, size: 8, paired: yes}
      flank: {kind: torso, size: 15, paired: yes}
      back: {kind: back, size: 15}
      head: {kind: head, size: 11}
      neck: {kind: neck, size: 6}
      eye: {kind: eye, size: 1, paired: yes}
  serpent:
    weapon: fangs
    type: pierce
    verb: bite
    parts:
      belly: {kind: torso, size: 35}
      back: {kind: back, size: 40}
      head: {kind: head, size: 13}
      neck: {kind: neck, size: 10}
      eye: {kind: eye, size: 1, paired: yes}
  bird:
    weapon: beak
    type: pierce
    verb: peck
    parts:
      wing: {kind: leg, size: 18, paired: yes}
      leg: {kind: leg, size: 5, paired: yes}
      breast: {kind: torso, size: 24}
      back: {kind: back, size: 12}
      head: {kind: head, size: 8}
      neck: {kind: neck, size: 8}
      eye: {kind: eye, size: 1, paired: yes}
  insect:
    weapon: mandibles
    type: pierce
    verb: bite
    parts:
      foreleg: {kind: leg, size: 9, paired: yes}
      hind leg: {kind: leg, size: 9, paired: yes}
      abdomen: {kind: torso, size: 25}
      back: {kind: back, size: 25}
      head: {kind: head, size: 10}
      eye: {kind: eye, size: 2, paired: yes}
  crab:
    weapon: claws
    type: crush
    verb: pinch
    parts:
      claw: {kind: arm, size: 14, paired: yes}
      leg: {kind: leg, size: 10, paired: yes}
      underside: {kind: torso, size: 10}
      shell: {kind: back, size: 38}
      eye: {kind: eye, size: 2, paired: yes}
  fish:
    weapon: teeth
    type: pierce
    verb: bite
    parts:
      tail: {kind: leg, size: 18}
      flank: {kind: torso, size: 22, paired: yes}
      back: {kind: back, size: 18}
      head: {kind: head, size: 16}
      eye: {kind: eye, size: 2, paired: yes}
  plant:
    weapon: limbs
    type: crush
    verb: lash
    parts:
      limb: {kind: arm, size: 18, paired: yes}
      root: {kind: leg, size: 14}
      trunk: {kind: torso, size: 50}
  machine:
    weapon: grippers
    type: crush
    immune_to: [bleeding, gushing, poisoned, winded]
    remains: wreck
    wording:
      - "Sparks jump from {target's} {part}."
      - "A plate springs off {target's} {part}."
      - "Something grinds inside {target's} {part}."
      - "Smoke pours from {target's} {part}."
      - "{target's} {part} bursts into scrap."
    parts:
      arm: {kind: arm, size: 14, paired: yes}
      leg: {kind: leg, size: 10, paired: yes}
      casing: {kind: torso, size: 38}
      head: {kind: head, size: 14}
  formless:
    weapon: touch
    type: crush
    parts:
      body: {kind: torso, size: 1}
