"""Showing and changing definitions. An edit is checked, written to its file, and live at once."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from content.catalog.catalog import published_id, zone_of
from content.editing import editor
from content.editing.editor import EditResult
from content.editing.file_buffer import resolve_path, shape_at
from content.editing.file_writer import refuse_shipped
from content.editing.operations import (
    Delete,
    Kind,
    Operation,
    RemoveDoor,
    Set,
    Unlink,
    Unset,
    Value,
)
from content.editing.permissions import check_granted
from content.editing.reload_diff import CatalogChanges
from content.loading.field_shapes import ListShape, ScalarShape, Shape
from content.loading.world_folder import is_among_copies
from content.schema.values import fold
from content.text.errors import EditRefused, ErrorKind
from content.text.messages import Message
from server.building.service import BuildService, authority_of
from server.building.worker import MOST_FAULTS_SHOWN, EditRefusal
from server.commands.building.definition_lookup import (
    ALL_KINDS,
    HERE,
    definitions_with_id,
    find_definition,
    room_here,
)
from server.commands.building.edit_targets import Subject, parse_direction, parse_subject
from server.commands.building.field_values import ask_for_prose, flow_yaml, typed_value
from server.commands.building.reload_impact import describe_removals
from server.commands.framework.arguments import first_word, required
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.roster import Roster
from server.store.store import Store
from world.model.refusal import Refusal

_PATH = re.compile(r'((?:"[^"]*"|\S)*)\s*(.*)')


def check_editable(build_service: BuildService) -> None:
    """Refuse if the world is the shipped one, whose files cannot be edited."""
    try:
        refuse_shipped(build_service.folder)
    except EditRefused as refusal:
        raise EditRefusal.of(refusal.faults) from None


def check_granted_to(player: Player, zone: str) -> None:
    """Refuse a builder who has no grant of a zone, before they type a long text or wait."""
    try:
        check_granted(authority_of(player), published_id(zone))
    except EditRefused as refusal:
        raise EditRefusal.of(refusal.faults) from None


@contextmanager
def advising(kind: ErrorKind, advice: Message | None) -> Iterator[None]:
    """Add a line of advice to an edit that is refused for an error of this kind.

    The errors themselves are worded for files, so they do not say what to type in the game.
    """
    try:
        yield
    except EditRefusal as refusal:
        if advice and any(fault.problem == kind for fault in refusal.faults):
            raise Refusal(
                "edit-refused-with-advice", errors=refusal.message, newline="\n", advice=advice
            ) from None
        raise


def checked(result: EditResult) -> EditResult:
    """Return the result of an edit that was made, or refuse with its faults."""
    if result.faults:
        raise EditRefusal.of(result.faults)
    return result


async def edit(player: Player, build_service: BuildService, *steps: Operation) -> CatalogChanges:
    """Apply the operations as one edit, and tell the builder what changed."""
    result = checked(await build_service.apply(player, steps))
    _report(player, result)
    is_in_copy = any(map(is_among_copies, result.changes.sources))
    if is_in_copy and player.account.is_confined and not player.character.room.is_draft:
        player.tell("edit-went-to-copy", tone="quiet")
    return result.changes


def _report(player: Player, result: EditResult) -> None:
    player.write("\n".join(result.changes.lines()), "good")
    for warning in result.warnings[:MOST_FAULTS_SHOWN]:
        player.write(str(warning._replace(message=f"warning: {warning.message}")), "notice")
    if result.warnings[MOST_FAULTS_SHOWN:]:
        player.tell("edit-more-warnings", tone="notice")


def _path_and_rest(text: str) -> tuple[str, str]:
    """Split a field path from the text. Quotes join words into a key: `talk."king goblins"`."""
    found = _PATH.match(text.strip())
    return (fold(found[1].replace('"', "")), found[2]) if found else ("", "")


def _shape_of(kind: Kind, path: str) -> Shape:
    start = () if kind == "zone" else (f"{kind}s", 0 if kind == "spawn" else "")
    try:
        return shape_at(resolve_path(start, path))
    except EditRefused as refusal:
        raise EditRefusal.of(refusal.faults) from None


@command("Building", role="builder", audited=False)
async def show(player: Player, text: str, build_service: BuildService) -> None:
    """Show a definition as its file has it. `stat` adds the numbers that were left out.

    show wolf
    show here
    show zone
    show spawn wolf
    show spawns
    """
    word, rest = first_word(text or HERE)
    if word == "spawns":
        subject = Subject("spawn", find_definition(player, rest or HERE, ("zone",)).id, "")
    else:
        subject = parse_subject(player, HERE if word in ("exit", "exits") else text or HERE)
    player.write(await build_service.query(editor.show, subject.kind, subject.id))


@command("Building", role="builder", audited=False)
async def set_(player: Player, text: str, build_service: BuildService) -> None:
    """Set a field of any definition, exit, spawn or zone. Put the kind first where an id is not
    enough. A list goes between commas, and its entries are numbered from 1. Several fields go in
    braces, as in a file. A description or other text that is left out is asked for line by line.

        set wolf level 3
        set creature wolf weapon.damage 2-6
        set wolf behavior aggressive, loyal
        set wolf loot.1.chance 25%
        set here description Bones litter the floor.
        set here description
        set exit north den
        set exit north.door an iron door
        set wolf reactions.1 {when: death, do: {say: Avenge me!}}
        set smash {windup: 4s, warning: Here it comes!}
        set spawn wolf count 2
        set zone levels 3-5
    """
    check_editable(build_service)
    usage = Message("set-usage")
    subject = parse_subject(player, required(text, usage))
    if subject.rest.startswith("{"):
        await edit(player, build_service, *_several_changes(subject))
        return
    path, typed = _path_and_rest(subject.rest)
    with advising("unknown-field", _other_kind_advice(player, subject)):
        shape = _shape_of(subject.kind, required(path, usage))
    entry = shape.element if isinstance(shape, ListShape) else shape
    if not typed and isinstance(entry, ScalarShape) and entry.is_prose:
        check_granted_to(player, zone_of(str(subject.id)))
        prose = await ask_for_prose(player)
        value: Value = prose if entry is shape else prose.split("\n\n")
    else:
        # A spawn that is known only by its thing may stand in any file, so its ids stay whole.
        zone = zone_of(subject.id) if isinstance(subject.id, str) else ""
        value = typed_value(player, shape, required(typed, usage), path, zone)
    with advising("missing-field", Message("set-advice-several-fields")):
        await edit(player, build_service, Set(subject.kind, subject.id, path, value))


def _several_changes(subject: Subject) -> list[Operation]:
    """Return an operation for each field in braces, since some are only valid together."""
    if not (stated := flow_yaml(subject.rest)):
        raise Refusal("set-braces-empty")
    return [
        Unset(subject.kind, subject.id, fold(path))
        if value is None
        else Set(subject.kind, subject.id, fold(path), value)
        for path, value in stated.items()
    ]


def _other_kind_advice(player: Player, subject: Subject) -> Message | None:
    """Return advice on naming a definition of another kind with the same id, if there is one."""
    found = (
        definitions_with_id(player, subject.id, ALL_KINDS) if isinstance(subject.id, str) else []
    )
    other = next((one for one in found if one.kind != subject.kind), None)
    if other is None:
        return None
    return Message("set-advice-other-kind", kind=subject.kind, other_kind=other.kind, id=other.id)


@command("Building", role="builder", in_full=True, audited=False)
async def unset(player: Player, text: str, build_service: BuildService) -> None:
    """Put a field back to its default.

    unset wolf health
    unset exit north
    """
    check_editable(build_service)
    usage = Message("unset-usage")
    subject = parse_subject(player, required(text, usage))
    path = fold(required(subject.rest, usage).replace('"', ""))
    await edit(player, build_service, Unset(subject.kind, subject.id, path))


@command("Building", role="builder", in_full=True, audited=False)
async def erase(
    player: Player, text: str, build_service: BuildService, roster: Roster, store: Store
) -> None:
    """Take a definition out of the world, with the spawns, exits, loot, keys, steps of
    reactions and so on that name it. An exit goes with its way back. `undo` restores it all.

        erase wolf
        erase room den
        erase exit north
        erase door north
        erase spawn wolf
    """
    check_editable(build_service)
    word, rest = first_word(required(text, "erase-usage"))
    if word in ("exit", "door"):
        removal = Unlink if word == "exit" else RemoveDoor
        await edit(player, build_service, removal(room_here(player), parse_direction(rest)))
        return
    subject = parse_subject(player, text)
    if subject.rest:
        raise Refusal("erase-field-given")
    with advising("unknown-id", Message("erase-advice-references")):
        changes = await edit(player, build_service, Delete(subject.kind, subject.id, cascade=True))
    for line in await describe_removals(player.world.base, changes, roster, store):
        player.write(line, "notice")


@command("Building", role="builder", in_full=True, audited=False)
async def undo(player: Player, text: str, build_service: BuildService) -> None:
    """Take back your last edit, and then the one before, up to 20. An edit can be taken back
    until its file is changed by someone else, or the server stops."""
    if text:
        raise Refusal("undo-usage")
    result = checked(await build_service.undo(player))
    player.tell("undo-done", tone="good")
    _report(player, result)


@command("Building", role="builder", in_full=True, audited=False)
async def redo(player: Player, text: str, build_service: BuildService) -> None:
    """Make again the edit that you last took back with `undo`, unless you have edited since."""
    if text:
        raise Refusal("redo-usage")
    result = checked(await build_service.redo(player))
    player.tell("redo-done", tone="good")
    _report(player, result)
