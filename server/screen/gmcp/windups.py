"""One wind-up as `Combat.Windups` has it: its warning, its answers and the price of each."""

from combat.system import health_rounder
from content.schema.base import Base
from content.schema.moves import move_name
from content.schema.values import Answer
from content.text.messages import Message
from content.text.phrases import Viewpoint, capitalised, render
from server.screen.fights.chances import round_to_tenth
from server.screen.gmcp.standard import GmcpBody, seconds_until
from world.fight_state.perk_terms import possible_terms
from world.fight_state.tactics import aggression_under
from world.fighting.move_choice import maneuver_id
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
from world.model.entities import Actor, Casting, Character, WindUp
from world.model.world import World
from world.rules.hints import gets_hints
from world.rules.meters import unaffordable
from world.rules.sides import foes_of, must_answer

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


def windup_entry(world: World, character: Character, foe: Actor, windup: WindUp) -> GmcpBody:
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
        "seconds": seconds_until(world, windup.lands_at),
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
        "command": base.own_words.command_line(str(price.response)),
        "cost": cost,
        "weak": unpaid is not None,
        "chance": None if chance is None else round_to_tenth(chance, 100),
        "damage": round_to_tenth(price.damage if unpaid is None else unpaid),
    }


def price_key(world: World, character: Character, foe: Actor) -> tuple[object, ...]:
    """Return what the prices of answers depend on, apart from the character's effects.

    Health is rounded to the rule system's bands, so that most blows leave the key as it was.
    """
    round_health = health_rounder(character.room.rules)
    own = round_health(character.fighter(aggression_under(character, character.combat.orders)))
    theirs = round_health(foe.fighter(aggression_and_aim(world, foe, character)[0]))
    return own, theirs, character.meters, foe.effects, possible_terms(foe, character, "windup")
