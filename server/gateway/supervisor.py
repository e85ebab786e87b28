"""Keeps a game running behind the gateway through restarts, crashes and hangs, until a stop.

Only one game has the database at a time. While none is playing, the relay holds all input.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import structlog
from msgspec.structs import replace

from server.errors import OperatorError, StoppedUnsaved
from server.gateway.network import Network
from server.gateway.scheduling import REAL_CLOCK, Clock
from server.gateway.spawn_game import GameChild
from server.gateway.supervised_game import GameFailed, GameMessages, SupervisedGame
from server.gateway.watchdog import HUNG_SECONDS, TimeLimits
from server.settings import Settings
from server.wire import (
    HandOver,
    RestartEnded,
    RestartWanted,
    Snapshot,
    Start,
    Started,
    Status,
    StatusWanted,
    Stop,
    Stopped,
)

START_SECONDS = 600
"""The time allowed for a start, which may include a large world or a migration."""
FIRST_START = TimeLimits(idle=START_SECONDS, busy=START_SECONDS, total=START_SECONDS)
"""The limits for the server's first game. No one is connected yet, so they are generous."""
LATER_START = TimeLimits(busy=START_SECONDS, total=START_SECONDS)
HAND_OVER = TimeLimits(total=60)
STOP = TimeLimits(total=80)
START_BEFORE_STOP_SECONDS = 5
"""The time that a stop allows a game that is still starting, with nothing to save."""
NOTICE_SECONDS = 5
"""Players are told of a pause that lasts this long."""
STATUS_SECONDS = 5
RETRY_SECONDS = (0, 0.5, 1, 2, 4, 8)
"""The wait before each attempt to start a game after a crash. After the last, we give up."""
STEADY_SECONDS = 5
"""Once a game has played this long, the crashes before it are forgotten."""

SILENT = "The game is not answering. Stay connected: it will go on or start again in a moment."
SLOW_RESTART = "The game is restarting, which is taking a while. Stay connected."
RESUMED = "The game is answering again."
SAVED = "The server is shutting down. Everything is saved. Goodbye."
CRASHED = "The game has stopped unexpectedly. Stay connected: it is starting again."
STOPPED = "The server is shutting down. The last moments could not be saved. Goodbye."
GIVEN_UP = "The game could not be started again. Please come back later."

Cause = Literal["start", "restart", "crash"]

log = structlog.get_logger()


class Supervisor:
    """Starts, watches, replaces and stops the game's process."""

    def __init__(
        self,
        settings: Settings,
        start_child: Callable[[bool], GameChild],
        started: Callable[[Started], None],
        clock: Clock = REAL_CLOCK,
    ) -> None:
        """Prepare to supervise, without starting a game yet.

        `start_child` is told whether the new process follows a crash. `started` is called for each
        game after the first.
        """
        self._clock = clock
        self.network = Network(
            settings, lambda batch: self._game.wire_end.send(batch), ask_status=self.status
        )
        self._relay = self.network.relay
        self._start_child = start_child
        self._started = started
        self._game: SupervisedGame
        self._loading: set[SupervisedGame] = set()
        self._starting: set[SupervisedGame] = set()
        self._changing = asyncio.Lock()
        """A lock that is held while one game is replacing another."""
        self._stopping = asyncio.Event()
        self._restart: asyncio.Task[RestartEnded] | None = None
        self._status: asyncio.Future[Status] | None = None
        self._crashes = 0
        self._playing_since: float | None = None
        self._told_of_pause = False

    async def start(self, child: GameChild) -> Started:
        """Load and start the first game. Raises `OperatorError`."""
        try:
            return await self._play(await self._load("start", child), "start", None, FIRST_START)
        except GameFailed as failure:
            raise OperatorError(str(failure)) from None

    async def run(self) -> None:
        """Replace each game that crashes, and return once one has saved and stopped.

        Any other ending raises `OperatorError`.
        """
        try:
            while True:
                game = self._game
                exit_reason = await game.ended
                async with self._changing:
                    if game is not self._game:
                        continue
                    if game.stopped is None:
                        await self._recover(exit_reason)
                    elif game.stopped.failure:
                        raise StoppedUnsaved(game.stopped.failure)
                    else:
                        return
        finally:
            self.stop()
            if self._restart:
                await self._restart

    def stop(self) -> None:
        """Order the game to save and stop, and abandon any game that is still loading."""
        if not self._stopping.is_set():
            self._stopping.set()
            for game in self._loading:
                game.kill()
            for game in self._starting:
                game.watchdog.shorten_wait(START_BEFORE_STOP_SECONDS)
            if not self._changing.locked():
                self._order_stop()

    def _order_stop(self) -> None:
        self._game.send(Stop())
        self._game.watchdog.set_limits(STOP)

    def _receive(self, game: SupervisedGame, batch: GameMessages) -> None:
        for message in self._relay.receive(batch):
            if isinstance(message, RestartWanted):
                self.restart(message.connection)
            elif not isinstance(message, Status):
                game.receive_answer(message)
            elif self._status:
                self._status.set_result(message)
                self._status = None

    # Watching the game that plays

    def _on_check(self, game: SupervisedGame) -> None:
        """Hold or release players' input, according to whether the game is responding.

        Lines that the game is not reading then wait in their connections, within the usual limits.
        """
        if self._playing_since is None or game is not self._game or self._changing.locked():
            return
        silent_seconds = game.watchdog.silent_seconds
        # An idle game is silent for one second before each ping.
        if silent_seconds <= 1 and self._clock.now() - self._playing_since >= STEADY_SECONDS:
            self._crashes = 0
        if silent_seconds >= NOTICE_SECONDS:
            if not self._told_of_pause:
                log.warning("game_silent", pid=game.pid, seconds=silent_seconds)
            self._tell_of_pause(SILENT)
        elif not game.is_reading:
            self._relay.hold()
        elif self._relay.holding:
            if self._told_of_pause:
                log.info("game_answering", pid=game.pid)
            self._resume()

    def _tell_of_pause(self, notice: str) -> None:
        self._relay.hold()
        if not self._told_of_pause:
            self._told_of_pause = True
            self._relay.announce(notice)

    def _resume(self) -> None:
        if self._told_of_pause:
            self._told_of_pause = False
            self._relay.announce(RESUMED)
        self._relay.release()

    # Starting a game

    async def _load(self, cause: Cause, child: GameChild | None = None) -> SupervisedGame:
        """Start a process, and wait until it has loaded the code and the world."""
        try:
            child = child or self._start_child(cause == "crash")
        except OSError as error:
            raise GameFailed(f"The game's process could not be started: {error}.") from None
        game = SupervisedGame(child, self._receive, self._on_check, self._clock)
        self._loading.add(game)
        try:
            await game.until_loaded(FIRST_START if cause == "start" else LATER_START)
        except GameFailed:
            await game.discard()
            raise
        finally:
            self._loading.remove(game)
        return game

    async def _play(
        self, game: SupervisedGame, cause: Cause, snapshot: bytes | None, limits: TimeLimits
    ) -> Started:
        """Order a loaded process to open the database and take over the connections."""
        if self._stopping.is_set():
            limits = replace(limits, total=START_BEFORE_STOP_SECONDS)
        self._starting.add(game)
        try:
            order = Start(cause, snapshot, self._relay.attach())
            started = await game.ask(order, Started, limits)
        except GameFailed:
            await game.discard()
            raise
        finally:
            self._starting.remove(game)
        self._game, self._playing_since = game, self._clock.now()
        self._resume_or_stop()
        if cause != "start":
            self._started(started)
        return started

    def _resume_or_stop(self) -> None:
        self._resume()
        if self._stopping.is_set():
            self._order_stop()

    # After a crash

    async def _recover(self, exit_reason: str) -> None:
        """Start a new game after a crash, retrying with longer waits. Raises `OperatorError`."""
        log.error("game_crashed", reason=exit_reason)
        self._relay.hold()
        if not self._stopping.is_set():
            self._relay.announce(CRASHED)
        self._told_of_pause = False
        for seconds in RETRY_SECONDS[self._crashes :]:
            self._crashes += 1
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), seconds)
            if self._stopping.is_set():
                break
            try:
                await self._play(await self._load("crash"), "crash", None, LATER_START)
                log.info("game_recovered", pid=self._game.pid)
                return
            except GameFailed as failure:
                if not self._stopping.is_set():
                    exit_reason = str(failure)
                    log.error("game_not_recovered", reason=exit_reason)
        if self._stopping.is_set():
            self._relay.announce(STOPPED)
            verdict = "The game ended without its last save."
        else:
            self._relay.announce(GIVEN_UP)
            verdict = f"The game failed {self._crashes + 1} times in a row, so the server stops."
        raise OperatorError(
            f"{verdict} The database holds its last checkpoint. The cause: {exit_reason}"
        )

    # Restarting

    def restart(self, asker: int = 0) -> "asyncio.Future[RestartEnded]":
        """Begin a hot restart, and return a future of its outcome.

        `asker` is the admin's connection, or 0 for the command line. A request during another
        restart is refused and not merged with it, because the code may have changed in between.
        """
        if self._restart is None and not self._changing.locked() and not self._stopping.is_set():
            self._restart = asyncio.create_task(self._restart_for(asker))
            return self._restart
        doing = "stopping" if self._stopping.is_set() else "already restarting"
        refused: asyncio.Future[RestartEnded] = asyncio.get_running_loop().create_future()
        refused.set_result(RestartEnded(asker, False, f"The server is {doing}."))
        if asker:
            self._relay.post(refused.result())
        return refused

    async def _restart_for(self, asker: int) -> RestartEnded:
        try:
            outcome = RestartEnded(asker, True, await self._replace_game())
            log.info("restarted", pid=self._game.pid, outcome=outcome.text)
        except GameFailed as failure:
            cause = "The server is stopping." if self._stopping.is_set() else failure
            outcome = RestartEnded(asker, False, f"The restart failed. {cause}")
            log.warning("restart_failed", reason=str(cause))
        finally:
            self._restart = None
        self._relay.post(outcome)
        return outcome

    async def _replace_game(self) -> str:
        """Load a new game, move play to it, and return the report for the admin."""
        try:
            new = await self._load("restart")
        except GameFailed as failure:
            raise GameFailed(f"The old game plays on.\n{failure}") from None
        async with self._changing:
            old, paused_at = self._game, self._clock.now()
            notice = self._clock.call_later(
                NOTICE_SECONDS, lambda: self._tell_of_pause(SLOW_RESTART)
            )
            try:
                note = await self._pass_game(old, new)
            finally:
                notice.cancel()
        paused = self._clock.now() - paused_at
        old.wire_end.close()
        await old.ended
        return f"Restarted. Play paused for {paused:.2f} s. {note}".strip()

    async def _pass_game(self, old: SupervisedGame, new: SupervisedGame) -> str:
        """Give the old game's snapshot to the new game, and return its note for the admin."""
        began = self._clock.now()
        try:
            snapshot = await self._hand_over(old)
        except GameFailed:
            await new.discard()
            raise
        # The longer the old game took to pack everything, the longer the new one may unpack.
        busy = HUNG_SECONDS + 3 * int(self._clock.now() - began)
        try:
            started = await self._play(new, "restart", snapshot, replace(LATER_START, busy=busy))
            return started.note
        except GameFailed as failure:
            await self._return_to_old_game(old, snapshot)
            raise GameFailed(f"The old game plays on.\n{failure}") from None

    async def _return_to_old_game(self, old: SupervisedGame, snapshot: bytes) -> None:
        """Start the old game again from its snapshot, after the new one failed.

        If this fails too, the old game is gone, and `run` recovers as it would from a crash.
        """
        try:
            if not self._stopping.is_set():
                await self._play(old, "restart", snapshot, LATER_START)
                return
        except GameFailed:
            if not self._stopping.is_set():
                raise
        # The old game saved everything as it handed over, so a stop has nothing more to do.
        self._relay.announce(SAVED)
        old.stopped = Stopped()
        await old.discard()

    async def _hand_over(self, old: SupervisedGame) -> bytes:
        """Hold all input, order the old game to save, and return its snapshot."""
        if self._stopping.is_set():
            self._order_stop()
            raise GameFailed
        log.info("handing_over")
        self._relay.hold()
        try:
            return (await old.ask(HandOver(), Snapshot, HAND_OVER)).data
        except GameFailed as failure:
            if old.ended.done():
                raise
            self._resume_or_stop()
            raise GameFailed(f"The old game plays on.\n{failure}") from None

    # For monitors

    async def status(self) -> Status | None:
        """Return the game's status report, or None if no game answers in time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(STATUS_SECONDS):
                async with self._changing:
                    answer = self._status = self._status or asyncio.Future()
                    self._game.send(StatusWanted())
                return await asyncio.shield(answer)
        return None
