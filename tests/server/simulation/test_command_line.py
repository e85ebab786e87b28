import json
import re

import pytest
from typer.testing import CliRunner

from content.loading.loader import load_world
from server.cli import app
from server.errors import OperatorError
from server.simulation import worker_pool
from tests.helpers import write_world
from tests.server.harness import running
from tests.server.workbench import building
from world.simulation import tuning
from world.simulation.balance import creature_report
from world.simulation.runner.sampling import SampleSize
from world.simulation.search import best_play

PIT = """\
rooms: {floor: {name: The Floor}}
creatures:
  thug:
    name: a thug
    level: 5
    health: 100-120  # Keep this note.
  hare: {name: a hare, level: 5, body: quadruped, behavior: cowardly}
  fencer: {name: a fencer, level: 5, pbn: 8, por: 40-50, pdr: 45, aggression: 50,
    armor: {rating: 40}, weapon: {rating: 12}}
  horror: {name: a horror, level: 2, health: 900, weapon: {rating: 90}}
  mouse: {name: a mouse, level: 2, health: 1, weapon: {rating: -90}}
  pretender: {name: a pretender, level: 2, build: boss, health: 25}
  smith: {name: a smith, level: 2, trainer: yes}
"""
WOOD = """\
rules: lycadican
creatures:
  bantrie: {name: a bantrie, level: 1, lycadican: {modifier: 1, defense: 4, damage: 4}}
"""
FILES = {
    "world.yaml": "name: Pit\nstart: pit/floor",
    "zones/pit.yaml": PIT,
    "zones/wood.yaml": WOOD,
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("LOSTTRAIL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("LOSTTRAIL_WORLD", str(tmp_path / "world"))
    monkeypatch.setattr(best_play, "FIGHTS_PER_ALTERNATIVE", 0)
    monkeypatch.setattr(tuning, "OTHER_CALLINGS", SampleSize.exactly(5))
    for row in ("AGGRESSION_ROW", "AIM_ROW"):
        monkeypatch.setattr(creature_report, row, SampleSize.exactly(5))
    return write_world(tmp_path / "world", FILES)


def run(line, jobs=1):
    return CliRunner().invoke(app, [*line.split(), "--jobs", str(jobs)])


def printed_json(line, jobs=1):
    result = run(f"{line} --json", jobs)
    assert result.exception is None
    return json.loads(result.stdout)


def test_json_has_no_sweep_unless_asked(folder):
    answer = printed_json("simulate fencer fencer --fights 5")
    assert answer["win_rate"] == answer["wins"] / 5 and "by_aim" not in answer
    assert answer["first_swing"].items() >= {"to_hit": 28, "tpo": 43, "hit_chance": 0.73}.items()
    swept = printed_json("simulate fencer fencer --fights 5 --sweep")
    assert list(swept["by_aggression"]) == ["0", "25", "50", "75", "100"]
    assert printed_json("simulate mouse horror --fights 5")["win_seconds"] is None


def test_under_lycadican_the_d100_figures_are_null(folder):
    swing = printed_json("simulate bantrie bantrie --fights 5")["first_swing"]
    assert (swing["to_hit"], swing["tpd"], swing["tpo"]) == (None, None, None)
    assert (swing["modifier"], swing["dr"], swing["hit_chance"]) == (1, 4, 0.8)
    assert (
        "no effect under the Lycadican rules" in run("simulate bantrie bantrie --fights 5").stdout
    )


def test_the_text_marks_the_best_row_and_fits_a_screen(folder):
    lines = run("simulate warrior:8 hare --fights 60").stdout.splitlines()
    assert max(map(len, lines)) <= 80
    assert any(line.startswith("leg") and "█" in line and line.endswith("best") for line in lines)


def test_a_party_gets_a_play_for_each_member(folder):
    answer = printed_json("simulate elf-warrior:9+orc-mage:9 thug --play Attentive --fights 5")
    assert (answer["a"], answer["play"]) == ("elf-warrior:9+orc-mage:9", "attentive")
    assert answer["win_rate"] == 1 and answer["win_seconds"] == answer["seconds"]
    assert [len(answer[each]) for each in ("plans", "plays", "attacked")] == [2, 2, 2]


def test_the_result_does_not_depend_on_the_number_of_processes(folder, monkeypatch):
    monkeypatch.setattr(worker_pool, "SECONDS_BEFORE_WORKERS", 0)
    monkeypatch.setattr(worker_pool, "usable_cores", lambda: 2)
    line = "simulate warrior:3 thug --play attentive --fights 60"
    assert printed_json(line, jobs=1) == printed_json(line, jobs=2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate thug nobody", "There is no creature called 'nobody'."),
        ("simulate thug", "Name two sides"),
        ("simulate thug thug --character ann", "Name only B."),
        ("simulate thug --character ann --data nowhere", "there is no such file"),
        ("tune thug --win 120%", "from 1% to 99%"),
        ("tune thug --win 60% --vary luck", "Choose health or damage."),
        ("tune mage:5 --win 60%", "is a character"),
        ("check --only pitt", "Did you mean `pit`?"),
    ],
)
def test_a_refusal_becomes_one_line(folder, line, cause):
    error = run(line).exception
    assert isinstance(error, OperatorError) and cause in str(error) and "\n" not in str(error)


def test_an_absurd_number_of_jobs_and_a_broken_world_are_errors(folder):
    assert "--jobs runs from 1" in str(run("simulate thug thug", jobs=0).exception)
    (folder / "world.yaml").write_text("name: Pit\nstart: pit/nowhere")
    assert str(run("simulate thug thug").exception).startswith("world.yaml:2:")


async def test_a_stored_character_fights_as_it_is_while_the_server_runs(folder, tmp_path):
    async with running(tmp_path / "data", load_world(folder)) as stage:
        ann = await stage.sign_up("Ann")
        await ann.type("aggression 80", "aim leg", "remove sword", "save")
        stored = printed_json(
            f"simulate --character aNN --data {tmp_path / 'data'} thug --fights 5"
        )
        absent = run(f"simulate --character bob --data {tmp_path / 'data'} thug").exception
    armed = printed_json("simulate warrior:new thug --aggression 80 --aim leg --fights 5")
    assert (stored["a"], stored["aggression"], stored["aim"]) == ("Ann", 80, "leg")
    assert stored["first_swing"]["tpo"] == armed["first_swing"]["tpo"] - 10
    assert "No one is called Bob" in str(absent)


def test_tune_finds_a_value_that_simulate_agrees_with(folder):
    tuned = printed_json("tune thug --win 60% --vary damage")
    [(field, value)] = tuned["changes"].items()
    again = printed_json(f"simulate warrior:5 thug --set {field}={value} --seed 2")
    assert tuned["reached"] and again["win_rate"] == pytest.approx(0.6, abs=0.07)
    assert list(tuned["callings"]) == ["warrior", "guardian", "priest", "mage"]
    assert (folder / "zones/pit.yaml").read_text() == PIT


def test_tune_writes_a_change_that_meets_its_goal_and_keeps_comments(folder):
    [value] = re.findall(r"health 100-120 -> (\S+)", run("tune thug --win 0.6 --write").stdout)
    assert (folder / "zones/pit.yaml").read_text() == PIT.replace("100-120", value)
    again = printed_json("simulate warrior:5 thug --seed 2")
    assert again["win_rate"] == pytest.approx(0.6, abs=0.07)


def test_tune_names_the_nearest_value_and_writes_nothing_if_none_will_do(folder):
    result = run("tune horror --win 60% --vary damage --write")
    assert "No weapon.damage makes" in result.stdout and "The nearest is" in result.stdout
    assert result.exit_code == 1 and (folder / "zones/pit.yaml").read_text() == PIT


def test_check_names_what_is_too_hard_or_too_easy_with_the_play_that_shows_it(folder):
    only = "--only horror --only Mouse --only pretender --only smith"
    result = run(f"check {only}")
    text = " ".join(result.stdout.split())
    assert result.exit_code == 0 and "FAILS Ordinary creatures are beaten" in text
    assert "horror (level 2) is too hard" in text and "mouse (level 2) is too easy:" in text
    assert re.search(r"too easy for a boss: one fixed setting wins .{60,300}; aggression \d+", text)

    balance = printed_json(f"check {only}")["balance"]
    assert not balance["holds"] and "pit/smith" not in balance["creatures"]
    assert all(problem in text for problem in balance["problems"])
    (folder / "world.yaml").write_text("name: Pit")
    broken = run(f"check {only} --json")
    assert broken.exit_code == 1 and json.loads(broken.stdout)["balance"] is None


def test_check_fights_again_only_what_an_edit_could_change(folder):
    def entries():
        return {file.name for file in (folder.parent / "cache").iterdir()}

    line = "check --only mouse --only horror"
    first, stored = printed_json(line), entries()
    for index, name in enumerate(sorted(stored)[:2]):
        (folder.parent / "cache" / name).write_text(["", '{"play": 3}'][index])
    assert printed_json(line) == first and entries() == stored

    (folder / "zones/pit.yaml").write_text(PIT.replace("health: 1,", "health: 60,"))
    printed_json("check --only horror")
    assert entries() == stored
    second = printed_json(line)["balance"]["creatures"]
    assert second["pit/mouse"]["seconds"] > first["balance"]["creatures"]["pit/mouse"]["seconds"]


async def test_check_the_command_line_and_the_game_give_one_verdict(folder, tmp_path, monkeypatch):
    monkeypatch.undo()  # The game's own process would not search in the shortened way.
    monkeypatch.setenv("LOSTTRAIL_CACHE", str(tmp_path / "cache"))
    checked = printed_json(f"check {folder} --only pretender")["balance"]["creatures"]
    found = checked["pit/pretender"]["best_play"]["attentive"]["warrior"]
    options = f"--world {folder} --play attentive --fights {found['fights']}"
    simulated = printed_json(f"simulate warrior:2 pretender {options}")
    assert found.items() <= simulated.items()

    verdict = run(f"check {folder} --only pretender").stdout
    async with building(tmp_path, FILES) as bea:
        in_game = " ".join((await bea.type("simulate pretender")).split())
    problems = re.findall(r"pit/pretender \(level 2\) .*", verdict)
    assert len(problems) > 3 and all(problem in in_game for problem in problems)
