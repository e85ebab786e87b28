"""The exact price of each answer to a wind-up: what it costs, and the damage to expect after it."""

from fractions import Fraction
from functools import partial

from combat.record import Record
from content.schema.base import Base
from content.schema.moves import Move
from world.fighting.move_execution import stance_among
from world.fighting.odds import chance_of_response, odds_against_move
from world.fighting.windup_responses import WindUpResponse
from world.model.entities import Actor, Character
from world.model.world import World
from world.rules.meters import Cost


class AnswerPrice(Record, frozen=True):
    """What comes of giving one response to a wind-up."""

    response: WindUpResponse
    damage: Fraction
    """The average damage that is still taken from the move."""
    unpaid_damage: Fraction | None = None
    """The same without paying, for a stance that has a weaker form."""
    stop_chance: Fraction | None = None
    """The chance of stopping the wind-up, or None for a stance."""


def stance_of_response(base: Base, response: WindUpResponse) -> Move | None:
    """Return the response's maneuver if it takes a stance, or None if it tries to stop."""
    move = None if response.is_spell else base.moves[response.name]
    return move if move and stance_among(base, move.own_effects) else None


def cost_of_response(base: Base, response: WindUpResponse) -> Cost:
    return (base.spells if response.is_spell else base.moves)[response.name].cost


def is_clear_in(base: Base, answer: Move | None) -> bool:
    """Return whether a maneuver's stance makes the wind-up that it answers miss, with no roll."""
    effects = [base.effects[name] for name in answer.own_effects] if answer else []
    return any(effect.answers == "evade" and not effect.lets_through for effect in effects)


def damage_to_expect(
    world: World,
    character: Character,
    foe: Actor,
    move: Move,
    aggression: int,
    part: str,
    stance: Move | None = None,
) -> Fraction:
    """Return the average damage of the foe's move if it lands, in a stance or with no answer."""
    if is_clear_in(world.base, stance) or not move.strikes:
        return Fraction(0)
    odds = odds_against_move(world, character, foe, move, aggression, stance, part)
    return odds.expected_damage if move.swings == 1 else move.swings * odds.expected_damage


def price_of(
    world: World,
    character: Character,
    foe: Actor,
    move: Move,
    response: WindUpResponse,
    aggression: int,
    part: str = "",
    unanswered: Fraction | None = None,
) -> AnswerPrice:
    """Price a response to the foe's move, which is aimed at `part`, at this aggression.

    A caller that knows the damage to expect with no answer can pass it as `unanswered`.
    """
    base = world.base
    damage_after = partial(damage_to_expect, world, character, foe, move, aggression, part)
    if stance := stance_of_response(base, response):
        unpaid = damage_after(stance.unpaid) if stance.unpaid and stance.cost else None
        return AnswerPrice(response, damage_after(stance), unpaid)
    chance = chance_of_response(base, character, foe, response, aggression)
    damage = damage_after(None) if unanswered is None else unanswered
    return AnswerPrice(response, (1 - chance) * damage, stop_chance=chance)
