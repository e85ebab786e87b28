import asyncio
from collections import Counter
from types import SimpleNamespace

import pytest

from server.commands.framework.registry import command_table
from server.commands.framework.table import Command, CommandTable
from server.game.account import ROLES
from tests.helpers import PASSWORD, flowed
from tests.server.admins import impatient, until_waiting  # noqa: F401
from tests.server.harness import running
from tests.server.store.samples import read_audit

ADMIN_ONLY = {
    *("role", "resetpassword", "kick", "mute", "unmute", "ban", "unban", "bans", "inspect"),
    *("setchar", "summon", "reject", "slay", "peace", "announce", "motd", "shutdown", "status"),
    "audit",
}


def test_no_two_commands_share_a_name_or_alias():
    table = command_table()
    everything = [*table.commands, *table.unlisted.values()]
    words = Counter(word for each in everything for word in (each.name, *each.aliases))
    assert [word for word, count in words.items() if count > 1] == []
    assert {each.name for each in table.commands if each.role == "admin"} >= ADMIN_ONLY


@pytest.mark.parametrize("role", ROLES)
async def test_every_spelling_of_every_command_with_each_role(stage, role):
    """The real table, with each command's work replaced by a note that it ran."""
    ran = []

    def noting(real):
        fields = {name: getattr(real, name) for name in Command.__slots__}
        return Command(**fields | {"run": lambda *_: ran.append(real)})

    commands = stage.game.commands.commands
    ann = await stage.sign_up("Ann", role=role)
    stage.game.dispatcher.table = CommandTable(map(noting, commands))
    for command in commands:
        allowed = ROLES.index(command.role) <= ROLES.index(role)
        for word in (command.name, *command.aliases):
            for length in range(1, len(word) + 1):
                ann.player.set_preferences(aliases={"zz": f"{word[:length]} x"})
                for line in (f"{word[:length].upper()} x", "!", "zz"):
                    ran.clear()
                    ann.send(line)
                    assert all(ROLES.index(each.role) <= ROLES.index(role) for each in ran)
                    if length == len(word):
                        assert (ran == [command]) == allowed, line
                    elif command.in_full and word[:length] not in command.aliases:
                        assert command not in ran, line


async def test_players_are_shown_no_staff_command(stage, ann):
    hidden = {each.name for each in stage.game.commands.commands if each.role != "player"}
    hidden.add("claim")
    assert not hidden & set((await ann.type("help")).replace(",", " ").split())
    for name in hidden:
        for line in (name[:-1], f"{name}x", f"help {name}", f"help {name}x"):
            assert f"`{name}`" not in await ann.type(line), line
    assert "no help on 'claim'" in await ann.type("help claim")


async def test_the_code_makes_one_admin_and_is_written_nowhere(tmp_path, logs):
    async with running(tmp_path) as stage:
        ann, bob = await stage.sign_up("Ann"), await stage.sign_up("Bob")
        code = stage.game.staff.claim_code
        assert not ann.player.is_staff
        assert "claim-done" in await ann.replies(f"claim {code.upper()}")
        assert "There is no command 'claim'" in await bob.type(f"claim {code}")
        assert not bob.player.is_staff
        assert "Ann: claim\n" in await ann.type("audit")
        assert code not in str(logs).lower()
    async with running(tmp_path) as stage:
        assert stage.game.staff.claim_code is None
        assert (await stage.log_in("Ann")).player.account.role == "admin"


@pytest.mark.parametrize("guess", ["", "0000-0000-0000-0000", "é世"])
async def test_a_wrong_code_is_answered_slowly(stage, ann, guess):
    ann.send(f"claim {guess}")
    await until_waiting(stage)
    await stage.pass_time(2)
    assert "not the code" not in ann.read()
    await stage.pass_time(1)
    assert "not the code" in await ann.type()
    assert not ann.player.is_staff


async def test_a_role_is_set_online_or_not(stage, root, ann, bob):
    await bob.type("quit")
    assert "now builder (it was player)" in await root.type("role ann builder")
    assert "Root has changed your role to builder" in ann.read()
    await root.type("role BOB admin")
    assert (await stage.store.read_character("Bob")).profile.role == "admin"
    assert "No one is called Zed" in await root.type("role zed admin")
    assert "Choose player, builder or admin" in await root.type("role ann king")


async def test_the_last_admin_stays(stage, root, ann):
    for line in ("role root player", "role me builder", "delete"):
        assert "last-admin" in await root.replies(line)
    await root.type("role ann admin")
    await root.type("delete")
    assert "now player" in await ann.type("role me player")
    assert "last-admin" in await root.replies(PASSWORD)
    assert root.player.account.role == "admin"


async def test_two_admins_demoting_each_other_leave_one(stage, root):
    ann = await stage.sign_up("Ann", role="admin")
    root.send("role ann player")
    ann.send("role root player")
    await stage.settle(root)
    assert "that command stops here" in await ann.type()
    assert stage.game.staff.admins_online() == [root.player]


async def test_a_demotion_ends_a_command_at_its_question(stage, root, bob):
    eve = await stage.sign_up("Eve", role="admin")
    before = bob.player.account.password_hash
    await eve.type("resetpassword bob", "stolen goods")
    await root.type("role eve builder")
    assert "that command stops here" in await eve.type()
    assert not eve.outputs[-1].hide_input
    assert "There is no such command" in await eve.type("stolen goods")
    assert bob.player.account.password_hash == before


async def test_a_demotion_ends_a_command_that_waits_on_the_database(stage, root, bob, monkeypatch):
    eve = await stage.sign_up("Eve", role="admin")
    await bob.type("quit")
    read, answer = stage.store.read_character, asyncio.Event()

    async def slow_read(name):
        await answer.wait()
        return await read(name)

    monkeypatch.setattr(stage.store, "read_character", slow_read)
    await eve.type("alias coup role bob admin; announce mine")
    eve.send("coup")
    await root.type("role eve player")
    answer.set()
    assert "that command stops here" in await eve.type()
    assert (await stage.game.roster.record("Bob")).profile.role == "player"
    assert "mine" not in root.read()


async def test_a_demotion_does_not_leave_a_reload_half_done(stage, root, monkeypatch):
    eve = await stage.sign_up("Eve", role="builder")
    installing, go_on, installed = asyncio.Event(), asyncio.Event(), []

    async def read_files(job, *arguments):
        return SimpleNamespace(errors=[])

    async def install(changes, builder):
        installing.set()
        await go_on.wait()
        installed.append(builder)

    monkeypatch.setattr(stage.game.build_service, "_run_on_files", read_files)
    monkeypatch.setattr(stage.game.build_service, "_install", install)
    eve.send("reload")
    await installing.wait()
    await root.type("role eve player")
    go_on.set()
    assert "that command stops here" in await eve.type()
    assert installed == ["Eve"]


async def test_a_password_reset_leaves_no_trace_of_the_password(stage, root, bob, logs):
    assert "resetpassword-name-only" in await root.replies("resetpassword bob hunter22")
    assert root.player.last_line.lower() == "resetpassword bob ****"
    await root.type("resetpassword bob")
    assert root.outputs[-1].hide_input
    assert "password is changed" in await root.type("hunter22", "hunter22")
    assert bob.closed
    again = await stage.connect()
    assert "Wrong password" in await again.type("bob", PASSWORD)
    assert "Exits:" in await again.type("hunter22")
    record = await root.type("audit", "history")
    assert "Root: resetpassword Bob" in flowed(record)
    assert "hunter22" not in record + str(logs) + str(await read_audit(stage.store, 99))
