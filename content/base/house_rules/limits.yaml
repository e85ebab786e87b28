# Limits on training and on what one blow can do, and default creatures that are sized to match.
# Under them the most lopsided character needs at least 8 seconds for a creature of its level.
tables:
  losttrail:
    success_chart:
      - {from_level: 0, damage_percent: 50, critical_rank: 0}
      - {from_level: 1, damage_percent: 75, critical_rank: 0}
      - {from_level: 20, damage_percent: 100, critical_rank: 0}
      - {from_level: 45, damage_percent: 110, critical_rank: 1}
      - {from_level: 70, damage_percent: 120, critical_rank: 2}
      - {from_level: 95, damage_percent: 130, critical_rank: 3}
    # High aggression can pay any aim's penalty, so no part's reward may be far above the rest.
    targeting:
      arm: {damage_percent: 115}
      leg: {damage_percent: 120}
      torso: {damage_percent: 130}
      back: {damage_percent: 135}
      head: {damage_percent: 145, least_rank: 1}
      neck: {damage_percent: 135}
      eye: {damage_percent: 150, least_rank: 2}
    weak_spot_percent: 140
    critical_damage_percent: [3, 6, 9, 12, 15, 30, 45, 60, 80, 100]
  lycadican: {fixed_damage_percent: 130}

# Strength, a heavy weapon and a weak spot multiply. This bounds what they come to together.
growth:
  damage_limit: {first: 13, per_level: 3.3}

skills:
  parry: {cap: {per_level: 0.8}}
  dodge: {cap: {per_level: 0.8}}
  targeting: {cap: {first: 1.2, per_level: 0.06}}

effects:
  bleeding: {health_per_pulse: -2%}
  gushing: {health_per_pulse: -4%}
  broken-eye: {defense: -30}
  broken-back: {damage_taken: 10%}

# No aim keeps a foe disarmed, floored or stunned with every hit.
criticals:
  arm:
    - {from_rank: 1, effects: {numb: 6s}}
    - {from_rank: 4, effects: {disarmed: 3s, numb: 10s}}
    - {from_rank: 7, effects: {disarmed: 10s, maimed: 2m}}
  leg:
    - {from_rank: 1, effects: {hobbled: 8s}}
    - {from_rank: 4, effects: {hobbled: 15s, floored: 3s}}
    - {from_rank: 7, effects: {hobbled: 25s, floored: 7s, maimed: 2m}}
  head:
    - {from_rank: 2, effects: {stunned: 1s}}
    - {from_rank: 4, effects: {stunned: 3s}}
    - {from_rank: 7, effects: {stunned: 8s, floored: 4s, maimed: 2m}}
    - {from_rank: 9, effects: {stunned: 10s, maimed: 2m}, kills: yes}

defaults:
  creature:
    health: {first: 80, per_level: 19}
    armor: {first: 53, per_level: 1.5}
    damage: {first: 6.2, per_level: 0.73}
    lycadican_damage: {first: 7.2, per_level: 0.84}
    magic_resistance: {per_level: 3.9}
    experience: {per_level: 20}
    coins: {first: 20, per_level: 2.5}
    with_moves: {health: 130%, armor: 108%}

# A bonus moves To hit by a known amount at each level, which a percent of a rating cannot.
builds:
  weak: {health: 35%, damage: 50%}
  shelled:
    health: 75%
    armor: 100%
    armor_bonus: {first: 19, per_level: 0.7}
    damage: 67%
    lycadican_damage: 90%
    magic_resistance: 115%
    aimed: 20%
  # Its offense is nearly all in its weapon, so neither wounds nor stuns make it safe to rush.
  brute:
    health: 100%
    pbn: 0%
    por: 10%
    armor: 100%
    armor_bonus: {first: -1, per_level: 2}
    weapon: 100%
    weapon_bonus: {first: -38, per_level: 5.12}
    damage: 515%
    aimed: 60%
    reward: 130%
    lycadican_damage: 160%
    with_moves: {damage: 85%}
    swing_time: 100%
  nimble:
    health: 92%
    armor: 100%
    armor_bonus: {first: 7}
    damage: 66%
    lycadican_damage: 60%
    aimed: 70%
