import pytest

from tests.worlds import Stage, small_catalog
from world.fighting.attacks import attack, cast
from world.fighting.effects import lay_effects
from world.fighting.odds import odds_of_casting, odds_of_hitting
from world.fighting.tactics import set_aim

WORLD = """
tables:
  bosses: {full_within: 2, lost_per_level: 25, least_percent: 10, recovery: 25}
  losttrail: {targeting: {back: {penalty: 0, least_rank: 0, damage_percent: 500}}}
  stakes: {boss_effect_percent: 100}
builds:
  boss: {with_moves: {health: 300%, aimed: 25%}}
effects:
  leaking: {name: leaking, health_per_pulse: -10%}
  reeling: {name: reeling, penalty: 50%}
"""
KEEP = "moves: {pose: {reach: self, cooldown: 1h}}"


@pytest.fixture
def stage():
    return Stage(small_catalog(WORLD, KEEP))


@pytest.mark.parametrize(("level", "percent"), [(3, 100), (4, 75), (6, 25), (20, 10)])
def test_a_boss_outmatches_those_far_below_it(stage, level, percent):
    ann, bob = stage.player(), stage.player("Bob", skills={"ambient": 1})
    boss = stage.creature(level=level, build="boss")
    attack(stage.world, ann, boss)
    cast(stage.world, bob, "bolt", boss)
    dealt = [stage.swings_by(each)[0].outcome.amount for each in (ann, bob)]
    assert dealt == [(10 * percent + 50) // 100] * 2
    assert (f"Only {percent}% of the harm" in stage.seen_by(ann)) == (percent < 100)


def test_an_ordinary_creature_outmatches_no_one(stage):
    ann = stage.player()
    attack(stage.world, ann, stage.creature(level=20))
    assert stage.swings_by(ann)[0].outcome.amount == 10


@pytest.mark.parametrize("room", ["hall", "moor/heath"])
def test_the_odds_know_it_under_both_systems(stage, room):
    ann = stage.player(room=room, gear=["maul"], skills={"ambient": 1})
    numbers = {"room": room, "build": "boss", "armor": {"rating": 0}}
    equal, higher = (stage.creature(level=level, **numbers) for level in (1, 5))
    for odds in (
        lambda foe: odds_of_hitting(ann, foe, 50),
        lambda foe: odds_of_casting(stage.world, ann, foe, "bolt", 50),
    ):
        share = odds(higher).expected_damage / odds(equal).expected_damage
        assert float(share) == pytest.approx(0.5, abs=0.04)


def test_so_does_a_wound_that_they_leave(stage):
    ann, boss = stage.player(), stage.creature(level=6, build="boss")
    lay_effects(stage.world, boss, {"leaking": 40}, ann)
    stage.wait(3)
    assert boss.health == 975


def test_a_boss_that_is_left_alone_is_soon_whole(stage):
    boss, rat = stage.creature(build="boss"), stage.creature()
    for creature in (boss, rat):
        creature.health = 1
        stage.world.start_pulse(creature)
    stage.wait(12)
    assert boss.health == 1000 and rat.health < 200


@pytest.mark.parametrize(
    ("effects", "moves", "aimed"),
    [({}, [], 50), ({}, ["pose"], 20), ({"reeling": 90}, ["pose"], 40)],
)
def test_a_boss_with_moves_yields_to_aim_only_as_it_is_laid_open(stage, effects, moves, aimed):
    ann, boss = stage.player(), stage.creature(build="boss", moves=moves)
    lay_effects(stage.world, boss, effects, boss)
    set_aim(stage.world, ann, "back")
    attack(stage.world, ann, boss)
    assert stage.swings_by(ann)[0].outcome.steps.damage.aimed == aimed


def test_only_a_boss_that_has_moves_gets_the_longer_fight(stage):
    def health(**stated):
        return stage.creature(build="boss", health=None, **stated).type.health.low

    phased = health(phases={"angry": {"moves": ["pose"]}})
    assert health(moves=["pose"]) == phased == pytest.approx(3 * health(), abs=2)
