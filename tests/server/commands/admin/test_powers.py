import re
from pathlib import Path

import pytest

from server.settings import Settings
from tests.helpers import flowed, until
from tests.server.admins import impatient  # noqa: F401
from tests.server.harness import running
from tests.server.store.samples import read_audit
from world.characters.training import experience_for

REFERENCE = Path(__file__).parents[4] / "docs/reference"


async def test_inspect_online_or_not_changes_nothing(stage, root, ann):
    await root.type("mute ann")
    assert "Online from 127.0.0.1" in flowed(await root.type("inspect ann"))
    await ann.type("north", "get cleaver", "quit")
    shown = flowed(await root.type("inspect ann"))
    for fact in ("Ann, level 1", "Offline, in cellar/store", "Muted until", "[cellar/cleaver]"):
        assert fact in shown
    assert "argon" not in shown
    assert not stage.game.checkpoints.pending.profiles


@pytest.mark.parametrize("online", [True, False])
async def test_setchar_is_stored_and_keeps_level_and_experience_together(stage, root, ann, online):
    async def stored(line):
        assert "You set Ann's" in await root.type(f"setchar ann {line}")
        return await stage.store.read_character("Ann")

    base, items = stage.game.world.base, len(ann.character.items)
    if not online:
        await ann.type("quit")
    assert (await stored("level 10")).vitals.experience == experience_for(base, 10)
    await stored("health 90")
    assert (await stored(f"experience {experience_for(base, 3) - 1}")).vitals.level == 2
    assert (await stored("level 1")).vitals.health < 90
    assert (await stored("coins 1,000")).vitals.coins == 1000
    assert (await stored("str 99")).profile.statistics["strength"] == 99
    assert (await stored("essence-s 77")).profile.statistics["essence"] == 77
    assert (await stored("race dwarf")).profile.race == "dwarf"
    record = await stored("dodge 1")
    assert (record.profile.skills["dodge"], len(record.belongings)) == (1, items)


async def test_setchar_refuses_what_is_out_of_bounds(stage, root, ann):
    before = await stage.game.roster.record("Ann")
    for change in (
        *("level 0", "level 999", "coins -1", f"coins {10**30}", "health 0", "health 9999"),
        *("aggression 101", "strength 9", "dodge 999", "level two", "experience 1e9"),
    ):
        assert "can be from" in await root.type(f"setchar ann {change}"), change
    assert "no race" in await root.type("setchar ann race teapot")
    assert "no field" in await root.type("setchar ann role admin")
    assert await stage.game.roster.record("Ann") == before


async def test_summon_online_or_not(stage, root, ann, bob):
    await ann.type("north", "kill dummy")
    await bob.type("quit")
    await root.type("up", "summon ann", "summon bob")
    assert (ann.character.room.id, ann.character.combat.target) == ("cellar/shop", None)
    assert "summon-already-here" in await root.replies("summon ann")
    assert "The Shop" in (await stage.log_in("Bob")).read()


async def test_heal_reaches_a_player_anywhere(stage, root, ann):
    await ann.type("up")
    ann.character.health = 1
    await root.type("heal ann")
    assert ann.character.health == ann.character.stats.max_health
    assert "Root heals you" in ann.read()


async def test_slay(stage, root, ann):
    await ann.type("north")
    await root.type("north", "slay rat")
    assert "corpse" in await root.type("look")
    assert root.character.progress.experience == 0
    assert "in full" in await root.type("slay an")
    await root.type("slay ann")
    assert "Death has cost you" in ann.read()


async def test_status_counts_fights_and_peace_ends_them(stage, root, ann, bob):
    await ann.type("north", "kill dummy")
    await bob.type("north", "kill rat")
    await stage.connect()
    root.read()
    stage.game.ticker.lateness.extend([0.001] * 98 + [0.02, 0.5])
    facts = dict(re.findall(r"^(.+?): ([0-9.]+)", await root.type("status"), re.MULTILINE))
    assert (facts["Players"], facts["Connections"], facts["Fights"]) == ("3", "4", "2")
    assert (facts["Tick lateness p99"], facts["Tick lateness worst"]) == ("20.0", "500.0")
    assert float(facts["Memory"]) > 10
    await root.type("north", "peace")
    await stage.pass_time(5)
    assert "Fights: 0" in await root.type("status")


async def test_an_announcement_passes_ignore_and_stays_text(root, ann):
    await ann.type("ignore root")
    await root.type("announce {actor} [go] %s")
    assert "[announcement] Root: {actor} [go] %s" in ann.read()


async def test_the_message_of_the_day_is_stored_and_shown_at_login(tmp_path):
    async with running(tmp_path) as stage:
        await (await stage.sign_up("Root", role="admin")).type("motd Mind the rats.")
    async with running(tmp_path) as stage:
        for _ in ("entering", "taking over"):
            admin = await stage.log_in("Root")
            assert "Mind the rats." in admin.read()
        await admin.type("motd clear")
    async with running(tmp_path) as stage:
        assert "Message of" not in (await stage.log_in("Root")).read()


async def test_shutdown_saves_and_stops_but_not_on_a_slip(stage, root):
    for line in ("shutdown cancle", "shutdown 5", "shutdown forever", "shutdown cancel", "shut"):
        await root.type(line)
        assert not stage.game.stopping.is_set()
    await root.type("shutdown")
    assert stage.game.stopping.is_set()
    assert (await read_audit(stage.store, 1))[0].action == "shutdown"


async def test_a_countdown_warns_and_can_be_cancelled(stage, root, ann):
    await root.type("shutdown 5s", "shutdown cancel")
    await stage.pass_time(6)
    assert "called off" in ann.read()
    await root.type("shutdown 5s", "shutdown 40s a new release")
    await stage.pass_time(39)
    assert re.findall(r"in (\d+) seconds. Reason: a new", ann.read()) == ["40", "30", "10"]
    assert "shuts down in 1 second" in (await stage.log_in("Ann")).read()
    assert not stage.game.stopping.is_set()
    await stage.pass_time(2)
    await until(stage.game.stopping.is_set)


async def test_audit_shows_each_entry_once_stored_or_not(stage, root):
    eve = await stage.sign_up("Eve", role="admin")
    await root.type("announce one", "save")
    await eve.type("announce two", "status")
    await root.type("announce three")

    async def shown(line):
        root.read()
        return re.findall(r"^2027-\S+ \S+ (.+)", await root.type(line), re.MULTILINE)

    assert await shown("audit") == [
        "Root: announce one",
        "Eve: announce two",
        "Root: announce three",
    ]
    assert await shown("audit EVE") == ["Eve: announce two"]
    assert await shown("audit root 1") == ["Root: announce three"]
    assert "1 to 100" in await root.type("audit 0")


def test_the_guide_has_every_setting_with_its_default():
    page = (REFERENCE / "settings.md").read_text()
    rows = dict(re.findall(r"^\| `LOSTTRAIL_(\w+)` \|(.*?)\|", page, re.MULTILINE))
    assert set(rows) == {name.upper() for name in Settings.model_fields}
    for name, field in Settings.model_fields.items():
        if field.default not in (None, ()):
            assert rows[name.upper()].strip(" `") == str(field.default), name


def test_the_guide_has_every_admin_command(stage):
    page = (REFERENCE / "commands.md").read_text().partition("## For admins")[2]
    for command in stage.game.commands.commands:
        assert command.role != "admin" or f"`{command.name}`" in page
