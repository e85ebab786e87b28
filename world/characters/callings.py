"""Telling a character's calling from what it has become, where none was stored."""

from collections.abc import Mapping
from math import hypot

from content.schema.base import Base
from content.schema.characters import Calling
from world.model.entities import Character

POINTS_PER_WHOLE_PLAN = 100
"""Training that is wholly unlike a calling's counts as much as this many points of statistics."""


def likeliest_calling(base: Base, character: Character) -> str:
    """The calling whose statistics and plan of training are nearest to the character's."""
    ranks = {
        name: ranks - skill.free_ranks
        for name, ranks in character.progress.skills.items()
        if (skill := base.skills.get(name))
    }

    def distance(calling: Calling) -> float:
        apart = sum(
            abs(character.progress.statistics[name] - value)
            for name, value in calling.statistics.items()
        )
        return apart + POINTS_PER_WHOLE_PLAN * (1 - _likeness(ranks, calling.training))

    return min(base.callings, key=lambda name: distance(base.callings[name]))


def _likeness(ranks: Mapping[str, int], plan: Mapping[str, int]) -> float:
    """From 0 to 1, by the proportions alone: the cosine between the two."""
    shared = sum(ranks.get(name, 0) * share for name, share in plan.items())
    return shared and shared / (hypot(*ranks.values()) * hypot(*plan.values()))
