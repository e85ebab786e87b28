"""The verbs that work on the database: `role`, `backup` and `restore`."""

import signal
import sys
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
    from server.store.database import explained

    name = name.strip().capitalize()
    with (
        closing(_existing_store(data)) as store,
        explained(f"set the role of {name}"),
        store.editing() as session,
    ):
        absent = f"No one is called {name}. Create the character in the game first."
        profile = _character(session, name, absent).profile
        was = f"builder of {', '.join(profile.zones)}" if profile.zones else profile.role
        profile.role, profile.zones = role.value, []
        if was != role:
            _audit(store, session, f"role {name} {role}")
    already = f"{name}'s role is already {role}."
    typer.echo(already if was == role else f"{name}'s role is now {role} (it was {was}).")


def _existing_store(data: Path | None) -> "Store":
    from server.settings import read_settings
    from server.store.backups import stored_format
    from server.store.database import explained
    from server.store.location import locate
    from server.store.store import Store

    settings = read_settings(data=data)
    # Opening would make a new game in a mistyped folder.
    with closing(locate(settings)) as database, explained(f"open the database {database.label}"):
        stored_format(database)
    return Store.open(settings)


def _character(session: "Session", name: str, if_absent: str) -> "StoredCharacter":
    from server.store import reading
    from server.store.faults import DamagedRecord

    try:
        character = reading.character(session, name)
    except DamagedRecord as fault:
        raise OperatorError(f"The record of {name} is damaged: {fault}.") from None
    if character is None:
        raise OperatorError(if_absent)
    return character


def _audit(store: "Store", session: "Session", action: str) -> None:
    from server.store.tables import AuditEntry

    now = int(time.time())
    session.add(AuditEntry(id=next(store.entry_ids), at=now, staff=CONSOLE, action=action))


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that does not exist yet.")],
    data: DataOption = None,
) -> None:
    """Copy the whole database to a file. The server may be running."""
    from server.settings import read_settings
    from server.store.backups import write_backup
    from server.store.location import locate

    # An exit removes the draft, where the signal's own action would leave it.
    earlier = signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    try:
        with closing(locate(read_settings(data=data))) as database:
            characters = write_backup(database, file)
    finally:
        signal.signal(signal.SIGTERM, earlier)
    typer.echo(f"Backed up {counted(characters, 'character')} from {database.label} to {file}.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `backup` wrote.")],
    data: DataOption = None,
    character: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Bring back only this character, into a stopped game."),
    ] = None,
) -> None:
    """Load a backup into an empty database, SQLite or PostgreSQL, or one character from it."""
    from server.settings import read_settings
    from server.store.backups import load_backup, opened_backup
    from server.store.location import note_location
    from server.store.store import Store

    if character is not None:
        _restore_character(file, data, character.strip().capitalize())
        return
    settings = read_settings(data=data)
    with opened_backup(file) as source, closing(Store.open(settings, restoring=True)) as store:
        characters = load_backup(source, store.database)
        note_location(settings, store.database)
    typer.echo(
        f"Restored {counted(characters, 'character')} from {file} to {store.database.label}."
    )


def _restore_character(file: Path, data: Path | None, name: str) -> None:
    from sqlmodel import Session

    from server.store.backups import opened_backup
    from server.store.database import explained
    from server.store.restoring import restore_character

    with explained(f"restore {name}"):
        with opened_backup(file) as source, Session(source) as session:
            earlier = _character(session, name, f"No one is called {name} in {file}.")
        with closing(_existing_store(data)) as store, store.editing() as session:
            outcome = restore_character(session, earlier)
            _audit(store, session, f"restore {file} --character {name}")
    vitals = earlier.vitals
    typer.echo(
        f"Restored {name} from {file}: level {vitals.level}, "
        f"{counted(vitals.coins, 'coin')} and {counted(outcome.restored, 'item')}."
    )
    if outcome.coins_before is None:
        typer.echo(f"{name} had been deleted, and is back as a player with the backup's password.")
    else:
        had = counted(outcome.coins_before, "coin")
        typer.echo(f"{name} had {had} until now. The password and role are unchanged.")
    if outcome.kept:
        typer.echo(f"Kept {counted(outcome.kept, 'item')} gained since the backup.")
    for kind, holder in outcome.left_out:
        typer.echo(f"Left out {kind}, which {holder} has now.")
