import json
import pickle

import pytest
from typer.testing import CliRunner

from combat.dice import Dice
from content.loading.loader import load_texts
from content.schema.tactics import parse_tactic
from server.cli import app
from server.errors import OperatorError
from server.simulation.simulation import simulation_text
from world.characters.training import points_left
from world.model.refusal import Refusal
from world.model.world import World
from world.simulation.runner.characters import make_reference
from world.simulation.runner.fights import FightRunner
from world.simulation.runner.plans import Plan
from world.simulation.runner.sandbox import Matchup
from world.simulation.runner.teams import contender_named, team_named
from world.simulation.simulator import simulate

FILES = {
    "world.yaml": "name: Pit\nstart: pit/floor",
    "zones/pit.yaml": """
rooms: {floor: {name: The Floor}}
creatures:
  thug: {name: a thug, level: 5}
  twin: {name: a twin, level: 1}
  ogre: {name: an ogre, level: 5, build: boss}
  hare: {name: a hare, level: 5, body: quadruped, behavior: cowardly}
  fencer: {name: a fencer, level: 5, pbn: 8, por: 40-50, pdr: 45, aggression: 50,
    armor: {rating: 40}, weapon: {rating: 12}}
  zealot: {name: a zealot, level: 5, pbn: 0, por: 100, weapon: {rating: 0},
    tactics: [aggression 90 above 50% health, aim head]}
  glass: {name: a glass man, level: 1, health: 1, armor: {rating: -500}}
  wall: {name: a wall, level: 1, health: 100000, armor: {rating: 900}}
""",
    "zones/wood.yaml": """
rules: lycadican
creatures:
  twin: {name: a twin, level: 1}
  bantrie: {name: a bantrie, level: 1, lycadican: {modifier: 1, defense: 4, damage: 4}}
""",
}


@pytest.fixture(scope="module")
def pit():
    return load_texts(FILES)


def fought(pit, a, b, **options):
    return simulate(pit, a, b, **{"fights": 100, "sweep": False, **options})


def test_the_first_swing_is_exact_with_ranges_at_their_middle(pit):
    swing = fought(pit, "fencer", "fencer", fights=1).challenger.swing
    assert swing.figures == {"to_hit": 28, "tpd": 71, "tpo": 43}
    assert swing.hit_chance * 100 == 73
    aimed = fought(pit, "fencer", "fencer", fights=1, aggression=100, aim="Right  Eye")
    assert aimed.challenger.swing.figures == {"to_hit": 56, "tpd": 71, "tpo": 65}


def test_a_stated_aggression_and_aim_replace_the_tactics_that_would_override_them(pit):
    own = fought(pit, "zealot", "thug", fights=1).challenger
    assert (own.aggression, own.aim, own.swing.figures["tpo"]) == (90, "head", 90)
    told = fought(pit, "zealot", "thug", fights=1, aggression=10, aim="none").challenger
    assert (told.aggression, told.aim, told.swing.figures["tpo"]) == (10, "", 10)


@pytest.mark.parametrize("name", ["thug", "glass", "warrior:5", "mage:9", "bantrie"])
def test_a_mirror_match_is_even(pit, name):
    assert fought(pit, name, name, fights=500).results.win_rate == pytest.approx(0.5, abs=0.07)


def test_a_seed_repeats_and_a_row_of_the_sweep_can_be_run_alone(pit):
    first = fought(pit, "warrior:5", "hare", fights=10, sweep=True)
    assert pickle.loads(pickle.dumps(first)) == fought(
        pit, "warrior:5", "hare", fights=10, sweep=True
    )
    assert first.results != fought(pit, "warrior:5", "hare", fights=10, seed=2).results
    assert (
        first.by_aggression[75]
        == fought(pit, "warrior:5", "hare", fights=10, aggression=75).results
    )
    assert [*first.by_aim] == ["none", "leg", "torso", "back", "head", "neck", "eye"]


def test_a_creature_that_gets_away_is_no_win_so_the_legs_pay(pit):
    unaimed = fought(pit, "warrior:5", "hare").results
    assert unaimed.foe_fled > 30 and unaimed.wins + unaimed.foe_fled + unaimed.losses == 100
    assert fought(pit, "warrior:5", "hare", aim="leg").results.wins > unaimed.wins + 25
    assert fought(pit, "hare", "warrior:5").results.fled > 30


def test_a_fight_that_cannot_end_stalls(pit):
    results = fought(pit, "wall", "wall", fights=10).results
    assert results.stalled == 10 and 60 <= results.seconds <= 300


def test_a_character_starts_every_fight_as_it_started_the_first(pit):
    matchup = Matchup(team_named(pit, "warrior:3+priest:3"), team_named(pit, "ogre"))

    def states(runner):
        runner.take_places()
        return [
            (
                one.stats.sheet,
                one.health,
                one.essence,
                one.stats.swing_ticks,
                one.aggression,
                one.tactics,
            )
            for one in runner.party
        ]

    runner = FightRunner(pit, matchup, Dice(1))
    results = runner.fight(50, [Plan(90, "leg", (parse_tactic("bash"),)), Plan(10)])
    assert results.wins and results.losses and results.wins + results.losses == 50
    assert states(runner) == states(FightRunner(pit, matchup, Dice(1)))
    assert all(
        one.room is runner.room and not (one.effects or one.readiness.cooldowns)
        for one in runner.party
    )


def test_reference_characters_are_trained_and_equipped_for_their_level(pit):
    def made(name):
        return make_reference(World(pit, Dice(1)), contender_named(pit, name))

    base, dwarf = pit.base, made(" Dwarf-Warrior:12")
    world = World(pit, Dice(1))
    assert (dwarf.progress.race, dwarf.level, points_left(world, dwarf)) == ("dwarf", 12, 0)
    assert dwarf.stats.sheet.weapon_factor == base.defaults.item.weapon.at(12)
    assert dwarf.stats.sheet.armor_factor == pytest.approx(base.defaults.item.armor.at(12), abs=3)
    assert points_left(world, made("mage:new")) >= base.growth.unspent_at_start
    assert fought(pit, "mage:1", "thug", fights=1).challenger.spell == "spark"


def test_the_foes_zone_decides_the_rules(pit):
    assert fought(pit, "warrior:1", "bantrie").rules == "Lycadican"
    assert fought(pit, "bantrie", "warrior:1").rules == "Lycadican"
    assert fought(pit, "bantrie", "thug").rules == "Losttrail"


def test_progress_climbs_to_its_total(pit):
    heard = []
    fought(pit, "glass", "glass", fights=45, progress=lambda *step: heard.append(step))
    assert heard == [(20, 45), (40, 45), (45, 45)]


@pytest.mark.parametrize(
    ("a", "options", "message"),
    [
        ("thugg", {}, "did you mean `thug`"),
        ("pit/thugg", {}, "did you mean `pit/thug`"),
        ("", {}, "no creature"),
        ("twin", {}, "write `pit/twin` or `wood/twin`"),
        ("warrior", {}, "needs a level, as in `warrior:5`"),
        ("warior:5", {}, "did you mean `warrior`"),
        ("thug:5", {}, "The callings are warrior, guardian, priest and mage"),
        *((f"mage:{level}", {}, "1 to 100") for level in ("", "0", "101", "x", "²", "9" * 5000)),
        ("thug", {"aggression": 101}, "runs from 0"),
        ("thug", {"fights": 0}, "runs from 1"),
        ("thug", {"aim": "arm"}, "`pit/hare` has no `arm` to aim at. Choose from leg, torso"),
        ("thug", {"aim": "haed"}, "did you mean `head`"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_argument_is_explained(pit, a, options, message):
    with pytest.raises(Refusal, match=message):
        fought(pit, a, "hare", **options)


def test_the_text_marks_the_best_row_and_fits_a_screen(pit):
    lines = simulation_text(fought(pit, "warrior:8", "hare", fights=60, sweep=True)).splitlines()
    assert max(map(len, lines)) <= 80
    assert any(line.startswith("leg") and "█" in line and line.endswith("best") for line in lines)


@pytest.fixture
def verb(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    options = ["--world", str(tmp_path), "--fights", "5"]
    return lambda *words: CliRunner().invoke(app, ["simulate", *words, *options])


def test_the_verb_prints_json_without_the_sweep_unless_asked(verb):
    answer = json.loads(verb("fencer", "fencer", "--json").stdout)
    assert answer["win_rate"] == answer["wins"] / 5 and "by_aim" not in answer
    assert answer["first_swing"].items() >= {"to_hit": 28, "tpo": 43, "hit_chance": 0.73}.items()
    swept = json.loads(verb("fencer", "fencer", "--json", "--sweep").stdout)
    assert [*swept["by_aggression"]] == ["0", "25", "50", "75", "100"]


def test_under_lycadican_the_d100_figures_are_null(verb):
    swing = json.loads(verb("bantrie", "bantrie", "--json").stdout)["first_swing"]
    assert (swing["to_hit"], swing["tpd"], swing["tpo"]) == (None, None, None)
    assert (swing["modifier"], swing["dr"], swing["hit_chance"]) == (1, 4, 0.8)
    assert "no effect under the Lycadican rules" in verb("bantrie", "bantrie").stdout


def test_the_verb_turns_a_refusal_or_a_broken_world_into_a_message(verb, tmp_path):
    assert isinstance(verb("thug", "nobody").exception, OperatorError)
    (tmp_path / "world.yaml").write_text("name: Pit\nstart: pit/nowhere")
    fault = verb("thug", "thug").exception
    assert isinstance(fault, OperatorError) and str(fault).startswith("world.yaml:2:")


def test_the_verb_takes_a_party_and_a_play(verb, monkeypatch):
    monkeypatch.setattr("world.simulation.search.best_play.SEARCH_ROUNDS", 60)
    answer = json.loads(verb("warrior:9 + mage:9", "thug", "--play", "Attentive", "--json").stdout)
    assert (answer["a"], answer["play"]) == ("human-warrior:9+human-mage:9", "attentive")
    assert answer["win_rate"] == 1 and answer["win_seconds"] == answer["seconds"]
    assert [len(answer[each]) for each in ("plans", "attacked")] == [2, 2]
    assert json.loads(verb("glass", "ogre", "--json").stdout)["win_seconds"] is None
    assert "fixed, tactics or attentive" in str(verb("thug", "thug", "--play", "well").exception)
