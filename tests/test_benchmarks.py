"""The benchmarks' driver still fits the server. No figure is judged here."""

import asyncio

from benchmarks.characters import ADMIN, character_seeds, store_characters
from benchmarks.client import GO_AHEAD, LoadClient
from benchmarks.game import serving
from benchmarks.load import LOOK, MIX, Replies, closed_loop, paced_load
from benchmarks.run import RunOptions
from benchmarks.scenarios.script import read_script
from benchmarks.status import read_status
from benchmarks.stepped_game import stepped_fight
from benchmarks.worlds import write_world

PROMPT = b"HP: 9/9 Foe: 50% > " + GO_AHEAD


class Wire:
    def write(self, data):
        pass


def test_a_reply_is_its_own_words_and_then_a_prompt():
    client, answered = LoadClient(), []
    client.connection_made(Wire())
    client.send(LOOK, 1, answered.append)
    client.send(MIX[1], 2, answered.append)
    for unasked_or_unfinished in (b"The ox misses.\r\n" + PROMPT, b"Moor\r\nExi", b"ts: up\r\n"):
        client.data_received(unasked_or_unfinished)
        assert answered == []
    client.data_received(b"Experience 0\r\n" + PROMPT)
    assert answered == [1, 2]


def test_a_player_is_fighting_while_the_prompt_shows_a_foe():
    client = LoadClient()
    client.data_received(b"HP: 9/9 Foe: 100% [heavy blow: ready] > " + GO_AHEAD)
    assert client.fighting
    client.data_received(PROMPT + b"The ox falls, and lies still.\r\nHP: 9/9 > " + GO_AHEAD)
    assert not client.fighting


async def test_varied_players_all_fight_in_the_stepped_game(tmp_path, monkeypatch):
    monkeypatch.setattr("benchmarks.stepped_game.configure_logging", lambda level: None)
    async with stepped_fight(RunOptions(tmp_path), 10) as stepped:
        await stepped.play_one_second()
        views = stepped.game.roster.views.values()
        kinds = [
            (view.character.level, view.character.progress.calling, view.display, view.has_gmcp)
            for view in views
        ]
    assert stepped.swings >= 10
    assert all(len(set(values)) > 1 for values in zip(*kinds, strict=True))


def test_a_pause_counts_from_the_reply_that_was_owed_longest(monkeypatch):
    replies = Replies()
    for due, came_at in ((0, 1), (9, 10), (2, 10), (20, 21)):
        monkeypatch.setattr("benchmarks.load.perf_counter", lambda now=came_at: now)
        replies.note(due)
    assert replies.longest_pause == 8


def test_the_script_has_a_line_for_every_command():
    assert {"look", "reload", "status"} <= {step.label for step in read_script()}


async def test_the_driver_plays_on_the_real_server(tmp_path):
    players = character_seeds(len(MIX), to_a_room=2)
    await store_characters(tmp_path / "data", [ADMIN, *players])
    world = write_world(tmp_path / "world", rooms=110, occupied=5, oxen=2)
    async with serving(tmp_path / "data", world) as game:
        clients = await game.log_in_all(players, browsers=20)
        for client in clients:
            await client.ask("kill ox", "You attack")
        assert all(client.fighting and client.swings for client in clients)

        replies = await paced_load(clients, asyncio.sleep(0.1), pace=0.02)
        assert len(replies.seconds) == len(replies.driver_lag) >= len(MIX)
        assert await closed_loop(clients, LOOK, 0.01) >= len(clients)
        assert b"Open Moor 4" in clients[-1].last_reply

        status = await read_status(await game.log_in(ADMIN))
        assert status.lateness_p99 <= status.worst_lateness
