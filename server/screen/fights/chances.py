"""Formats exact chances, and describes a creature's moves, for `odds`."""

from fractions import Fraction

from combat.arithmetic import rounded
from combat.system import Odds
from content.schema.base import Base
from content.schema.conditions import Condition
from content.schema.moves import Move, move_name
from content.text.messages import Message
from content.text.phrases import listed
from world.fighting.move_choice import tactic_move_id
from world.fighting.odds import (
    chance_of_response,
    odds_against_move,
    odds_of_being_countered,
    odds_of_move,
)
from world.fighting.windup_responses import responses_to
from world.model.entities import Actor, Character, Creature
from world.model.world import World
from world.rules.amounts import seconds_amount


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

    A maneuver whose aim the player chooses is left out, since its odds are those of that aim.
    """
    rows: list[tuple[object, ...]] = []
    for name, move in character.stats.maneuvers.items():
        if move.strikes and move.aim != "chosen":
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
    lines = []
    for move_id, part in parts.items():
        move = world.catalog.moves.get(move_id)
        if move and move.needed_part not in foe.encounter.broken:
            harm = _describe_harm(world, character, foe, move, aggression, part)
            sentences = [Message("foe-move", move=move_name(move_id), harm=harm)]
            if answer := _describe_answer(world, character, foe, move, aggression, part):
                sentences.append(answer)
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


def _describe_answer(
    world: World, character: Character, foe: Actor, move: Move, aggression: int, part: str
) -> Message | None:
    """Say how the character could answer a foe's move. Returns None if it calls for no answer."""
    base, needed = world.base, move.right_answer
    if needed is None:
        return None
    cooldowns_end = max((world.tick, *character.readiness.cooldowns.values()))
    replies = responses_to(base, cooldowns_end, character, foe, needed, move.stopped_by)
    if needed == "stop":
        stops = []
        for reply in replies:
            if chance := chance_of_response(world, character, foe, reply, aggression):
                odds = (
                    _format_chance(base, chance)
                    if chance < 1
                    else base.message_text("chance-certain")
                )
                stops.append(f"`{base.own_words.command_line(str(reply))}` {odds}")
        return Message(
            "foe-move-stopped-by" if stops else "foe-move-no-answer", answers=listed(stops, "or")
        )
    if not replies:
        return Message("foe-move-no-answer")
    if needed == "guard" and move.strikes:
        guard = base.moves[replies[0].name]
        guarded = odds_against_move(world, character, foe, move, aggression, guard, part)
        _, damage = format_odds(base, guarded, move.swings)
        return Message(
            "foe-move-for-ally" if move.taken_by_ally else "foe-move-reduced",
            answer=replies[0],
            damage=damage,
        )
    return Message("foe-move-avoided", answer=replies[0])
