"""Formats exact chances, and describes a creature's moves, for `odds`."""

from collections.abc import Iterator
from fractions import Fraction

from combat.arithmetic import rounded
from combat.system import Odds
from content.schema.base import Base
from content.schema.conditions import Condition
from content.schema.moves import Move, move_name
from content.schema.values import TICKS_PER_SECOND
from content.text.messages import Message
from content.text.phrases import listed
from server.screen.descriptions.meters import describe_cost
from world.fighting.move_choice import tactic_move_id
from world.fighting.move_execution import can_leave_opening
from world.fighting.odds import (
    odds_against_move,
    odds_in_opening,
    odds_of_being_countered,
    odds_of_move,
)
from world.fighting.windup_answer_odds import AnswerPrice, cost_of_response, price_of
from world.fighting.windup_responses import WindUpResponse, responses_to_move
from world.model.entities import Actor, Character, Creature
from world.model.world import World
from world.rules.unit_messages import seconds_amount


def round_to_tenth(number: Fraction, times: int = 1) -> float:
    """Multiply a number and round it as every table of odds does, with halves going up."""
    numerator, denominator = number.as_integer_ratio()
    return rounded(10 * times * numerator, denominator) / 10


def _format_chance(base: Base, chance: Fraction) -> str:
    """Format a chance as a percentage. No roll is hopeless or certain, so it is never 0 or 100."""
    percent = round_to_tenth(chance, 100)
    if percent == 0:
        return base.message_text("chance-tiny")
    if percent == 100:
        return base.message_text("chance-huge")
    return f"{percent:g}%"


def format_odds(base: Base, odds: Odds, swings: int = 1) -> tuple[str, str]:
    """Format the chance that one swing lands, and the average damage of `swings` swings."""
    damage = round_to_tenth(odds.expected_damage, swings)
    return _format_chance(base, odds.hit_chance), f"{damage:.1f}"


def maneuver_rows(
    world: World, character: Character, foe: Actor, aggression: int
) -> list[tuple[object, ...]]:
    """Return the name, chance and average damage of each of a character's striking maneuvers.

    A maneuver whose aim the player chooses is left out, since its odds are those of that aim. So is
    one that only interrupts, whose odds are given with each wind-up.
    """
    rows: list[tuple[object, ...]] = []
    for name, move in character.stats.maneuvers.items():
        if move.strikes and move.aim != "chosen" and not move.interrupts:
            odds = odds_of_move(world, character, foe, move, aggression)
            rows.append((name, *format_odds(world.base, odds, move.swings)))
    return rows


def creature_move_lines(
    world: World, character: Character, foe: Actor, aggression: int
) -> list[str]:
    """Return a line for each of a creature's moves: its harm, and what the right answer saves."""
    if not isinstance(foe, Creature):
        return []
    parts = dict.fromkeys(foe.moves, "")
    for order in foe.tactics:
        if order.action == "use":
            parts[tactic_move_id(world, foe, order)] = order.part
    if windup := foe.combat.windup:  # A reaction can order a move that is on neither list.
        parts.setdefault(windup.move, windup.aim)
    lines = []
    for move_id, part in parts.items():
        move = world.catalog.moves.get(move_id)
        if move and move.needed_part not in foe.encounter.broken:
            harm = _describe_harm(world, character, foe, move, aggression, part)
            sentences = [Message("foe-move", move=move_name(move_id), harm=harm)]
            if move.windup:
                sentences += _describe_answers(world, character, foe, move, aggression, part)
            if move.interruptions > 1:
                sentences.append(Message("foe-move-together", players=move.interruptions))
            if move.when:
                clauses = [world.base.message_text(_describe_when(each)) for each in move.when]
                sentences.append(Message("foe-move-only-when", conditions=listed(clauses)))
            lines.append(" ".join(map(world.base.message_text, sentences)))
    return lines


def _describe_when(condition: Condition) -> Message:
    """Word a condition of a foe's move for the player who is its target."""
    if condition.negated or condition.subject not in ("target aggression", "target aiming"):
        return Message("when-other", condition=condition)
    if condition.subject == "target aggression":
        clause = Message("when-your-aggression", side=condition.side, number=condition.number)
    else:
        clause = Message(
            "when-your-aim-at" if condition.name else "when-your-aim", part=condition.name
        )
    if condition.seconds:
        return Message("when-for", condition=clause, time=seconds_amount(condition.seconds))
    return clause


def _describe_harm(
    world: World, character: Character, foe: Actor, move: Move, aggression: int, part: str
) -> str:
    """List what a foe's move does if it is not answered."""
    base, clauses = world.base, []
    if move.strikes:
        odds = odds_against_move(world, character, foe, move, aggression, part=part)
        chance, damage = format_odds(base, odds, move.swings)
        clauses.append(Message("foe-move-hits", chance=chance, damage=damage))
    if move.effects:
        effects = listed([base.effects[name].name for name in move.effects])
        if move.is_hostile:
            clauses.append(Message("foe-move-affects-you", effects=effects))
        elif move.reach == "ally":
            clauses.append(Message("foe-move-affects-ally", effects=effects))
        else:
            clauses.append(Message("foe-move-affects-self", whom=foe.names.him, effects=effects))
    for name in move.own_effects:
        effect = base.effects[name]
        if effect.counters:
            odds = odds_of_being_countered(world, character, foe, move, aggression)
            chance, damage = format_odds(base, odds)
            clauses.append(Message("foe-move-counters", chance=chance, damage=damage))
        else:
            clauses.append(
                Message("foe-move-affects-self", whom=foe.names.him, effects=effect.name)
            )
    return listed([base.message_text(each) for each in clauses or [Message("foe-move-harmless")]])


def format_stop_chance(base: Base, chance: Fraction) -> str:
    """Format the chance of stopping a wind-up, which a move that makes no swing always does."""
    return _format_chance(base, chance) if chance < 1 else base.message_text("chance-certain")


def response_with_cost(base: Base, response: WindUpResponse) -> Message:
    """Name a response as a command, with any cost of a maneuver, as in "`guard` for 2 poise"."""
    cost = {} if response.is_spell else cost_of_response(base, response)
    answer = base.own_words.command_line(str(response))
    if cost:
        return Message("choice-priced", answer=answer, cost=describe_cost(base, cost))
    return Message("choice-plain", answer=answer)


def _describe_answers(
    world: World, character: Character, foe: Actor, move: Move, aggression: int, part: str
) -> Iterator[Message]:
    """Price each way in which the character could meet a foe's wind-up, once it is ready to."""
    base, compete = world.base, world.tables.moves.answers_compete
    responses = responses_to_move(base, None, character, foe, move)
    prices = [price_of(world, character, foe, move, one, aggression, part) for one in responses]
    stances = [price for price in prices if price.stop_chance is None]
    stops = [price for price in prices if price.stop_chance]
    if stances and move.taken_by_ally:
        damage = _format_damage(base, stances[0].damage)
        yield Message("foe-move-for-ally", answer=stances[0].response, damage=damage)
    elif stances:
        yield _describe_stance(base, stances[0])
    if stops:
        each = [_describe_stop(base, price, compete and move.strikes) for price in stops]
        yield Message("foe-move-stopped-by", answers=listed(each, "or"))
    if not (stances or stops):
        yield Message("foe-move-no-answer")
    if compete and can_leave_opening(move) and (opening := base.tables.moves.off_balance):
        opened, usual = (
            format_odds(base, odds)[1] for odds in odds_in_opening(world, character, foe)
        )
        time = seconds_amount(max(opening.values()) // TICKS_PER_SECOND)
        yield Message("foe-move-opening", name=foe.names.him, time=time, open=opened, usual=usual)


def _format_damage(base: Base, damage: Fraction) -> str:
    return f"{round_to_tenth(damage):.1f}" if damage else base.message_text("foe-move-nothing")


def _describe_stance(base: Base, price: AnswerPrice) -> Message:
    choice, damage = response_with_cost(base, price.response), _format_damage(base, price.damage)
    if price.unpaid_damage is None or price.unpaid_damage == price.damage:
        return Message("foe-move-priced", choice=choice, damage=damage)
    meters = listed([base.meter_name(key) for key in cost_of_response(base, price.response)])
    weak = _format_damage(base, price.unpaid_damage)
    return Message("foe-move-priced-or-weak", choice=choice, damage=damage, meter=meters, weak=weak)


def _describe_stop(base: Base, price: AnswerPrice, with_damage: bool) -> str:
    assert price.stop_chance is not None
    return base.message_text(
        "foe-move-stop-priced" if with_damage else "foe-move-stop-chance",
        choice=response_with_cost(base, price.response),
        chance=format_stop_chance(base, price.stop_chance),
        damage=_format_damage(base, price.damage),
    )
