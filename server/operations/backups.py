"""Backs up a running game, every day and whenever an admin asks."""

import asyncio
import os
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import structlog

from content.loading.world_folder import SHIPPED_WORLD
from content.text.messages import Message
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
from server.store.outage_saver import OutageSaver
from server.store.store import Store

log = structlog.get_logger()

DAY = 24 * 3600
RETRY_SECONDS = 3600
CHECK_SECONDS = 60
FAILURE_FILE = "backup-failure.txt"
"""The file in the data folder that holds why the last backup failed, until one succeeds."""
TIMEOUT_SECONDS = 1800


@dataclass
class Backups:
    """Makes the backups of a running game, one at a time, and remembers how the last one went."""

    settings: Settings
    store: Store
    checkpointer: Checkpointer
    outage_saver: OutageSaver
    roster: Roster
    staff: Staff
    time: GameTime

    def __post_init__(self) -> None:
        self._folder = BackupFolder(self.settings)
        self._lock = asyncio.Lock()
        self._made_at = max(self._folder.times(), default=None)
        self._failed_at = 0
        self._failure_file = self.settings.data / FAILURE_FILE
        self.failure: str | None = None
        """Why the last backup failed, or None if it succeeded."""
        with suppress(OSError):
            self.failure = self._failure_file.read_text("utf-8", "replace") or None

    def age(self) -> int | None:
        """Return the seconds since the last good backup, or None if there is none."""
        return None if self._made_at is None else max(0, self.time.now() - self._made_at)

    def summary(self) -> str:
        """Return the line that `status` shows about backups."""
        age = self.age()
        last = "none yet" if age is None else f"{spoken_time(age)} ago"
        if self.failure:
            return f"{last}; the latest try failed: {self.failure}"
        return last if self.settings.backup_days else f"{last}; daily backups are off"

    def show_login_notices(self, admin: Player) -> None:
        """Tell an admin who has just logged in if the last backup failed."""
        if self.failure:
            notice = admin.message_text("last-backup-failed", reason=self.failure)
            admin.write(f"{notice}\n", "danger")

    async def run_daily(self) -> None:
        """Make a backup whenever the last is a day old, and retry a failed one every hour."""
        while self.settings.backup_days:
            await self.time.wait(CHECK_SECONDS)
            now = self.time.now()
            # A backup dated in the future comes from a wrong clock, and must not delay the next
            # one.
            is_due = self._made_at is None or not 0 <= now - self._made_at < DAY
            if (is_due or self.failure) and abs(now - self._failed_at) >= RETRY_SECONDS:
                try:
                    await self.make(low_priority=self.failure is None)
                except OperatorError as error:
                    notice = Message("daily-backup-failed", reason=str(error))
                    self.staff.tell_admins(notice, "danger")

    async def make(self, low_priority: bool = False) -> Path:
        """Write and check a backup of the game as it is now, then delete backups that are too old.

        Returns the file, or raises OperatorError. With `low_priority`, it uses only idle processor
        time.
        """
        async with self._lock:
            is_saved = await self.roster.save()
            now = self.time.now()
            try:
                file = await self._write(now, is_saved, low_priority)
            except OperatorError as error:
                self._failed_at = now
                self._set_failure(str(error))
                log.error("backup_failed", reason=self.failure)
                raise
            self._made_at = now
            self._set_failure(None)
            log.info("backed_up", file=str(file))
            return file

    def _set_failure(self, reason: str | None) -> None:
        """Record how the last backup went, in a file too, so that a restart does not forget it."""
        self.failure = reason
        try:
            if reason:
                self._failure_file.write_text(reason, "utf-8", "replace")
            else:
                self._failure_file.unlink(missing_ok=True)
        except OSError as error:
            log.warning("backup_outcome_not_stored", reason=str(error))

    async def _write(self, now: int, is_saved: bool, low_priority: bool) -> Path:
        folder = self._folder
        with as_operator_error(f"use the backup folder {folder.path}"):
            folder.path.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
            taken = folder.times()
            file = folder.file_for(next(at for at in range(now, now + DAY) if at not in taken))
            try:
                await self._copy_game(file, is_saved, low_priority)
            except OperatorError as error:
                if not file.exists():
                    raise
                file.replace(folder.incomplete)
                raise OperatorError(str(error).replace(file.name, folder.incomplete.name)) from None
            folder.incomplete.unlink(missing_ok=True)
            if days := self.settings.backup_days:
                await asyncio.to_thread(folder.remove_older_than, now - days * DAY)
        return file

    async def _copy_game(self, file: Path, is_saved: bool, low_priority: bool) -> None:
        """Write the backup file. Raises OperatorError if it is not written or is incomplete."""
        if self.checkpointer.moved:
            world, missing = await asyncio.to_thread(read_world, self.settings.world)
            copied = await self.store.write_out(file, await self.checkpointer.unsaved(), world)
            if copied.lacks_rescue:
                missing = "It lacks the play that could not be saved."
            if missing:
                raise OperatorError(f"{file} is incomplete. {missing}")
            return
        if not is_saved:
            with as_operator_error("write down the play that is not yet saved"):
                await self.outage_saver.write()  # The child adds it to the copy.
        await back_up_in_a_child(self.settings, file, low_priority)


async def back_up_in_a_child(settings: Settings, file: Path, low_priority: bool) -> None:
    """Run `losttrail backup` in a child process. Raises OperatorError if it fails.

    In a thread, copying PostgreSQL's rows would compete with play for the interpreter.
    """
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
        lower_priority(child.pid, wholly=low_priority)
        _, stderr = await asyncio.wait_for(asyncio.to_thread(child.communicate), TIMEOUT_SECONDS)
    except TimeoutError:
        raise OperatorError(f"It had not ended after {spoken_time(TIMEOUT_SECONDS)}.") from None
    finally:
        child.kill()
    if child.returncode:
        last_line = stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise OperatorError(last_line or f"Its process ended with status {child.returncode}.")
