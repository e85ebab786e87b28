"""The countdown to a shutdown. It never stops a server whose last moments cannot be saved."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from content.schema.values import TICKS_PER_SECOND
from server.accounts.sanctions import because
from server.screen.text import spoken_time

if TYPE_CHECKING:
    from server.game.game import Game

WARNING_SECONDS = (3600, 1800, 600, 300, 120, 60, 30, 10)


class Shutdown:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._countdown: asyncio.Task[None] | None = None
        self._due = 0
        self._reason = ""

    def schedule(self, seconds: int, reason: str) -> None:
        """In place of any earlier countdown."""
        self.cancel()
        self._due, self._reason = self._game.world.tick + seconds * TICKS_PER_SECOND, reason
        self._countdown = self._game.start(self._count_down())
        self._warn()

    def cancel(self) -> bool:
        countdown, self._countdown = self._countdown, None
        return countdown is not None and countdown.cancel()

    def warning(self) -> str | None:
        if self._countdown is None:
            return None
        left = self._seconds_left()
        when = f"in {spoken_time(left)}" if left else "as soon as it can save"
        return f"The server shuts down {when}.{because(self._reason)}"

    def _seconds_left(self) -> int:
        return max(0, round((self._due - self._game.world.tick) / TICKS_PER_SECOND))

    def _warn(self) -> None:
        self._game.announce(self.warning() or "", "danger")

    async def _count_down(self) -> None:
        game = self._game
        for mark in WARNING_SECONDS:
            if mark < self._seconds_left():
                await game.wait(self._seconds_left() - mark)
                self._warn()
        await game.wait(self._seconds_left())
        if not await game.roster.save():
            self._warn()
            while not await game.roster.save():
                await game.wait(1)
        game.stopping.set()
