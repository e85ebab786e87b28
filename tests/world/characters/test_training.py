import pytest

from combat.fighter import STATISTICS
from tests.helpers import refused
from tests.worlds import Stage, small_catalog
from world.characters.training import gain_experience, planned_skills, points_left, train
from world.rules.unit_messages import training_points_amount
from world.runtime.character_creation import check_statistics, new_character


@pytest.mark.parametrize(
    ("value", "cause"), [(9, "statistic-out-of-range"), (100, "statistics-too-costly")]
)
def test_statistics_are_bought_within_the_scale_and_the_budget(stage, value, cause):
    with refused(cause):
        check_statistics(stage.base, dict.fromkeys(STATISTICS, value))


def test_every_calling_starts_armed_with_points_to_spend_and_keeps_to_the_caps(stage, world):
    base = stage.base
    for name, calling in base.callings.items():
        check_statistics(base, calling.statistics)
        character = new_character(world, "Ann", "plain", name, calling.statistics)
        assert character.stats.armament.style == calling.style
        assert points_left(world, character) >= base.growth.unspent_at_start
        ranks = planned_skills(base, calling, 7, 10_000)
        assert all(ranks[skill] == base.skills[skill].cap.at(7) for skill in calling.training)


def test_training_stops_at_the_cap_and_at_the_last_point():
    stage = Stage(
        small_catalog("""
            growth: {training_points: {first: 10, per_level: 10}}
            skills: {attack: {cost: 2, cap: {first: 3, per_level: 1}}, dodge: {cost: 5}}""")
    )
    world, ann = stage.world, stage.player()
    train(world, ann, "attack", 3)
    for skill, ranks, message_id, words in [
        ("attack", 1, "train-at-cap", {"cap": 3}),
        ("dodge", 1, "train-too-few-points", {"cost": training_points_amount(5), "points": 4}),
        ("attack", -1, "train-no-ranks", {}),
        ("juggling", 1, "train-unknown-skill", {"skill": "juggling"}),
    ]:
        with refused(message_id, **words):
            train(world, ann, skill, ranks)
    gain_experience(world, ann, 1000)
    train(world, ann, "attack")
    assert (ann.stats.sheet.offense_rating, points_left(world, ann)) == (20, 12)


def test_training_needs_the_trainer_where_the_world_has_one():
    stage = Stage(small_catalog(keep="creatures: {stray: {trainer: yes}}"))
    ann = stage.player()
    with refused("train-no-trainer"):
        train(stage.world, ann, "attack")
    stage.spawner(creature="stray")
    train(stage.world, ann, "attack")
    assert ann.progress.skills["attack"] == 1


def test_levels_come_at_their_totals_and_stop_at_the_last(stage, world, ann):
    gain_experience(world, ann, 999)
    assert ann.level == 1
    gain_experience(world, ann, 2001)
    assert (ann.level, ann.health) == (3, 120)
    assert "You reach level 3!" in stage.seen_by(ann)
    gain_experience(world, ann, 10**9)
    assert ann.level == 4
