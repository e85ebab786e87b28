"""Decides whether a player is told the commands that answer a wind-up."""

from content.schema.base import Base
from content.schema.values import Answer
from world.model.entities import Character


def gets_hints(base: Base, character: Character, kind: Answer) -> bool:
    """Return whether the character has asked for hints, or is still being taught this kind."""
    progress, taught = character.progress, base.tables.moves.taught_windups
    if progress.hints:
        return progress.hints == "on"
    return taught is None or progress.windups_seen.get(kind, 0) <= taught


def count_windup(base: Base, character: Character, kind: Answer) -> None:
    """Count a wind-up that the character must answer, up to the first that it is not taught."""
    taught, seen = base.tables.moves.taught_windups, character.progress.windups_seen
    if taught is not None and seen.get(kind, 0) <= taught:
        character.progress.windups_seen = {**seen, kind: seen.get(kind, 0) + 1}
