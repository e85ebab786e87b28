"""Chooses the price that an attentive player puts on its health, against a foe with a clock.

A high price makes for a slow, careful fight, which runs into the clock's later stages. A low one
spends health to finish sooner. The best is the one that is expected to cost least health in all.
"""

from collections.abc import Sequence
from functools import lru_cache

from world.simulation.players.meter_plan import PlanQuestion, gain_per_turn

PRICE_STEP = 1.5
PRICE_RUNGS = range(-4, 2)
"""The prices that are tried, as powers of `PRICE_STEP` times the usual price."""
ABOUT_THE_SAME = 1.02
LUCK = (0.85, 1.15, 1.4)
"""The foe's health is tried at each of these sizes, since no one should count on average luck."""

Stages = Sequence[tuple[PlanQuestion, float]]
"""The present stage of a clock and those to come, each with the turns that it has left."""


def best_rung(stages: Stages, foes_health: int) -> int:
    """Return the rung of the best price. Of two that cost about the same, the higher is safer."""
    costs = {
        rung: sum(_damage_to_finish(stages, size * foes_health, rung) for size in LUCK)
        for rung in PRICE_RUNGS
    }
    least = min(costs.values())
    best = max(rung for rung, cost in costs.items() if cost <= ABOUT_THE_SAME * least)
    # The model leaves out the turns lost to potions, stuns and helpers, so fights run longer.
    return best - 1


def _damage_to_finish(stages: Stages, foes_health: float, rung: int) -> float:
    total = 0.0
    for question, turns in stages:
        dealt, suffered = _rates(question, rung)
        if foes_health <= dealt * turns:
            return total + suffered * foes_health / dealt
        total, foes_health = total + suffered * turns, foes_health - dealt * turns
    return total


@lru_cache(maxsize=2**14)
def _rates(question: PlanQuestion, rung: int) -> tuple[float, float]:
    """Return the damage dealt and taken in each turn, from how a turn's gain varies with price."""
    low, high = (question.price * PRICE_STEP**each for each in (rung, rung + 1))
    at_low, at_high = (gain_per_turn(question._replace(price=each)) for each in (low, high))
    suffered = max(0, at_low - at_high) / (high - low)
    return max(0.01, at_low + low * suffered), suffered
