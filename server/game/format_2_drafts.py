"""Reading a character that was stored inside a draft in format 2.

That format kept less of the character as it entered, as a list under the key `rehearsal`.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from world.model.entities import Character, DraftVisit, StoredItem
from world.model.story_state import Progress
from world.model.world import World
from world.places.character_snapshot import capture_character


class Rehearsal(NamedTuple):
    zone: str
    level: int
    experience: int
    coins: int
    health: int
    essence: int
    skills: dict[str, int]
    quests: dict[str, Progress]
    flags: dict[str, int]
    marks: dict[str, int]
    waypoints: tuple[str, ...]
    ailments: tuple[str, ...]
    """The harmful effects that it had."""
    items: tuple[StoredItem, ...]


_REHEARSAL: TypeAdapter[Rehearsal | None] = TypeAdapter(Rehearsal | None)


def read_rehearsal(progress: dict[str, Any]) -> Rehearsal | None:
    """Raises ValueError if it is malformed."""
    return _REHEARSAL.validate_python(progress.get("rehearsal"))


def visit_from(rehearsal: Rehearsal, world: World, character: Character) -> DraftVisit:
    """Whatever format 2 did not keep is taken from the character as it is now."""
    kept = rehearsal._asdict()
    zone, ailments = kept.pop("zone"), kept.pop("ailments")
    now = capture_character(world, character)
    effects = {name: ticks for name, ticks in now.effects.items() if name in ailments}
    own = {name: kept.pop(name) for name in ("level", "health", "essence", "items")}
    progress = replace(now.progress, **kept)
    entered = replace(now, **own, progress=progress, effects=effects, lost_weapon=None)
    return DraftVisit(zone, entered)
