"""A stage whose world has moves."""

import pytest

from tests.worlds import Stage, small_catalog

# The numbers that these tests count on, so that tuning the base breaks none.
MOVES_WORLD = """
tables:
  moves: {chance: 100, guarded_percent: 20, off_balance: {off-balance: 6s}, stopping_accuracy: 60,
    least_warning: 3s, lull: 6s, boss_respite: 12s}
  threat: {opening_percent: 1, healing_percent: 100, per_essence: 2, lead_percent: 130,
    fading_percent: 20, taunt_holds: 4s}
  experience: {full_within: 3, lost_per_level: 20, carried_within: 5}
effects:
  on-guard: {damage_taken: -30%}
  spiny: {name: spiny, harmful: no, damage_taken: -90%, counters: 200%}
moves:
  bash: {maneuver: {skill: attack, rank: 1}, damage: 40%, effects: {stunned: 3s}, cooldown: 12s}
  taunt: {maneuver: {skill: parry, rank: 1}, cooldown: 15s, time: 50%, threat: 300%}
  rescue: {maneuver: {skill: parry, rank: 1}, cooldown: 20s, threat: 300%}
"""
MOVES_KEEP = """
moves:
  maul: {windup: 4s, warning: "{actor} [heave]!", damage: 500%, effects: {winded: 5s}, cooldown: 1m}
  chop: {windup: 4s, warning: "{actor} [lift] an arm!", damage: 500%, stopped_by: arm, cooldown: 1m}
  scythe: {windup: 4s, warning: "{actor} [wind]!", damage: 500%, reach: foes, cooldown: 1m}
  curl: {windup: 4s, warning: "{actor} [curl]!", reach: self, own_effects: {spiny: 6s},
    cooldown: 1m}
"""


@pytest.fixture
def stage():
    return Stage(small_catalog(MOVES_WORLD, MOVES_KEEP))
