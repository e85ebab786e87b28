"""The last save of a game that is stopping, and the rescue file if that save fails."""

import asyncio
import time
from dataclasses import dataclass
from typing import NamedTuple

from server.errors import OperatorError
from server.game.roster import Roster
from server.operations.backups import Backups
from server.store.checkpointer import Checkpointer
from server.store.errors import StoreUnavailable
from server.store.rescuer import Rescuer

TRYING_SECONDS = 3.0
"""Short, so that the rescue file is written before an impatient service manager kills us."""
PAUSE_SECONDS = 1.0


class Ending(NamedTuple):
    news: str
    """For players."""
    failure: str = ""
    """For the operator, unless everything is in the database."""


@dataclass(frozen=True)
class LastSave:
    roster: Roster
    checkpointer: Checkpointer
    rescuer: Rescuer
    backups: Backups

    async def make(self) -> Ending:
        """For a game in which nothing changes any more."""
        deadline = time.monotonic() + TRYING_SECONDS
        while not await self.roster.save():
            if time.monotonic() >= deadline:
                return await self._rescue()
            await asyncio.sleep(PAUSE_SECONDS)
        await self.rescuer.update()
        return Ending("Everything is saved.")

    async def _rescue(self) -> Ending:
        news = "The last moments could not be saved."
        report = [f"The last save failed: {self.checkpointer.failure}."]
        whole_copy = None
        if self.checkpointer.moved:
            try:
                whole_copy = await self.backups.make()
                report.append(
                    f"The whole game is written out to {whole_copy}: `losttrail restore` brings "
                    "it back."
                )
            except OperatorError as error:
                report.append(f"Writing the whole game out failed too. {error}")
        try:
            file = await self.rescuer.write(is_last=True, whole_copy=whole_copy)
        except StoreUnavailable as fault:
            report.append(f"The rescue file could not be written: {fault}.")
        else:
            news = "The last moments are kept in a rescue file."
            if not self.checkpointer.moved:
                report.append(
                    f"The play since the last good save is in {file}. The next start adds it to "
                    "the database, or says why it cannot."
                )
        return Ending(news, " ".join(report))
