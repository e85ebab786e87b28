"""Fills in what earlier releases did not store, where a database migration cannot.

A migration has neither the world's definitions nor the game's clock. So each function here runs
when an old record is first loaded, and the next checkpoint stores its result. No other part of the
game knows about old formats.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import hypot
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from content.catalog.catalog import zone_of
from content.schema.base import Base
from content.schema.characters import Calling
from content.schema.meters import ESSENCE
from content.schema.values import TICKS_PER_SECOND
from server.game.game_time import GameTime
from server.game.player import Player
from server.store.tables import Belonging
from world.model.character_progress import CharacterProgress, DraftVisit, StoredItem
from world.model.entities import Character
from world.model.story_state import QuestProgress
from world.model.world import World
from world.places.character_snapshot import capture_character

# Format 1 stored no callings, no dates of `ignore`, no clock and no note of its world.

_POINTS_PER_WHOLE_PLAN = 100
"""Training that is wholly unlike a calling's counts as much as this many points of statistics."""


def guess_calling(base: Base, progress: CharacterProgress) -> str:
    """Return the calling whose statistics and training plan are nearest to a character's."""
    bought_ranks = {
        name: ranks - skill.free_ranks
        for name, ranks in progress.skills.items()
        if (skill := base.skills.get(name))
    }

    def distance(calling: Calling) -> float:
        points_apart = sum(
            abs(progress.statistics[name] - value) for name, value in calling.statistics.items()
        )
        similarity = _cosine_similarity(bought_ranks, calling.training)
        return points_apart + _POINTS_PER_WHOLE_PLAN * (1 - similarity)

    return min(base.callings, key=lambda name: distance(base.callings[name]))


def _cosine_similarity(ranks: Mapping[str, int], plan: Mapping[str, int]) -> float:
    """Return how alike two sets of ranks are in their proportions, from 0 to 1."""
    product = sum(ranks.get(name, 0) * share for name, share in plan.items())
    if not product:
        return 0
    return product / (hypot(*ranks.values()) * hypot(*plan.values()))


def date_ignored_names(time: GameTime, player: Player) -> None:
    """Date each undated name that a player ignores, so that its next holder is not ignored too."""
    preferences = player.account.preferences
    for name in preferences.ignored:
        if name not in preferences.ignored_since:
            player.ignore(name, time.now())


def guess_clock(world: World, dropped: Iterable[Belonging], date: int) -> int:
    """Return the seconds on the clock of a world that stored none, and timed decay by the date.

    The clock is taken to have stopped when the last item was dropped, so that none decays early.
    """
    last_decay = max((item.decays_at or 0 for item in dropped), default=date)
    last_drop = last_decay - world.tables.timing.item_decay // TICKS_PER_SECOND
    return min(date, last_drop)


def zone_of_another_world(characters_by_room: Mapping[str, int], zones: list[str]) -> str | None:
    """Judge whether data that does not name its world belongs to a world with these zones.

    If most characters stand in zones that the world lacks, return one of those zones.
    """
    lost = {room: count for room, count in characters_by_room.items() if zone_of(room) not in zones}
    if 2 * sum(lost.values()) > sum(characters_by_room.values()):
        return zone_of(min(lost))
    return None


# Format 2 kept less of a character that had entered a draft zone, under the key `rehearsal`.


class Format2DraftVisit(NamedTuple):
    """A character as it entered a draft. It is a tuple because it was stored as a JSON array."""

    zone: str
    level: int
    experience: int
    coins: int
    health: int
    essence: int
    skills: dict[str, int]
    quests: dict[str, QuestProgress]
    flags: dict[str, int]
    marks: dict[str, int]
    waypoints: tuple[str, ...]
    harmful_effects: tuple[str, ...]
    items: tuple[StoredItem, ...]


_DRAFT_VISIT: TypeAdapter[Format2DraftVisit | None] = TypeAdapter(Format2DraftVisit | None)


def read_draft_visit(stored_progress: dict[str, Any]) -> Format2DraftVisit | None:
    """Return the draft visit that format 2 stored, if any. Raises ValueError if it is malformed."""
    return _DRAFT_VISIT.validate_python(stored_progress.get("rehearsal"))


def upgrade_draft_visit(world: World, character: Character, old: Format2DraftVisit) -> DraftVisit:
    """Convert a draft visit, taking what format 2 left out from the character as it is now."""
    now = capture_character(world, character)
    progress = replace(
        now.progress,
        experience=old.experience,
        coins=old.coins,
        skills=old.skills,
        quests=old.quests,
        flags=old.flags,
        marks=old.marks,
        waypoints=old.waypoints,
    )
    on_entering = replace(
        now,
        progress=progress,
        level=old.level,
        health=old.health,
        meters={**now.meters, ESSENCE: old.essence},
        items=old.items,
        lost_weapon=None,
        effects={name: ticks for name, ticks in now.effects.items() if name in old.harmful_effects},
    )
    return DraftVisit(old.zone, on_entering)
