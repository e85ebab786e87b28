"""The best play that can be found for a bout. It has dice of its own, so no seed changes it."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from combat.dice import Dice
from content.catalog import Catalog
from world.entities import Character
from world.simulation.experiments import Experiment
from world.simulation.plans import OWN_WAY, Plan, Play
from world.simulation.repertoire import (
    Orders,
    answer_choice,
    habit_choices,
    order_choices,
    stances,
    tempers,
)
from world.simulation.results import Fight
from world.simulation.ring import Ring
from world.simulation.venue import Bout

SEARCH_FIGHTS = 360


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


def _outline(ring: Ring, member: int, stated: Plan) -> Iterator[list[_Pick]]:
    """What the rest hangs on: aggression, when to change it, and a standing answer."""
    fighter = ring.party[member]
    if not isinstance(fighter, Character):
        yield [_Pick(member, stated._replace(tactics=None, attentive=False))]
        return
    by_aggression = {plan.aggression: plan for plan in reversed(stances(ring, fighter, stated))}
    yield [_Pick(member, plan) for each in by_aggression.values() for plan in tempers(ring, each)]
    yield [_Pick(member, orders=orders) for orders in answer_choice(ring, fighter, stated)]


def _details(ring: Ring, member: int, stated: Plan) -> Iterator[list[_Pick]]:
    fighter = ring.party[member]
    if isinstance(fighter, Character):
        for rivals in order_choices(ring, fighter, stated):
            yield [_Pick(member, orders=orders) for orders in rivals]
        for habits in habit_choices(ring, fighter) if stated.attentive else ():
            yield [_Pick(member, habits=habit) for habit in habits]


def best_plans(
    catalog: Catalog,
    bout: Bout,
    play: Play,
    stated: Plan = OWN_WAY,
    fights: int = SEARCH_FIGHTS,
    after_each: Callable[[], None] = lambda: None,
) -> tuple[Plan, ...]:
    """One for each of the party. What is stated is kept, and creatures play as they would."""
    members = range(len(bout.party.members))
    if play == "fixed":
        return (stated,) * len(members)
    stated = stated._replace(tactics=(), attentive=play == "attentive")
    ring = Ring(catalog, bout, Dice(0))

    def best_of(choices: list[list[_Pick]], given: list[_Pick]) -> list[_Pick]:
        def fight(picks: list[_Pick]) -> Fight:
            after_each()
            return ring.fight_once(_plans_of(picks + given))

        return Experiment(choices, fight).narrow(fights // 2)

    ring.take_places()
    outline = [choice for member in members for choice in _outline(ring, member, stated)]
    details = [choice for member in members for choice in _details(ring, member, stated)]
    details = [choice for choice in details if choice != [_Pick(choice[0].member)]]
    outlined = _plans_of(best_of(outline, [choice[0] for choice in details]))

    ring.take_places()
    aims = []
    for member, plan in enumerate(outlined):
        is_searched = plan.tactics is not None
        plans = stances(ring, ring.party[member], plan._replace(aim=stated.aim))
        aims.append([_Pick(member, each) for each in (plans if is_searched else [plan])])
    return _plans_of(best_of(aims + details, []))
