"""Parses the first words of an edit command into the definition that it changes."""

from combat.record import Record
from content.catalog.catalog import zone_of
from content.editing.operations import Kind, SpawnOf
from content.loading.field_shapes import record_shape
from content.schema.directions import DirectionName
from content.schema.rooms import RoomDef
from content.schema.values import field_name
from content.schema.zone import ZoneHeading
from server.commands.building.definition_lookup import (
    ALL_KINDS,
    HERE,
    THINGS,
    definitions_with_id,
    find_definition,
    likely_kinds,
    room_here,
    split_leading_kind,
)
from server.commands.framework.arguments import direction_in, first_word, required
from server.game.player import Player
from server.game.zone_access import as_built_by
from world.model.refusal import Refusal

_OWN_MODELS = {"room": RoomDef, "zone": ZoneHeading}


class Subject(Record, frozen=True):
    """The definition that an edit command names, and what was typed after it."""

    kind: Kind
    id: str | SpawnOf
    rest: str


def parse_direction(word: str) -> DirectionName:
    if direction := direction_in(word):
        return direction
    raise Refusal("edit-direction-invalid")


def parse_subject(player: Player, text: str) -> Subject:
    """Parse the definition that the text starts with.

    An exit is a field of the current room. `room` and `zone` with no id mean the current one.
    """
    word, rest = first_word(text)
    if word == "exit":
        path, rest = first_word(rest)
        way, dot, field = path.partition(".")
        path = f"exits.{parse_direction(way)}{dot}{field}"
        return Subject("room", room_here(player), f"{path} {rest}")
    if word == "spawn":
        return Subject("spawn", *_spawn_named(player, rest))
    kinds, text = split_leading_kind(text, ALL_KINDS)
    word, rest = first_word(text)
    kinds = kinds if len(kinds) == 1 else likely_kinds(player, word)
    if len(kinds) == 1 and (model := _OWN_MODELS.get(kinds[0])):
        is_field = field_name(word.partition(".")[0]) in record_shape(model).fields
        if not word or (is_field and not definitions_with_id(player, word, kinds)):
            word, rest = HERE, text
    word = required(word, "edit-which-definition", kind=kinds[0])
    found = find_definition(player, word, kinds)
    return Subject(found.kind, found.id, rest)


def _spawn_named(player: Player, text: str) -> tuple[str | SpawnOf, str]:
    kinds, text = split_leading_kind(text, THINGS)
    word, rest = first_word(required(text, "edit-which-spawn"))
    room = room_here(player)
    if word.rpartition("/")[2].isdecimal() and not definitions_with_id(player, word, kinds):
        return as_built_by(player, word if "/" in word else f"{zone_of(room)}/{word}"), rest
    return SpawnOf(find_definition(player, word, kinds).id, room), rest
