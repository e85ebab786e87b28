"""Exact chances in figures and words, for `odds`."""

from fractions import Fraction

from combat.arithmetic import rounded
from combat.system import Odds
from content.schema.moves import Move, move_name
from content.text.phrases import capitalised, listed
from world.fighting.move_choice import tactic_move_id
from world.fighting.odds import (
    chance_of_reply,
    odds_against_move,
    odds_of_being_countered,
    odds_of_move,
)
from world.fighting.windup_responses import responses_to
from world.model.entities import Actor, Character, Creature
from world.model.world import World

_NO_ANSWER = " You have no answer to it."


def round_to_tenth(number: Fraction, times: int = 1) -> float:
    """Multiply a number and round it as every table of odds does, with halves going up."""
    numerator, denominator = number.as_integer_ratio()
    return rounded(10 * times * numerator, denominator) / 10


def _percent(chance: Fraction) -> str:
    """No roll is ever hopeless or certain, so none may read so."""
    percent = f"{round_to_tenth(chance, 100):g}"
    return {"0": "under 0.1", "100": "over 99.9"}.get(percent, percent) + "%"


def format_odds(odds: Odds, swings: int = 1) -> tuple[str, str]:
    """The chance that a swing lands, and the average damage of so many."""
    return _percent(odds.hit_chance), f"{round_to_tenth(odds.expected_damage, swings):.1f}"


def maneuver_rows(
    world: World, character: Character, foe: Actor, aggression: int
) -> list[tuple[object, ...]]:
    """For those that strike. One with a chosen aim does as that aim does."""
    return [
        (name, *format_odds(odds_of_move(world, character, foe, move, aggression), move.swings))
        for name, move in character.stats.maneuvers.items()
        if move.strikes and move.aim != "chosen"
    ]


def creature_move_lines(
    world: World, character: Character, foe: Actor, aggression: int
) -> list[str]:
    """A line for each of a creature's moves: what it costs, and what the right answer saves."""
    if not isinstance(foe, Creature):
        return []
    parts = dict.fromkeys(foe.moves, "")
    for order in foe.tactics:
        if order.action == "use":
            parts[tactic_move_id(world, foe, order)] = order.part
    return [
        f"{capitalised(move_name(move_id))}: {_harm(world, character, foe, move, aggression, part)}"
        f"{_answer(world, character, foe, move, aggression, part)}"
        for move_id, part in parts.items()
        if (move := world.catalog.moves.get(move_id))
    ]


def _harm(
    world: World, character: Character, foe: Actor, move: Move, aggression: int, part: str
) -> str:
    effects, clauses = world.base.effects, []
    if move.strikes:
        odds = odds_against_move(world, character, foe, move, aggression, part=part)
        clauses.append("hits {} for {}".format(*format_odds(odds, move.swings)))
    if move.effects:
        whom = "you" if move.is_hostile else "an ally" if move.reach == "ally" else foe.names.him
        clauses.append(f"leaves {whom} {listed([effects[name].name for name in move.effects])}")
    for effect in map(effects.__getitem__, move.own_effects):
        if effect.counters:
            odds = odds_of_being_countered(world, character, foe, move, aggression)
            clauses.append("counters each swing, hitting {} for {}".format(*format_odds(odds)))
        else:
            clauses.append(f"leaves {foe.names.him} {effect.name}")
    return f"{listed(clauses) or 'does you no harm'}."


def _answer(
    world: World, character: Character, foe: Actor, move: Move, aggression: int, part: str
) -> str:
    needed = move.right_answer
    if needed is None:
        return ""
    at_rest = max((world.tick, *character.readiness.cooldowns.values()))
    replies = responses_to(world.base, at_rest, character, foe, needed, move.stopped_by)
    if needed == "stop":
        stops = [
            f"`{reply}` {_percent(chance) if chance < 1 else 'always'}"
            for reply in replies
            if (chance := chance_of_reply(world, character, foe, reply, aggression))
        ]
        return f" Stopped by {listed(stops, 'or')}." if stops else _NO_ANSWER
    if not replies:
        return _NO_ANSWER
    if needed == "guard" and move.strikes:
        guard = world.base.moves[replies[0].name]
        odds = odds_against_move(world, character, foe, move, aggression, guard, part)
        return f" With `{replies[0]}`, {format_odds(odds, move.swings)[1]}."
    return f" With `{replies[0]}`, nothing."
