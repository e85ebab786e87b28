"""What a released game stored opens whole, down to what lies inside the JSON columns."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from content.loading.loader import load_texts
from server.game.old_format_backfill import guess_calling
from server.screen.preferences import Preferences
from tests.helpers import flowed
from tests.server.harness import WORLD_WITH_HOUSE_RULES, running
from world.characters.training import planned_skills, points_left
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


@pytest.mark.parametrize("released", [1, 2])
async def test_ranks_above_a_lowered_cap_are_refunded_once_and_the_rest_is_kept(tmp_path, released):
    trained = {"targeting": 3, "parry": 24, "dodge": 20, "attack": 22}
    with closing(sqlite3.connect(tmp_path / "losttrail.db")) as database, database:
        database.executescript(DUMP.with_name(f"played_in_format_{released}.sql").read_text())
        database.execute("UPDATE profiles SET skills = ?", [json.dumps(trained)])
        database.execute("UPDATE vitals SET level = 20, experience = 139000")
    catalog = load_texts(WORLD_WITH_HOUSE_RULES)
    for is_first_login in (True, False):
        async with running(tmp_path, catalog) as stage:
            terminal = await stage.log_in("ann")
            ann, seen = terminal.character, flowed(terminal.read())
            assert ann.progress.skills == trained | {"targeting": 2, "parry": 20}
            assert points_left(stage.game.world, ann) == 165 - 8 - 2 * (20 + 20 + 22)
            assert ("parry now goes no higher than rank 20" in seen) == is_first_login
            assert ("you have 33 training points" in seen) == is_first_login
            assert (ann.level, len(ann.items), len(ann.tactics)) == (20, 9, 3)
            await terminal.type("save")
