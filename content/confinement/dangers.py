"""What would harm players who have not chosen the risk, or harm them past the zone's level."""

from collections import Counter
from collections.abc import Iterator, Mapping

from content.checks import Doubt, doubt
from content.confinement.borders import reactions_in
from content.confinement.rewards import damage_a_tick
from content.confinement.survey import Concern, Survey, middle
from content.defaults import CreatureType
from content.schema.moves import Move
from content.schema.reactions import Reaction
from content.schema.values import TICKS_PER_SECOND, format_duration
from content.schema.zone import LycadicanNumbers, Room

SLIP = "dangers far past their zone's level"

MOST_DAMAGE = 4
"""Times that of an ordinary creature at the highest level that the zone may have."""
MOST_SKILL = 2
MOST_ATTACKERS = 8
"""In one room, of those that attack on sight."""
MOST_THINGS = 2000
"""Spawned in one zone."""
LONGEST_HOLD = 15 * TICKS_PER_SECOND
LONGEST_EFFECT = 600 * TICKS_PER_SECOND
_HARSH = frozenset(("attack", "cast", "summon", "send", "effects", "take", "lock", "close"))
_UNASKED = frozenset(("enter", "leave", "every", "say", "reset"))


def _moves_of(survey: Survey, kind: CreatureType) -> Iterator[Move]:
    for written in kind.definition.all_moves:
        if move := survey.catalog.moves.get(survey.catalog.full_id("moves", written, survey.zone)):
            yield move


def _figures(survey: Survey, kind: CreatureType) -> Iterator[tuple[str, float, float]]:
    """The name of each number of a creature, what it is, and the most that it may be."""
    usual, blow = survey.ordinary(survey.highest_level), middle(kind.armament.damage)
    rates, blows = [damage_a_tick(kind)], [blow]
    for move in filter(lambda move: move.strikes, moves := list(_moves_of(survey, kind))):
        blows.append(blow * move.damage * move.swings / 100)
        rates.append(blows[-1] / max(move.windup or 1, kind.swing_ticks * move.time / 100))
    skill = kind.por.high + kind.pbn.high + kind.wsr.high + kind.armament.factor
    skill += max((move.accuracy for move in moves), default=0)
    most_skill = MOST_SKILL * (usual.por.high + usual.pbn.high + usual.armament.factor)
    most_rate = MOST_DAMAGE * damage_a_tick(usual)
    yield "level", kind.definition.level, survey.highest_level
    yield "damage a minute", max(rates) * 600, most_rate * 600
    yield "hardest blow", max(blows), 2 * MOST_DAMAGE * middle(usual.armament.damage)
    yield "offense", skill, most_skill


def strong_creatures(survey: Survey) -> Iterator[Concern]:
    for creature_id, creature in survey.file.tables["creatures"].items():
        kind = survey.creature(creature_id)
        presence = (1 + survey.sources[creature_id]) * (1 + _starts_trouble(kind))
        for name, number, most in _figures(survey, kind):
            if number > most and not kind.protected:
                message = (
                    f"the {name} of `{creature_id}` is {number:,.0f}; the most is {int(most):,}"
                )
                found = doubt(SLIP, message, "creatures", creature_id)
                size = number / max(1, most) * presence
                yield Concern(("creature", creature_id, name), size, found)
        is_in_use = survey.catalog.rules_in(survey.zone).name.lower() == "lycadican"
        if is_in_use and creature.lycadican != LycadicanNumbers():
            message = "stated `lycadican` numbers are not measured against the level"
            found = doubt(SLIP, message, "creatures", creature_id, "lycadican")
            yield Concern(("lycadican", creature_id, repr(creature.lycadican)), 1, found)


def _springs(reaction: Reaction) -> bool:
    """It does something harsh to a player who has asked for nothing."""
    is_unasked = any(trigger.event in _UNASKED for trigger in reaction.when)
    return is_unasked and any(step.action in _HARSH for step in reaction.do)


def _starts_trouble(kind: CreatureType) -> bool:
    return kind.attacks or any(map(_springs, kind.definition.reactions))


def ambushes(survey: Survey) -> Iterator[Concern]:
    """Trouble in a room where players arrive, and crowds of attackers anywhere."""
    catalog = survey.catalog
    rooms: dict[str, Room] = survey.file.tables["rooms"]
    exposed = [key for key in sorted(survey.homes) if not (rooms[key].safe or rooms[key].shunned)]
    waiting: Counter[tuple[str, str]] = Counter()
    attackers: Counter[str] = Counter()
    for spawn_id, spawn in survey.spawns.items():
        thing, kind = spawn.creature or spawn.item or "", None
        if spawn.creature:
            kind = survey.creature(thing)
        if not (
            _starts_trouble(kind) if kind else any(map(_springs, catalog.items[thing].reactions))
        ):
            continue
        reached = [spawn.room] if spawn.room in survey.arrivals else []
        for room_id in dict.fromkeys((*reached, *(exposed if kind and kind.wanders else ()))):
            waiting[room_id, thing] += spawn.count
            message = f"`{thing}` would set upon whoever arrives in `{room_id}`"
            size = waiting[room_id, thing] * (_menace(survey, kind) if kind else 1)
            yield Concern(
                ("ambush", room_id, thing), size, doubt(SLIP, message, "spawns", spawn_id)
            )
        attackers[spawn.room] += spawn.count
        if (count := attackers[spawn.room]) > MOST_ATTACKERS:
            message = (
                f"{count} would attack at once in `{spawn.room}`; the most is {MOST_ATTACKERS}"
            )
            yield Concern(("crowd", spawn.room), count, doubt(SLIP, message, "spawns", spawn_id))
    for room_id in sorted(survey.arrivals & rooms.keys()):
        for index, reaction in enumerate(rooms[room_id].reactions):
            if _springs(reaction):
                message = f"this would befall whoever arrives in `{room_id}`"
                found = doubt(SLIP, message, "rooms", room_id, "reactions", index)
                yield Concern(("trap", room_id, repr(reaction)), 1, found)


def _menace(survey: Survey, kind: CreatureType) -> float:
    """Grows with every number that makes it deadlier."""
    return sum(number / max(1, most) for _, number, most in _figures(survey, kind))


def throngs(survey: Survey) -> Iterator[Concern]:
    """So many things that the whole game would slow."""
    total = sum(spawn.count * (1 + len(spawn.contents)) for spawn in survey.spawns.values())
    if total > MOST_THINGS:
        message = f"the zone spawns {total:,} things; the most is {MOST_THINGS:,}"
        yield Concern(("throng",), total, Doubt(SLIP, message, survey.zone, ("spawns",)))


def lawless_rooms(survey: Survey) -> Iterator[Concern]:
    for room_id, room in survey.file.tables["rooms"].items():
        if room.arena:
            message = "in an arena players fight without consent, and creatures are no risk"
            yield Concern(("arena", room_id), 1, doubt(SLIP, message, "rooms", room_id, "arena"))
        if room_id in survey.homes and not room.safe:
            message = f"`{room_id}` is where players start or wake, and is not `safe`"
            yield Concern(("unsafe", room_id), 1, doubt(SLIP, message, "rooms", room_id))


def _laid_effects(survey: Survey) -> Iterator[tuple[Mapping[str, int], int, Doubt]]:
    """Each set of effects, the longest that one of them may hold a player fast, and its place."""
    for move_id, move in survey.file.tables["moves"].items():
        yield move.effects, LONGEST_HOLD, doubt(SLIP, "", "moves", move_id, "effects")
    for item_id, item in survey.file.tables["items"].items():
        if item.potion:
            yield item.potion.effects, LONGEST_HOLD, doubt(SLIP, "", "items", item_id, "potion")
    for section, owner_id, index, reaction in reactions_in(survey):
        # A hold that can be laid again and again would never let go.
        is_rare = reaction.once or (reaction.cooldown or 0) >= 4 * LONGEST_HOLD
        longest = LONGEST_HOLD if is_rare else 0
        for step in reaction.do:
            place = doubt(SLIP, "", section, owner_id, "reactions", index)
            yield step.effects or {}, longest, place


def lasting_effects(survey: Survey) -> Iterator[Concern]:
    """Effects go with a player, out of the zone."""
    for effects, longest_hold, place in _laid_effects(survey):
        for name, ticks in effects.items():
            effect = survey.base.effects[name]
            most = longest_hold if effect.pins or effect.sleeps else LONGEST_EFFECT
            if ticks > most:
                limit = (
                    f"the most is {format_duration(most)}"
                    if most
                    else "it needs a `cooldown` of 1m"
                )
                message = f"`{name}` lasts {format_duration(ticks)}; {limit}"
                key = "effect", *place.location[:2], name
                yield Concern(key, ticks, place._replace(message=message))
