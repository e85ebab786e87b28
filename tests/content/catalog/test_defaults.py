"""What a creature gets from its level and its builds."""

from content.catalog.defaults import creature_type
from tests.content.cellar import WORLD, load

BUILDS = """
defaults:
  creature:
    health: {first: 100, per_level: 0, spread: 0%}
    armor: {first: 50, per_level: 0}
    weapon: {first: 20, per_level: 0}
    lycadican_damage: {first: 10, per_level: 0}
    with_moves: {health: 130%, armor: 100%}
tables: {encounters: {weak_spot_breaks: 20%}}
builds:
  odd: {description: Odd., weapon_bonus: {first: -30, per_level: 2.5}, armor_bonus: {first: 4},
    damage: 300%, lycadican_damage: 150%}
"""


def kind_of(fields):
    catalog = load(world=WORLD + BUILDS, den=f"creatures: {{foe: {{name: a foe, {fields}}}}}")
    return creature_type("den/foe", catalog.creatures["den/foe"], catalog.base)


def test_a_builds_bonuses_move_default_ratings_and_leave_stated_ones():
    odd = kind_of("level: 5, build: odd")
    assert (odd.armament.factor, odd.armor_factor, odd.lycadican.damage) == (0, 54, 15)
    stated = kind_of("level: 5, build: odd, armor: {rating: 9}, weapon: {rating: 7, damage: 3}")
    assert (stated.armament.factor, stated.armor_factor, stated.lycadican.damage) == (7, 9, None)


def test_a_creature_with_moves_lasts_longer():
    assert (kind_of("level: 5").health.low, kind_of("level: 5, moves: grab").health.low) == (
        100,
        130,
    )


def test_a_weak_spot_breaks_early_unless_the_creature_is_a_boss_or_lists_its_own_parts():
    assert kind_of("level: 5, weak_spot: back").encounter.breaks["back"].after == 20
    for exception in ("build: boss", "encounter: {breaks: {arm: 50%}}"):
        assert "back" not in kind_of(f"level: 5, weak_spot: back, {exception}").encounter.breaks
