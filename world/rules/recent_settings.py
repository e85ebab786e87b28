"""Remembers a fighter's recent aggression and aim, so that a foe can notice a long stay at one."""

from content.schema.conditions import LONGEST_STAY_SECONDS, Condition
from content.schema.values import TICKS_PER_SECOND
from world.model.entities import Actor, CombatState, Habit

_LONGEST_STAY = LONGEST_STAY_SECONDS * TICKS_PER_SECOND


def note_habit(combat: CombatState, tick: int, aggression: int, aim: str) -> None:
    """Record that a fighter has changed to this aggression and aim.

    A habit is forgotten once the next is older than the longest stay that a condition can ask for.
    """
    habits = combat.habits
    while len(habits) > 1 and habits[-2].since <= tick - _LONGEST_STAY:
        habits = habits[:-1]
    combat.habits = (Habit(tick, aggression, aim), *habits)


def has_habit(fighter: Actor, watcher: Actor, condition: Condition, tick: int) -> bool:
    """Return whether the fighter's aggression or aim has met the condition for long enough.

    Any change that still meets it, such as from the left arm to the right, continues the stay.
    """
    habits = fighter.combat.habits
    if not (habits and watcher.room.rules.uses_aggression_and_aim):
        return False
    is_about_aim = condition.subject == "target aiming"
    if is_about_aim and not habits[0].aim:
        return False
    kind = (condition.name or _kind_aimed_at(watcher, habits[0])) if is_about_aim else ""
    must_start_by = tick - condition.seconds * TICKS_PER_SECOND
    for habit in habits:
        if is_about_aim:
            fits = bool(kind) and _kind_aimed_at(watcher, habit) == kind
        elif condition.below:
            fits = habit.aggression < condition.number
        else:
            fits = habit.aggression > condition.number
        if not fits or habit.since <= must_start_by:
            return fits
    return False


def _kind_aimed_at(watcher: Actor, habit: Habit) -> str:
    parts = watcher.stats.body.aims.get(habit.aim)
    return parts[0].kind if parts else ""
