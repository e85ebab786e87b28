"""The date, and waiting by the world's ticks, which tests step."""

import asyncio
from collections.abc import Callable

from content.schema.values import TICKS_PER_SECOND
from world.model.world import World


class GameTime:
    def __init__(self, world: World, clock: Callable[[], float]) -> None:
        self._world = world
        self._clock = clock
        self.started_at = self.now()
        self.alarms: dict[int, asyncio.Event] = {}
        self._calls: dict[int, list[Callable[[], None]]] = {}

    @property
    def tick(self) -> int:
        return self._world.tick

    def now(self) -> int:
        """Seconds since 1970."""
        return int(self._clock())

    async def wait(self, seconds: int) -> None:
        due = self.tick + max(1, seconds * TICKS_PER_SECOND)
        await self.alarms.setdefault(due, asyncio.Event()).wait()

    def call_at(self, tick: int, callback: Callable[[], None]) -> None:
        self._calls.setdefault(tick, []).append(callback)

    def ring_alarms(self) -> None:
        for callback in self._calls.pop(self.tick, ()):
            callback()
        if alarm := self.alarms.pop(self.tick, None):
            alarm.set()
