import pytest

from tests.worlds import Stage, small_catalog
from world.fight_state.effects import apply_effects, end_effect
from world.fight_state.tactics import set_aim
from world.fighting.actions import attack, cast, order_move
from world.fighting.odds import odds_against_move, odds_of_casting, odds_of_hitting
from world.stories.phases import set_phase

WORLD = """
tables:
  bosses: {full_within: 2, lost_per_level: 25, least_percent: 10, recovery: 25,
    windup_aggression: 90}
  losttrail: {targeting: {back: {penalty: 0, least_rank: 0, damage_percent: 500}}}
  moves: {boss_respite: 12s}
  stakes: {boss_effect_percent: 100}
builds:
  boss: {with_moves: {health: 300%, aimed: 25%}}
effects:
  leaking: {name: leaking, health_per_pulse: -10%}
  reeling: {name: reeling, penalty: 50%}
"""
KEEP = """
moves:
  pose: {reach: self, cooldown: 1h}
  crush: {windup: 4s, warning: "{actor} [heave]!", stopped_by: arm}
"""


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
    apply_effects(stage.world, boss, {"leaking": 40}, ann)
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
    apply_effects(stage.world, boss, effects, boss)
    set_aim(stage.world, ann, "back")
    attack(stage.world, ann, boss)
    assert stage.swings_by(ann)[0].outcome.steps.damage.aimed == aimed


def test_only_a_boss_that_has_moves_gets_the_longer_fight(stage):
    def health(**stated):
        return stage.creature(build="boss", health=None, **stated).type.health.low

    phased = health(phases={"angry": {"moves": ["pose"]}})
    assert health(moves=["pose"]) == phased == pytest.approx(3 * health(), abs=2)


@pytest.mark.parametrize(("build", "aggression"), [([], 50), (["boss"], 90)])
def test_a_boss_puts_all_that_it_has_into_a_windup(stage, build, aggression):
    ann, foe = stage.player(), stage.creature(build=build, por=100)
    attack(stage.world, ann, foe)
    order_move(stage.world, foe, "keep/crush")
    odds = odds_against_move(stage.world, ann, foe, stage.world.catalog.moves["keep/crush"], 50)
    stage.wait(5)
    [offense] = [swung.outcome.steps.contest.offense for swung in stage.swings_by(foe)]
    assert (offense.percent_used, offense.total) == (aggression, odds.figures["tpo"])
    assert foe.defender().aggression == 50


def test_a_caster_is_told_of_its_spell_that_stops_a_windup(stage):
    ann, boss = stage.player(skills={"ambient": 2}), stage.creature(build="boss")
    attack(stage.world, ann, boss)
    order_move(stage.world, boss, "keep/crush")
    stage.wait(4.5)
    assert "to stop it: `cast jolt` or `strike arm`." in stage.seen_by(ann)
    cast(stage.world, ann, "jolt", boss)
    stage.wait(1)
    assert "The rat's crush is stopped!" in stage.seen_by(ann)


def test_a_wound_takes_no_more_from_a_giant_than_its_level_allows():
    usual = "defaults: {creature: {health: {first: 100, per_level: 0}}}"
    stage = Stage(small_catalog(f"{usual}\ntables: {{stakes: {{most_drained: 300%}}}}"))
    giant, rat = stage.creature(health=9000), stage.creature(health=200)
    for creature in (giant, rat):
        apply_effects(stage.world, creature, {"burning": 40})
    stage.wait(3)
    percent = -stage.base.effects["burning"].health_per_pulse
    assert (9000 - giant.health, 200 - rat.health) == (3 * percent, 2 * percent)


def can_be_stunned(stage, boss):
    apply_effects(stage.world, boss, {"stunned": 10})
    return "stunned" in boss.effects


def test_a_phases_effect_earns_a_boss_no_respite(stage):
    boss = stage.creature(build="boss", phases={"dazzled": {"effects": ["blinded"]}})
    set_phase(stage.world, boss, "dazzled")
    stage.wait(5)
    set_phase(stage.world, boss, "")
    assert can_be_stunned(stage, boss)


def test_a_phases_effect_takes_hold_in_a_respite_and_does_not_shorten_it(stage):
    boss = stage.creature(build="boss", phases={"dazzled": {"effects": ["blinded"]}})
    apply_effects(stage.world, boss, {"stunned": 50})
    set_phase(stage.world, boss, "dazzled")
    assert "blinded" in boss.effects
    set_phase(stage.world, boss, "")
    stage.wait(16.9)
    assert not can_be_stunned(stage, boss)


def test_a_respite_counts_from_the_end_of_an_effect_that_ends_early(stage):
    boss = stage.creature(build="boss")
    apply_effects(stage.world, boss, {"blinded": 36_000})
    stage.wait(5)
    end_effect(stage.world, boss, "blinded")
    stage.wait(11.9)
    assert not can_be_stunned(stage, boss)
    stage.wait(0.1)
    assert can_be_stunned(stage, boss)
