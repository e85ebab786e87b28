"""Finds the database that the settings name, and keeps the data folder private."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from server.errors import OperatorError
from server.settings import Settings
from server.store import backup_folder, rescue_file
from server.store.database import Database, as_operator_error
from server.store.sqlite import SqliteDatabase

DATABASE_FILE = "losttrail.db"
LOCATION_FILE = f"{DATABASE_FILE}.elsewhere"
"""The file in a data folder that names the game's database, when that is somewhere else."""
PRIVATE_FOLDER = 0o700

_POSTGRES_SCHEMES = ("postgres", "postgresql", "postgresql+psycopg")


def locate(settings: Settings, restoring: bool = False) -> Database:
    """Return the database that the settings name, without connecting to it or creating it."""
    if settings.database_url is None:
        note = settings.data / LOCATION_FILE
        with as_operator_error(f"read {note}"):
            if not restoring and note.exists():
                raise OperatorError(
                    f"The game of {settings.data} is in the database "
                    f"{note.read_text('utf-8').strip()}, but LOSTTRAIL_DATABASE_URL is not set. "
                    f"Set it as the server has it. To use {DATABASE_FILE} instead, delete {note}."
                )
        return SqliteDatabase(settings.data / DATABASE_FILE)
    url = _parse(settings.database_url.strip())
    if url.drivername == "sqlite" and url.database and url.database != ":memory:":
        return SqliteDatabase(Path(url.database))
    if url.drivername not in _POSTGRES_SCHEMES:
        raise _bad_url("names neither a PostgreSQL database nor an SQLite file")
    try:
        from server.store.postgres import PostgresDatabase
    except ImportError:
        raise OperatorError(
            "PostgreSQL needs the psycopg package. Install it with: pip install 'psycopg[binary]'"
        ) from None
    with as_operator_error("use LOSTTRAIL_DATABASE_URL"):
        return PostgresDatabase(url)


def is_moving_back(settings: Settings) -> bool:
    """Return whether the settings name the data folder's own file, which its game has left."""
    files = (settings.data / name for name in (DATABASE_FILE, LOCATION_FILE))
    return settings.database_url is None and all(file.exists() for file in files)


def note_location(settings: Settings, database: Database) -> None:
    """Write or remove `LOCATION_FILE`, according to which database the game is in.

    This stops a command that lacks the server's environment from using a stale SQLite file.
    """
    note = settings.data / LOCATION_FILE
    own_file = SqliteDatabase(settings.data / DATABASE_FILE)
    if isinstance(database, SqliteDatabase) and database.uri == own_file.uri:
        note.unlink(missing_ok=True)
    else:
        note.write_text(f"{database.label}\n", "utf-8")


def make_data_folder(folder: Path) -> None:
    """Create the data folder if necessary, and make it private if it holds only our files."""
    with as_operator_error(f"use the data folder {folder}"):
        if folder.is_file():
            raise OperatorError(f"Cannot use the data folder {folder}: it is a file.")
        folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        # A shared folder, such as /tmp, keeps its mode. Our files in it are still private.
        mode = folder.stat().st_mode
        ours = (DATABASE_FILE, backup_folder.DEFAULT_NAME, rescue_file.PREFIX)
        if mode & 0o077 and all(file.name.startswith(ours) for file in folder.iterdir()):
            folder.chmod(mode & PRIVATE_FOLDER)


def _parse(written: str) -> URL:
    # The rest of such a password would be taken for the host, and shown in messages.
    if written.count("@") > 1:
        raise _bad_url("has more than one @ (write %40 for an @ in a name or password)")
    try:
        url = make_url(written)
    except (ArgumentError, ValueError):
        raise _bad_url("is not a URL") from None
    return url.set(drivername=url.drivername.lower())


def _bad_url(fault: str) -> OperatorError:
    return OperatorError(
        f"LOSTTRAIL_DATABASE_URL {fault}. "
        "Write postgresql://USER:PASSWORD@HOST/DATABASE or sqlite:///FILE."
    )
