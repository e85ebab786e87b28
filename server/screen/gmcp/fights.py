"""The GMCP messages from which a client draws a fight: wind-ups, cooldowns, effects, foes and
group.

Each message is sent whole, and only when its inputs have changed. Times are the seconds left at
sending, so a client counts them down by itself.
"""

from collections.abc import Callable
from itertools import islice

from content.schema.values import TICKS_PER_SECOND
from server.screen.descriptions.encounters import describe_effect, describe_loss
from server.screen.descriptions.look_at import health_percent
from server.screen.gmcp.standard import GmcpBody, seconds_until
from server.screen.gmcp.windups import price_key, windup_entry
from server.screen.typed_names import phrases_for
from world.fighting.move_choice import maneuver_id, ticks_until_ready
from world.model.entities import Actor, Character, Creature
from world.model.world import World
from world.places.draft_restore import is_hidden_by_draft, level_seen_by
from world.rules.encounters import breakable_parts, clock_state, party_size
from world.rules.sides import allies_of, foes_of
from world.rules.sight import actors_seen_by, can_see

MAX_FOES = 20


def _effects(world: World, character: Character) -> GmcpBody:
    return {
        "effects": [
            {
                "id": name,
                "name": active.definition.name,
                "seconds": seconds_until(world, active.ends_at),
                "harmful": active.definition.harmful,
            }
            for name, active in character.effects.items()
        ]
    }


def _moves(world: World, character: Character) -> GmcpBody:
    can_aim = character.room.rules.uses_aggression_and_aim
    return {
        "moves": [
            {
                "id": name,
                "command": name,
                "description": move.description,
                "needs": "part" if move.aim == "chosen" else "ally" if move.reach == "ally" else "",
                "cooldown": (move.cooldown or 0) / TICKS_PER_SECOND,
                "seconds": ticks_until_ready(world, character, maneuver_id(name))
                / TICKS_PER_SECOND,
                "cost": move.cost,
                "works_unpaid": bool(move.unpaid),
            }
            for name, move in character.stats.maneuvers.items()
            if can_aim or move.aim != "chosen"
        ]
    }


def _foes_of_group(character: Character) -> list[Actor]:
    """Return the character's own foes, followed by those of the rest of its group."""
    if not character.party.group:
        return foes_of(character)[:MAX_FOES]
    friends = allies_of(character)
    return list(dict.fromkeys(foe for friend in friends for foe in foes_of(friend)))[:MAX_FOES]


def _foes(world: World, character: Character) -> GmcpBody:
    foes = _foes_of_group(character)
    room = character.room
    creatures = (actor for actor in actors_seen_by(character) if isinstance(actor, Creature))
    present = list(islice(creatures, len(room.occupants) - len(room.characters)))
    keywords: dict[Actor, str] = (
        dict(zip(present, phrases_for(present), strict=True)) if foes else {}
    )
    return {
        "foes": [
            {
                "id": foe.id,
                "name": foe.name,
                "keyword": keywords.get(foe, foe.name.lower()),
                "level": foe.level,
                "health": health_percent(foe),
                "attacking": foe.combat.target.name if foe.combat.target else "",
                "current": foe is character.combat.target,
                "parts": list(foe.stats.body.parts),
                "effects": [active.definition.name for active in foe.effects.values()],
                **_encounter(world, foe),
            }
            for foe in foes
        ]
    }


def _encounter(world: World, foe: Actor) -> GmcpBody:
    """Return the keys for a foe's breakable parts, clock, party and bearing, where it has them."""
    body: dict[str, object] = {}
    if parts := breakable_parts(world, foe):
        body["breakable"] = [
            {
                "part": part.kind,
                "percent": part.percent,
                "loss": describe_loss(world.base, part.effect, part.moves),
            }
            for part in parts
        ]
    if clock := clock_state(world, foe):
        body["clock"] = {
            "stage": clock.stage,
            "stages": clock.stages,
            "next": describe_effect(world.base, clock.next_effect) if clock.next_effect else "",
            "seconds": clock.ticks_left / TICKS_PER_SECOND,
        }
    if (players := party_size(foe)) > 1:
        body["party"] = players
    if foe.combat.bearing:
        body["bearing"] = foe.combat.bearing
    return body


def _encounter_key(foe: Creature) -> object:
    """Return a cheap value that changes whenever `_encounter` would, except by the time passing."""
    encounter = foe.encounter
    damage = sum(encounter.part_damage.values())
    return damage, encounter.clock_stage, encounter.players, foe.combat.bearing, foe.phase


def _attackers_of(member: Character, viewer: Character) -> list[str]:
    if is_hidden_by_draft(member, viewer):
        return []
    return [foe.name for foe in member.attackers.values()][:MAX_FOES]


def _members(world: World, character: Character) -> GmcpBody:
    return {
        "members": [
            {
                "name": member.name,
                "level": level_seen_by(member, character),
                "health": health_percent(member),
                "here": member.room is character.room,
                "attackers": _attackers_of(member, character),
            }
            for member in character.party.group or ()
        ]
    }


def _windups(world: World, character: Character) -> GmcpBody:
    winding = [(foe, foe.combat.windup) for foe in _foes_of_group(character) if foe.combat.windup]
    winding.sort(key=lambda pair: pair[1].lands_at)
    return {"windups": [windup_entry(world, character, foe, windup) for foe, windup in winding]}


def change_keys(world: World, character: Character) -> tuple[object, ...]:
    """Return a cheap value for each of `MESSAGES`, which changes whenever that message would."""
    foes: list[object] = []
    windups: list[object] = []
    members: list[object] = []
    room, effects, cooldowns = character.room, character.effects, character.readiness.cooldowns
    if character.combat.target or character.party.group:
        sees = can_see(character)
        for foe in _foes_of_group(character):
            target, windup = foe.combat.target, foe.combat.windup
            health, target_id = health_percent(foe), target and target.id
            states: list[object] = [*foe.effects]
            if type(foe) is Creature and foe.type.has_encounter:
                states.append(_encounter_key(foe))
            foes.append((foe.id, foe.name, foe.level, sees, health, target_id, states))
            if windup is not None:
                windups.append((windup, character.intent, effects, cooldowns))
                if world.tables.moves.answers_compete:
                    windups.append(price_key(world, character, foe))
    for each in character.party.group or ():
        level = level_seen_by(each, character)
        members.append((each.id, level, health_percent(each), each.room is room, *each.attackers))
    return effects, (cooldowns, character.stats.maneuvers, room.rules.name), foes, members, windups


MESSAGES: tuple[tuple[str, Callable[[World, Character], GmcpBody]], ...] = (
    ("Char.Effects", _effects),
    ("Char.Moves", _moves),
    ("Combat.Foes", _foes),
    ("Group.Members", _members),
    ("Combat.Windups", _windups),
)
"""The name of each message, with the function that builds its body."""
