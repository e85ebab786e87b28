"""Showing and changing definitions. An edit is checked, written to its file, and live at once."""

from collections.abc import Sequence
from typing import NamedTuple

from content.catalog import zone_of
from content.changes import Changes
from content.editing import requests
from content.editing.drafts import follow, shape_at
from content.editing.operations import Kind, Value
from content.editing.requests import Change, Erase, Request, SpawnOf
from content.editing.saving import refuse_shipped
from content.faults import EditRefused
from content.reading.references import ZONE_SECTIONS
from content.reading.shapes import Record, Series, Single, record_of
from content.schema.values import OPPOSITES, DirectionName, field_name, fold
from content.schema.zone import Room, ZoneHeading
from server.building.jobs import Workshop
from server.commands.arguments import direction_in, first_word, required
from server.commands.building import TOPIC
from server.commands.building.naming import (
    HERE,
    KINDS,
    THINGS,
    as_written_in,
    kind_first,
    matches,
    named,
)
from server.commands.registry import command
from server.game.player import Player
from world.refusal import Refusal

_OWN_FIELDS = {"room": record_of(Room).fields, "zone": record_of(ZoneHeading).fields}


class Subject(NamedTuple):
    kind: Kind
    id: str | SpawnOf
    rest: str
    """Of the typed line."""


def check_editable(workshop: Workshop) -> None:
    try:
        refuse_shipped(workshop.folder)
    except EditRefused as refusal:
        raise Refusal(str(refusal)) from None


async def edit(player: Player, workshop: Workshop, *steps: Request) -> None:
    _tell(player, await workshop.edit(player.name, steps))


def _tell(player: Player, changes: Changes) -> None:
    player.write("\n".join(changes.lines()), "good")


def direction_named(word: str) -> DirectionName:
    if direction := direction_in(word):
        return direction
    raise Refusal("Name a direction, such as north, sw or up.")


def subject_of(player: Player, text: str) -> Subject:
    """An exit is a field of this room. `room` and `zone` with no id are this one."""
    word, rest = first_word(text)
    if word == "exit":
        way, rest = first_word(rest)
        return Subject("room", player.character.room.id, f"exits.{direction_named(way)} {rest}")
    if word == "spawn":
        return Subject("spawn", *_spawn_named(player, rest))
    kinds, text = kind_first(text, KINDS)
    word, rest = first_word(text)
    if len(kinds) == 1 and (fields := _OWN_FIELDS.get(kinds[0])):
        is_field = field_name(word.partition(".")[0]) in fields
        if not word or (is_field and not matches(player, word, kinds)):
            word, rest = HERE, text
    return Subject(*named(player, required(word, f"Which {kinds[0]}?"), kinds), rest)


def _spawn_named(player: Player, text: str) -> tuple[str | SpawnOf, str]:
    kinds, text = kind_first(text, THINGS)
    word, rest = first_word(required(text, "Which spawn? `show spawns` numbers them."))
    room = player.character.room
    if word.rpartition("/")[2].isdecimal() and not matches(player, word, kinds):
        return (word if "/" in word else f"{room.zone}/{word}"), rest
    return SpawnOf(named(player, word, kinds).id, room.id), rest


def _value_of(player: Player, subject: Subject, path: str, text: str) -> Value:
    """As typed, except that ids are looked up, and a list of items will do for a loot table."""
    kind, full_id, _ = subject
    try:
        start = () if kind == "zone" else (f"{kind}s", 0 if kind == "spawn" else "")
        shape = shape_at(follow(start, path))
    except EditRefused as refusal:
        raise Refusal(str(refusal)) from None
    if isinstance(shape, Record) and shape.main_field:
        shape = shape.fields[shape.main_field]
    inner = shape.element if isinstance(shape, Series) else shape
    is_loot = isinstance(inner, Record) and "chance" in inner.fields
    section = "items" if is_loot else inner.names if isinstance(inner, Single) else None
    if isinstance(inner, Record) and not is_loot:
        examples = ", ".join(f"`{path}.{name}`" for name in inner.fields)
        raise Refusal(f"Set one of its fields: {examples}.")
    if section not in ZONE_SECTIONS:
        return text
    # A spawn that is known only by its thing may stand in any file, so its ids stay whole.
    zone = zone_of(full_id) if isinstance(full_id, str) else ""
    kinds: Sequence[Kind] = [one for one in KINDS if f"{one}s" == section]
    words = text.replace(",", " ").split()
    ids = [as_written_in(zone, named(player, word, kinds).id) for word in words]
    if is_loot and isinstance(shape, Series):
        return [{"item": one} for one in ids]
    value = ids if len(ids) != 1 else ids[0]
    return {"item": value} if is_loot else value


@command(TOPIC, role="builder", audited=False)
async def show(player: Player, text: str, workshop: Workshop) -> None:
    """Show a definition as its file has it. `stat` adds the numbers that were left out.

    show wolf
    show here
    show zone
    show spawn wolf
    show spawns
    """
    word, rest = first_word(text or HERE)
    if word == "spawns":
        subject = Subject("spawn", named(player, rest or HERE, ("zone",)).id, "")
    else:
        subject = subject_of(player, HERE if word in ("exit", "exits") else text or HERE)
    player.write(await workshop.consult(requests.show, subject.kind, subject.id))


@command(TOPIC, role="builder")
async def set_(player: Player, text: str, workshop: Workshop) -> None:
    """Set a field of a creature, item, room, exit, spawn or zone. Put the kind first where an id
    is not enough. A list goes between commas, and its entries are numbered from 1.

        set wolf level 3
        set creature wolf weapon.damage 2-6
        set wolf behavior aggressive, loyal
        set wolf loot.1.chance 25%
        set here description Bones litter the floor.
        set exit north den
        set spawn wolf count 2
        set zone levels 3-5
    """
    check_editable(workshop)
    usage = "Set what, to what? For example: `set wolf level 3`."
    subject = subject_of(player, required(text, usage))
    path, typed = first_word(subject.rest)
    value = _value_of(player, subject, required(path, usage), required(typed, usage))
    await edit(player, workshop, Change(subject.kind, subject.id, path, value))


@command(TOPIC, role="builder", in_full=True)
async def unset(player: Player, text: str, workshop: Workshop) -> None:
    """Put a field back to its default.

    unset wolf health
    unset exit north
    """
    check_editable(workshop)
    usage = "Unset what? For example: `unset wolf health`."
    kind, subject, rest = subject_of(player, required(text, usage))
    await edit(player, workshop, Change(kind, subject, fold(required(rest, usage)), None))


@command(TOPIC, role="builder", in_full=True)
async def erase(player: Player, text: str, workshop: Workshop) -> None:
    """Take a definition out of the world, with its spawns and the exits that lead to it. An exit
    goes with its way back. `undo` restores it all.

        erase wolf
        erase room den
        erase exit north
        erase spawn wolf
    """
    check_editable(workshop)
    word, rest = first_word(required(text, "Erase what? For example: `erase wolf`."))
    if word == "exit":
        await edit(player, workshop, *_unlinking(player, direction_named(rest)))
        return
    kind, subject, rest = subject_of(player, text)
    if rest:
        raise Refusal("`erase` takes a whole definition. `unset` takes out one field.")
    await edit(player, workshop, Erase(kind, subject))


def _unlinking(player: Player, way: DirectionName) -> list[Request]:
    room = player.character.room
    beyond, back = room.definition.exits.get(way), OPPOSITES[way]
    if beyond is None:
        raise Refusal(f"There is no exit {way}.")
    steps: list[Request] = [Change("room", room.id, f"exits.{way}", None)]
    if player.world.catalog.rooms[beyond].exits.get(back) == room.id:
        steps.append(Change("room", beyond, f"exits.{back}", None))
    return steps


@command(TOPIC, role="builder", in_full=True)
async def undo(player: Player, text: str, workshop: Workshop) -> None:
    """Take back your last edit, and then the one before, up to 20. An edit can be taken back
    until its file is changed by someone else, or the server stops."""
    if text:
        raise Refusal("`undo` alone takes back your last edit.")
    changes = await workshop.undo(player.name)
    player.write("Undone.", "good")
    _tell(player, changes)
