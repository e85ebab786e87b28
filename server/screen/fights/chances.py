"""Exact chances in figures and words, for `odds`."""

from fractions import Fraction

from combat.arithmetic import rounded
from combat.system import Odds
from content.phrases import capitalised, listed
from content.schema.moves import Move, move_name
from world.entities import Actor, Character, Creature
from world.fighting.answers import replies_to
from world.fighting.maneuvers import move_ordered
from world.fighting.odds import (
    chance_of_reply,
    odds_of_being_hit,
    odds_of_making,
    odds_of_suffering,
)
from world.state import World


def _tenths(number: Fraction) -> str:
    return "{}.{}".format(*divmod(rounded(10 * number.numerator, number.denominator), 10))


def _percent(chance: Fraction) -> str:
    """No roll is ever hopeless or certain, so none may read so."""
    percent = _tenths(100 * chance).removesuffix(".0")
    return {"0": "under 0.1", "100": "over 99.9"}.get(percent, percent) + "%"


def figures_of(odds: Odds, swings: int = 1) -> tuple[str, str]:
    """The chance that a swing lands, and the average damage of so many."""
    return _percent(odds.hit_chance), _tenths(odds.expected_damage * swings)


def maneuver_rows(
    world: World, character: Character, foe: Actor, aggression: int
) -> list[tuple[object, ...]]:
    """For those that strike. One with a chosen aim does as that aim does."""
    return [
        (name, *figures_of(odds_of_making(world, character, foe, move, aggression), move.swings))
        for name, move in character.maneuvers.items()
        if move.strikes and move.aim != "chosen"
    ]


def move_prices(world: World, character: Character, foe: Actor, aggression: int) -> list[str]:
    """A line for each of a creature's moves: what it costs, and what the right answer saves."""
    if not isinstance(foe, Creature):
        return []
    ordered = (move_ordered(world, foe, order) for order in foe.tactics if order.action == "use")
    return [
        f"{capitalised(move_name(move_id))}: {_harm(world, character, foe, move, aggression)}"
        f"{_answer(world, character, foe, move, aggression)}"
        for move_id in dict.fromkeys((*foe.moves, *ordered))
        if (move := world.catalog.moves.get(move_id))
    ]


def _harm(world: World, character: Character, foe: Actor, move: Move, aggression: int) -> str:
    effects, clauses = world.base.effects, []
    if move.strikes:
        odds = odds_of_suffering(world, character, foe, move, aggression)
        clauses.append("hits {} for {}".format(*figures_of(odds, move.swings)))
    if move.effects:
        whom = "you" if move.is_hostile else "an ally" if move.reach == "ally" else foe.names.him
        clauses.append(f"leaves {whom} {listed([effects[name].name for name in move.effects])}")
    for effect in map(effects.__getitem__, move.own_effects):
        if effect.counters:
            odds = odds_of_being_hit(world, character, foe, aggression, effect.counters)
            clauses.append("counters each swing, hitting {} for {}".format(*figures_of(odds)))
        else:
            clauses.append(f"leaves {foe.names.him} {effect.name}")
    return f"{listed(clauses) or 'does you no harm'}."


def _answer(world: World, character: Character, foe: Actor, move: Move, aggression: int) -> str:
    needed = move.right_answer
    if needed is None:
        return ""
    at_rest = max((world.tick, *character.cooldowns.values()))
    replies = replies_to(world.base, at_rest, character, foe, needed, move.stopped_by)
    if not replies:
        return " You have no answer to it."
    if needed == "stop":
        stops = []
        for reply in replies:
            chance = chance_of_reply(world, character, foe, reply, aggression)
            stops.append(f"`{reply}` {_percent(chance) if chance < 1 else 'always'}")
        return f" Stopped by {listed(stops, 'or')}."
    if needed == "guard" and move.strikes:
        odds = odds_of_suffering(world, character, foe, move, aggression, guarded=True)
        return f" With `{replies[0]}`, {figures_of(odds, move.swings)[1]}."
    return f" With `{replies[0]}`, nothing."
