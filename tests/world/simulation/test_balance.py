import json

import pytest
from typer.testing import CliRunner

from combat.dice import Dice
from content.catalog.defaults import creature_type
from content.loading.loader import SHIPPED_WORLD, load_texts, load_world
from server.cli import app, balancing
from world.fighting.odds import AGGRESSIONS
from world.simulation.balance.creature_report import CreatureReport, Sweep, examine
from world.simulation.balance.measures import judge
from world.simulation.balance.sample_sizes import SampleSizes
from world.simulation.balance.scenarios import default_creatures
from world.simulation.balance.targets import problems_of
from world.simulation.balance.world_report import BaseReport, WorldReport, survey
from world.simulation.runner.characters import CharacterSpec
from world.simulation.runner.fights import FightRunner
from world.simulation.runner.plans import Plan
from world.simulation.runner.results import Results, best
from world.simulation.runner.sandbox import Matchup
from world.simulation.runner.teams import CreatureSpec, contender_named, team, team_named

SLIGHT = SampleSizes(0, 10, 10, 1, 1, 1, 4, 1, 1, most_searched=1)
PIT = """
rooms: {floor: {name: The Floor}}
creatures:
  horror: {name: a horror, level: 2, health: 900, weapon: {rating: 90}}
  mouse: {name: a mouse, level: 2, health: 1, weapon: {rating: -90}}
  wall: {name: a wall, level: 2, health: 9000, armor: {rating: 900}, weapon: {rating: -900}}
  pretender: {name: a pretender, level: 2, build: boss, health: 5}
  smith: {name: a smith, level: 2, trainer: yes}
"""


def results(win_rate, seconds=20, health_lost=0.4, fights=1000):
    """Its health lost has a standard deviation of 0.2."""
    wins = round(win_rate * fights)
    return Results(
        wins=wins,
        losses=fights - wins,
        ticks=seconds * 10 * fights,
        swings=100,
        hits=60,
        health_lost_sum=health_lost * fights,
        health_lost_squares=(health_lost**2 + 0.04) * fights,
    )


@pytest.fixture(scope="module")
def shipped():
    return load_world(SHIPPED_WORLD)


def test_the_margins_are_those_of_a_95_percent_interval():
    assert results(0.5).win_margin == pytest.approx(0.031, abs=0.001)
    assert results(0.5).health_lost_margin == pytest.approx(0.0124, abs=0.0005)
    assert results(1, fights=10).win_margin > 0.1


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (results(0.9, health_lost=0.6), results(0.8, health_lost=0.1), "a"),
        (results(0.9), results(0.89, health_lost=0.3), "b"),
        (results(0.9), results(0.89, health_lost=0.39), None),
        (results(1, seconds=61), results(0.5, seconds=60), "b"),
        (results(1, fights=10), results(0.8, fights=10), None),
        (results(1, seconds=61), results(0), None),
    ],
)
def test_best_is_wins_then_health_within_a_minute_beyond_the_margin(a, b, expected):
    assert best({"a": a, "b": b}) == expected


def test_a_setting_race_or_calling_that_is_best_everywhere_fails(shipped):
    kind = creature_type("downs/footpad", shipped.creatures["downs/footpad"], shipped.base)
    sweep = Sweep(
        {aggression: results(0.9 if aggression == 100 else 0.5) for aggression in AGGRESSIONS},
        {"none": results(0.5), "head": results(0.9)},
        results(0.95),
    )
    ladder = {
        CharacterSpec(race, calling, level): results(
            0.2 + (race == "elf") / 3 + (calling == "mage") / 3
        )
        for race in ("elf", "orc")
        for calling in ("mage", "priest")
        for level in (1, 20)
    }
    balance = judge(
        WorldReport(
            [CreatureReport(kind, results(0.9), "", sweep)] * 8, BaseReport(ladder, [], [], [])
        )
    )
    assert balance.problems == [
        "aggression 100 is the best against all 8 creatures tried",
        "aim head is the best against all 8 creatures tried",
    ]
    failed = [measure.target for measure in balance.measures if measure.holds is False]
    starts = ("At least 3 aggr", "Each aim", "All offense", "No race", "No calling", "Every race")
    assert len(failed) == len(starts) and all(map(str.startswith, failed, starts))


def test_the_verb_names_what_is_too_hard_too_easy_or_endless(tmp_path, monkeypatch):
    monkeypatch.setattr(balancing, "SampleSizes", lambda: SLIGHT)
    (tmp_path / "zones").mkdir()
    (tmp_path / "world.yaml").write_text("name: Pit\nstart: pit/floor")
    (tmp_path / "zones/pit.yaml").write_text(PIT)
    text = CliRunner().invoke(app, ["check", str(tmp_path), "--only", "Pit"])
    assert text.exit_code == 0 and "FAILS  Ordinary creatures are beaten" in text.stdout
    for problem in ("horror (level 2) is too hard", "mouse (level 2) is too easy:"):
        assert problem in text.stdout
    assert "wall (level 2) stalls" in text.stdout and "too easy for a boss" in text.stdout

    arguments = ["check", str(tmp_path), "--balance", "--json", "--only", "pit"]
    balance = json.loads(CliRunner().invoke(app, arguments).stdout)["balance"]
    assert not balance["holds"] and "pit/smith" not in balance["creatures"]
    assert all(problem in text.stdout for problem in balance["problems"])

    (tmp_path / "world.yaml").write_text("name: Pit")
    broken = CliRunner().invoke(app, arguments)
    assert broken.exit_code == 1 and json.loads(broken.stdout)["balance"] is None


@pytest.mark.parametrize("size", [0, 3700])
def test_the_work_is_bounded_in_a_world_of_any_size(size):
    foes = "".join(
        f"  foe-{n}: {{name: a foe, level: 9, build: [{'boss' * (n % 2)}]}}\n" for n in range(size)
    )
    pit = f"rooms: {{floor: {{name: The Floor}}}}\ncreatures:\n{foes}"
    catalog = load_texts({"world.yaml": "name: Pit\nstart: pit/floor", "zones/pit.yaml": pit})
    asked = []

    def pretend(jobs):
        asked.extend(job.args for job in jobs)
        return [None] * len(jobs)

    assert len(survey(catalog, pretend, SampleSizes(), ["pit"]).findings) == size
    assert sum(fights for _, _, fights, _, _ in asked) < 150_000
    assert sum(sizes is not None for _, _, _, sizes, _ in asked) == min(size, 84)


def problems(catalog, foe):
    return list(problems_of(examine(foe, team(foe), 200, None, 1, catalog)))


@pytest.mark.parametrize(
    "name",
    ["runaway-hog", "coal-imp", "mud-crab", "false-light", "noon-hart", "wax-bee", "tomb-knight"],
)
def test_a_sample_of_the_shipped_creatures_stays_inside_the_bands(shipped, name):
    assert problems(shipped, contender_named(shipped, name)) == []


@pytest.mark.parametrize(("zone", "level"), [("fen", 1), ("fen", 20), ("fen", 34), ("wood", 10)])
def test_a_name_and_a_level_make_a_sound_creature(shipped, zone, level):
    plain = default_creatures(shipped.base, level)[0].definition
    assert problems(shipped, CreatureSpec(f"{zone}/plain", plain)) == []


def newcomer(shipped, calling, foe, aggression=None, fights=300):
    matchup = Matchup(team_named(shipped, f"{calling}:new"), team_named(shipped, foe))
    return FightRunner(shipped, matchup, Dice(1)).fight(fights, [Plan(aggression)])


@pytest.mark.parametrize("calling", ["warrior", "guardian", "priest", "mage"])
def test_the_first_rat_is_a_quick_and_near_certain_win(shipped, calling):
    found = newcomer(shipped, calling, "cellar-rat", fights=200)
    assert found.win_rate >= 0.99 and found.seconds < 10


def test_the_beetle_rewards_aggression_and_the_hog_punishes_it(shipped):
    for foe, answer in (("cistern-beetle", 90), ("runaway-hog", 20)):
        assert best({one: newcomer(shipped, "warrior", foe, one) for one in (20, 90)}) == answer
