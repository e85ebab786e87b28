# The numbers of both rule systems. docs/reference/rules.md says which come from the sources.
tables:
  losttrail:
    health_bands:
      - {from_percent: 80, percent: 100}
      - {from_percent: 60, percent: 90}
      - {from_percent: 40, percent: 70}
      - {from_percent: 20, percent: 50}
      - {from_percent: 10, percent: 25}
      - {from_percent: 0, percent: 10}
    success_chart:
      - {from_level: 0, damage_percent: 50, critical_rank: 0}
      - {from_level: 1, damage_percent: 75, critical_rank: 0}
      - {from_level: 20, damage_percent: 100, critical_rank: 0}
      - {from_level: 40, damage_percent: 125, critical_rank: 1}
      - {from_level: 60, damage_percent: 150, critical_rank: 2}
      - {from_level: 80, damage_percent: 200, critical_rank: 3}
      - {from_level: 100, damage_percent: 250, critical_rank: 4}
      - {from_level: 125, damage_percent: 300, critical_rank: 5}
    targeting:
      arm: {penalty: 10, least_rank: 1, damage_percent: 110}
      leg: {penalty: 10, least_rank: 1, damage_percent: 120}
      torso: {penalty: 15, least_rank: 1, damage_percent: 125}
      back: {penalty: 20, least_rank: 1, damage_percent: 160}
      head: {penalty: 30, least_rank: 2, damage_percent: 135}
      neck: {penalty: 35, least_rank: 2, damage_percent: 200}
      eye: {penalty: 50, least_rank: 3, damage_percent: 400}
    weak_spot_percent: 195
    weak_spot_ranks: 1
    critical_damage_percent: [5, 10, 15, 20, 30, 40, 50, 65, 80, 100]
    past_limit_percent: 25
  lycadican:
    sheet_points_per_pip: 20
    penalty_per_pip: 25
    base_defense: 5
    base_resistance: 2
    armor_weight_per_pip: 30
    armor_per_percent_absorbed: 2
    most_percent_absorbed: 75
    fixed_damage_percent: 100
    first_critical_rank: 3
    degrees_per_rank: 3
  harm:
    fumbles: {wasted: 40, self: 20, bystander: 15, grip: 10, stumble: 15}
    stray_damage_percent: 50
    constitution_per_percent_resisted: 2
    most_percent_resisted: 90
  postures:
    standing: {penalty: 0, recovery: 3}
    kneeling: {penalty: 15, recovery: 6}
    sitting: {penalty: 25, recovery: 10}
    lying: {penalty: 50, recovery: 13}
  timing:
    swing: 2.5s
    coordination_percent: 1
    weapon_percent_per_pound: 3
    neutral_weapon_pounds: 3
    full_load_percent: 30
    reaction_percent: 50
    pulse: 3s
    stalled: 15s
    stalemate: 1m
    breather: 30s
    notice: 2s
    wander: 25s
    corpse_decay: 3m
    item_decay: 60m
  stakes:
    flee_chance: 75
    fumble_effects: {grip: {disarmed: 3s}, stumble: {floored: 3s}}
    death_coins: 10
    death_experience: 25
    death_effects: {shaken: 1m}
    revived_health: 50
    restful_percent: 200
    resale_percent: 25
    cast_chance: 50
    boss_effect_percent: 40
    most_drained: 300%
