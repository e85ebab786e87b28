"""The best play that can be found for a bout. It has dice of its own, so no seed changes it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from combat.dice import Dice
from content.catalog import Catalog
from world.entities import Character
from world.simulation.experiments import Experiment
from world.simulation.plans import Plan, Play
from world.simulation.repertoire import Orders, habit_choices, order_choices, stances, staple
from world.simulation.results import Fight
from world.simulation.ring import Bout, Ring

SEARCH_FIGHTS = 480


class _Pick(NamedTuple):
    """A part of one member's plan."""

    member: int
    stance: Plan | None = None
    orders: Orders = ()
    habits: dict[str, Any] | None = None


def best_plans(
    catalog: Catalog,
    bout: Bout,
    play: Play,
    stated: Plan = Plan(),  # noqa: B008
    fights: int = SEARCH_FIGHTS,
    after_each: Callable[[], None] = lambda: None,
) -> tuple[Plan, ...]:
    """One for each of the party. What is stated is kept, and creatures play as they would."""
    size = len(bout.party.members)
    if play == "fixed":
        return (stated,) * size
    ring = Ring(catalog, bout, Dice(0))
    ring.take_places()
    choices: list[list[_Pick]] = []
    last_resorts: dict[int, Orders] = {}
    for member, fighter in enumerate(ring.party):
        if not isinstance(fighter, Character):
            choices.append([_Pick(member, stated)])
            continue
        plain = stated._replace(tactics=(), attentive=play == "attentive")
        choices.append([_Pick(member, stance) for stance in stances(ring, fighter, plain)])
        for rivals in filter(None, order_choices(ring, fighter, plain)):
            choices.append([_Pick(member, orders=orders) for orders in ((), *rivals)])
        for habits in habit_choices(ring, fighter) if plain.attentive else ():
            choices.append([_Pick(member, habits=habit) for habit in habits])
        if usual := staple(catalog.base, fighter):
            last_resorts[member] = (usual,)

    def plans_of(picks: list[_Pick]) -> tuple[Plan, ...]:
        plans = [pick.stance for pick in picks if pick.stance]
        orders: list[Orders] = [()] * size
        for member, _, more, habits in picks:
            orders[member] += more
            if habits:
                plans[member] = plans[member]._replace(**habits)
        return tuple(
            plan
            if plan.tactics is None
            else plan._replace(tactics=orders[member] + last_resorts.get(member, ()))
            for member, plan in enumerate(plans)
        )

    def fight(picks: list[_Pick]) -> Fight:
        after_each()
        return ring.fight_once(plans_of(picks))

    return plans_of(Experiment(choices, fight).narrow(fights))
