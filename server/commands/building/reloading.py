"""Taking up what was changed in the world's files."""

from pathlib import Path

from content.changes import Changes, PackedSources
from content.checker import check_world
from content.phrases import counted
from server.commands.building import TOPIC
from server.commands.registry import command
from server.game.player import Player
from world.refusal import Refusal

MOST_FAULTS_SHOWN = 20


@command(TOPIC, role="builder", in_full=True)
async def reload(player: Player, text: str) -> None:
    """Put the world's files into play: all of their changes or, if they have a fault, none.
    `reload check` only tells what would change, and adds the warnings of `losttrail check`.

        reload
        reload check
    """
    if text.lower() not in ("", "check"):
        raise Refusal("Type `reload`, or `reload check` for a preview.")
    workshop = player.game.workshop
    changes = await workshop.reload(player.name, preview=bool(text))
    if changes.faults:
        _tell_faults(player, changes)
    elif text:
        player.write("\n".join(changes.lines()))
        if warnings := await workshop.consult(warnings_of, workshop.folder):
            player.write("\n".join(warnings), "notice")
        if changes.tallies or changes.wholes:
            player.write("That was a preview. `reload` puts it into play.")
    else:
        player.write("\n".join(["Reloaded.", *changes.lines()]), "good")


def _tell_faults(player: Player, changes: Changes) -> None:
    faults = [str(fault) for fault in changes.faults[:MOST_FAULTS_SHOWN]]
    player.write("\n".join(_with_the_rest_counted(faults, changes.fault_count)))
    errors = counted(changes.fault_count, "error")
    player.write(f"{errors}. The running world is as it was.", "danger")


def warnings_of(running: PackedSources, folder: Path) -> list[str]:
    """A job for the worker."""
    warnings = check_world(folder).warnings
    shown = [
        str(warning._replace(message=f"warning: {warning.message}"))
        for warning in warnings[:MOST_FAULTS_SHOWN]
    ]
    return _with_the_rest_counted(shown, len(warnings))


def _with_the_rest_counted(lines: list[str], total: int) -> list[str]:
    rest = total - len(lines)
    return [*lines, f"...and {rest:,} more; `losttrail check` lists them all."] if rest else lines
