"""What `losttrail backup` does: copy the database, the play not yet in it, and the world.

The game's own backups run that command too. A backup that lacks any of the three is still written,
since it may be the best there is, but the command then fails and says what it lacks.
"""

import time
from contextlib import closing
from pathlib import Path

from sqlmodel import Session

from content.text.phrases import counted
from server import control_socket
from server.errors import OperatorError
from server.operations.world_copies import read_world
from server.settings import Settings
from server.store import queries
from server.store.backups import stored_format, write_backup
from server.store.database import Database, as_operator_error
from server.store.location import locate
from server.store.rescue import Rescue, RescueFiles

STATUS_SECONDS = 10
FRESH_RESCUE_SECONDS = 15
"""A server that cannot save renews its rescue file well within this time, if it can."""


def back_up(settings: Settings, file: Path) -> str:
    """Returns what to tell the operator. Raises OperatorError."""
    # The rescue is read before the database: it fits any later commit, but no earlier one.
    rescue, lacks = _unsaved_play(settings)
    notes = []
    with closing(locate(settings)) as database:
        world, lacks_world = read_world(settings.world or _last_served_world(database))
        copied = write_backup(database, file, rescue, world)
    if rescue and copied.lacks_rescue:
        lacks = (
            f"It lacks the play up to {rescue.time} in the rescue file, which does not continue "
            "this database."
        )
    elif rescue:
        notes.append(f"It includes the play up to {rescue.time} that the database has not taken.")
    if lacks or (lacks_world and settings.world):
        raise OperatorError(" ".join(filter(None, [f"{file} is incomplete.", lacks, lacks_world])))
    if lacks_world:  # No world was asked for, and the database may be on another machine.
        notes.append(f"{lacks_world} Name its folder with --world.")
    contents = counted(copied.characters, "character")
    if world:
        contents += f" and {counted(len(world), 'world file')}"
    return "\n".join([f"Backed up {contents} from {database.label} to {file}.", *notes])


def server_status(settings: Settings) -> control_socket.Reply | None:
    """What the server on this data folder says of itself, or None if none can be reached."""
    try:
        return control_socket.ask(settings.data, "status", STATUS_SECONDS)
    except OperatorError:
        return None


def _unsaved_play(settings: Settings) -> tuple[Rescue | None, str]:
    """The rescue, if there is one, and a sentence on any play that is in no file."""
    status = server_status(settings)
    try:
        with as_operator_error("read the rescue file"):
            _, rescue = RescueFiles(settings).newest() or (None, None)
    except OperatorError as error:
        return None, str(error)
    is_fresh = rescue and time.time() - rescue.written_at < FRESH_RESCUE_SECONDS
    if status and status["up"] and not status["saving"] and not is_fresh:
        return rescue, (
            "It lacks the latest play, which the running server cannot save and has not written "
            "to a rescue file. `losttrail status` says why."
        )
    return rescue, ""


def _last_served_world(database: Database) -> Path | None:
    with as_operator_error(f"back up the database {database.label}"):
        if stored_format(database) == "1":  # That format did not note its world.
            return None
        with Session(database.reader) as session:
            return queries.world_folder(session)
