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
from server.store.rescue_file import Rescue, RescueFiles

STATUS_SECONDS = 10
FRESH_RESCUE_SECONDS = 15
"""A server that cannot save renews its rescue file well within this time, if it can."""


def back_up(settings: Settings, file: Path) -> str:
    """Write a backup, and return a summary for the operator.

    Raises OperatorError if the backup fails or is incomplete.
    """
    # The rescue is read before the database: it fits any later commit, but no earlier one.
    rescue, play_problem = _unsaved_play(settings)
    notes = []
    with closing(locate(settings)) as database:
        world, world_problem = read_world(settings.world or _last_served_world(database))
        copied = write_backup(database, file, rescue, world)
    if rescue and copied.lacks_rescue:
        play_problem = (
            f"It lacks the play up to {rescue.time} in the rescue file, which does not continue "
            "this database."
        )
    elif rescue:
        notes.append(f"It includes the play up to {rescue.time} that the database has not taken.")
    if play_problem or (world_problem and settings.world):
        raise OperatorError(
            " ".join(filter(None, [f"{file} is incomplete.", play_problem, world_problem]))
        )
    if world_problem:  # No world was asked for, and the database may be on another machine.
        notes.append(f"{world_problem} Name its folder with --world.")
    contents = counted(copied.characters, "character")
    if world:
        contents += f" and {counted(len(world), 'world file')}"
    return "\n".join([f"Backed up {contents} from {database.label} to {file}.", *notes])


def server_status(settings: Settings) -> control_socket.Reply | None:
    """Return the status of the server on this data folder, or None if none answers."""
    try:
        return control_socket.ask(settings.data, "status", STATUS_SECONDS)
    except OperatorError:
        return None


def _unsaved_play(settings: Settings) -> tuple[Rescue | None, str]:
    """Return the newest rescue file's contents, if any, and a sentence on play that no file has."""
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
