"""All of a zone's concerns."""

from collections.abc import Iterator

from content.confinement import borders, dangers, rewards
from content.confinement.survey import Concern, Survey

_OF_ANY_ZONE = (
    borders.names_outside,
    borders.shared_things,
    borders.doors_on_the_border,
    dangers.throngs,
)
_PAST_ITS_LEVEL = (
    rewards.easy_kills,
    rewards.rich_pickings,
    rewards.handouts,
    rewards.strong_items,
    dangers.strong_creatures,
    dangers.ambushes,
    dangers.lawless_rooms,
    dangers.lasting_effects,
)


def concerns_of(survey: Survey, as_open: bool = True) -> Iterator[Concern]:
    """In a draft most things harm no one, and wait for the admin who opens it."""
    for search in _OF_ANY_ZONE:
        yield from search(survey)
    if as_open:
        yield from borders.carried_out(survey)
        yield from past_its_level(survey)


def past_its_level(survey: Survey) -> Iterator[Concern]:
    for search in _PAST_ITS_LEVEL:
        yield from search(survey)
