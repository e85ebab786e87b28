"""What a zone does to the world outside it."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from content.catalog import zone_of
from content.checks import Doubt, doubt
from content.confinement.survey import Concern, Survey
from content.geography.doors import door_at
from content.reading.normalizer import Mention
from content.reading.sealing import is_exit, zone_named
from content.schema.reactions import Reaction
from content.schema.sections import ZONE_SECTIONS, singular
from content.schema.values import BASE_ZONE, fold
from content.schema.zone import Item, Room

SLIP = "things that reach outside their zone"
_STAYS_PUT = frozenset(("say", "echo", "tell", "wait", "set", "clear", "begin"))
"""The steps that do nothing to the place where an item is carried."""


def names_outside(survey: Survey) -> Iterator[Concern]:
    """Every id of another zone. What an admin has joined may be taken out, but not altered."""
    seen: Counter[tuple[object, ...]] = Counter()
    for mention in survey.file.document.mentions:
        zone = zone_named(mention, survey.zone)
        if mention.kind in ZONE_SECTIONS and zone not in (survey.zone, BASE_ZONE):
            key = "names", fold(mention.text), *_entry_around(survey, mention)
            seen[key] += 1
            message = f"the {singular(mention.kind)} `{fold(mention.text)}` is outside the zone"
            yield Concern(key, seen[key], Doubt(SLIP, message, survey.zone, mention.location))


def _entry_around(survey: Survey, mention: Mention) -> tuple[object, ...]:
    """Which exit, reaction, spawn or field has the mention, and all that it says."""
    section, *inner = mention.location
    if section == "spawns":
        return (repr(survey.spawns[f"{survey.zone}/{int(inner[0]) + 1}"]),)
    if section not in ZONE_SECTIONS:
        return (section,)
    own, field, *rest = inner
    definition: Any = survey.file.tables[str(section)][f"{survey.zone}/{own}"]
    if is_exit(mention):
        return own, rest[0], repr(definition.ways[rest[0]])
    if field == "reactions":
        return own, repr(definition.reactions[rest[0]])
    if section == "quests":
        return own, field, repr(getattr(definition, str(field))), definition.repeat
    return own, field


def shared_things(survey: Survey) -> Iterator[Concern]:
    """Waypoints that everyone knows, other zones' factions, and the kit."""
    for room_id, room in survey.file.tables["rooms"].items():
        if room.known:
            message = "`known` offers this waypoint to everyone, everywhere"
            yield Concern(("known", room_id), 1, doubt(SLIP, message, "rooms", room_id, "known"))
    own = {key: one.faction for key, one in survey.file.tables["creatures"].items() if one.faction}
    others = survey.catalog.creatures.items() if own else ()
    taken = {one.faction for key, one in others if one.faction and zone_of(key) != survey.zone}
    for creature_id, faction in own.items():
        if faction in taken:
            message = f"another zone has the faction `{faction}`; choose another name"
            found = doubt(SLIP, message, "creatures", creature_id, "faction")
            yield Concern(("faction", faction), 1, found)
    for reach in survey.reaches:
        section, owner, field, *_ = reach.where
        if reach.how == "take" and field == "reactions" and zone_of(reach.target) == BASE_ZONE:
            message = f"it takes `{reach.target}`, which is not the zone's own"
            found = doubt(SLIP, message, str(section), str(owner), *reach.where[2:])
            yield Concern(("takes", owner, reach.target), 1, found)


def reactions_in(survey: Survey) -> Iterator[tuple[str, str, int, Reaction]]:
    for section in ("rooms", "creatures", "items"):
        for owner_id, owner in survey.file.tables[section].items():
            for index, reaction in enumerate(owner.reactions):
                yield section, owner_id, index, reaction


def doors_on_the_border(survey: Survey) -> Iterator[Concern]:
    """A reaction that may work a door between this zone and another."""
    rooms: dict[str, Room] = survey.file.tables["rooms"]
    border = {
        (room_id, way)
        for room_id, room in rooms.items()
        for way, beyond in room.exits.items()
        if zone_of(beyond) != survey.zone and door_at(survey.catalog, room_id, way)
    }
    for section, owner_id, index, reaction in reactions_in(survey) if border else ():
        for doorway in filter(None, (step.open or step.close or step.lock for step in reaction.do)):
            room_id = doorway.room or (owner_id if section == "rooms" else None)
            if any(way == doorway.exit and room_id in (None, room) for room, way in border):
                message = f"the door {doorway.exit} may be one that leads out of the zone"
                found = doubt(SLIP, message, section, owner_id, "reactions", index)
                yield Concern(("door", owner_id, repr(reaction)), 1, found)


def carried_out(survey: Survey) -> Iterator[Concern]:
    """Waypoints, items that act wherever they are taken, and creatures that other zones use."""
    for room_id, room in survey.file.tables["rooms"].items():
        if room.waypoint:
            message = "a waypoint joins the zone to every other"
            yield Concern(("waypoint", room_id), 1, doubt(SLIP, message, "rooms", room_id))
    given = {reach.target for reach in survey.reaches if reach.how == "give"}
    loose = survey.in_hand | given | survey.handed_out.keys()
    items: dict[str, Item] = survey.file.tables["items"]
    for item_id, item in items.items():
        for index, reaction in enumerate(item.reactions):
            actions = {step.action for step in reaction.do if step.take != item_id} - _STAYS_PUT
            if actions and (item_id in loose or not item.fixed):
                message = f"`{item_id}` can be carried out of the zone, and `{min(actions)}` there"
                found = doubt(SLIP, message, "items", item_id, "reactions", index)
                yield Concern(("carried", item_id, repr(reaction)), 1, found)
    for creature_id in _lent(survey):
        message = f"`{creature_id}` appears in another zone"
        found = doubt(SLIP, message, "creatures", creature_id)
        yield Concern(("lent", creature_id, _conduct_of(survey, creature_id)), 1, found)


def _lent(survey: Survey) -> list[str]:
    lent = {one.creature for one in survey.spawns.values() if zone_of(one.room) != survey.zone}
    lent.update(
        creature_id
        for creature_id, mention in survey.named_by_others
        if mention.kind == "creatures" and {"spawns", "summon"} & {*mention.location}
    )
    return [creature_id for creature_id in survey.file.tables["creatures"] if creature_id in lent]


def _conduct_of(survey: Survey, creature_id: str) -> str:
    """All of a creature but its text, with its moves and whatever it summons."""
    catalog, found, conduct = survey.catalog, [creature_id], []
    for one in found:
        creature = catalog.creatures[one]
        prose = {"description", "room_line", "keywords", "talk", "death", "variants"}
        conduct.append([value for field, value in creature if field not in prose])
        moves = (catalog.full_id("moves", move, zone_of(one)) for move in creature.all_moves)
        conduct.append([*map(catalog.moves.get, moves)])
        steps = (step for reaction in creature.reactions for step in reaction.do)
        found += sorted({step.summon.creature for step in steps if step.summon} - {*found})
    return repr(conduct)
