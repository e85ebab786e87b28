import pytest

from combat.dice import Dice
from content.loading.loader import load_texts
from tests.world.simulation.conftest import WORLD
from world.model.facts import fighting as facts
from world.simulation.balance.ability_value import learners, measure_ability
from world.simulation.balance.creature_report import examine
from world.simulation.balance.dominated_spells import dominated_spells
from world.simulation.balance.sample_sizes import SampleSizes
from world.simulation.balance.targets import problems_of
from world.simulation.runner.plans import Plan
from world.simulation.runner.results import Fight
from world.simulation.runner.teams import contender_named, team
from world.simulation.search.experiments import Experiment


def world_with(overrides="", creatures="{}"):
    den = f"rooms: {{gate: {{name: The Gate}}}}\ncreatures: {creatures}"
    return load_texts({"world.yaml": WORLD + overrides, "zones/den.yaml": den})


def test_an_experiment_finds_the_best_of_each_choice_and_drops_the_hopeless_early():
    dice, tried = Dice(1), []

    def fight(drawn):
        tried.append(drawn[0])
        luck = dice.roll(41) - 21
        lost = abs(drawn[0] - 7) / 10 + (drawn[1] == "worse") / 5 - luck / 40
        return Fight("wins", 0, lost, 1, 0, 0, 0, luck, 0)

    assert Experiment([range(20), ["worse", "better"]], fight).narrow(300) == [7, "better"]
    assert tried.count(19) == 5 and tried.count(7) > 20


def test_the_report_finds_the_lopsided_rush_that_the_usual_fight_misses():
    numbers = "level: 9, build: boss, weak_spot: eye, health: 450"
    catalog = world_with(creatures=f"{{pike: {{name: a pike, {numbers}}}}}")
    pike = contender_named(catalog, "pike")
    finding = examine(pike, team(pike), 100, SampleSizes(per_search=24, per_play=24), 1, catalog)
    assert finding.results.win_rate < 0.25 < finding.boss.fixed.results.win_rate
    problems = " ".join(problems_of(finding))
    assert "one fixed setting wins" in problems and "can be rushed" in problems


def test_a_guardian_who_does_no_harm_cannot_hold_a_far_higher_boss_for_two_friends(runner):
    runner = runner("guardian:9:defense+warrior:9:offense+mage:9:offense", "titan")
    plans = [Plan(0, attentive=True, protects=True), Plan(100, "neck"), Plan(100)]
    assert runner.fight(20, plans).wins == 0
    assert runner.attacked == [20, 20, 20] and runner.all(facts.Outmatched)


def test_a_default_boss_with_moves_falls_to_attention_and_not_to_a_setting(runner):
    runner = runner("warrior:9", "ogre")
    assert all(runner.fight(15, [Plan(at, "neck")]).wins <= 3 for at in (0, 50, 100))
    attentive = runner.fight(50, [Plan(0, attentive=True)])
    assert 0.45 < attentive.win_rate < 0.9 and 45 < attentive.win_seconds < 120


@pytest.mark.parametrize(
    ("numbers", "is_best_somewhere", "is_best_everywhere"),
    [("damage: 1%", False, False), ("damage: 2000%, accuracy: 500", True, True)],
)
def test_a_useless_maneuver_and_an_answer_to_everything_are_found(
    numbers, is_best_somewhere, is_best_everywhere, monkeypatch
):
    monkeypatch.setattr("world.simulation.balance.ability_value._DOUBLINGS", 0)
    catalog = world_with(f"moves: {{kick: {{maneuver: {{}}, {numbers}, reach: foes}}}}")
    worth = measure_ability("kick", learners(catalog)["kick"], 24, 1, catalog)
    assert (bool(worth.best_in), worth.is_best_everywhere) == (
        is_best_somewhere,
        is_best_everywhere,
    )


@pytest.mark.parametrize("name", ["guard", "evade", "hold", "riposte", "trip", "cleave"])
def test_a_warrior_has_six_maneuvers_that_each_have_their_moment(den, name):
    worth = measure_ability(name, learners(den)[name], 50, 1, den)
    assert worth.who[1:3] == ("warrior", 10) and worth.best_in and not worth.is_best_everywhere


def test_a_dearer_spell_that_does_less_is_found(den):
    assert dominated_spells(den) == []
    spells = "spells: {frost: {damage: 12-20, growth: 1%}, sanctuary: {effects: {sanctified: 1s}}}"
    effects = "effects: {sanctified: {defense: 5, magic_resistance: 0}}"
    found = dominated_spells(world_with(f"{spells}\n{effects}"))
    assert [line.partition(":")[0] for line in found] == [
        "frost is worse than the cheaper spark",
        "sanctuary is worse than the cheaper ward",
    ]
