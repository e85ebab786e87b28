"""The supervisor, with real sockets and a scripted game in place of each process."""

import asyncio
import io
import itertools
import re
import socket
import threading
from contextlib import asynccontextmanager, suppress

import pytest
from structlog.testing import capture_logs

from server import wire
from server.errors import OperatorError
from server.gateway import supervisor as supervising
from server.gateway.spawn_game import GameChild
from server.gateway.supervised_game import SupervisedGame
from server.gateway.supervisor import Supervisor
from server.gateway.watchdog import HUNG_SECONDS
from server.settings import Settings
from server.wire_framing import WireEnd
from tests.helpers import until
from tests.processes import Connector
from tests.server.gateway.fakes import EchoGame, SteppedTime, turns

ANSWERS = {
    wire.Start: wire.Started("Testland", None, ""),
    wire.HandOver: wire.Snapshot(b"the fight so far"),
    wire.Stop: wire.Stopped(),
    wire.StatusWanted: wire.Status(True, [], {}),
}
DIES, HANGS = "dies", "hangs"


class ScriptedGame(EchoGame):
    """A fake game and its process. In `answers`, None means silence and `DIES` a crash.

    A game that `HANGS` answers nothing from then on, not even pings.
    """

    pid, stdin = 0, io.BytesIO()

    def __init__(self, greeting=None, **answers):
        super().__init__()
        self.answers = {kind: answers.get(kind.__name__, usual) for kind, usual in ANSWERS.items()}
        self.starts, self.endings, self.orders = [], [], []
        self.hung, self.signals = greeting is HANGS, []
        self.gone_for_good = threading.Event()
        self._greeting = greeting or wire.Loaded(wire.version())

    def launch(self):
        ours, theirs = socket.socketpair()
        self._living = asyncio.create_task(self._live(theirs))
        return GameChild(self, ours)

    async def _live(self, far_end):
        self.wire_end = WireEnd(wire.decode_for_game, self.receive)
        await asyncio.get_running_loop().connect_accepted_socket(lambda: self.wire_end, far_end)
        self.send = self.wire_end.send
        if not self.hung:
            self.send([self._greeting])
        await self.wire_end.ended
        self.gone_for_good.set()

    def hear(self, message):
        if self.hung:
            return
        if type(message) in self.answers:
            self.orders.append(type(message))
            self.starts += [message] if isinstance(message, wire.Start) else []
            if (answer := self.answers[type(message)]) is DIES:
                self.kill()
            elif answer is HANGS:
                self.hung = True
            elif answer:
                self.send([answer])
        elif isinstance(message, wire.RestartEnded):
            self.endings.append(message)
        else:
            super().hear(message)

    def send_signal(self, number):
        self.signals.append(number)

    def kill(self):
        self.wire_end.abort()

    def wait(self):
        self.gone_for_good.wait()
        return -9


class Scene(Connector):
    async def join(self):
        link = await self.connect()
        await link.until("Name: ")
        return link

    async def wait(self, seconds):
        """Advance the clock a second at a time, so each ping is answered before the next check."""
        for _ in range(seconds):
            await self.time.advance(1)

    async def pause_in_hand_over(self, old, asker=0):
        old.answers[wire.HandOver] = None
        restarting = self.supervisor.restart(asker)
        await until(lambda: wire.HandOver in old.orders)
        return restarting

    async def type_unheard(self, link, *lines):
        """Send input that no game answers, and wait until the gateway has read it.

        The gateway answers AYT itself, which shows that it has read what came before.
        """
        link.send(*lines)
        link.writer.write(b"\xff\xf6")
        await link.reader.readuntil(b"[Yes]\r\n")


@asynccontextmanager
async def supervised(*games):
    waiting, scene = list(games), Scene()
    settings = Settings(port=0, web_port="off")
    scene.time, scene.after_crash = SteppedTime(), []

    def start_child(after_crash):
        scene.after_crash.append(after_crash)
        return waiting.pop(0).launch()

    scene.supervisor = Supervisor(settings, start_child, lambda _: None, scene.time.clock)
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
    monkeypatch.setattr(SupervisedGame, "cpu_seconds", lambda _: 0.0)


@pytest.fixture
def using_the_cpu(monkeypatch, short_waits):
    used = itertools.count(1)
    monkeypatch.setattr(SupervisedGame, "cpu_seconds", lambda _: next(used))


async def read_up_to(link, text):
    """Read up to some text, for the gateway's own notices, which end in no prompt."""
    return (await link.reader.readuntil(text.encode())).decode(errors="replace")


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


@pytest.mark.parametrize(("answer", "seconds"), [(DIES, 0), (HANGS, 21), (None, 60)])
async def test_a_game_that_dies_or_hangs_in_a_hand_over_is_recovered(answer, seconds):
    games = ScriptedGame(HandOver=answer), ScriptedGame(), ScriptedGame()
    async with supervised(*games) as scene:
        ann = await scene.join()
        restarting = scene.supervisor.restart()
        await until(lambda: wire.HandOver in games[0].orders)
        await scene.wait(seconds)
        assert not (await restarting).succeeded
        assert scene.after_crash[0] is False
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


async def test_crashes_with_a_few_seconds_of_play_between_them_never_end_the_server():
    games = [ScriptedGame() for _ in range(8)]
    async with supervised(*games) as scene:
        for game, successor in itertools.pairwise(games):
            await scene.wait(supervising.STEADY_SECONDS)
            game.kill()
            await until(lambda successor=successor: successor.starts)
            assert await scene.supervisor.status()
        assert scene.after_crash == [True] * 7


async def test_crashes_are_not_counted_across_steady_play_that_a_restart_ended():
    games = [ScriptedGame() for _ in range(9)]
    async with supervised(*games) as scene:
        for number in range(0, 8, 2):
            games[number].kill()
            await until(lambda number=number: games[number + 1].starts)
            assert await scene.supervisor.status()
            await scene.wait(supervising.STEADY_SECONDS)
            assert (await scene.supervisor.restart()).succeeded


async def test_the_time_that_a_game_hung_does_not_count_as_steady_play():
    games = [ScriptedGame(StatusWanted=HANGS) for _ in range(4)]
    async with supervised(*games) as scene:
        for game in games:
            await until(lambda game=game: game.starts)
            await turns()
            await scene.wait(HUNG_SECONDS + 1)
        with pytest.raises(OperatorError, match=r"failed 4 times in a row.*did not answer"):
            await scene.running


async def test_a_hung_game_is_told_of_and_replaced_even_if_it_spins(using_the_cpu):
    first, second = ScriptedGame(), ScriptedGame()
    async with supervised(first, second) as scene:
        ann = await scene.join()
        first.hung = True
        with capture_logs() as logs:
            await scene.wait(supervising.NOTICE_SECONDS + 1)
        assert [entry["event"] for entry in logs] == ["game_silent"]
        await read_up_to(ann, "The game is not answering")
        await scene.type_unheard(ann, "look")
        await scene.wait(HUNG_SECONDS - supervising.NOTICE_SECONDS)
        assert "stopped unexpectedly" in await ann.until(r"\[look\]")
        assert (second.lines, len(first.signals)) == (["look"], 1)


async def test_a_game_that_was_only_slow_goes_on_with_what_was_typed():
    game = ScriptedGame()
    async with supervised(game) as scene:
        ann = await scene.join()
        for line in ("north", "south"):
            game.wire_end._transport.pause_reading()
            await scene.wait(HUNG_SECONDS - 3)
            await read_up_to(ann, "The game is not answering")
            await scene.type_unheard(ann, line)
            game.wire_end._transport.resume_reading()
            await scene.wait(1)
            assert "answering again" in await ann.until(line)
        assert game.lines == ["north", "south"]


async def test_neither_an_idle_game_nor_a_suspended_machine_is_taken_for_a_hang():
    game = ScriptedGame()
    async with supervised(game) as scene:
        ann = await scene.join()
        await scene.wait(3 * HUNG_SECONDS)
        # On waking, each timer is an hour late.
        scene.time.seconds += 3600
        for alarm in scene.time.alarms:
            alarm.due += 3600
        await scene.wait(HUNG_SECONDS)
        assert await ann.type("look") == "[look]"


@pytest.mark.parametrize("script", [{"greeting": HANGS}, {"Start": HANGS}])
async def test_a_new_game_that_hangs_gives_way_to_the_old_one(script):
    old, new = ScriptedGame(), ScriptedGame(**script)
    async with supervised(old, new) as scene:
        ann = await scene.join()
        restarting = scene.supervisor.restart()
        await until(lambda: new.hung and scene.after_crash)
        await scene.wait(HUNG_SECONDS + 1)
        assert "The old game plays on.\nThe game did not answer" in (await restarting).text
        told = await ann.type("look", until=r"\[look\]")
        assert ("taking a while" in told, "answering again" in told) == ("Start" in script,) * 2


async def test_a_slow_load_and_a_long_migration_are_waited_for(using_the_cpu):
    old, new = ScriptedGame(), ScriptedGame(HANGS, Start=None)
    async with supervised(old, new) as scene:
        restarting = scene.supervisor.restart()
        await scene.wait(5 * HUNG_SECONDS)
        new.hung = False
        new.send([wire.Loaded(wire.version())])
        await until(lambda: new.starts)
        await scene.wait(5 * HUNG_SECONDS)
        new.send([ANSWERS[wire.Start]])
        assert (await restarting).succeeded


@pytest.mark.parametrize("answer", [HANGS, None])
async def test_a_stop_does_not_wait_long_for_a_new_game_that_does_not_start(answer):
    old, new = ScriptedGame(), ScriptedGame(Start=answer)
    async with supervised(old, new) as scene:
        ann = await scene.join()
        scene.supervisor.restart()
        await until(lambda: new.starts)
        scene.supervisor.stop()
        await scene.wait(supervising.START_BEFORE_STOP_SECONDS)
        await scene.running
        await read_up_to(ann, "Everything is saved.")


async def test_someone_who_arrives_while_the_game_is_down_is_told():
    first, second = ScriptedGame(), ScriptedGame(Start=None)
    async with supervised(first, second) as scene:
        first.kill()
        await until(lambda: second.starts)
        ann = await scene.connect()
        await ann.reader.readuntil(b"it is starting again")
        second.send([ANSWERS[wire.Start]])
        await ann.until("Name: ")


@pytest.mark.parametrize(("ping", "seconds"), [(None, 21), (ANSWERS[wire.StatusWanted], 80)])
async def test_a_game_that_does_not_stop_is_killed(ping, seconds, monkeypatch):
    monkeypatch.setattr(supervising, "STATUS_SECONDS", 0.01)
    async with supervised(ScriptedGame(StatusWanted=ping, Stop=None)) as scene:
        if ping is None:
            assert await scene.supervisor.status() is None
        scene.supervisor.stop()
        await scene.wait(seconds - 3)
        assert not scene.running.done()
        await scene.wait(3)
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
