"""One pairing, measured: what `simulate` shows, on the command line and in the game."""

from collections.abc import Callable
from typing import NamedTuple

from combat.dice import Dice, Span
from combat.system import Odds
from content.catalog import Catalog
from content.faults import Guesser, quoted
from content.phrases import listed
from content.schema.values import fold_words
from content.tactics import NO_AIM, held_aim
from world.entities import Actor
from world.fighting.odds import AGGRESSIONS, aims_at, odds_of_casting, odds_of_hitting
from world.fighting.spells import worthwhile_casting
from world.fighting.tactics import aggression_under, aim_under, check_aggression, holding
from world.refusal import Refusal
from world.simulation.contenders import contender_named
from world.simulation.results import Results
from world.simulation.ring import Bout, Ring

USUAL_FIGHTS = 1000
MOST_FIGHTS = 10_000_000
_FIGHTS_PER_REPORT = 200

Progress = Callable[[int, int], None]
"""Told how much is done, and of how much."""


class Opening(NamedTuple):
    """One side's first swing, were it to strike first. A range of numbers stands at its middle."""

    name: str
    aggression: int
    aim: str
    swing: Odds
    spell: str | None = None
    """What its tactics cast in place of that swing."""
    spell_odds: Odds | None = None


class Simulation(NamedTuple):
    rules: str
    uses_aggression_and_aim: bool
    seed: int
    challenger: Opening
    foe: Opening
    results: Results
    by_aggression: dict[int, Results]
    by_aim: dict[str, Results]
    """Both are empty without a sweep, and under rules that have no use for them."""


class _MiddlingDice(Dice):
    def within(self, span: Span) -> int:
        return (span.low + span.high) // 2


def simulate(
    catalog: Catalog,
    challenger: str,
    foe: str,
    aggression: int | None = None,
    aim: str | None = None,
    fights: int = USUAL_FIGHTS,
    seed: int = 1,
    sweep: bool = True,
    progress: Progress = lambda done, total: None,
) -> Simulation:
    """Raises Refusal for a bad argument. Each row of a sweep is as many fights again."""
    if aggression is not None:
        check_aggression(aggression)
    if not 1 <= fights <= MOST_FIGHTS:
        raise Refusal(f"The number of fights runs from 1 to {MOST_FIGHTS:,}.")
    wanted_aim = None if aim is None else held_aim(fold_words(aim))
    sides = contender_named(catalog, challenger), contender_named(catalog, foe)
    bout = Bout(*sides, aggression, wanted_aim)

    ring = Ring(catalog, bout, _MiddlingDice(seed))
    target, attacker = ring.take_places()
    if wanted_aim:
        _check_aim(ring, target, str(bout.foe), wanted_aim)
    rules = ring.room.rules
    sweep = sweep and rules.uses_aggression_and_aim
    by_aggression = {each: bout._replace(aggression=each) for each in AGGRESSIONS if sweep}
    by_aim = {each: bout._replace(aim=held_aim(each)) for each in aims_at(target.body) if sweep}
    bouts = [bout, *by_aggression.values(), *by_aim.values()]
    measured = iter(_fight_all(catalog, bouts, fights, seed, progress))
    return Simulation(
        rules.name,
        rules.uses_aggression_and_aim,
        seed,
        _opening(ring, str(bout.challenger), attacker, target),
        _opening(ring, str(bout.foe), target, attacker),
        next(measured),
        {each: next(measured) for each in by_aggression},
        {each: next(measured) for each in by_aim},
    )


def _check_aim(ring: Ring, target: Actor, name: str, aim: str) -> None:
    if aim in target.body.aims:
        return
    if aim not in ring.world.base.aims and (guess := Guesser().nearest(aim, target.body.aims)):
        raise Refusal(f"Nothing has a part called {quoted(aim)}; did you mean `{guess}`?")
    choices = listed([*target.body.kinds, NO_AIM], "or")
    raise Refusal(f"`{name}` has no {quoted(aim)} to aim at. Choose from {choices}.")


def _opening(ring: Ring, name: str, attacker: Actor, target: Actor) -> Opening:
    world = ring.world
    attacker.target = target
    orders = holding(world, attacker)
    aggression, aim = aggression_under(attacker, orders), aim_under(attacker, orders)
    spells = (order.argument for order in orders if order.action == "cast")
    casting = next(filter(None, (worthwhile_casting(world, attacker, one) for one in spells)), None)
    attacker.target = None
    opening = Opening(name, aggression, aim, odds_of_hitting(attacker, target, aggression, aim))
    if casting is None:
        return opening
    odds = odds_of_casting(world, attacker, casting.target, casting.spell, aggression)
    return opening._replace(spell=casting.spell, spell_odds=odds)


def _fight_all(
    catalog: Catalog, bouts: list[Bout], fights: int, seed: int, progress: Progress
) -> list[Results]:
    """Every bout starts from the seed, so a row of the sweep can be run again by itself."""
    rings = [Ring(catalog, bout, Dice(seed)) for bout in bouts]
    for finished, ring in enumerate(rings):
        while left := fights - ring.results.fights:
            ring.fight(min(left, _FIGHTS_PER_REPORT))
            progress(finished * fights + ring.results.fights, len(rings) * fights)
    return [ring.results for ring in rings]
