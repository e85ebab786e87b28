"""Drives the game in real time, with ten ticks and one checkpoint a second.

A fault in a tick or a checkpoint is logged, and stops nothing else.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable

import structlog

from content.schema.values import TICKS_PER_SECOND
from server.game.roster import Roster
from server.game.sessions import Sessions
from server.garbage_collection import collect_after_tick
from server.screen.fact_batcher import FactBatcher
from server.screen.outbox import Outbox
from world.model.world import World
from world.runtime.clock import run_next

log = structlog.get_logger()

TIMERS_PER_TURN = 100
MOST_CATCH_UP_SECONDS = 1
CHECKPOINT_SECONDS = 1
STUCK_CHECK_SECONDS = 1
STUCK_CHECKS = 20
"""The ticks are stuck when this many checks in a row have found no new tick."""


class Ticker:
    """Advances the world's tick, and runs the timers and periodic jobs that are due."""

    def __init__(
        self, world: World, sessions: Sessions, fact_batcher: FactBatcher, outbox: Outbox
    ) -> None:
        self._outbox = outbox
        self._fact_batcher = fact_batcher
        self._world = world
        self._sessions = sessions
        self.paused = False
        self._periodic_jobs: list[tuple[int, Callable[[], None]]] = []
        self.lateness: deque[float] = deque(maxlen=60 * TICKS_PER_SECOND)
        """How late each tick of the last minute began, in seconds."""

    def every(self, ticks: int, job: Callable[[], None]) -> None:
        """Have a function called once every so many ticks."""
        self._periodic_jobs.append((ticks, job))

    def begin_tick(self) -> None:
        """Advance the world's tick by one, and run the periodic jobs that are due."""
        self._world.publish()
        self._world.tick += 1
        for ticks, job in self._periodic_jobs:
            if self._world.tick % ticks == 0:
                try:
                    job()
                except Exception:
                    log.exception("tick_failed")

    def run_timers(self, most: int) -> bool:
        """Run up to `most` of the world's due timers, and return whether more may be due."""
        world = self._world
        with self._fact_batcher.batching():
            for _ in range(most):
                try:
                    if not run_next(world, world.tick):
                        return False
                except Exception:
                    log.exception("timer_failed")
        return True

    async def run_tick(self) -> None:
        """Run one whole tick, letting typed commands run between batches of its timers."""
        with self._outbox.held_for_tick():
            self.begin_tick()
            while not self.paused and self.run_timers(TIMERS_PER_TURN):
                await asyncio.sleep(0)

    async def run(self) -> None:
        """Run ticks in real time until cancelled, catching up at most a second after a stall."""
        due = time.monotonic()
        while True:
            due += 1 / TICKS_PER_SECOND
            await asyncio.sleep(max(0, due - time.monotonic()))
            late = time.monotonic() - due
            if late > MOST_CATCH_UP_SECONDS:
                log.warning("stalled", seconds=round(late, 1))
                due += late - MOST_CATCH_UP_SECONDS
            if self.paused:
                continue
            await self.run_tick()
            self.lateness.append(max(0, late))
            collect_after_tick(self._world.tick / TICKS_PER_SECOND, len(self._sessions))

    async def until_stuck(self) -> None:
        """Return once the ticks have stopped, though the rest of the process is running.

        Checks are counted instead of reading a clock, so a suspended machine is not a fault.
        """
        checks = 0
        while checks < STUCK_CHECKS:
            tick = self._world.tick
            await asyncio.sleep(STUCK_CHECK_SECONDS)
            checks = checks + 1 if self._world.tick == tick else 0


async def run_checkpoints(roster: Roster) -> None:
    """Save the game once a second, until cancelled."""
    while True:
        began = time.monotonic()
        try:
            await roster.save()
        except Exception:
            log.exception("checkpoint_failed")
        await asyncio.sleep(max(0, began + CHECKPOINT_SECONDS - time.monotonic()))
