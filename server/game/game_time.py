"""The real date, and waits that are measured in the world's ticks so that tests can step them."""

import asyncio
from collections.abc import Callable

from content.schema.values import TICKS_PER_SECOND
from world.model.world import World


class GameTime:
    """The server's source of the date, and of delays counted in ticks."""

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
        """Return the real time, in seconds since 1970."""
        return int(self._clock())

    async def wait(self, seconds: int) -> None:
        """Wait for this many seconds of game time, and at least one tick."""
        due = self.tick + max(1, seconds * TICKS_PER_SECOND)
        await self.alarms.setdefault(due, asyncio.Event()).wait()

    def call_at(self, tick: int, callback: Callable[[], None]) -> None:
        """Call a function when the world reaches a tick."""
        self._calls.setdefault(tick, []).append(callback)

    def run_due(self) -> None:
        """Run the callbacks and end the waits that are due at this tick."""
        for callback in self._calls.pop(self.tick, ()):
            callback()
        if alarm := self.alarms.pop(self.tick, None):
            alarm.set()
