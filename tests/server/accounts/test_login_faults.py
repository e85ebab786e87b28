"""Logins that race each other or a commit, and the limits on logging in."""

import asyncio
import threading

import pytest

from server.accounts import password_checks
from server.wire import Closed, Line
from tests.helpers import PASSWORD, until
from tests.server.admins import impatient, until_waiting  # noqa: F401
from tests.server.harness import running


@pytest.fixture
def commits(stage, monkeypatch):
    """Commits wait while this is clear."""
    allowed, write = asyncio.Event(), stage.store.write
    allowed.set()

    async def held_write(batch):
        await allowed.wait()
        await write(batch)

    monkeypatch.setattr(stage.store, "write", held_write)
    return allowed


@pytest.mark.parametrize("first_has", ["not entered", "entered", "quit"])
async def test_two_sign_ups_under_one_name(stage, first_has):
    first, second = await stage.connect(), await stage.connect()
    await first.type("ann", "yes", PASSWORD, PASSWORD, "", "", "")
    await second.type("ANN", "yes", "another one", "another one", "", "", "")
    first.send("")
    if first_has != "not entered":
        await first.type("quit" if first_has == "quit" else "look")
    assert "just taken the name Ann" in await second.type("")
    assert "Wrong password" in await second.type("ann", "another one")
    assert "Exits:" in await second.type(PASSWORD)
    assert len(stage.game.roster.by_id) == 1


async def test_repeated_logins_with_old_sockets_closing_late(stage, ann, monkeypatch):
    await ann.type("quit")
    late = []
    tell_game = stage.tell_game

    def hold_back_closings(*messages):
        if isinstance(messages[0], Closed):
            late.append(messages[0].connection)
        else:
            tell_game(*messages)

    monkeypatch.setattr(stage, "tell_game", hold_back_closings)
    terminals = [await stage.connect() for _ in range(8)]
    await asyncio.gather(*(terminal.type("ann", PASSWORD) for terminal in terminals))
    monkeypatch.undo()
    (live,) = [terminal for terminal in terminals if not terminal.closed]
    assert len(late) == 7
    for connection in late:
        stage.tell_game(Line(connection, "north"), Closed(connection))
    await stage.pass_time(10)
    assert list(stage.game.world.rooms["cellar/stairs"].characters.values()) == [live.character]
    assert "Saved." in await live.type("save")


async def test_a_login_before_the_commit_gets_the_copy_in_memory(stage, ann, bob, commits):
    await ann.type("save")
    commits.clear()
    purse = bob.character.progress.coins
    await ann.type("give 3 coins bob")
    bob.send("quit")
    await until(lambda: not stage.game.roster.online("Bob"))
    again = await stage.log_in("Bob")
    assert again.character.progress.coins == purse + 3
    await again.type("give 1 coins ann")
    commits.set()
    assert "Saved." in await bob.type()
    await again.type("save")
    assert (await stage.store.read_character("Bob")).vitals.coins == purse + 2


async def test_a_slow_read_cannot_bring_back_an_older_record(stage, ann):
    await ann.type("quit")
    read, has_read, answer = stage.store.read_character, asyncio.Event(), asyncio.Event()

    async def slow_read(name):
        old = await read(name)
        has_read.set()
        await answer.wait()
        return old

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(stage.store, "read_character", slow_read)
        slow = asyncio.create_task(stage.game.roster.record("Ann"))
        await has_read.wait()
    await (await stage.log_in("Ann")).type("north", "quit")
    answer.set()
    assert (await slow).vitals.room == "cellar/store"


async def test_a_quit_is_not_taken_for_a_slow_login(tmp_path):
    async with running(tmp_path, login_seconds=1) as stage:
        ann = await stage.sign_up("Ann")
        await stage.pass_time(4.9)
        ann.send("quit")
        await asyncio.sleep(0)
        await stage.pass_time(0.1)
        assert "Saved. Goodbye." in await ann.type()


@pytest.mark.parametrize("committed_between", [True, False])
async def test_delete_then_recreate_inherits_nothing(stage, commits, committed_between):
    old = await stage.sign_up("Ann", role="builder")
    await old.type("north", "get cleaver", "save", "delete")
    old_items = set(old.character.items)
    if not committed_between:
        commits.clear()
    old.send(PASSWORD)
    await until(lambda: old.closed if committed_between else not stage.game.roster.by_id)
    new = await stage.connect()
    await new.type("ann", "yes", "another one", "another one", "", "", "", "")
    commits.set()
    await new.type("save")
    stored = await stage.store.read_character("Ann")
    assert (stored.profile.role, stored.vitals.room) == ("player", "cellar/stairs")
    assert {item.id for item in stored.belongings} == set(new.character.items) - old_items


async def test_time_at_the_login_prompt_and_idle(tmp_path):
    async with running(tmp_path, login_seconds=10, idle_minutes=1) as stage:
        ann, bob, slow = (
            await stage.sign_up("Ann"),
            await stage.sign_up("Bob"),
            await stage.connect(),
        )
        await stage.pass_time(9)
        assert "login-name-prompt" in await slow.replies("x")
        await stage.pass_time(6)
        assert "took too long" in slow.read()
        await bob.type("look")
        await stage.pass_time(50)
        assert "idle" in ann.read()
        assert (slow.closed, ann.closed, bob.closed) == (True, True, False)


async def test_password_length(stage):
    ann = await stage.connect()
    await ann.type("ann", "yes")
    for refused in ("x" * 5, "x" * 129):
        assert "6 to 128" in await ann.type(refused)
    assert "Welcome" in await ann.type("é" * 128, "é" * 128, "", "", "", "")
    again = await stage.connect()
    assert "Wrong password" in await again.type("ann", "é" * 129)
    assert "Exits:" in await again.type("é" * 128)


async def test_sign_ups_per_address_count_those_begun_together(tmp_path):
    async with running(tmp_path, signups_per_hour=1) as stage:
        begun = await stage.connect("2001:db8::1")
        await begun.type("bob", "yes", PASSWORD, PASSWORD, "", "", "")
        await stage.sign_up("Ann", address="2001:db8::2")
        assert "sign-up-limit" in await begun.replies("")
        assert "sign-up-limit" in await begun.replies("cyd")
        assert (await stage.sign_up("Dot", address="192.0.2.1")).player
        stage.game.world.tick += 36_000
        assert "Create" in await begun.type("cyd")


async def test_wrong_passwords_slow_the_guesser_and_never_lock_the_owner_out(stage, ann):
    for _ in range(password_checks.FREE_MISTAKES):
        await (await stage.connect("192.0.2.9")).type("ann", "a guess")
    for expected in (1, 2, 3, 4, 5, 6, 7, 8, 8):
        guesser = await stage.connect("192.0.2.9")
        guesser.send("ann", "a guess")
        await until_waiting(stage)
        assert list(stage.game.time.alarms) == [stage.game.world.tick + 10 * expected]
        await stage.pass_time(expected)
        assert "Wrong password" in await guesser.type()
    assert "Exits:" in (await stage.log_in("Ann")).read()
    neighbour = await stage.connect("192.0.2.9")
    neighbour.send("ann", PASSWORD)
    await until_waiting(stage)
    await stage.pass_time(password_checks.LONGEST_DELAY_SECONDS)
    assert "Exits:" in await neighbour.type()


async def test_those_who_hang_up_cost_no_hashing(stage, ann, monkeypatch):
    passwords, verified, go_on = stage.game.passwords, [], threading.Event()
    monkeypatch.setattr(type(passwords._hasher), "verify", lambda *_: verified.append(1) or True)
    blocked = [passwords._threads.submit(go_on.wait, 30) for _ in range(4)]
    for _ in range(5):
        terminal = await stage.connect()
        await terminal.type("ann")
        terminal.send(PASSWORD)
        await stage.settle()
        terminal.hang_up()
    await stage.settle()
    go_on.set()
    await stage.log_in("Ann")
    assert all(job.result() for job in blocked)
    assert verified == [1]


async def test_no_password_reaches_the_log_or_the_database(stage, ann, logs, tmp_path):
    await ann.type("password", PASSWORD, "marzipan", "marzipan", "quit")
    again = await stage.connect()
    await again.type("ann marzipam", "marzipan", "save")
    assert again.player
    assert "wrong_password" in str(logs)
    stored = b"".join(file.read_bytes() for file in (tmp_path / "data").iterdir())
    for secret in (PASSWORD, "marzipa"):
        assert secret not in str(logs).lower()
        assert secret.encode() not in stored
