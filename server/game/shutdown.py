"""Counts down to a shutdown. The server does not stop until its last moments have been saved."""

import asyncio

from content.schema.values import TICKS_PER_SECOND
from content.text.messages import Message
from server.game.background_tasks import BackgroundTasks
from server.game.game_time import GameTime
from server.game.roster import Roster
from world.rules.unit_messages import time_amount

WARNING_SECONDS = (3600, 1800, 600, 300, 120, 60, 30, 10)


class Shutdown:
    """The scheduled shutdown, if any. It warns players, and sets `stopping` when it is due."""

    def __init__(self, roster: Roster, time: GameTime, tasks: BackgroundTasks) -> None:
        self._roster = roster
        self._time = time
        self._tasks = tasks
        self.stopping = asyncio.Event()
        self._countdown: asyncio.Task[None] | None = None
        self._due = 0
        self._reason = ""

    def schedule(self, seconds: int, reason: str) -> None:
        """Start a countdown, in place of any earlier one, and warn everyone."""
        self.resume_plan((self._time.tick + seconds * TICKS_PER_SECOND, reason))
        self._warn()

    @property
    def plan(self) -> tuple[int, str] | None:
        """The tick and the reason of the scheduled shutdown, or None."""
        return (self._due, self._reason) if self._countdown else None

    def resume_plan(self, plan: tuple[int, str]) -> None:
        """Start counting down to a `plan`, without warning anyone now."""
        self.cancel()
        self._due, self._reason = plan
        self._countdown = self._tasks.start(self._count_down())

    def cancel(self) -> bool:
        """Call off the countdown, and return whether there was one."""
        countdown, self._countdown = self._countdown, None
        return countdown is not None and countdown.cancel()

    def warning(self) -> str | None:
        """Return the warning that players should read now, or None if no shutdown is scheduled."""
        if self._countdown is None:
            return None
        if left := self._seconds_left():
            warning = Message("shutdown-warning", time=time_amount(left))
        else:
            warning = Message("shutdown-warning-saving")
        if self._reason:
            warning = Message("shutdown-warning-reason", warning=warning, reason=self._reason)
        return self._roster.world.base.message_text(warning)

    def _seconds_left(self) -> int:
        return max(0, round((self._due - self._time.tick) / TICKS_PER_SECOND))

    def _warn(self) -> None:
        self._roster.announce(self.warning() or "", "danger")

    async def _count_down(self) -> None:
        for mark in WARNING_SECONDS:
            if mark < self._seconds_left():
                await self._time.wait(self._seconds_left() - mark)
                self._warn()
        await self._time.wait(self._seconds_left())
        if not await self._roster.save():
            self._warn()
            while not await self._roster.save():
                await self._time.wait(1)
        self.stopping.set()
