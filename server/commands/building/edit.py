"""Showing and changing definitions. An edit is checked, written to its file, and live at once."""

import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial

from content.catalog.catalog import zone_of
from content.editing import editor
from content.editing.file_buffer import resolve_path, shape_at
from content.editing.file_writer import refuse_shipped
from content.editing.operations import Create, Delete, Kind, Operation, Set, Unset, Value
from content.editing.reload_diff import CatalogChanges
from content.loading.field_shapes import ListShape, ScalarShape, Shape
from content.schema.values import fold
from content.text.errors import EditRefused, ErrorKind
from content.text.messages import Message
from content.text.phrases import listed
from server.accounts.staff import Staff
from server.building.service import BuildService
from server.building.worker import EditRefusal
from server.commands.building.definition_lookup import (
    ALL_KINDS,
    HERE,
    definitions_with_id,
    find_definition,
)
from server.commands.building.edit_targets import Subject, parse_direction, parse_subject
from server.commands.building.exits import (
    path_keeping_door,
    redirect_to_door_side,
    remove_door,
    remove_exit,
)
from server.commands.building.field_values import ask_for_prose, flow_yaml, typed_value
from server.commands.building.reload_impact import describe_removals
from server.commands.framework.arguments import first_word, required
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.roster import Roster
from server.game.zone_access import builds_in
from server.store.store import Store
from world.model.refusal import Refusal

_PATH = re.compile(r'((?:"[^"]*"|\S)*)\s*(.*)')


def check_editable(build_service: BuildService) -> None:
    """Refuse if the world is the shipped one, whose files cannot be edited."""
    try:
        refuse_shipped(build_service.folder)
    except EditRefused as refusal:
        raise EditRefusal.caused_by(refusal) from None


@contextmanager
def advising(kind: ErrorKind, advice: Message | None) -> Iterator[None]:
    """Add a line of advice to an edit that is refused for an error of this kind.

    The errors themselves are worded for files, so they do not say what to type in the game.
    """
    try:
        yield
    except EditRefusal as refusal:
        if advice and kind in refusal.kinds:
            raise Refusal(
                "edit-refused-with-advice", errors=refusal.message, newline="\n", advice=advice
            ) from None
        raise


async def edit(player: Player, build_service: BuildService, *steps: Operation) -> CatalogChanges:
    """Check that the player builds in each zone that is named, and then apply the edit."""
    for step in steps:
        # The worker enforces permissions. This check only gives a clearer refusal sooner.
        if isinstance(step, Create | Set | Unset | Delete) and isinstance(step.id, str):
            check_builds_in(player, zone_of(step.id))
    return await apply_edit(player, build_service, *steps)


async def apply_edit(
    player: Player, build_service: BuildService, *steps: Operation
) -> CatalogChanges:
    """Have the worker apply the operations as one edit, and tell the builder what changed."""
    changes = await change_after_review(player, partial(build_service.edit, player, steps))
    _report_changes(player, changes)
    return changes


def _report_changes(player: Player, changes: CatalogChanges) -> None:
    player.write("\n".join(changes.lines()), "good")
    if changes.warnings:
        player.write("\n".join(changes.warnings), "notice")


def _path_and_rest(text: str) -> tuple[str, str]:
    """Split a field path from the text. Quotes join words into a key: `talk."king goblins"`."""
    found = _PATH.match(text.strip())
    return (fold(found[1].replace('"', "")), found[2]) if found else ("", "")


def _shape_of(kind: Kind, path: str) -> Shape:
    start = () if kind == "zone" else (f"{kind}s", 0 if kind == "spawn" else "")
    try:
        return shape_at(resolve_path(start, path))
    except EditRefused as refusal:
        raise EditRefusal.caused_by(refusal) from None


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


@command("Building", role="builder")
async def set_(player: Player, text: str, build_service: BuildService, staff: Staff) -> None:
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
        check_builds_in(player, zone_of(str(subject.id)))
        prose = await ask_for_prose(player)
        staff.record(player, f"set {text} {' '.join(prose.split())}")
        value: Value = prose if entry is shape else prose.split("\n\n")
    else:
        # A spawn that is known only by its thing may stand in any file, so its ids stay whole.
        zone = zone_of(subject.id) if isinstance(subject.id, str) else ""
        value = typed_value(player, shape, required(typed, usage), path, zone)
    subject, path = redirect_to_door_side(player, subject, path)
    path = path_keeping_door(player, subject, path, value)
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


@command("Building", role="builder", in_full=True)
async def unset(player: Player, text: str, build_service: BuildService) -> None:
    """Put a field back to its default.

    unset wolf health
    unset exit north
    """
    check_editable(build_service)
    usage = Message("unset-usage")
    subject = parse_subject(player, required(text, usage))
    path = fold(required(subject.rest, usage).replace('"', ""))
    subject, path = redirect_to_door_side(player, subject, path)
    await edit(player, build_service, Unset(subject.kind, subject.id, path))


@command("Building", role="builder", in_full=True)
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
        steps = remove_exit if word == "exit" else remove_door
        await edit(player, build_service, *steps(player, parse_direction(rest)))
        return
    subject = parse_subject(player, text)
    if subject.rest:
        raise Refusal("erase-field-given")
    with advising("unknown-id", Message("erase-advice-references")):
        changes = await edit(player, build_service, Delete(subject.kind, subject.id, cascade=True))
    for line in await describe_removals(player.world.base, changes, roster, store):
        player.write(line, "notice")


@command("Building", role="builder", in_full=True)
async def undo(player: Player, text: str, build_service: BuildService) -> None:
    """Take back your last edit, and then the one before, up to 20. An edit can be taken back
    until its file is changed by someone else, or the server stops."""
    if text:
        raise Refusal("undo-usage")
    changes = await change_after_review(player, partial(build_service.undo, player))
    player.tell("undo-done", tone="good")
    _report_changes(player, changes)


def check_builds_in(player: Player, zone: str) -> None:
    if builds_in(player, zone):
        return
    if zone in player.account.zones:
        raise Refusal("build-zone-not-draft", zone=zone)
    raise Refusal("build-zone-not-granted", zones=listed(list(player.account.zones)), zone=zone)


async def change_after_review(
    player: Player, change: Callable[[tuple[str, ...]], Awaitable[CatalogChanges]]
) -> CatalogChanges:
    """Make a change. If it would open a draft, first show the admin its review and ask."""
    seen: tuple[str, ...] = ()
    while (changes := await change(seen)).review:
        session = player.waiting_session()
        if seen:
            player.tell("publish-review-changed", tone="danger")
        seen = changes.review
        player.write("\n".join(seen), "notice")
        answer = await session.ask(session.message_text("publish-question"))
        if answer.strip().lower() not in ("y", "yes"):
            raise Refusal("publish-declined")
    return changes
