"""The folder of the backups that a running game makes. Each file's name holds its time."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from server.settings import Settings

DEFAULT_NAME = "backups"
ALWAYS_KEPT = 3
"""However old, so that a game that was stopped for a month does not begin by deleting them all."""

_FILE_NAME = "losttrail-%Y%m%d-%H%M%S.backup"


class BackupFolder:
    def __init__(self, settings: Settings) -> None:
        self.path = settings.backup_folder or settings.data / DEFAULT_NAME
        self.incomplete = self.path / "incomplete.backup"
        """The latest that lacked something. It is not counted among the backups."""

    def file_for(self, time: int) -> Path:
        return self.path / datetime.fromtimestamp(time, UTC).strftime(_FILE_NAME)

    def times(self) -> list[int]:
        """Of the backups that are there, oldest first. Other files are none of our business."""
        times = []
        for file in self.path.glob("*.backup"):
            with suppress(ValueError):
                made = datetime.strptime(file.name, _FILE_NAME).replace(tzinfo=UTC)
                times.append(int(made.timestamp()))
        return sorted(times)

    def remove_older_than(self, limit: int) -> None:
        for time in self.times()[:-ALWAYS_KEPT]:
            if time < limit:
                self.file_for(time).unlink(missing_ok=True)
