"""The subcommands that work on the database: `role`, `backup` and `restore`."""

import signal
import sys
import time
from contextlib import ExitStack, closing
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from content.text.phrases import counted
from server.cli.options import DataOption
from server.errors import OperatorError

if TYPE_CHECKING:
    from sqlalchemy import Connection
    from sqlmodel import Session

    from server.store.checkpoint_records import StoredCharacter
    from server.store.store import Store

CONSOLE = "(console)"
"""The staff name in the audit log for command-line changes. No character can have it."""


class RoleChoice(StrEnum):
    PLAYER = "player"
    BUILDER = "builder"
    ADMIN = "admin"


def role(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The character.")],
    role: Annotated[
        RoleChoice, typer.Argument(metavar="ROLE", help="The new role.", case_sensitive=False)
    ],
    data: DataOption = None,
) -> None:
    """Set a character's role, while the server is stopped."""
    from server.store.database import as_operator_error

    name = name.strip().capitalize()
    with (
        closing(_existing_store(data)) as store,
        as_operator_error(f"set the role of {name}"),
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
    """Open the game's store, refusing to create one if there is no game."""
    from server.settings import read_settings
    from server.store.backups import stored_format
    from server.store.database import as_operator_error
    from server.store.location import locate
    from server.store.store import Store

    settings = read_settings(data=data)
    # Opening would make a new game in a mistyped folder.
    with (
        closing(locate(settings)) as database,
        as_operator_error(f"open the database {database.label}"),
    ):
        stored_format(database)
    return Store.open(settings)


def _character(session: "Session", name: str, if_absent: str) -> "StoredCharacter":
    """Read a character, raising `OperatorError` if it is damaged or absent."""
    from server.store import queries
    from server.store.errors import DamagedRecord

    try:
        character = queries.character(session, name)
    except DamagedRecord as fault:
        raise OperatorError(f"The record of {name} is damaged: {fault}.") from None
    if character is None:
        raise OperatorError(if_absent)
    return character


def read_stored_character(data: Path | None, name: str) -> "StoredCharacter":
    """Read a character without changing or claiming the database, so the server may be running."""
    from sqlmodel import Session

    from server.settings import read_settings
    from server.store.backups import opened_backup, stored_format, write_backup
    from server.store.database import as_operator_error
    from server.store.formats import current_format
    from server.store.location import locate

    with ExitStack() as stack:
        database = stack.enter_context(closing(locate(read_settings(data=data))))
        stack.enter_context(as_operator_error(f"read {name} from the database {database.label}"))
        if stored_format(database) == current_format():
            connection = stack.enter_context(database.reader.connect())
        else:  # An older format is migrated in a scratch copy.
            copy = Path(stack.enter_context(TemporaryDirectory()), "copy.db")
            write_backup(database, copy)
            connection = stack.enter_context(opened_backup(copy))
        session = stack.enter_context(Session(connection))
        return _character(session, name, f"No one is called {name} in {database.label}.")


def _audit(store: "Store", session: "Session", action: str) -> None:
    from server.store.tables import AuditEntry

    now = int(time.time())
    session.add(AuditEntry(id=next(store.entry_ids), at=now, staff=CONSOLE, action=action))


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that does not exist yet.")],
    data: DataOption = None,
    world: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The world folder (default: the one last served)."),
    ] = None,
) -> None:
    """Copy the database and the world's files to one file. The server may be running."""
    from server.operations.whole_backup import back_up
    from server.settings import read_settings

    # Exiting normally removes the unfinished file, which SIGTERM's default action would leave.
    earlier = signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    try:
        typer.echo(back_up(read_settings(data=data, world=world), file))
    finally:
        signal.signal(signal.SIGTERM, earlier)


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `backup` wrote.")],
    data: DataOption = None,
    world: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Also write the world's files, into this new folder."),
    ] = None,
    world_only: Annotated[
        bool, typer.Option("--world-only", help="With --world: leave the database alone.")
    ] = False,
    character: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Bring back only this character, into a stopped game."),
    ] = None,
    create_coins: Annotated[
        bool,
        typer.Option(
            "--create-coins", help="With --character: also make the coins that it has lost since."
        ),
    ] = False,
) -> None:
    """Load a backup into an empty database, or bring back its world or one character."""
    if world_only and world is None:
        raise OperatorError("--world-only needs --world DIR, the folder to write the world to.")
    if create_coins and character is None:
        raise OperatorError("--create-coins needs --character NAME.")
    if character is None:
        _restore_game(file, data, world, world_only)
    elif world is None:
        _restore_character(file, data, character.strip().capitalize(), create_coins)
    else:
        raise OperatorError("Give --character or --world, not both.")


def _restore_game(file: Path, data: Path | None, world: Path | None, world_only: bool) -> None:
    from server.operations.world_copies import check_world_fits, write_world
    from server.store.backup_worlds import stored_world
    from server.store.backups import opened_backup
    from server.store.database import as_operator_error

    with opened_backup(file) as source:
        with as_operator_error(f"read {file} as a backup"):
            files = stored_world(source)
        if world and not files:
            raise OperatorError(
                f"{file} holds no world: its game used the shipped world, or it is older than "
                "backups of worlds. Leave out --world to restore its database."
            )
        if world:
            check_world_fits(world, files)
        if not world_only:
            _restore_database(source, file, data)
    count = counted(len(files), "world file")
    if world:
        write_world(world, files)
        typer.echo(f"Restored {count} from {file} to {world}.")
    elif files:
        typer.echo(f"The backup also holds {count}. To get them, add: --world DIR --world-only")


def _restore_database(source: "Connection", file: Path, data: Path | None) -> None:
    from server.operations.whole_backup import server_status
    from server.settings import read_settings
    from server.store.backups import load_backup
    from server.store.location import is_moving_back, note_location
    from server.store.store import Store, set_copy_aside

    settings = read_settings(data=data)
    # A server that uses another database holds no lock on this one, but would be left behind.
    if server_status(settings) is not None:
        raise OperatorError(f"A server is running on {settings.data}; stop that one first.")
    is_stale = is_moving_back(settings)
    with closing(Store.open(settings, restoring=True)) as store:
        database = store.database
        aside = set_copy_aside(database, settings.data, "before-move") if is_stale else None
        characters = load_backup(source, database, replacing=is_stale)
        note_location(settings, database)
    typer.echo(f"Restored {counted(characters, 'character')} from {file} to {database.label}.")
    if aside:
        typer.echo(f"What that file held from before the game left it is now in {aside}.")


def _restore_character(file: Path, data: Path | None, name: str, create_coins: bool) -> None:
    from sqlmodel import Session

    from server.store.backups import opened_backup
    from server.store.character_restore import restore_character
    from server.store.database import as_operator_error

    with as_operator_error(f"restore {name}"):
        with opened_backup(file) as source, Session(source) as session:
            earlier = _character(session, name, f"No one is called {name} in {file}.")
        with closing(_existing_store(data)) as store, store.editing() as session:
            outcome = restore_character(session, earlier, create_coins)
            created = max(0, outcome.coins - (outcome.coins_before or 0))
            note = f" (created {counted(created, 'coin')})" if created else ""
            _audit(store, session, f"restore {file} --character {name}{note}")
    typer.echo(
        f"Restored {name} from {file}: level {earlier.vitals.level}, "
        f"{counted(outcome.coins, 'coin')} and {counted(outcome.restored, 'item')}."
    )
    if outcome.coins_before is None:
        typer.echo(f"{name} had been deleted, and is back as a player with the backup's password.")
    else:
        had = counted(outcome.coins_before, "coin")
        typer.echo(f"{name} had {had} until now. The password and role are unchanged.")
    if created:
        typer.echo(
            f"Created {counted(created, 'coin')}. Any that {name} gave away now exist twice."
        )
    if withheld := earlier.vitals.coins - outcome.coins:
        typer.echo(
            f"Left out {counted(withheld, 'coin')}, which others may have now "
            f"(see `events {name}`). To make them anew, run this again with --create-coins."
        )
    if outcome.kept:
        typer.echo(f"Kept {counted(outcome.kept, 'item')} gained since the backup.")
    for kind, holder in outcome.left_out:
        typer.echo(f"Left out {kind}, which {holder} has now.")
