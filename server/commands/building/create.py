"""The `create`, `dig` and `copy` commands, which add definitions to the world."""

import re

from content.catalog.catalog import as_written_in, zone_of
from content.editing.edit_session import MODELS
from content.editing.operations import (
    AddDoor,
    Copy,
    CopyField,
    Create,
    Kind,
    Link,
    Value,
)
from content.loading.field_shapes import record_shape
from content.schema.values import HIGHEST_LEVEL, field_name
from content.text.messages import Message
from server.building.service import BuildService
from server.commands.building.definition_lookup import (
    ALL_KINDS,
    KINDS,
    THINGS,
    find_definition,
    new_id,
    room_here,
    split_leading_kind,
)
from server.commands.building.edit import (
    advising,
    check_editable,
    edit,
)
from server.commands.building.edit_targets import parse_direction, parse_subject
from server.commands.building.field_values import flow_yaml
from server.commands.framework.arguments import first_word, required
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.word_matching import choose
from world.model.refusal import Refusal

FIRST_ROOM = "entrance"

_FIELDS_IN_BRACES = re.compile(r"\{[\w -]+: .*\}$")


@command("Building", role="builder", audited=False)
async def create(player: Player, text: str, build_service: BuildService) -> None:
    """Add something to this zone: its kind, an id, and then its name. A creature or an item
    starts at the zone's lowest level. An exit gets a way back; `set exit` makes one without.
    Further fields may follow in braces, as in a file.

        create creature wolf a grey wolf
        create item pelt a wolf pelt
        create room den The Den
        create exit north den
        create door north an iron door {key: iron-key}
        create spawn wolf 2
        create spawn chest {contents: crown}
        create zone moor The High Moor
        create quest cull The Cull {goals: {kill: wolf}}
    """
    check_editable(build_service)
    usage = Message("create-usage")
    word, rest = first_word(required(text, usage))
    kind = choose(
        word,
        (*KINDS, "exit", "spawn", *ALL_KINDS[len(KINDS) :], "door"),
        Message("create-kind-noun"),
    )
    if kind == "exit":
        way, word = first_word(rest)
        direction = parse_direction(way)
        room = find_definition(player, required(word, "create-exit-to-where"), ("room",))
        await edit(player, build_service, Link(room_here(player), direction, room.id))
    elif kind == "door":
        await edit(player, build_service, _door_here(player, rest))
    elif kind == "spawn":
        await edit(player, build_service, _spawn_here(player, rest))
    else:
        await _create(player, kind, required(rest, usage), build_service)


async def _create(player: Player, kind: Kind, text: str, build_service: BuildService) -> None:
    word, rest = first_word(text)
    full_id = new_id(player, word, kind)
    fields = _initial_fields(kind, full_id, rest)
    if kind == "zone":
        room = Create("room", f"{full_id}/{FIRST_ROOM}", {"name": fields["name"]})
        await edit(
            player, build_service, Create(kind, full_id, fields | {"entrance": FIRST_ROOM}), room
        )
        player.tell("create-zone-done", zone=full_id)
        return
    zone = player.world.catalog.zones.get(zone_of(full_id))
    if kind in THINGS and "level" not in fields:
        fields["level"] = min(max(1, zone.levels.low), HIGHEST_LEVEL) if zone and zone.levels else 1
    with advising("missing-field", Message("create-advice-fields")):
        await edit(player, build_service, Create(kind, full_id, fields))


def _initial_fields(kind: Kind, full_id: str, text: str) -> dict[str, Value]:
    """Return a new definition's fields, from the text that follows its id.

    The plain words are its name or, if it has none, its main field or description.
    """
    words, stated = _words_and_fields(text)
    shape = record_shape(MODELS[kind])
    fields: dict[str, Value] = {}
    if "name" in shape.fields:
        fields["name"] = words or _name_from(full_id, kind)
    elif words:
        fields[shape.main_field or "description"] = words
    return fields | stated


def _words_and_fields(text: str) -> tuple[str, dict[str, Value]]:
    if (braced := _FIELDS_IN_BRACES.search(text)) is None:
        return text, {}
    stated = flow_yaml(braced[0]).items()
    return text[: braced.start()].strip(), {field_name(key): value for key, value in stated}


def _door_here(player: Player, text: str) -> AddDoor:
    way, rest = first_word(text)
    name, stated = _words_and_fields(rest)
    return AddDoor(room_here(player), parse_direction(way), {"door": name or "a door", **stated})


def _name_from(full_id: str, kind: Kind) -> str:
    words = full_id.rpartition("/")[2].replace("-", " ")
    return f"{'an' if words[0] in 'aeiou' else 'a'} {words}" if kind in THINGS else words.title()


def _spawn_here(player: Player, text: str) -> Create:
    text, stated = _words_and_fields(text)
    kinds, text = split_leading_kind(text, THINGS)
    word, count = first_word(required(text, "create-spawn-usage"))
    thing, room = find_definition(player, word, kinds), room_here(player)
    zone = zone_of(room)
    fields = {str(thing.kind): as_written_in(zone, thing.id), "room": as_written_in(zone, room)}
    return Create("spawn", zone, {**fields, **({"count": count} if count else {}), **stated})


@command("Building", role="builder", audited=False)
async def dig(player: Player, text: str, build_service: BuildService) -> None:
    """Make a new room, with exits to it and back: a direction, an id, and then its name.

    dig north den The Wolf Den
    """
    check_editable(build_service)
    usage = Message("dig-usage")
    way, rest = first_word(required(text, usage))
    direction = parse_direction(way)
    word, rest = first_word(required(rest, usage))
    room_id = new_id(player, word, "room")
    if room_id in player.world.catalog.rooms:
        raise Refusal("dig-room-exists", room=room_id, direction=direction, word=word)
    room = Create("room", room_id, _initial_fields("room", room_id, rest))
    await edit(player, build_service, room, Link(room_here(player), direction, room_id))


@command("Building", role="builder", audited=False)
async def copy(player: Player, text: str, build_service: BuildService) -> None:
    """Copy a definition (a room without its exits) to a new id in this zone, a spawn into this
    room, or one field to another definition.

        copy wolf old-wolf
        copy base/worn-sword rusty-sword
        copy spawn wolf
        copy wolf reactions.1 bear
    """
    check_editable(build_service)
    usage = Message("copy-usage")
    if first_word(text)[0] == "exit":
        raise Refusal("copy-exit")
    source = parse_subject(player, required(text, usage))
    kind, subject, rest = source.kind, source.id, source.rest
    if kind == "zone":
        raise Refusal("copy-zone")
    if kind == "spawn":
        await edit(
            player,
            build_service,
            Copy("spawn", subject, find_definition(player, rest or "here", ("room",)).id),
        )
    elif " " in rest:
        path, word = first_word(rest)
        other = parse_subject(player, word)
        if other.kind in ("zone", "spawn") or other.rest:
            raise Refusal(usage)
        await edit(
            player, build_service, CopyField(kind, str(subject), path, other.kind, str(other.id))
        )
    else:
        await edit(
            player,
            build_service,
            Copy(kind, str(subject), new_id(player, required(rest, usage), kind)),
        )
