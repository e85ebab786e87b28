"""Encodes GMCP messages, and builds those that stock clients know, as well as `Combat.Swing`."""

from collections.abc import Mapping

from msgspec import json

from content.schema.base import Base
from content.schema.directions import SHORT_DIRECTIONS
from content.schema.meters import ESSENCE
from content.schema.moves import move_name
from content.schema.values import TICKS_PER_SECOND
from server.screen.descriptions.meters import meter_label
from server.screen.fights.swings import amount_of
from server.screen.prompt import Gauges, shown_meters
from world.characters.training import experience_for
from world.items.locks import state_of
from world.model.entities import Character, Room
from world.model.facts.fighting import Swung
from world.model.world import World
from world.places.doors import doors_here
from world.rules.sight import can_see, exits_found_by

GmcpBody = Mapping[str, object]
GmcpMessage = tuple[str, bytes]
"""A message's name, and its body as JSON."""

UNKNOWN_ROOM = -1
_TERM_OF_KEY = {"hp": "health", "mp": "essence", "gold": "coins", "xp": "experience"}


def encode_message(name: str, body: GmcpBody) -> GmcpMessage:
    return name, json.encode(body)


def seconds_until(world: World, tick: int) -> float:
    return max(0, tick - world.tick) / TICKS_PER_SECOND


def vitals(base: Base, gauges: Gauges) -> GmcpMessage:
    start = experience_for(base, gauges.level) or 0
    goal = experience_for(base, gauges.level + 1)
    progress = 100 if goal is None else (gauges.experience - start) * 100 // max(1, goal - start)
    essence, max_essence = gauges.meter_bar(ESSENCE)
    body: dict[str, object] = {
        "hp": gauges.health,
        "maxhp": gauges.max_health,
        "mp": essence,
        "maxmp": max_essence,
        "nl": max(0, min(progress, 100)),
    }
    if gauges.foe_percent is not None:
        body["enemypct"] = gauges.foe_percent
    return encode_message("Char.Vitals", _with_labels(base, body))


def meters(base: Base, gauges: Gauges) -> GmcpMessage:
    """Build `Char.Meters`, which lists every meter and says which ones to show now."""
    shown = shown_meters(base, gauges)
    listed = [
        {
            "id": meter_id,
            "name": meter_label(base, meter_id),
            "now": gauges.meters[meter_id],
            "max": gauges.max_meters[meter_id],
            "shown": meter_id in shown,
            "vital": meter.can_kill,
        }
        for meter_id, meter in base.meters.items()
        if meter_id in gauges.max_meters
    ]
    return encode_message("Char.Meters", {"meters": listed})


def name(character: Character) -> GmcpMessage:
    return encode_message("Char.Name", {"name": character.name, "fullname": character.name})


def _with_labels(base: Base, body: dict[str, object]) -> GmcpBody:
    """Add `labels` to a body, with the world's word for each of its keys that has a term."""
    if words := base.own_words.words:
        labels = {key: words[term] for key in body if (term := _TERM_OF_KEY.get(key, key)) in words}
        if labels:
            return body | {"labels": labels}
    return body


def status(base: Base, character: Character, gauges: Gauges) -> GmcpMessage:
    body: dict[str, object] = {
        "level": gauges.level,
        "race": character.progress.race,
        "xp": gauges.experience,
        "gold": gauges.coins,
        "aggression": gauges.aggression,
        "aim": gauges.aim,
    }
    return encode_message("Char.Status", _with_labels(base, body))


def _unseen_room(base: Base, viewer: Character) -> GmcpBody:
    """Build `Room.Info` for a blind player, with every usual field so that mappers still work."""
    return {
        "num": UNKNOWN_ROOM,
        "name": base.message_text("panel-dark-room"),
        "area": "",
        "coords": {"x": 0, "y": 0, "z": 0},
        "exits": {SHORT_DIRECTIONS[way]: UNKNOWN_ROOM for way in exits_found_by(viewer)},
    }


def room_info(world: World, viewer: Character) -> GmcpMessage:
    if not can_see(viewer):
        return encode_message("Room.Info", _unseen_room(world.base, viewer))
    room = viewer.room
    catalog, exits = world.catalog, room.definition.exits
    number = catalog.room_numbers.of
    body: dict[str, object] = {
        "num": number(room.id),
        "name": room.definition.name,
        "area": catalog.zone_name(room.zone),
        "coords": catalog.position_of(room.id)._asdict(),
        "exits": {SHORT_DIRECTIONS[way]: number(beyond) for way, beyond in exits.items()},
    }
    if doors := doors_here(world, room).items():
        body["doors"] = {SHORT_DIRECTIONS[way]: state_of(world, door) for way, door in doors}
    if room.definition.waypoint:
        body["waypoint"] = True
    return encode_message("Room.Info", body)


def channel_text(channel: str, talker: str, text: str) -> GmcpMessage:
    return encode_message("Comm.Channel.Text", {"channel": channel, "talker": talker, "text": text})


def swing(swung: Swung, room: Room, role: str) -> GmcpMessage:
    """Build `Combat.Swing`. The numbers of the roll line go only to the attacker and the target."""
    attacker, target, outcome, spell = swung.actor, swung.target, swung.outcome, swung.spell
    body: dict[str, object] = {
        "role": role,
        "rules": room.rules.name.lower(),
        "attacker": attacker.name,
        "target": target.name,
        "result": outcome.result,
        "amount": amount_of(swung),
    }
    if outcome.part:
        body["part"] = outcome.part.name
    if spell:
        body["spell"] = spell
    if swung.move:
        body["move"] = move_name(swung.move)
    if role != "onlooker":
        _, names, numbers = outcome.steps.roll_line()
        for place, key in enumerate(names):
            body[key] = numbers[place]
    return encode_message("Combat.Swing", body)
