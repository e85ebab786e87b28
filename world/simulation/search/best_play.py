"""The best play that can be found for a matchup. It has dice of its own, so no seed changes it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from combat.dice import Dice
from content.catalog.catalog import Catalog
from world.model.entities import Character
from world.simulation.runner.fights import FightRunner, Watch, unwatched
from world.simulation.runner.plans import OWN_WAY, Plan, Play
from world.simulation.runner.sandbox import Matchup
from world.simulation.search.experiments import Experiment
from world.simulation.search.search_space import (
    Orders,
    aggression_variants,
    answer_choice,
    habit_choices,
    order_choices,
    stances,
)

SEARCH_FIGHTS = 540
SEARCH_ROUNDS = 3


class _Pick(NamedTuple):
    """A part of one member's plan."""

    member: int
    plan: Plan | None = None
    orders: Orders = ()
    habits: dict[str, Any] | None = None


def _plans_of(picks: list[_Pick]) -> tuple[Plan, ...]:
    plans = [pick.plan for pick in picks if pick.plan]
    orders: list[Orders] = [()] * len(plans)
    for member, _, more, habits in picks:
        if more:
            orders[member] += more
        elif habits:
            plans[member] = plans[member]._replace(**habits)
    return tuple(
        plan._replace(tactics=(plan.tactics or ()) + more) if more else plan
        for plan, more in zip(plans, orders, strict=True)
    )


def _stance_options(runner: FightRunner, member: int, stated: Plan) -> list[_Pick]:
    """What the rest hangs on: aggression, with the aim that `odds` favors, and its changes."""
    fighter = runner.party[member]
    if not isinstance(fighter, Character):
        return [_Pick(member, stated._replace(tactics=None, attentive=False))]
    by_aggression = {plan.aggression: plan for plan in reversed(stances(runner, fighter, stated))}
    return [
        _Pick(member, plan)
        for each in by_aggression.values()
        for plan in aggression_variants(runner, each)
    ]


def _aims(runner: FightRunner, manner: _Pick, stated: Plan) -> list[_Pick]:
    fighter = runner.party[manner.member]
    if not (manner.plan and isinstance(fighter, Character)):
        return [manner]
    plans = stances(runner, fighter, manner.plan._replace(aim=stated.aim))
    return [manner._replace(plan=plan) for plan in plans]


def _habits(runner: FightRunner, member: int, stated: Plan) -> Iterator[list[_Pick]]:
    fighter = runner.party[member]
    if isinstance(fighter, Character):
        yield [_Pick(member, orders=orders) for orders in answer_choice(runner, fighter, stated)]
        for habits in habit_choices(runner, fighter) if stated.attentive else ():
            yield [_Pick(member, habits=habit) for habit in habits]


def _orders(runner: FightRunner, member: int, stated: Plan) -> Iterator[list[_Pick]]:
    fighter = runner.party[member]
    for rivals in order_choices(runner, fighter, stated) if isinstance(fighter, Character) else ():
        if rivals != [()]:
            yield [_Pick(member, orders=orders) for orders in rivals]


def _led_by(winner: _Pick, rivals: list[_Pick]) -> list[_Pick]:
    return [winner, *(rival for rival in rivals if rival != winner)]


def best_plans(
    catalog: Catalog,
    matchup: Matchup,
    play: Play,
    stated: Plan = OWN_WAY,
    fights: int = SEARCH_FIGHTS,
    watch: Watch = unwatched,
) -> tuple[Plan, ...]:
    """One for each of the party. What is stated is kept, and creatures play as they would.

    The first round chooses manners and habits, and the second aims and orders. In a run-off the
    manners are tried again, since the best orders may have changed which is best.
    """
    size = len(matchup.party.members)
    if play == "fixed":
        return (stated,) * size
    stated = stated._replace(tactics=(), attentive=play == "attentive")
    runner = FightRunner(catalog, matchup, Dice(0), watch)

    def search_round(choices: list[list[_Pick]]) -> list[_Pick]:
        experiment = Experiment(choices, lambda picks: runner.fight_once(_plans_of(picks)))
        return experiment.narrow(fights // SEARCH_ROUNDS)

    runner.take_places()
    manners = [_stance_options(runner, member, stated) for member in range(size)]
    habits = [choice for member in range(size) for choice in _habits(runner, member, stated)]
    orders = [choice for member in range(size) for choice in _orders(runner, member, stated)]
    best = search_round([*manners, *habits, *(choice[:1] for choice in orders)])

    runner.take_places()
    aims = [_aims(runner, manner, stated) for manner in best[:size]]
    best = search_round([*aims, *map(_led_by, best[size:], [*habits, *orders])])

    finalists = [*manners, *habits, *(choice[:1] for choice in orders)]
    return _plans_of(search_round([*map(_led_by, best, finalists)]))
