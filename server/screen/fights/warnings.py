"""What a player is told after a wind-up's own warning: what is coming, and how it can be met."""

from content.schema.base import Base
from content.schema.values import TICKS_PER_SECOND, Answer
from content.text.messages import Message
from content.text.phrases import listed
from server.screen.fights.chances import format_stop_chance, response_with_cost
from world.fight_state.tactics import aggression_under
from world.fighting.move_execution import can_leave_opening
from world.fighting.odds import chance_of_response
from world.fighting.windup_answer_odds import stance_of_response
from world.fighting.windup_responses import WindUpResponse, responses_to_move
from world.model.entities import Character
from world.model.facts.fighting import WoundUp
from world.rules.hints import gets_hints
from world.rules.meters import unaffordable
from world.rules.unit_messages import seconds_amount

MAX_ANSWERS_NAMED = 2
_COMING: dict[Answer, str] = {
    "guard": "coming-guard",
    "stop": "coming-stop",
    "evade": "coming-evade",
    "hold": "coming-hold",
}


def advice_on(base: Base, reader: Character, fact: WoundUp) -> Message:
    """Return the advice for a player who faces a wind-up. It names commands only as hints."""
    windup, time = fact.windup, seconds_amount(fact.ticks // TICKS_PER_SECOND)
    if windup.for_ally and reader in windup.targets:
        return Message("advice-ally-blow", time=time)
    responses = responses_to_move(base, windup.lands_at - fact.ticks, reader, fact.actor, fact.move)
    has_hints = gets_hints(base, reader, windup.answer)
    coming = Message(_COMING[windup.answer], time=time)
    if not responses:
        return Message("advice-stop-unable", time=time)
    players = windup.interruptions
    if windup.for_ally and has_hints:
        return Message("advice-take-blow", time=time, answers=_commands(base, responses))
    if windup.for_ally:
        return Message("coming-for-ally", time=time)
    if players > 1 and not base.tables.moves.answers_compete and has_hints:
        answers = _commands(base, responses)
        return Message("advice-stop-together", players=players, time=time, answers=answers)
    if players > 1:
        coming = Message("coming-together", players=players, time=time)
    if base.tables.moves.answers_compete:
        return _choices(base, reader, fact, responses, coming, has_hints)
    if not has_hints:
        return coming
    return Message(f"advice-{windup.answer}", time=time, answers=_commands(base, responses))


def _commands(base: Base, responses: list[WindUpResponse]) -> str:
    """List the commands of the best responses."""
    lines = [base.own_words.command_line(str(each)) for each in responses[:MAX_ANSWERS_NAMED]]
    return listed([f"`{line}`" for line in lines], "or")


def _choices(
    base: Base,
    reader: Character,
    fact: WoundUp,
    responses: list[WindUpResponse],
    coming: Message,
    has_hints: bool,
) -> Message:
    """Add the competing answers to what is coming or, without hints, the chance of stopping it."""
    aggression = aggression_under(reader, reader.combat.orders)
    stances = [response for response in responses if stance_of_response(base, response)]
    stops = {
        response: chance_of_response(base, reader, fact.actor, response, aggression)
        for response in responses
        if response not in stances
    }
    choices = []
    if has_hints and stances and (reader in fact.windup.targets or fact.windup.stance == "hold"):
        choices.append(_stance_choice(base, reader, stances[0]))
    if stops:
        surest = max(stops, key=lambda response: stops[response])
        chance = format_stop_chance(base, stops[surest])
        if not has_hints:
            return Message("coming-chance", coming=coming, chance=chance)
        choice = response_with_cost(base, surest)
        choices.append(Message("choice-chance", choice=choice, chance=chance))
    if can_leave_opening(fact.move) and reader in fact.windup.targets:
        choices.append(Message("choice-take"))
    if not (has_hints and choices):
        return coming
    named = listed([base.message_text(choice) for choice in choices], "or")
    return Message("coming-choices", coming=coming, choices=named)


def _stance_choice(base: Base, reader: Character, response: WindUpResponse) -> Message:
    if unaffordable(reader, base.moves[response.name].cost):
        return Message("choice-weak", answer=response)
    return response_with_cost(base, response)
