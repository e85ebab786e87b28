from functools import cache

import pytest

from content.loading.loader import WorldFiles
from content.loading.world_folder import SHIPPED_WORLD
from tests.world.simulation.den import question, results_of, with_creatures, world_of
from world.simulation.balance import ability_value
from world.simulation.balance.ability_value import AbilityTest, first_learners, measure_ability
from world.simulation.balance.creature_report import USUAL_WINS
from world.simulation.balance.dominated_spells import dominated_spells
from world.simulation.balance.world_report import plan_reports
from world.simulation.runner.results import sole_leader
from world.simulation.runner.sampling import SampleSize
from world.simulation.search.questions import answer
from world.simulation.setup.arena import SharedBase
from world.simulation.setup.matchups import MatchupFactory


@pytest.fixture(scope="module")
def shipped():
    return WorldFiles.in_folder(SHIPPED_WORLD)


@cache
def base_with(overrides=""):
    return SharedBase(with_creatures("", overrides=overrides).catalog.base)


def value_of(shared, name):
    return measure_ability(shared, "losttrail", name, first_learners(shared, "losttrail")[name])


@pytest.mark.parametrize(
    ("numbers", "is_best_somewhere", "is_best_everywhere"),
    [("damage: 1%", False, False), ("damage: 2000%, accuracy: 500", True, True)],
)
def test_a_useless_maneuver_and_an_answer_to_everything_are_found(
    numbers, is_best_somewhere, is_best_everywhere, monkeypatch
):
    monkeypatch.setattr(ability_value, "COMPARISON", SampleSize.exactly(8))
    monkeypatch.setattr(ability_value, "MOST_WEAKENINGS", 1)
    value = value_of(
        base_with(f"moves: {{kick: {{maneuver: {{}}, {numbers}, reach: foes}}}}"), "kick"
    )
    assert (bool(value.best_in), value.is_best_everywhere) == (
        is_best_somewhere,
        is_best_everywhere,
    )


@pytest.mark.parametrize("name", ["guard", "evade", "hold", "riposte", "trip", "cleave"])
def test_a_warrior_has_six_maneuvers_that_each_have_their_moment(name):
    value = value_of(base_with(), name)
    assert (value.who.calling, value.who.level) == ("warrior", 10)
    assert value.best_in and not value.is_best_everywhere


def test_an_ability_that_changes_no_fight_is_dropped_after_the_fewest_fights():
    who = first_learners(base_with(), "losttrail")["guard"]
    test = AbilityTest(base_with(), "losttrail", "guard", who, "plain-foe")
    assert not test.surely_helps(patience=1.5)
    assert set(map(len, test._fights.values())) == {ability_value.COMPARISON.least}


def test_a_dearer_spell_that_does_less_is_found():
    assert dominated_spells(base_with(), "losttrail") == []
    spells = "spells: {frost: {damage: 12-20, growth: 1%}, sanctuary: {effects: {sanctified: 1s}}}"
    effects = "effects: {sanctified: {defense: 5, magic_resistance: 0}}"
    found = dominated_spells(base_with(f"{spells}\n{effects}"), "losttrail")
    assert [(one.dear, one.cheap) for one in found] == [("frost", "spark"), ("sanctuary", "ward")]


def test_the_work_is_bounded_in_a_large_world():
    foes = ", ".join(
        f"foe-{n}: {{name: a foe, level: 9, build: [{'boss' * (n % 2)}]}}" for n in range(400)
    )
    catalog = with_creatures(foes).catalog
    reports = plan_reports(MatchupFactory(catalog), list(catalog.creatures))
    assert len(reports) == 400
    assert sum(report.questions["usual"].size.least for report in reports) <= 40_000
    assert sum(len(report.questions) > 1 for report in reports) == 72 + 12


def test_only_the_lowest_two_of_three_or_more_bosses_are_introductory():
    def introductory(levels):
        bosses = ", ".join(
            f"b{level}: {{name: a boss, level: {level}, build: boss}}" for level in levels
        )
        catalog = with_creatures(bosses).catalog
        reports = plan_reports(MatchupFactory(catalog), list(catalog.creatures))
        return [report.kind.id for report in reports if report.is_introductory]

    assert introductory([9, 2, 4]) == ["den/b2", "den/b4"] and introductory([2, 4]) == []


@pytest.mark.parametrize(
    ("old", "new", "changes_it"),
    [
        ("health: 5, weapon", "health: 6, weapon", True),  # It is summoned.
        ("a crown, weight: 20", "a crown, weight: 2", True),  # It is given.
        ("below 99%", "below 98%", True),
        ("health: 900", "health: 901", False),
        ("cooldown: 8s", "cooldown: 9s", False),
    ],
)
def test_an_arena_changes_with_what_its_fights_depend_on_and_nothing_else(old, new, changes_it):
    zone = world_of().sources["zones/den.yaml"].decode()
    assert old in zone
    before, after = (
        question("warrior:3", "king", world_of(text)) for text in (zone, zone.replace(old, new))
    )
    assert (repr(before) != repr(after)) == changes_it


def assert_sound(files, creature_id):
    [report] = plan_reports(MatchupFactory(files.catalog), [creature_id])
    results = answer(report.questions["usual"]).results
    assert USUAL_WINS[0] <= results.win_rate <= USUAL_WINS[1]
    assert 10 <= results.seconds <= 60 and 0.40 <= results.hit_rate <= 0.85


@pytest.mark.parametrize(
    "name",
    ["runaway-hog", "coal-imp", "mud-crab", "false-light", "noon-hart", "wax-bee", "tomb-knight"],
)
def test_a_sample_of_the_shipped_creatures_gives_a_sound_usual_fight(shipped, name):
    assert_sound(shipped, *shipped.catalog.ids_matching("creatures", name))


def two_line_creature(level, build="[]", rules="losttrail"):
    foe = f"foe: {{name: a foe, level: {level}, build: {build}}}"
    return with_creatures(foe, f"rules: {rules}", overrides="house_rules: ~")


@pytest.mark.parametrize(
    "foe", [(1,), (20,), (10, "[]", "lycadican"), (3, "brute"), (17, "brute"), (12, "shelled")]
)
def test_a_name_and_a_level_give_a_sound_usual_fight(foe):
    assert_sound(two_line_creature(*foe), "den/foe")


def test_a_default_brute_kills_the_reckless_and_not_the_careful():
    brute = two_line_creature(15, "brute")
    assert results_of("warrior:15:offense", "foe", brute, fights=60, aggression=100).win_rate < 0.6
    assert results_of("warrior:15", "foe", brute, fights=60, aggression=25).win_rate > 0.93


@pytest.mark.parametrize("level", [1, 20])
def test_no_lopsided_character_rushes_a_default_creature_or_is_safe_from_it(level):
    foe, strongest = two_line_creature(level), ["strength=100", "coordination=70", "intuition=40"]
    strongest += ["constitution=64", "piety=40", "intelligence=40", "essence=40"]
    for aim in ("none", "neck", "eye"):
        rush = {"aggression": 100, "aim": aim, "stat": strongest, "fights": 30}
        assert results_of(f"orc-warrior:{level}:large-blunt", "foe", foe, **rush).win_seconds > 8
    assert results_of(f"warrior:{level}:defense", "foe", foe, fights=30).health_lost > 0.2


def test_a_default_boss_with_moves_falls_to_attention_and_not_to_a_setting():
    for aggression in (0, 50, 100):
        assert (
            results_of("warrior:9", "ogre", fights=15, aggression=aggression, aim="neck").wins <= 3
        )
    attentive = results_of("warrior:9", "ogre", fights=50, play="attentive", search="nothing")
    assert 0.45 < attentive.win_rate < 0.9 and 45 < attentive.win_seconds < 120


@pytest.mark.parametrize("calling", ["warrior", "guardian", "priest", "mage"])
def test_the_first_rat_is_a_quick_and_near_certain_win(shipped, calling):
    results = results_of(f"{calling}:new", "cellar-rat", shipped, fights=200)
    assert results.win_rate >= 0.99 and results.seconds < 10


def test_the_beetle_rewards_aggression_and_the_hog_punishes_it(shipped):
    for foe, best in (("cistern-beetle", 90), ("runaway-hog", 20)):
        rows = {
            at: results_of("warrior:new", foe, shipped, fights=400, aggression=at)
            for at in (20, 90)
        }
        assert sole_leader(rows) == best
