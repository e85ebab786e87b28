"""Deals the runs of an expedition, and finds what would make one impossible to finish."""

from collections.abc import Iterator, Sequence
from typing import TypeVar
from zlib import crc32

from combat.arithmetic import rounded
from combat.dice import Dice, Span
from combat.record import Record
from content.catalog.catalog import Catalog
from content.catalog.defaults import creature_type
from content.schema.characters import Curve
from content.schema.creatures import CreatureDef
from content.schema.directions import DirectionName
from content.schema.encounters import PartyGrowth
from content.schema.expeditions import Expedition, ExpeditionFight
from content.schema.rooms import RoomDef

BOONS_OFFERED = 3
PARTY_SWINGS = 75
"""The percent of a further swing that a creature gains for each further player, if it has none."""

Card = TypeVar("Card")


class Stage(Record, frozen=True):
    """One step of a run: a room with its fight or, at a fork, two."""

    fights: dict[str, ExpeditionFight]
    """By the id of the room."""
    boons: tuple[str, ...] = ()
    """Every boon, shuffled. Each victor is offered the first few that it does not hold."""

    def offer_to(self, held: Sequence[str]) -> list[str]:
        return [boon for boon in self.boons if boon not in held][:BOONS_OFFERED]


def _rooms_at(number: int) -> int:
    """Return how many rooms the fight with this number has. Every second fight is a fork."""
    return 1 if number % 2 else 2


def _encounters_at(expedition: Expedition, number: int) -> list[ExpeditionFight]:
    return [one for one in expedition.encounters if one.at.low <= number <= one.at.high]


def _shuffled(dice: Dice, cards: Sequence[Card]) -> list[Card]:
    return sorted(cards, key=lambda _: dice.roll(2**30))


def deal(expedition: Expedition, day: int, tier: int) -> tuple[Stage, ...]:
    """Return the stages of a run, which depend only on the arguments. The first has no fight."""
    dice = Dice(crc32(f"{expedition.name} {day} {tier}".encode()))
    rooms = iter(_shuffled(dice, _spare_rooms(expedition)))
    stages, used = [Stage({})], list[ExpeditionFight]()
    for number in range(1, expedition.fights + 1):
        least_used = sorted(_shuffled(dice, _encounters_at(expedition, number)), key=used.count)
        fights = least_used[: _rooms_at(number)]
        used += fights
        boons = tuple(_shuffled(dice, sorted(set(expedition.boons))))
        stages.append(Stage({next(rooms): fight for fight in fights}, boons))
    return (*stages, Stage({expedition.lair: dice.pick(expedition.bosses)}))


def _spare_rooms(expedition: Expedition) -> list[str]:
    ends = expedition.start, expedition.lair
    return [room for room in dict.fromkeys(expedition.rooms) if room not in ends]


def dealt_rooms(catalog: Catalog, start: str, stages: Sequence[Stage]) -> dict[str, RoomDef]:
    """Return the rooms of a run. Their only exits lead on to the next stage."""
    rows = [[start], *(list(stage.fights) for stage in stages[1:])]
    rooms = {}
    for row, next_row in zip(rows, [*rows[1:], []], strict=True):
        for place, room_id in enumerate(row):
            ways: list[DirectionName] = ["north"]
            if len(next_row) > 1:
                ways = ["northwest", "northeast"]
            elif len(row) > 1:
                ways = ["northwest" if place else "northeast"]
            room = catalog.rooms[room_id]
            fields = {name: getattr(room, name) for name in room.model_fields_set - {"waiting"}}
            fields["ways"] = dict(zip(ways, next_row, strict=False))
            rooms[room_id] = RoomDef.model_construct(**fields)
    return rooms


def dealt_creature(
    catalog: Catalog,
    creature_id: str,
    expedition: Expedition,
    fight: ExpeditionFight,
    tier: int,
    players: int,
) -> CreatureDef:
    """Return a creature as a run has it: at the expedition's level, for a tier and a party."""
    creature, curves = catalog.creatures[creature_id], catalog.base.defaults.creature
    kind = creature_type(creature_id, creature, catalog.base)
    tier_percent = 100 + expedition.per_tier * (tier - 1)

    def scaled(span: Span, curve: Curve, percent: int) -> Span:
        top = curve.at(expedition.level, 100 * percent) * tier_percent
        bottom = max(1, curve.at(creature.level, 100 * 100)) * 100
        return Span(*(max(1, rounded(end * top, bottom)) for end in (span.low, span.high)))

    damage = scaled(kind.armament.damage, curves.damage, fight.damage)
    # Its health is set for the party that started, so that nothing is gained by sitting out.
    growth = PartyGrowth(health=0, swings=kind.encounter.party.swings or PARTY_SWINGS)
    changes = {
        "level": expedition.level,
        "health": scaled(kind.health, curves.health, fight.health * players),
        "weapon": creature.weapon.model_copy(update={"damage": damage}),
        "encounter": creature.encounter.model_copy(update={"party": growth}),
        "experience": 0,
    }
    return creature.model_copy(update=changes)


def dead_ends(catalog: Catalog, expedition: Expedition) -> Iterator[tuple[str, str]]:
    """Yield each reason why a run could not be dealt or finished, with the field that has it."""
    numbers = range(1, expedition.fights + 1)
    needed, rooms = sum(map(_rooms_at, numbers)), _spare_rooms(expedition)
    if len(rooms) < needed:
        yield "rooms", f"a run needs {needed} rooms besides its start and lair, not {len(rooms)}"
    if expedition.start == expedition.lair:
        yield "lair", "its lair is also its start"
    if expedition.entrance in (expedition.start, expedition.lair, *rooms):
        yield "entrance", "its entrance is one of its own rooms"
    for number in numbers:
        if (count := len(_encounters_at(expedition, number))) < _rooms_at(number):
            yield "encounters", f"fight {number} needs {_rooms_at(number)} encounters, not {count}"
    if not expedition.bosses:
        yield "bosses", "it has no boss"
    for room_id in (*rooms, expedition.lair):
        if catalog.rooms[room_id].safe:
            yield "rooms", f"no one can fight in `{room_id}`, which is safe"
    for field in ("encounters", "bosses"):
        for key in {key: None for one in getattr(expedition, field) for key in one.creatures}:
            if creature_type(key, catalog.creatures[key], catalog.base).protected:
                yield field, f"`{key}` cannot be attacked"
