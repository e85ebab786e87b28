"""The GMCP messages from which a client draws a fight: wind-ups, cooldowns, effects, foes and
group.

Each message is sent whole, and only when its inputs have changed. Times are the seconds left at
sending, so a client counts them down by itself.
"""

from collections.abc import Callable
from itertools import islice

from combat.system import health_rounder
from content.schema.base import Base
from content.schema.moves import move_name
from content.schema.values import TICKS_PER_SECOND, Answer
from content.text.messages import Message
from content.text.phrases import Viewpoint, capitalised, render
from server.screen.descriptions.encounters import describe_effect, describe_loss
from server.screen.descriptions.look_at import health_percent
from server.screen.fights.chances import round_to_tenth
from server.screen.gmcp.standard import GmcpBody
from server.screen.typed_names import phrases_for
from world.fight_state.perk_terms import possible_terms
from world.fight_state.tactics import aggression_under
from world.fighting.move_choice import maneuver_id, ticks_until_ready
from world.fighting.move_execution import can_leave_opening
from world.fighting.odds import aggression_and_aim
from world.fighting.windup_answer_odds import (
    AnswerPrice,
    cost_of_response,
    damage_to_expect,
    price_of,
    stance_of_response,
)
from world.fighting.windup_responses import WindUpResponse, is_ready_for, responses_to_move
from world.model.entities import Actor, Casting, Character, Creature, WindUp
from world.model.world import World
from world.places.draft_restore import is_hidden_by_draft, level_seen_by
from world.rules.encounters import breakable_parts, clock_state, party_size
from world.rules.hints import gets_hints
from world.rules.meters import unaffordable
from world.rules.sides import allies_of, foes_of, must_answer
from world.rules.sight import actors_seen_by, can_see

MAX_FOES = 20
_KINDS: dict[Answer, str] = {
    "guard": "heavy",
    "stop": "stoppable",
    "evade": "sweep",
    "hold": "shell",
}
_ADVICE: dict[Answer, Message] = {
    "guard": Message("panel-advice-guard"),
    "stop": Message("panel-advice-stop"),
    "evade": Message("panel-advice-evade"),
    "hold": Message("panel-advice-hold"),
}
_COMING: dict[Answer, Message] = _ADVICE | {
    "guard": Message("panel-coming-guard"),
    "evade": Message("panel-coming-evade"),
    "hold": Message("panel-coming-hold"),
}


def _seconds(world: World, tick: int) -> float:
    return max(0, tick - world.tick) / TICKS_PER_SECOND


def _effects(world: World, character: Character) -> GmcpBody:
    return {
        "effects": [
            {
                "id": name,
                "name": active.definition.name,
                "seconds": _seconds(world, active.ends_at),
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
    return {"windups": [_windup(world, character, foe, windup) for foe, windup in winding]}


def _windup(world: World, character: Character, foe: Actor, windup: WindUp) -> GmcpBody:
    move, target = world.catalog.moves.get(windup.move), windup.targets[0]
    yours = foe in foes_of(character) and must_answer(character, foe, windup)
    base, compete = world.base, world.tables.moves.answers_compete
    replies = responses_to_move(base, world.tick, character, foe, move) if yours and move else []
    is_target = character in windup.targets
    if not (is_target or windup.for_ally or windup.stance == "hold"):
        replies = [reply for reply in replies if not stance_of_response(base, reply)]
    is_ready = yours and is_ready_for(base, character, foe, windup.answer)
    names_answer = yours and not compete and gets_hints(base, character, windup.answer)
    side: Viewpoint = "target" if target is character else "onlooker"
    phrase = (move and move.warning) or ""
    by_kind = _ADVICE if names_answer else _COMING
    advice = Message("panel-advice-ally") if windup.for_ally else by_kind[windup.answer]
    body: dict[str, object] = {
        "id": foe.id,
        "attacker": capitalised(foe.names.name),
        "move": move_name(windup.move),
        "kind": _KINDS[windup.answer],
        "target": "" if target is foe else target.name,
        "you": yours,
        "ready": is_ready,
        "warning": render(phrase, side, foe.names, target.names, {}, target is foe),
        "advice": world.base.message_text(advice),
        "seconds": _seconds(world, windup.lands_at),
        "answers": [world.base.own_words.command_line(str(reply)) for reply in replies],
    }
    if is_ready and (chosen := _chosen_among(base, character, replies)):
        body["chosen"] = base.own_words.command_line(str(chosen))
    if windup.for_ally:
        body["for_ally"] = True
    if windup.interruptions > 1:
        body["interruptions"] = windup.interruptions - len(windup.interrupted_by)
    if compete and move:
        aggression, aim = aggression_under(character, character.combat.orders), windup.aim
        unanswered = None
        if is_target and can_leave_opening(move):
            unanswered = damage_to_expect(world, character, foe, move, aggression, aim)
        prices = (
            price_of(world, character, foe, move, one, aggression, aim, unanswered)
            for one in replies
        )
        body["prices"] = [_price(base, character, price) for price in prices]
        if unanswered is not None:
            body["unanswered"] = round_to_tenth(unanswered)
    return body


def _chosen_among(
    base: Base, character: Character, replies: list[WindUpResponse]
) -> WindUpResponse | None:
    """Return the answer that a ready character gives next turn, or else the stance it is in."""
    intent = character.intent
    planned = intent and (intent.spell if isinstance(intent, Casting) else intent.move)
    names = (reply for reply in replies if planned in (reply.name, maneuver_id(reply.name)))
    stances = (reply for reply in replies if stance_of_response(base, reply))
    return next(names, None) or next(stances, None)


def _price(base: Base, character: Character, price: AnswerPrice) -> GmcpBody:
    cost, chance = cost_of_response(base, price.response), price.stop_chance
    unpaid = price.unpaid_damage if unaffordable(character, cost) else None
    return {
        "command": str(price.response),
        "cost": cost,
        "weak": unpaid is not None,
        "chance": None if chance is None else round_to_tenth(chance, 100),
        "damage": round_to_tenth(price.damage if unpaid is None else unpaid),
    }


def _price_key(world: World, character: Character, foe: Actor) -> tuple[object, ...]:
    """Return what the prices of answers depend on, apart from the character's effects.

    Health is rounded to the rule system's bands, so that most blows leave the key as it was.
    """
    round_health = health_rounder(character.room.rules)
    own = round_health(character.fighter(aggression_under(character, character.combat.orders)))
    theirs = round_health(foe.fighter(aggression_and_aim(world, foe, character)[0]))
    return own, theirs, character.meters, foe.effects, possible_terms(foe, character, "windup")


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
                    windups.append(_price_key(world, character, foe))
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
