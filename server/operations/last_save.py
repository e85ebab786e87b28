"""The last save of a game that is stopping, and the rescue file if that save fails."""

import asyncio
import time
from dataclasses import dataclass

from combat.record import Record
from content.text.messages import Message
from server.errors import OperatorError
from server.game.roster import Roster
from server.operations.backups import Backups
from server.store.checkpointer import Checkpointer
from server.store.errors import StoreUnavailable
from server.store.outage_saver import OutageSaver

TRYING_SECONDS = 3.0
"""How long to retry the last save before writing a rescue file.

It is short so that the file is written before a service manager kills the process.
"""
PAUSE_SECONDS = 1.0


class LastSaveResult(Record, frozen=True):
    """How the last save of a stopping game went."""

    news: Message
    """The message that players read."""
    failure: str = ""
    """What to tell the operator. Empty if everything is in the database."""


@dataclass(frozen=True)
class LastSave:
    """Saves a stopping game, falling back on a rescue file if the database fails."""

    roster: Roster
    checkpointer: Checkpointer
    outage_saver: OutageSaver
    backups: Backups

    async def make(self) -> LastSaveResult:
        """Save the game, which must have halted, and return how that went."""
        deadline = time.monotonic() + TRYING_SECONDS
        while not await self.roster.save():
            if time.monotonic() >= deadline:
                return await self._rescue()
            await asyncio.sleep(PAUSE_SECONDS)
        await self.outage_saver.update()
        return LastSaveResult(Message("last-save-succeeded"))

    async def _rescue(self) -> LastSaveResult:
        news = Message("last-save-failed")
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
            file = await self.outage_saver.write(is_last=True, whole_copy=whole_copy)
        except StoreUnavailable as fault:
            report.append(f"The rescue file could not be written: {fault}.")
        else:
            # A rescue file holds only changes, so it is no use without a database to add them to.
            if whole_copy or not self.checkpointer.moved:
                news = Message("last-save-rescued")
            if not self.checkpointer.moved:
                report.append(
                    f"The play since the last good save is in {file}. The next start adds it to "
                    "the database, or says why it cannot."
                )
        return LastSaveResult(news, " ".join(report))
