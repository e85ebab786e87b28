"""What one address can cost the game before it plays, and passwords that arrive garbled."""

import asyncio

import pytest

from server.game.session import MOST_ANSWERS
from server.wire import Client, Described
from tests.helpers import PASSWORD, flowed
from tests.server.harness import running

GARBLED = "\N{REPLACEMENT CHARACTER}" * 8


@pytest.fixture
def hashes(stage, monkeypatch):
    """Grows by one for each hash made or checked, which is done at once."""
    done = []

    async def at_once(session, work, *texts):
        done.append(stage.game.world.tick)
        return work(*texts)

    monkeypatch.setattr(stage.game.passwords, "_run_unless_closed", at_once)
    return done


async def test_an_address_gets_at_most_twenty_guesses_a_minute(stage, ann, hashes):
    for _ in range(20):
        (await stage.connect("192.0.2.9")).send("ann", "guess one", "guess two", "guess three")
    await stage.pass_time(60)
    assert 10 < len(hashes) <= 20
    assert (await stage.log_in("Ann")).player


async def test_guesses_at_a_characters_own_prompts_count_as_well(stage, ann, hashes):
    for _ in range(60):
        ann.send("password", "a guess")
        await stage.pass_time(1)
    assert 10 < len(hashes) <= 20


async def test_right_passwords_are_paced_too(tmp_path):
    async with running(tmp_path, connections_per_address=1) as stage:
        ann = await stage.sign_up("Ann")
        await ann.type(*["password", PASSWORD, PASSWORD, PASSWORD] * 3, "password")
        ann.send(PASSWORD)
        await stage.pass_time(29)
        assert not ann.read()
        await stage.pass_time(2)
        assert "Choose a password:" in await ann.type()


async def test_names_are_looked_up_at_a_pace(tmp_path):
    async with running(tmp_path, connections_per_address=1) as stage:
        terminal = await stage.connect()
        await terminal.type(*["stranger", "no"] * 3)
        terminal.send("stranger")
        await stage.pass_time(29)
        assert not terminal.read()
        await stage.pass_time(2)
        assert "No one is called" in await terminal.type()


async def test_guessers_who_hang_up_leave_the_queue(stage, ann):
    before = len(asyncio.all_tasks())
    for _ in range(30):
        guesser = await stage.connect("192.0.2.9")
        guesser.send("ann", "a guess")
        await stage.settle()
        await asyncio.sleep(0.002)
        guesser.hang_up()
    await stage.settle()
    assert len(asyncio.all_tasks()) == before


async def test_an_unfinished_sign_up_costs_no_hash(stage, hashes):
    terminal = await stage.connect()
    await terminal.type("ann", "yes", PASSWORD, PASSWORD, "", "", "")
    assert not hashes
    assert "login-welcome" in await terminal.replies("")
    assert len(hashes) == 1


async def test_junk_answers_hold_a_connection_only_so_long_and_are_logged(tmp_path, logs):
    async with running(tmp_path, login_seconds=5) as stage:
        slow, quick = await stage.connect("192.0.2.1"), await stage.connect("192.0.2.2")
        replies = [await quick.type("?") for _ in range(MOST_ANSWERS)]
        assert "too many answers" in replies[-1]
        await slow.type("ann", "yes", PASSWORD, PASSWORD)
        for _ in range(6):
            assert not slow.closed or stage.game.world.tick >= 200
            await slow.type("junk")
            await stage.pass_time(4)
        assert slow.closed
    abandoned = [entry["address"] for entry in logs if entry["event"] == "login_abandoned"]
    assert abandoned == ["192.0.2.2", "192.0.2.1"]


async def test_a_full_game_makes_room_at_the_cost_of_those_who_crowd_its_door(tmp_path):
    async with running(tmp_path, max_connections=5) as stage:
        ann, reader = await stage.sign_up("Ann"), await stage.connect("192.0.2.1")
        crowd = [await stage.connect("192.0.2.9") for _ in range(3)]
        await stage.pass_time(20)
        assert all(each.closed for each in crowd)
        assert not (ann.closed or reader.closed)
        assert "The game is full" in (await stage.connect("192.0.2.9")).read()
        assert (await stage.sign_up("Root", address="192.0.2.2")).player


async def test_a_password_that_is_not_utf_8_cannot_be_chosen(stage):
    terminal = await stage.connect()
    reply = flowed(await terminal.type("ann", "yes", GARBLED))
    assert "did not send that in UTF-8" in reply
    assert reply.endswith("Choose a password:")


async def test_one_that_is_stored_already_lets_no_one_in(stage, ann, root):
    ann.player.update_account(password_hash=await stage.game.passwords.hash(GARBLED))
    assert "ask an admin to reset it" in flowed(await ann.type("delete", GARBLED))
    stranger = await stage.connect()
    assert "ask an admin to reset it" in flowed(await stranger.type("ann", GARBLED))
    assert stranger.player is None
    await root.type("resetpassword ann", PASSWORD, PASSWORD)
    assert (await stage.log_in("Ann")).player


@pytest.mark.parametrize("reader", [True, False])
async def test_what_a_client_says_during_creation_never_undoes_an_answer(stage, reader):
    terminal = await stage.connect()
    await terminal.type("ann", "yes", PASSWORD, PASSWORD, "yes" if reader else "no")
    stage.tell_game(Described(terminal.connection, Client(width=60, screen_reader=not reader)))
    assert ("Enter means" in await terminal.type("")) == reader
    await terminal.type("", "")
    assert (terminal.player.display.screen_reader, terminal.player.display.width) == (reader, 60)
