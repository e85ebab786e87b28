"""Evaluates the conditions of reactions, text variants and quests.

A condition about a fight applies to the reacting creature, with the player as its target. Where
there is no such creature, it applies to the player. Only `chance` rolls the dice.
"""

from collections.abc import Iterable

from content.schema.conditions import FIGHT_SUBJECTS, Condition, QuestState
from world.model.entities import Character, Creature, Room
from world.model.world import World
from world.rules.fight_conditions import condition_holds
from world.stories.flags import flag_count, is_flag_set
from world.stories.goals import is_ready_to_finish, progress_of
from world.stories.item_exchange import carried


def all_hold(
    world: World,
    conditions: Iterable[Condition],
    room: Room,
    player: Character | None,
    creature: Creature | None = None,
) -> bool:
    """Return whether every condition is true, for this room, player and reacting creature."""
    return all(_holds(world, condition, room, player, creature) for condition in conditions)


def _holds(
    world: World,
    condition: Condition,
    room: Room,
    player: Character | None,
    creature: Creature | None,
) -> bool:
    if condition.subject in FIGHT_SUBJECTS:
        if creature:
            return condition_holds(world, creature, player or creature.combat.target, condition)
        return player is not None and condition_holds(
            world, player, player.combat.target, condition
        )
    name, is_met = condition.name, False
    match condition.subject:
        case "chance":
            is_met = world.dice.chance(condition.number)
        case "flag":
            is_met = is_flag_set(world, player, name)
        case "count":
            is_met = _is_on_side(flag_count(world, player, name), condition)
        case "exact count":
            is_met = flag_count(world, player, name) == condition.number
        case "phase":
            is_met = creature is not None and creature.phase == name
        case "present":
            others = (actor for actor in room.occupants.values() if actor is not creature)
            is_met = any(isinstance(other, Creature) and other.type.id == name for other in others)
        case "carrying" if player:
            is_met = bool(carried(player, name))
        case "wearing" | "wielding" if player:
            is_met = any(item.type.id == name for item in player.equipment.values())
        case "race" if player:
            is_met = player.progress.race == name
        case "calling" if player:
            is_met = player.progress.calling == name
        case "level" if player:
            is_met = _is_on_side(player.level, condition)
        case "quest" if player:
            is_met = _is_in_state(world, player, name, condition.state)
    return is_met != condition.negated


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
