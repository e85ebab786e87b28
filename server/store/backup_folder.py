"""Names, lists and removes the backups that a running game makes. Each name holds its time."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from server.settings import Settings

DEFAULT_NAME = "backups"
ALWAYS_KEPT = 3
"""How many of the newest backups are kept whatever their age.

Otherwise a game that was stopped for a month would begin by deleting them all.
"""

_FILE_NAME = "losttrail-%Y%m%d-%H%M%S.backup"


class BackupFolder:
    """The folder that holds a game's automatic backups."""

    def __init__(self, settings: Settings) -> None:
        self.path = settings.backup_folder or settings.data / DEFAULT_NAME
        self.incomplete = self.path / "incomplete.backup"
        """The file for the latest backup that lacked something. `times` does not list it."""

    def file_for(self, time: int) -> Path:
        return self.path / datetime.fromtimestamp(time, UTC).strftime(_FILE_NAME)

    def times(self) -> list[int]:
        """Return the times of the backups in the folder, oldest first, ignoring other files."""
        times = []
        for file in self.path.glob("*.backup"):
            with suppress(ValueError):
                made = datetime.strptime(file.name, _FILE_NAME).replace(tzinfo=UTC)
                times.append(int(made.timestamp()))
        return sorted(times)

    def remove_older_than(self, limit: int) -> None:
        """Delete the backups made before a time, except the `ALWAYS_KEPT` newest."""
        for time in self.times()[:-ALWAYS_KEPT]:
            if time < limit:
                self.file_for(time).unlink(missing_ok=True)
