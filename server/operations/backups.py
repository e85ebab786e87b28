"""Backing up a running game: every day, and when an admin asks."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

import structlog

from content.loading.world_folder import SHIPPED_WORLD
from server.accounts.staff import Staff
from server.child_processes import lower_priority
from server.errors import OperatorError
from server.game.game_time import GameTime
from server.game.player import Player
from server.game.roster import Roster
from server.operations.world_copies import read_world
from server.screen.text import spoken_time
from server.settings import Settings
from server.store.backup_folder import BackupFolder
from server.store.checkpointer import Checkpointer
from server.store.database import as_operator_error
from server.store.location import PRIVATE_FOLDER
from server.store.rescuer import Rescuer
from server.store.store import Store

log = structlog.get_logger()

DAY = 24 * 3600
RETRY_SECONDS = 3600
CHECK_SECONDS = 60
LONGEST_SECONDS = 1800


class Backups:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        checkpointer: Checkpointer,
        rescuer: Rescuer,
        roster: Roster,
        staff: Staff,
        time: GameTime,
    ) -> None:
        self._settings = settings
        self._store = store
        self._checkpointer = checkpointer
        self._rescuer = rescuer
        self._roster = roster
        self._staff = staff
        self._time = time
        self._folder = BackupFolder(settings)
        self._turn = asyncio.Lock()
        self._made_at = max(self._folder.times(), default=None)
        self._failed_at = 0
        self.failure: str | None = None
        """Why the last one failed, if it did."""

    def age(self) -> int | None:
        return None if self._made_at is None else max(0, self._time.now() - self._made_at)

    def summary(self) -> str:
        age = self.age()
        last = "none yet" if age is None else f"{spoken_time(age)} ago"
        if self.failure:
            return f"{last}; the latest try failed: {self.failure}"
        return last if self._settings.backup_days else f"{last}; daily backups are off"

    def brief(self, admin: Player) -> None:
        if self.failure:
            admin.write(f"The last backup failed. {self.failure}\n", "danger")

    async def run_daily(self) -> None:
        while self._settings.backup_days:
            await self._time.wait(CHECK_SECONDS)
            now = self._time.now()
            # A time in the future is from a clock that was wrong, and must not put them off.
            is_due = self._made_at is None or not 0 <= now - self._made_at < DAY
            if (is_due or self.failure) and abs(now - self._failed_at) >= RETRY_SECONDS:
                try:
                    await self.make(may_wait=self.failure is None)
                except OperatorError as error:
                    news = f"The daily backup failed, and is tried again in an hour. {error}"
                    self._staff.tell_admins(news, "danger")

    async def make(self, may_wait: bool = False) -> Path:
        """Writes and checks one of the game as it is now, then removes those that are too old.

        Raises OperatorError. One that `may_wait` takes only idle processor time.
        """
        async with self._turn:
            is_saved = await self._roster.save()
            now = self._time.now()
            try:
                file = await self._write(now, is_saved, may_wait)
            except OperatorError as error:
                self.failure, self._failed_at = str(error), now
                log.error("backup_failed", reason=self.failure)
                raise
            self.failure, self._made_at = None, now
            log.info("backed_up", file=str(file))
            return file

    async def _write(self, now: int, is_saved: bool, may_wait: bool) -> Path:
        folder = self._folder
        with as_operator_error(f"use the backup folder {folder.path}"):
            folder.path.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
            taken = folder.times()
            file = folder.file_for(next(at for at in range(now, now + DAY) if at not in taken))
            try:
                await self._copy_game(file, is_saved, may_wait)
            except OperatorError as error:
                if not file.exists():
                    raise
                file.replace(folder.incomplete)
                raise OperatorError(str(error).replace(file.name, folder.incomplete.name)) from None
            folder.incomplete.unlink(missing_ok=True)
            if days := self._settings.backup_days:
                await asyncio.to_thread(folder.remove_older_than, now - days * DAY)
        return file

    async def _copy_game(self, file: Path, is_saved: bool, may_wait: bool) -> None:
        """Raises OperatorError if it wrote no file, or one that lacks something."""
        if self._checkpointer.moved:
            world, missing = await asyncio.to_thread(read_world, self._settings.world)
            copied = await self._store.write_out(file, await self._checkpointer.unsaved(), world)
            if copied.lacks_rescue:
                missing = "It lacks the play that could not be saved."
            if missing:
                raise OperatorError(f"{file} is incomplete. {missing}")
            return
        if not is_saved:
            with as_operator_error("write down the play that is not yet saved"):
                await self._rescuer.write()  # The child adds it to the copy.
        await back_up_in_a_child(self._settings, file, may_wait)


async def back_up_in_a_child(settings: Settings, file: Path, may_wait: bool) -> None:
    """In a thread, copying PostgreSQL's rows would compete with play for the interpreter."""
    # The loop's own subprocesses fork, and copying a big game's pages would pause it for 0.2 s.
    child = subprocess.Popen(
        (sys.executable, "-P", "-m", "server", "backup", file.absolute()),
        env={
            **os.environ,
            "LOSTTRAIL_DATA": str(settings.data),
            "LOSTTRAIL_WORLD": str(settings.world or SHIPPED_WORLD),
            "LOSTTRAIL_BACKUP_FOLDER": str(BackupFolder(settings).path),
            "LOSTTRAIL_DATABASE_URL": settings.database_url or "",
        },
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    try:
        lower_priority(child.pid, wholly=may_wait)
        _, complaint = await asyncio.wait_for(asyncio.to_thread(child.communicate), LONGEST_SECONDS)
    except TimeoutError:
        raise OperatorError(f"It had not ended after {spoken_time(LONGEST_SECONDS)}.") from None
    finally:
        child.kill()
    if child.returncode:
        last_line = complaint.decode(errors="replace").strip().rpartition("\n")[2]
        raise OperatorError(last_line or f"Its process ended with status {child.returncode}.")
