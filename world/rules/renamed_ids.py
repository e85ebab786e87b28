"""Copies lasting state with its ids changed, for a rename and on the way to and from the store.

Marks need no change, since their keys are made of stored ids. Nor do a character's tactics and
cooldowns, which name only the base's moves.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from content.schema.quests import GOAL_SECTIONS
from content.schema.renames import Renaming
from world.model.character_progress import CharacterProgress, DraftVisit
from world.model.entities import Character
from world.model.story_state import QuestProgress
from world.model.world import StoryState

Value = TypeVar("Value")


def with_keys(mapping: Mapping[str, Value], new_key: Callable[[str], str]) -> dict[str, Value]:
    return {new_key(key): value for key, value in mapping.items()}


def rename_lasting_state(character: Character, rename: Renaming) -> None:
    """Give a character copies of its progress and of its draft visit, with the ids changed."""
    character.progress = _renamed_progress(character.progress, rename)
    if character.draft_visit:
        character.draft_visit = _renamed_draft_visit(character.draft_visit, rename)


def _renamed_progress(progress: CharacterProgress, rename: Renaming) -> CharacterProgress:
    flag = partial(rename, "flags")
    return replace(
        progress,
        waypoints=tuple(rename("rooms", room_id) for room_id in progress.waypoints),
        quests={
            rename("quests", quest_id): _renamed_tallies(quest, rename)
            for quest_id, quest in progress.quests.items()
        },
        expeditions=with_keys(progress.expeditions, partial(rename, "expeditions")),
        rewards=with_keys(progress.rewards, partial(rename, "creatures")),
        flags=with_keys(progress.flags, flag),
        flag_counts=with_keys(progress.flag_counts, flag),
    )


def _renamed_tallies(quest: QuestProgress, rename: Renaming) -> QuestProgress:
    def new_key(tally_key: str) -> str:
        kind, *subjects = tally_key.split(" ")
        return " ".join((kind, *(rename(GOAL_SECTIONS.get(kind, ""), one) for one in subjects)))

    return quest._replace(goal_counts=quest.goal_counts and with_keys(quest.goal_counts, new_key))


def _renamed_draft_visit(visit: DraftVisit, rename: Renaming) -> DraftVisit:
    before = visit.on_entering
    items = tuple(item._replace(type_id=rename("items", item.type_id)) for item in before.items)
    progress = _renamed_progress(before.progress, rename)
    before = replace(before, items=items, progress=progress)
    return DraftVisit(visit.zone, before, rename("rooms", visit.came_from))


def renamed_stories(stories: StoryState, rename: Renaming) -> StoryState:
    """Rename the shared flags and the records, which are what the store keeps."""
    flag = partial(rename, "flags")
    feats = with_keys(stories.board.feats, partial(rename, "creatures"))
    runs = with_keys(stories.board.runs, partial(rename, "expeditions"))
    return replace(
        stories,
        flags=with_keys(stories.flags, flag),
        flag_counts=with_keys(stories.flag_counts, flag),
        board=stories.board._replace(feats=feats, runs=runs),
    )
