"""Beginning, advancing and finishing quests.

Finishing takes the items, records the result and pays the reward in one action, so that no
checkpoint and no second `talk` can come between them.
"""

from collections.abc import Iterator

from content.schema.conditions import Condition
from content.schema.quests import Quest
from content.text.messages import Message
from world.characters.training import gain_experience
from world.model.entities import Character, Creature
from world.model.facts import Notice
from world.model.facts import stories as facts
from world.model.refusal import Refusal
from world.model.story_state import QuestProgress
from world.model.world import World
from world.stories.flags import flag_count, set_flag
from world.stories.goals import (
    GoalEvent,
    goal_count,
    is_already_met,
    is_ready_to_finish,
    progress_of,
    quest_for,
    required_items,
    tally_key,
)
from world.stories.item_exchange import STORY, carried, give_new_item, take_items, trade_obstacle
from world.stories.quest_items import replace_lost
from world.stories.quest_tasks import last_task, task_of, tasks_of
from world.stories.reaction_owners import ReactionOwner, source_of
from world.stories.requirements import all_hold


def active_quests(world: World, player: Character) -> Iterator[tuple[str, Quest]]:
    """Yield the id and the definition of each quest that the player has begun and not finished.

    A quest that a builder has removed is skipped, and comes back if its definition does.
    """
    for quest_id, progress in player.progress.quests.items():
        if progress.goal_counts is not None and (quest := quest_for(world, player, quest_id)):
            yield quest_id, quest


def can_begin(world: World, player: Character, quest_id: str) -> bool:
    """Return whether the quest is new or due to repeat, and the player meets its requirements."""
    quest, progress = quest_for(world, player, quest_id), progress_of(player, quest_id)
    if quest is None or progress.goal_counts is not None:
        return False
    if progress.times_done and (quest.repeat is None or progress.again_at > world.now):
        return False
    return all_hold(world, quest.requires, player.room, player)


def _store_progress(player: Character, quest_id: str, progress: QuestProgress) -> None:
    """Store a quest's progress last in the journal, which is ordered by when each last changed."""
    others = {other: kept for other, kept in player.progress.quests.items() if other != quest_id}
    player.progress.quests = (
        others if progress == QuestProgress() else {**others, quest_id: progress}
    )


def _show_quest_text(
    world: World, player: Character, speaker: ReactionOwner | None, text: str
) -> None:
    """Show quest text to the player, as speech if it comes from a creature and else as prose."""
    text = text.replace("{target}", player.name)
    if text and isinstance(speaker, Creature):
        world.emit(facts.Said(player, speaker.names.name, text, (player,)))
    elif text:
        world.emit(facts.DetailShown(player, text))


def begin(
    world: World, player: Character, quest_id: str, giver: ReactionOwner | None = None
) -> None:
    """Begin a quest, if the player can.

    Goals that the player already meets count at once, except when a quest is repeated.
    """
    if not can_begin(world, player, quest_id):
        return
    quest, progress = world.catalog.quests[quest_id], progress_of(player, quest_id)
    if progress.times_done:
        _clear_counted_flags(world, player, quest)
    met = {} if progress.times_done else _opening_tallies(world, player, quest)
    _store_progress(player, quest_id, progress._replace(goal_counts=met))
    _show_quest_text(world, player, giver, quest.offer)
    last = last_task(world.catalog, quest)
    tasks = tasks_of(world.catalog, player, quest_id) or ((last,) if last else ())
    world.emit(facts.QuestBegun(player, quest_id, quest, tasks))


def _opening_tallies(world: World, player: Character, quest: Quest) -> dict[str, int]:
    tallies = {}
    for goal in quest.goals:
        if goal.flag and (count := flag_count(world, player, goal.flag)):
            tallies[tally_key(goal)] = count
        elif not goal.bring and is_already_met(world, player, goal):
            tallies[tally_key(goal)] = 1
    return tallies


def _clear_counted_flags(world: World, player: Character, quest: Quest) -> None:
    """Clear the player's flags that a bounty counts, so that it asks for the whole count anew."""
    for goal in quest.goals:
        if goal.flag and goal.count > 1 and not world.catalog.flags[goal.flag].shared:
            set_flag(world, player, goal.flag, 0)


def drop(world: World, player: Character, quest_id: str) -> None:
    """Abandon an active quest, unless it has no giver from whom it could be had again."""
    quest = world.catalog.quests[quest_id]
    if progress_of(player, quest_id).goal_counts is None:
        raise Refusal("quest-not-under-way", quest=quest.name)
    if quest.giver is None:
        raise Refusal("quest-cannot-drop", quest=quest.name)
    _store_progress(player, quest_id, progress_of(player, quest_id)._replace(goal_counts=None))
    world.emit(Notice(player, Message("quest-dropped", quest=quest.name)))


def advance(world: World, event: GoalEvent) -> bool:
    """Count an event toward the player's active quests. Return whether any goal advanced."""
    player, has_advanced = event.player, False
    for quest_id, quest in list(active_quests(world, player)):
        if (event.is_summoned_kill and quest.repeat) or not _count(world, event, quest_id, quest):
            continue
        has_advanced = True
        last = last_task(world.catalog, quest)
        if (
            last
            and is_ready_to_finish(player, quest_id, quest)
            and not _ends_here(player, quest, event)
        ):
            world.emit(facts.QuestReady(player, quest, last))
    return has_advanced


def _count(world: World, event: GoalEvent, quest_id: str, quest: Quest) -> bool:
    """Count an event toward one quest. Return whether any goal advanced."""
    player, progress = event.player, progress_of(event.player, quest_id)
    tallies, advanced = dict(progress.goal_counts or {}), []
    for goal in filter(event.advances, quest.goals):
        if goal.bring:
            done = len(carried(player, goal.bring))
        elif goal.flag:
            done = min(event.flag_count, goal.count)
            if done <= goal_count(player, quest_id, goal):
                continue
        else:
            done = goal_count(player, quest_id, goal) + 1
        if 0 < done <= goal.count:
            advanced.append(facts.GoalAdvanced(player, quest, task_of(world.catalog, goal, done)))
            if not goal.bring:
                tallies[tally_key(goal)] = max(done, tallies.get(tally_key(goal), 0))
    if tallies != progress.goal_counts:
        _store_progress(player, quest_id, progress._replace(goal_counts=tallies))
    for fact in advanced:
        world.emit(fact)
    return bool(advanced)


def _ends_here(player: Character, quest: Quest, event: GoalEvent | None = None) -> bool:
    receiver = quest.ends_at
    if receiver is None or receiver.room == player.room.id:
        return True
    return event is not None and event.kind == "talk" and event.subject == receiver.creature


def auto_finish(world: World, player: Character, quietly: bool = False) -> None:
    """Finish the player's ready quests that end by themselves, or that end in this room.

    A quest that ends by itself is tried after every event, so `quietly` keeps it from repeating why
    it cannot finish.
    """
    for quest_id, quest in list(active_quests(world, player)):
        if _ends_here(player, quest) and is_ready_to_finish(player, quest_id, quest):
            _finish(world, player, quest_id, None, quietly and quest.ends_at is None)


def _finish(
    world: World, player: Character, quest_id: str, receiver: ReactionOwner | None, quietly: bool
) -> None:
    """Take a ready quest's items, pay its reward and begin the quest that follows it.

    The quest stays unfinished if it would take something worn, or if its reward would not fit.
    """
    quest, times_done = world.catalog.quests[quest_id], progress_of(player, quest_id).times_done
    if obstacle := trade_obstacle(world, player, required_items(quest), quest.reward.items):
        if not quietly:
            world.emit(obstacle)
        return
    again_at = world.now + quest.repeat if quest.repeat else 0
    _store_progress(player, quest_id, QuestProgress(None, times_done + 1, again_at))
    for type_id, count in required_items(quest).items():
        take_items(world, player, type_id, count)
    _show_quest_text(world, player, receiver, quest.thanks)
    world.emit(facts.QuestFinished(player, quest_id, quest))
    reward = quest.reward
    player.progress.coins += reward.coins
    if reward.coins:
        world.ledger.coin_flow[STORY] += reward.coins
    for type_id in reward.items:
        give_new_item(world, player, type_id)
    if reward.experience:
        gain_experience(world, player, reward.experience)
    if quest.next and (follows := world.catalog.quests.get(quest.next)):
        has_same_giver = follows.giver in (None, quest.ends_at)
        begin(world, player, quest.next, receiver if has_same_giver else None)
        _tell_if_withheld(world, player, quest.next)


def quests_ending_at(world: World, player: Character, owner: ReactionOwner) -> list[str]:
    """Return the ids of the player's active quests that end at the owner, ready or not."""
    ending = world.catalog.quests_by_receiver.get(source_of(owner), ())
    begun = (
        quest_id for quest_id in ending if progress_of(player, quest_id).goal_counts is not None
    )
    return [quest_id for quest_id in begun if quest_for(world, player, quest_id)]


def quests_offered_by(world: World, player: Character, owner: ReactionOwner) -> list[str]:
    """Return the ids of the quests that the owner gives and the player can begin."""
    given = world.catalog.quests_by_giver.get(source_of(owner), ())
    return [quest_id for quest_id in given if can_begin(world, player, quest_id)]


def quests_ready_at(world: World, player: Character, owner: ReactionOwner) -> list[str]:
    """Return the ids of the quests that the player can hand in to the owner now."""
    quests = world.catalog.quests
    return [
        one
        for one in quests_ending_at(world, player, owner)
        if is_ready_to_finish(player, one, quests[one])
    ]


def _hand_in(world: World, player: Character, receiver: ReactionOwner, quietly: bool) -> None:
    for quest_id in quests_ending_at(world, player, receiver):
        # An earlier one may have taken the items that this needs.
        if is_ready_to_finish(player, quest_id, world.catalog.quests[quest_id]):
            _finish(world, player, quest_id, receiver, quietly)


def update_quests_at(world: World, player: Character, owner: ReactionOwner) -> None:
    """Finish the ready quests that end at a creature or an item, and begin those that it offers.

    It also reminds the player of unfinished ones, and replaces lost quest items.
    """
    quests = world.catalog.quests
    waiting = quests_ending_at(world, player, owner)
    for quest_id in world.catalog.quests_by_giver.get(source_of(owner), ()):
        _tell_if_withheld(world, player, quest_id)
    replace_lost(world, player, owner, quietly=True)
    _hand_in(world, player, owner, quietly=True)
    for quest_id in waiting:
        quest, is_open = quests[quest_id], progress_of(player, quest_id).goal_counts is not None
        if is_open and not is_ready_to_finish(player, quest_id, quest):
            _show_quest_text(world, player, owner, quest.reminder)
            left = tuple(
                one for one in tasks_of(world.catalog, player, quest_id) if not one.is_done
            )
            world.emit(facts.QuestPending(player, quest, left))
    for quest_id in quests_offered_by(world, player, owner):
        begin(world, player, quest_id, owner)
    replace_lost(world, player, owner)
    _hand_in(world, player, owner, quietly=False)


def _tell_if_withheld(world: World, player: Character, quest_id: str) -> None:
    """Tell the player if only a cooldown or their level keeps a quest from beginning.

    Other requirements are not mentioned, since they may be secret.
    """
    quest, progress = quest_for(world, player, quest_id), progress_of(player, quest_id)
    if quest is None:
        return
    unmet = [one for one in quest.requires if not all_hold(world, [one], player.room, player)]
    if (ticks := progress.again_at - world.now) > 0:
        world.emit(facts.BountyOnCooldown(player, quest, ticks))
    elif (
        progress == QuestProgress()
        and unmet
        and unmet == [Condition("level", False, unmet[0].number)]
    ):
        world.emit(
            Notice(
                player,
                Message("quest-withheld", quest=quest.name, level=unmet[0].number + 1),
                "quiet",
            )
        )
