"""The verbs that work on the database: `role`, `backup` and `restore`."""

import time
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from content.phrases import counted
from server.cli.options import DataOption
from server.errors import OperatorError

if TYPE_CHECKING:
    from sqlmodel import Session

    from server.store.records import StoredCharacter
    from server.store.store import Store

CONSOLE = "(console)"
"""Stands in the audit log for whoever ran the command. No character can have this name."""


class Role(StrEnum):
    PLAYER = "player"
    BUILDER = "builder"
    ADMIN = "admin"


def role(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The character.")],
    role: Annotated[
        Role, typer.Argument(metavar="ROLE", help="The new role.", case_sensitive=False)
    ],
    data: DataOption = None,
) -> None:
    """Set a character's role, while the server is stopped."""
    from server.settings import read_settings
    from server.store.backups import stored_format
    from server.store.database import explained
    from server.store.location import locate
    from server.store.store import Store

    settings = read_settings(data=data)
    # Opening would make a new game in a mistyped folder.
    with closing(locate(settings)) as database, explained(f"open the database {database.label}"):
        stored_format(database)
    name = name.strip().capitalize()
    with (
        closing(Store.open(settings)) as store,
        explained(f"set the role of {name}"),
        store.editing() as session,
    ):
        profile = _character(session, name).profile
        was, profile.role = profile.role, role.value
        if was != role:
            _audit(store, session, f"role {name} {role}")
    already = f"{name}'s role is already {role}."
    typer.echo(already if was == role else f"{name}'s role is now {role} (it was {was}).")


def _character(session: "Session", name: str) -> "StoredCharacter":
    from server.store import reading
    from server.store.faults import DamagedRecord

    try:
        character = reading.character(session, name)
    except DamagedRecord as fault:
        raise OperatorError(f"The record of {name} is damaged: {fault}.") from None
    if character is None:
        raise OperatorError(f"No one is called {name}. Create the character in the game first.")
    return character


def _audit(store: "Store", session: "Session", action: str) -> None:
    from server.store.tables import AuditEntry

    now = int(time.time())
    session.add(AuditEntry(id=next(store.audit_ids), at=now, staff=CONSOLE, action=action))


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that does not exist yet.")],
    data: DataOption = None,
) -> None:
    """Copy the whole database to a file. The server may be running."""
    from server.settings import read_settings
    from server.store.backups import write_backup
    from server.store.location import locate

    with closing(locate(read_settings(data=data))) as database:
        characters = write_backup(database, file)
    typer.echo(f"Backed up {counted(characters, 'character')} from {database.label} to {file}.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `backup` wrote.")],
    data: DataOption = None,
) -> None:
    """Load a backup into an empty database, SQLite or PostgreSQL."""
    from server.settings import read_settings
    from server.store.backups import load_backup, opened_backup
    from server.store.store import Store

    settings = read_settings(data=data)
    with opened_backup(file) as source, closing(Store.open(settings)) as store:
        characters = load_backup(source, store.database)
    typer.echo(
        f"Restored {counted(characters, 'character')} from {file} to {store.database.label}."
    )
