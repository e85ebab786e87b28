"""What a released game stored opens whole, down to what lies inside the JSON columns."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from server.game.old_format_backfill import guess_calling
from server.screen.preferences import Preferences
from tests.server.harness import running
from world.characters.training import planned_skills
from world.rules.sheets import update_sheet
from world.runtime.character_creation import new_character

DUMP = Path(__file__).with_name("played_in_format_1.sql")


async def test_a_character_of_the_first_release_logs_in_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "losttrail.db")) as database:
        database.executescript(DUMP.read_text())
    async with running(tmp_path) as stage:
        terminal = await stage.log_in("ann")
        ann, account = terminal.character, terminal.player.account
    assert (ann.room.id, ann.health, ann.progress.coins, ann.posture) == (
        "cellar/store",
        40,
        15,
        "sitting",
    )
    assert (ann.aggression, ann.aim, list(ann.effects)) == (35, "right eye", ["blessed"])
    assert ann.progress.race == "human" and ann.progress.statistics["piety"] == 74
    assert ann.progress.skills == {"targeting": 1, "divine": 3, "parry": 4, "dodge": 4, "attack": 1}
    assert str(ann.tactics[-1]) == "flee below 15% health"
    assert ann.equipment["weapon"].name == "an ash cudgel" and len(ann.equipment) == 7
    pack = [item.name for item in ann.items.values() if not item.slot]
    assert pack == ["a felt cap", "a red tonic"]
    assert [item.name for item in ann.room.items.values() if item.decays_at] == [
        "a notched cleaver"
    ]
    assert (account.role, account.lessons) == ("builder", ("first-fight",))
    assert account.preferences == Preferences(
        prompt="%h hp >",
        aliases={"kr": "kill rat"},
        ignored=("Bob",),
        ignored_since={"Bob": stage.game.time.now()},
        brief=True,
        detail="brief",
        rolls=False,
        colour=False,
        width=100,
        screen_reader=False,
        chat=False,
    )


async def test_a_character_of_the_second_release_logs_in_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "losttrail.db")) as database:
        database.executescript(DUMP.with_name("played_in_format_2.sql").read_text())
    async with running(tmp_path) as stage:
        terminal = await stage.log_in("ann")
        ann = terminal.character
        assert terminal.read().endswith("56 hp 22/23 ess > ")
    assert (ann.meters, ann.progress.calling, ann.posture) == ({"essence": 22}, "mage", "sitting")
    assert (ann.progress.experience, ann.progress.coins, len(ann.items)) == (10, 20, 9)
    assert [str(tactic) for tactic in ann.tactics] == [
        "cast frost above 70% essence",
        "cast spark",
        "quaff tonic below 5% essence",
    ]


async def test_what_is_guessed_for_the_first_release_is_stored(tmp_path):
    with closing(sqlite3.connect(tmp_path / "losttrail.db")) as database:
        database.executescript(DUMP.read_text())
    async with running(tmp_path) as stage:
        await (await stage.log_in("ann")).type("quit")
        profile = (await stage.store.read_character("Ann")).profile
    assert profile.calling == "priest" and list(profile.preferences["ignored_since"]) == ["Bob"]


@pytest.mark.parametrize("level", [1, 20])
async def test_a_calling_that_was_not_stored_is_worked_out(stage, level):
    world, base = stage.game.world, stage.game.world.base
    for name, calling in base.callings.items():
        character = new_character(world, "Ann", "human", name, calling.statistics)
        skills = planned_skills(base, calling, level, base.growth.training_points.at(level))
        update_sheet(base, character, skills=skills)
        assert guess_calling(base, character.progress) == name
        update_sheet(base, character, statistics=dict.fromkeys(calling.statistics, 62))
        assert guess_calling(base, character.progress) == name
