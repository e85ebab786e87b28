"""Keeps a game playing behind the gateway: through restarts, through crashes, and until a stop.

Only one game has the database at a time. While none plays, the relay holds all input.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import structlog

from server.errors import OperatorError
from server.gateway.child import Child
from server.gateway.network import Network
from server.gateway.supervised import Batch, GameFailed, Supervised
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
)

START_SECONDS = 600
"""Long, because a migration of the database may be part of it."""
HAND_OVER_SECONDS = 60
STOP_SECONDS = 80
STATUS_SECONDS = 5
RETRY_SECONDS = (0, 0.5, 1, 2, 4, 8)
"""The wait before each try after a crash. Past the last, we give up."""
STEADY_SECONDS = 30
"""A game that has played this long before it crashes begins the waits afresh."""

CRASHED = "The game has stopped unexpectedly. Stay connected: it is starting again."
STOPPED = "The server is shutting down. The last moments could not be saved. Goodbye."
GIVEN_UP = "The game could not be started again. Please come back later."

log = structlog.get_logger()


class Supervisor:
    def __init__(
        self,
        settings: Settings,
        start_child: Callable[[], Child],
        started: Callable[[Started], None],
    ) -> None:
        """`started` hears of each game after the first."""
        self.network = Network(settings, lambda batch: self._game.wire_end.send(batch))
        self._relay = self.network.relay
        self._start_child = start_child
        self._started = started
        self._game: Supervised
        self._loading: set[Supervised] = set()
        self._changing = asyncio.Lock()
        """Held while one game gives way to another."""
        self._stopping = asyncio.Event()
        self._restart: asyncio.Task[RestartEnded] | None = None
        self._status: asyncio.Future[Status] | None = None
        self._crashes = 0
        self._playing_since = 0.0

    async def start(self, child: Child) -> Started:
        try:
            return await self._play_afresh(child, "start")
        except GameFailed as failure:
            raise OperatorError(str(failure)) from None

    async def run(self) -> None:
        """Returns once a game has saved and stopped. Any other end is an `OperatorError`."""
        try:
            while True:
                game = self._game
                how = await game.ended
                async with self._changing:
                    if game is not self._game:
                        continue
                    if game.stopped is None:
                        await self._recover(how)
                    elif game.stopped.failure:
                        raise OperatorError(game.stopped.failure)
                    else:
                        return
        finally:
            self.stop()
            if self._restart:
                await self._restart

    def stop(self) -> None:
        if not self._stopping.is_set():
            self._stopping.set()
            for game in self._loading:
                game.kill()
            if not self._changing.locked():
                self._order_stop()

    def _order_stop(self) -> None:
        self._game.send(Stop())
        self._game.kill_after(STOP_SECONDS)

    def _receive(self, game: Supervised, batch: Batch) -> None:
        for message in self._relay.receive(batch):
            if isinstance(message, RestartWanted):
                self.restart(message.connection)
            elif not isinstance(message, Status):
                game.hear(message)
            elif self._status:
                self._status.set_result(message)
                self._status = None

    def _blocked(self, game: Supervised, blocked: bool) -> None:
        """Lines that the game does not read wait with their senders, within their limits."""
        if self._playing_since and game is self._game and not self._changing.locked():
            (self._relay.hold if blocked else self._relay.release)()

    # Starting a game

    async def _load(self, child: Child | None = None) -> Supervised:
        try:
            game = Supervised(child or self._start_child(), self._receive, self._blocked)
        except OSError as error:
            raise GameFailed(f"The game's process could not be started: {error}.") from None
        self._loading.add(game)
        try:
            await game.until_loaded()
        except GameFailed:
            await game.discard()
            raise
        finally:
            self._loading.remove(game)
        return game

    async def _play(
        self, game: Supervised, cause: Literal["start", "restart", "crash"], snapshot: bytes | None
    ) -> Started:
        try:
            order = Start(cause, snapshot, self._relay.attach())
            started = await game.ask(order, Started, START_SECONDS)
        except GameFailed:
            await game.discard()
            raise
        self._game, self._playing_since = game, time.monotonic()
        self._carry_on()
        if cause != "start":
            self._started(started)
        return started

    async def _play_afresh(self, child: Child | None, cause: Literal["start", "crash"]) -> Started:
        return await self._play(await self._load(child), cause, None)

    def _carry_on(self) -> None:
        self._relay.release()
        if self._stopping.is_set():
            self._order_stop()

    # After a crash

    async def _recover(self, how: str) -> None:
        log.error("game_crashed", reason=how)
        self._relay.hold()
        if not self._stopping.is_set():
            self._relay.announce(CRASHED)
        if time.monotonic() - self._playing_since > STEADY_SECONDS:
            self._crashes = 0
        for seconds in RETRY_SECONDS[self._crashes :]:
            self._crashes += 1
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), seconds)
            if self._stopping.is_set():
                break
            try:
                await self._play_afresh(None, "crash")
                log.info("game_recovered", pid=self._game.pid)
                return
            except GameFailed as failure:
                if not self._stopping.is_set():
                    how = str(failure)
                    log.error("game_not_recovered", reason=how)
        if self._stopping.is_set():
            self._relay.announce(STOPPED)
            verdict = "The game ended without its last save."
        else:
            self._relay.announce(GIVEN_UP)
            verdict = f"The game failed {self._crashes + 1} times in a row, so the server stops."
        raise OperatorError(f"{verdict} The database holds its last checkpoint. The cause: {how}")

    # Restarting

    def restart(self, asker: int = 0) -> "asyncio.Future[RestartEnded]":
        """One that is asked for during another is refused: the code may have changed between."""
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
            ending = RestartEnded(asker, True, await self._replace_game())
            log.info("restarted", pid=self._game.pid, outcome=ending.text)
        except GameFailed as failure:
            cause = "The server is stopping." if self._stopping.is_set() else failure
            ending = RestartEnded(asker, False, f"The restart failed. {cause}")
            log.warning("restart_failed", reason=str(cause))
        finally:
            self._restart = None
        self._relay.post(ending)
        return ending

    async def _replace_game(self) -> str:
        try:
            new = await self._load()
        except GameFailed as failure:
            raise GameFailed(f"The old game plays on.\n{failure}") from None
        async with self._changing:
            old, paused_at = self._game, time.monotonic()
            try:
                snapshot = await self._hand_over(old)
            except GameFailed:
                await new.discard()
                raise
            try:
                note = (await self._play(new, "restart", snapshot)).note
            except GameFailed as failure:
                # If this fails too, the old game is gone, and `run` recovers as from a crash.
                await self._play(old, "restart", snapshot)
                raise GameFailed(f"The old game plays on.\n{failure}") from None
        paused = time.monotonic() - paused_at
        old.wire_end.close()
        await old.ended
        return f"Restarted. Play paused for {paused:.2f} s. {note}".strip()

    async def _hand_over(self, old: Supervised) -> bytes:
        if self._stopping.is_set():
            self._order_stop()
            raise GameFailed
        log.info("handing_over")
        self._relay.hold()
        try:
            return (await old.ask(HandOver(), Snapshot, HAND_OVER_SECONDS)).data
        except GameFailed as failure:
            if old.ended.done():
                raise
            self._carry_on()
            raise GameFailed(f"The old game plays on.\n{failure}") from None

    # For monitors

    async def status(self) -> Status | None:
        """None if no game answers in time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(STATUS_SECONDS):
                async with self._changing:
                    answer = self._status = self._status or asyncio.Future()
                    self._game.send(StatusWanted())
                return await asyncio.shield(answer)
        return None
