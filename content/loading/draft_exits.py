"""Keeps draft zones apart from the open world, by hiding the exits that lead into them."""

from collections.abc import Collection
from typing import Any

from content.catalog.catalog import zone_of
from content.loading.normalizer import Mention
from content.loading.zone_file import ZoneFile
from content.schema.directions import DirectionName
from content.schema.rooms import RoomDef
from content.schema.sections import ZONE_SECTIONS
from content.schema.values import BASE_ZONE, fold


def is_exit(mention: Mention) -> bool:
    return mention.kind == "rooms" and mention.location[2:3] == ("exits",)


def zone_named(mention: Mention, home: str) -> str:
    """Return the zone of a mentioned id, which is `home` if the id is bare."""
    return fold(mention.text.rpartition("/")[0]) or home


def mentions_of_other_zones(file: ZoneFile) -> list[Mention]:
    """Return the places where a zone's file refers to a definition of another zone."""
    return [
        mention
        for mention in file.document.mentions
        if mention.kind in ZONE_SECTIONS
        and zone_named(mention, file.id) not in (file.id, BASE_ZONE)
    ]


class SealedRoom(RoomDef):
    """A room whose exits into drafts are hidden from play."""

    waiting: dict[DirectionName, str]
    """The hidden exits: the draft's room in each direction."""

    @property
    def written_exits(self) -> dict[DirectionName, str]:
        return self.exits | self.waiting


def without_exits_into(drafts: Collection[str], room: RoomDef) -> RoomDef:
    """Return the room with its exits into the drafts hidden.

    The file keeps those exits, so they appear as soon as the draft is opened.
    """
    kept = {way: to for way, to in room.ways.items() if zone_of(room.exits[way]) not in drafts}
    if len(kept) == len(room.ways):
        return room
    fields: dict[str, Any] = {name: getattr(room, name) for name in RoomDef.model_fields}
    fields["ways"] = kept
    fields["waiting"] = {way: to for way, to in room.exits.items() if way not in kept}
    return SealedRoom.model_construct(room.model_fields_set, **fields, **room.plugin_fields)
