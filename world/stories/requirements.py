"""Evaluates the conditions of reactions, text variants and quests.

A condition about a fight applies to the reacting creature, with the player as its target. Where
there is no such creature, it applies to the player. Only `chance` rolls the dice.
"""

from collections.abc import Callable, Iterable

from combat.record import Record
from content.registry import BUILT_IN
from content.schema.conditions import FIGHTER_SUBJECTS, Condition, QuestState
from world.model.entities import Character, Creature, Room
from world.model.world import World
from world.rules.fight_conditions import condition_holds
from world.stories.flags import flag_count
from world.stories.goals import is_ready_to_finish, progress_of
from world.stories.item_exchange import carried


class ConditionContext(Record, frozen=True):
    """The world, room, player and reacting creature that a condition is about."""

    world: World
    room: Room
    player: Character | None
    creature: Creature | None


def all_hold(
    world: World,
    conditions: Iterable[Condition],
    room: Room,
    player: Character | None,
    creature: Creature | None = None,
) -> bool:
    """Return whether every condition is true, for this room, player and reacting creature."""
    context = ConditionContext(world, room, player, creature)
    return all(_holds(context, condition) for condition in conditions)


def _holds(context: ConditionContext, condition: Condition) -> bool:
    world, player, creature = context.world, context.player, context.creature
    if condition.subject not in FIGHTER_SUBJECTS:
        test = world.base.registry.conditions[condition.subject]
        return test(context, condition) != condition.negated
    if creature:
        return condition_holds(world, creature, player or creature.combat.target, condition)
    return player is not None and condition_holds(world, player, player.combat.target, condition)


def _is_present(context: ConditionContext, condition: Condition) -> bool:
    others = (actor for actor in context.room.occupants.values() if actor is not context.creature)
    return any(isinstance(one, Creature) and one.type.id == condition.name for one in others)


def _count(context: ConditionContext, condition: Condition) -> int:
    return flag_count(context.world, context.player, condition.name, context.room)


def _of_player(test: Callable[[Character, Condition], bool]) -> Callable[..., bool]:
    """Make a condition about the player, which is false where there is none."""
    return lambda at, condition: at.player is not None and test(at.player, condition)


def _has_equipped(player: Character, condition: Condition) -> bool:
    return any(item.type.id == condition.name for item in player.equipment.values())


BUILT_IN.conditions.update(
    {
        "chance": lambda at, condition: at.world.dice.chance(condition.number),
        "flag": lambda at, condition: _count(at, condition) > 0,
        "count": lambda at, condition: _is_on_side(_count(at, condition), condition),
        "exact count": lambda at, condition: _count(at, condition) == condition.number,
        "phase": lambda at, condition: bool(at.creature and at.creature.phase == condition.name),
        "present": _is_present,
        "carrying": _of_player(lambda player, condition: bool(carried(player, condition.name))),
        "wearing": _of_player(_has_equipped),
        "wielding": _of_player(_has_equipped),
        "race": _of_player(lambda player, condition: player.progress.race == condition.name),
        "calling": _of_player(lambda player, condition: player.progress.calling == condition.name),
        "level": _of_player(lambda player, condition: _is_on_side(player.level, condition)),
        "quest": lambda at, condition: bool(
            at.player and _is_in_state(at.world, at.player, condition.name, condition.state)
        ),
    }
)


def _is_on_side(number: int, condition: Condition) -> bool:
    return number < condition.number if condition.below else number > condition.number


def _is_in_state(world: World, player: Character, quest_id: str, state: QuestState) -> bool:
    progress = progress_of(player, quest_id)
    match state:
        case "new":
            return progress.goal_counts is None and not progress.times_done
        case "active":
            return progress.goal_counts is not None
        case "done":
            return progress.times_done > 0
    quest = world.catalog.quests.get(quest_id)
    return quest is not None and is_ready_to_finish(player, quest_id, quest)
