"""What a command makes others read is charged to its sender."""

import asyncio
import tracemalloc

import pytest

from server.commands.social import speech
from server.game import session, ticker
from server.screen import text_cache
from server.screen.text import Display, styled


async def test_any_command_that_many_must_read_delays_its_senders_next_lines(
    stage, ann, bob, monkeypatch
):
    ann.send(*["sit", "stand"] * 20)
    await stage.settle()
    assert bob.read().count("Ann s") == 40
    monkeypatch.setattr(session, "COMMAND_VOLUME", 50)  # As if one reader were a crowd.
    ann.send(*["sit", "stand"] * 20)
    await stage.settle()
    assert 0 < (at_once := bob.read().count("Ann s")) < 10
    assert "You say" in await bob.type("say no one else waits")
    await stage.pass_time(30)
    assert at_once + bob.read().count("Ann s") == 40


@pytest.mark.parametrize("line", ["sit;stand;" * 3 + "sit;stand", "bob", "sit;stand;sit;ob"])
async def test_the_steps_of_a_line_that_many_must_read_wait_their_turn(
    stage, ann, bob, monkeypatch, line
):
    await ann.type(
        "alias bob sit" + ";stand;sit" * 3 + ";stand", "alias ob stand" + ";sit;stand" * 2
    )
    monkeypatch.setattr(session, "COMMAND_VOLUME", 50)  # As if one reader were a crowd.
    monkeypatch.setattr(session, "STEPS_VOLUME", 100)
    ann.send(line, "say done")
    await stage.settle()
    assert 0 < len(early := bob.read().split("Ann s")[1:]) < 4
    await stage.pass_time(10)
    late = bob.read()
    assert len(early) + late.count("Ann sits") + late.count("Ann stands") == 8
    assert late.rindex("Ann stands") < late.index("Ann says")


@pytest.mark.parametrize("command", ["say", "emote", "tell bob", "chat"])
async def test_talk_is_limited_in_bytes_and_holds_up_nothing_else(stage, ann, bob, command):
    for _ in range(20):
        reply = await ann.type(*[f"{command} {'🐀' * 495}"] * 5)
        await stage.pass_time(0.5)
    assert "saying too much" in reply
    assert 10_000 < bob.read().count("🐀") * 4 < 18_000
    ann.send("north")
    assert ann.character.room.id == "cellar/store"


async def test_talk_costs_more_the_more_there_are_to_read_it(stage, ann, bob, monkeypatch):
    await ann.type(*["chat hi"] * 40)
    assert bob.read().count("Ann: hi") == 40
    monkeypatch.setattr(speech, "COMMAND_VOLUME", 10)
    assert "to too many" in await ann.type(*["chat hi"] * 40)
    assert 0 < bob.read().count("Ann: hi") < 10


async def test_only_a_write_of_nothing_but_others_talk_may_be_dropped(stage, ann):
    bob = await stage.sign_up("Bob", gmcp=True)
    await ann.type("say hello", "chat hello")
    assert (ann.outputs[-1].droppable, bob.outputs[-1].droppable) == (False, True)
    await ann.type("say goodbye", "north")
    assert not bob.outputs[-1].droppable
    bob.character.health -= 1
    await ann.type("chat a change of vitals goes with this")
    assert not bob.outputs[-1].droppable


async def test_history_shows_only_so_much(stage, ann):
    ann.player.view.talk += [f"{number} {'x' * 1990}" for number in range(30)]
    seen = await ann.type("history")
    assert (seen.count("x"), seen[:2]) == (5 * 1990, "25")


def test_long_lines_at_many_widths_are_not_kept(monkeypatch):
    monkeypatch.setattr(text_cache, "MAX_BYTES", 200_000)
    tracemalloc.start()
    try:
        for width in range(100, 250):
            styled("🐀" * 2000, "plain", Display(width))
        assert tracemalloc.get_traced_memory()[0] < 400_000
    finally:
        tracemalloc.stop()


async def test_while_the_gateway_is_behind_replies_go_out_and_the_rest_waits(stage, ann, bob):
    stage.game.outbox.set_congested(True)
    for line in ("say one", "say two"):
        ann.send(line)
        await asyncio.sleep(0)
        assert "You say" in ann.read()
    assert not bob.read()
    stage.game.outbox.set_congested(False)
    await stage.settle()
    assert bob.outputs[-1].text.count("Ann says") == 2


async def test_a_long_tick_answers_commands_between_its_timers(stage, ann, bob, monkeypatch):
    monkeypatch.setattr(ticker, "TIMERS_PER_TURN", 1)
    for number in range(20):
        stage.game.world.after(1, "pulse", -number)
    bob.read()
    tick = asyncio.create_task(stage.game.ticker.run_tick())
    await asyncio.sleep(0)
    ann.send("say now")
    for _ in range(5):
        await asyncio.sleep(0)
    assert "You say" in ann.read() and not tick.done()
    await tick
    await stage.settle()
    assert "Ann says" in bob.read()
