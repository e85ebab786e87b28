"""Remembers a fighter's recent aggression and aim, so that a foe can notice a long stay at one."""

from collections.abc import Callable

from content.schema.conditions import LONGEST_STAY_SECONDS
from content.schema.values import TICKS_PER_SECOND
from world.model.entities import CombatState, Habit

_MOST_KEPT = 2 * LONGEST_STAY_SECONDS
"""Turns are at least half a second apart, so this many changes cover the longest stay."""


def note_habit(combat: CombatState, tick: int, aggression: int, aim: str) -> None:
    """Record that a fighter has changed to this aggression and aim."""
    combat.habits = (Habit(tick, aggression, aim), *combat.habits[:_MOST_KEPT])


def has_stayed(combat: CombatState, tick: int, seconds: int, fits: Callable[[Habit], bool]) -> bool:
    """Return whether the fighter's last turn, and all in the last `seconds`, fit a test."""
    for habit in combat.habits:
        if not fits(habit):
            return False
        if tick - habit.since >= seconds * TICKS_PER_SECOND:
            return True
    return False
