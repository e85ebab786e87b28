"""The supervisor, with real sockets and a scripted game in place of each process."""

import asyncio
import io
import re
import socket
import threading
from contextlib import asynccontextmanager, suppress

import pytest

from server import wire
from server.errors import OperatorError
from server.gateway import supervisor as supervising
from server.gateway.child import Child
from server.gateway.supervisor import Supervisor
from server.processes.wire_ends import WireEnd
from server.settings import Settings
from tests.helpers import until
from tests.processes import Doorway
from tests.server.gateway.fakes import EchoGame

ANSWERS = {
    wire.Start: wire.Started("Testland", None, ""),
    wire.HandOver: wire.Snapshot(b"the fight so far"),
    wire.Stop: wire.Stopped(),
    wire.StatusWanted: wire.Status(True, [], {}),
}
DIES = "dies"


class ScriptedGame(EchoGame):
    """Stands for a process too. In `answers`, None is silence and `DIES` a crash."""

    pid, stdin = 0, io.BytesIO()

    def __init__(self, greeting=None, **answers):
        super().__init__()
        self.answers = {kind: answers.get(kind.__name__, usual) for kind, usual in ANSWERS.items()}
        self.starts, self.endings, self.orders = [], [], []
        self.gone_for_good = threading.Event()
        self._greeting = greeting or wire.Loaded(wire.version())

    def launch(self):
        ours, theirs = socket.socketpair()
        self._living = asyncio.create_task(self._live(theirs))
        return Child(self, ours)

    async def _live(self, far_end):
        self.wire_end = WireEnd(wire.decode_for_game, self.receive)
        await asyncio.get_running_loop().connect_accepted_socket(lambda: self.wire_end, far_end)
        self.send = self.wire_end.send
        self.send([self._greeting])
        await self.wire_end.ended
        self.gone_for_good.set()

    def hear(self, message):
        if type(message) in self.answers:
            self.orders.append(type(message))
            self.starts += [message] if isinstance(message, wire.Start) else []
            if (answer := self.answers[type(message)]) is DIES:
                self.kill()
            elif answer:
                self.send([answer])
        elif isinstance(message, wire.RestartEnded):
            self.endings.append(message)
        else:
            super().hear(message)

    def kill(self):
        self.wire_end.abort()

    def wait(self):
        self.gone_for_good.wait()
        return -9


class Scene(Doorway):
    async def join(self):
        link = await self.connect()
        await link.until("Name: ")
        return link

    async def pause_in_hand_over(self, old, asker=0):
        old.answers[wire.HandOver] = None
        restarting = self.supervisor.restart(asker)
        await until(lambda: wire.HandOver in old.orders)
        return restarting

    async def type_unheard(self, link, *lines):
        """AYT is answered by the gateway, and so shows that it has read what came before."""
        link.send(*lines)
        link.writer.write(b"\xff\xf6")
        await link.reader.readuntil(b"[Yes]\r\n")


@asynccontextmanager
async def supervised(*games):
    waiting, scene = list(games), Scene()
    settings = Settings(port=0, web_port="off")
    scene.supervisor = Supervisor(settings, lambda: waiting.pop(0).launch(), lambda _: None)
    await scene.supervisor.start(waiting.pop(0).launch())
    scene.port = (await scene.supervisor.network.listen())[0].port
    scene.running = asyncio.create_task(scene.supervisor.run())
    try:
        async with asyncio.timeout(10):
            yield scene
    finally:
        scene.hang_up()
        scene.supervisor.stop()
        with suppress(OperatorError):
            await scene.running
        await scene.supervisor.network.stop()
    assert all(game.gone_for_good.is_set() for game in games if game not in waiting)


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(supervising, "RETRY_SECONDS", (0, 0.001, 0.002))


async def test_what_happens_during_a_hand_over_reaches_the_new_game_once():
    old, new = ScriptedGame(), ScriptedGame()
    async with supervised(old, new) as scene:
        ann, bob = await scene.join(), await scene.join()
        old.send([wire.Playing(1, "ann")])
        restarting = await scene.pause_in_hand_over(old, asker=1)
        await scene.type_unheard(ann, "north", "look")
        bob.writer.transport.abort()
        cyd, dot = await scene.connect(), await scene.connect()
        await scene.type_unheard(cyd, "cyd")
        await scene.type_unheard(dot, "dot")
        relay = scene.supervisor.network.relay
        relay.connections[2].close()
        relay.connections[4].close()
        old.send([ANSWERS[wire.HandOver]])

        assert (await restarting).succeeded
        await ann.until(r"\[look\]")
        await cyd.until(r"Name: \[cyd\]")
        [start] = new.starts
        assert (start.cause, start.snapshot) == ("restart", b"the fight so far")
        assert [(each.connection, each.ticket) for each in start.connections] == [(1, "ann")]
        assert (old.lines, sorted(new.lines)) == ([], ["cyd", "look", "north"])
        assert (len(new.addresses), new.gone) == (1, [2])
        await until(lambda: new.endings)
        assert [(ending.connection, ending.succeeded) for ending in new.endings] == [(1, True)]


async def test_a_password_typed_during_a_hand_over_reaches_no_one():
    old, new = ScriptedGame(), ScriptedGame()
    async with supervised(old, new) as scene:
        ann = await scene.join()
        await ann.type("hide")
        restarting = await scene.pause_in_hand_over(old)
        await scene.type_unheard(ann, "old secret", "new secret")
        old.send([ANSWERS[wire.HandOver]])
        await restarting
        await ann.type("later", until=r"\[later\]")
        assert (new.starts[0].connections[0].hiding, new.lines) == (True, ["later"])


@pytest.mark.parametrize(
    ("old_script", "new_script", "reason"),
    [
        ({}, {"greeting": wire.Failed("zones/a.yaml:3: no such room")}, "zones/a.yaml:3"),
        ({}, {"greeting": wire.Loaded("0-older")}, "version 0-older.*stopped and started"),
        ({"HandOver": wire.Failed("The disk is full.")}, {}, "The disk is full"),
        ({}, {"Start": wire.Failed("The migration failed.")}, "The migration failed"),
        ({}, {"Start": DIES}, "signal 9"),
    ],
)
async def test_the_old_game_plays_on_after_a_restart_fails(old_script, new_script, reason):
    old, new = ScriptedGame(**old_script), ScriptedGame(**new_script)
    async with supervised(old, new) as scene:
        ann = await scene.join()
        ending = await scene.supervisor.restart()
        assert not ending.succeeded
        assert re.search(f"(?s)The old game plays on.*{reason}", ending.text)
        await ann.type("look", until=r"\[look\]")
        assert (old.lines, new.lines, new.gone_for_good.is_set()) == (["look"], [], True)
        given_back = [b"the fight so far"] if "Start" in new_script else []
        assert [start.snapshot for start in old.starts[1:]] == given_back


@pytest.mark.parametrize("answer", [DIES, None])
async def test_a_game_that_dies_or_hangs_in_a_hand_over_is_recovered(answer, monkeypatch):
    monkeypatch.setattr(supervising, "HAND_OVER_SECONDS", 0.01)
    games = ScriptedGame(HandOver=answer), ScriptedGame(), ScriptedGame()
    async with supervised(*games) as scene:
        ann = await scene.join()
        assert not (await scene.supervisor.restart()).succeeded
        assert "stopped unexpectedly" in await ann.type("look", until=r"\[look\]")
        assert [(start.cause, start.snapshot) for start in games[2].starts] == [("crash", None)]


async def test_a_second_restart_is_refused_and_a_stop_waits_for_the_first():
    old, new = ScriptedGame(), ScriptedGame()
    async with supervised(old, new) as scene:
        await scene.pause_in_hand_over(old)
        assert "already restarting" in (await scene.supervisor.restart()).text
        scene.supervisor.stop()
        old.send([ANSWERS[wire.HandOver]])
        await scene.running
        assert (wire.Stop in old.orders, new.orders) == (False, [wire.Start, wire.Stop])


async def test_a_game_that_keeps_dying_is_given_up_and_everyone_is_told():
    broken = [ScriptedGame(wire.Failed("The database is gone.")) for _ in range(2)]
    first, second = ScriptedGame(), ScriptedGame()
    async with supervised(first, second, *broken) as scene:
        ann = await scene.join()
        first.kill()
        await until(lambda: second.starts)
        await ann.type("look", until=r"\[look\]")
        second.kill()
        with pytest.raises(OperatorError, match=r"failed 4 times in a row.*The database is gone"):
            await scene.running
        await scene.supervisor.network.stop()
        assert "could not be started again" in await ann.rest()


async def test_a_game_that_played_steadily_is_always_started_again(monkeypatch):
    monkeypatch.setattr(supervising, "STEADY_SECONDS", 0)
    games = [ScriptedGame() for _ in range(6)]
    async with supervised(*games) as scene:
        for game in games[:-1]:
            game.kill()
            await until(game.gone_for_good.is_set)
            await until(lambda game=game: games[games.index(game) + 1].starts)
            assert await scene.supervisor.status()


async def test_someone_who_arrives_while_the_game_is_down_is_told():
    first, second = ScriptedGame(), ScriptedGame(Start=None)
    async with supervised(first, second) as scene:
        first.kill()
        await until(lambda: second.starts)
        ann = await scene.connect()
        await ann.reader.readuntil(b"it is starting again")
        second.send([ANSWERS[wire.Start]])
        await ann.until("Name: ")


async def test_a_silent_game_has_no_status_and_is_killed_at_a_stop(monkeypatch):
    monkeypatch.setattr(supervising, "STATUS_SECONDS", 0.01)
    monkeypatch.setattr(supervising, "STOP_SECONDS", 0.01)
    async with supervised(ScriptedGame(StatusWanted=None, Stop=None)) as scene:
        assert await scene.supervisor.status() is None
        scene.supervisor.stop()
        with pytest.raises(OperatorError, match="did not answer"):
            await scene.running


async def test_lines_wait_in_the_gateway_while_the_game_does_not_read():
    game = ScriptedGame()
    async with supervised(game) as scene:
        ann, relay = await scene.join(), scene.supervisor.network.relay
        game.wire_end._transport.pause_reading()
        relay.post(wire.Warned(1, "x" * 3_000_000))
        await until(lambda: relay.holding)
        await scene.type_unheard(ann, "look")
        game.wire_end._transport.resume_reading()
        await ann.until(r"\[look\]")
