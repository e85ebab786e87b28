"""How many fights each figure of a balance report rests on."""

from typing import NamedTuple

from world.simulation.search.best_play import SEARCH_FIGHTS


class SampleSizes(NamedTuple):
    """Numbers of fights, but for the last two."""

    in_all: int = 40_000
    """For the usual fights, shared among the creatures within the next two bounds."""
    least_each: int = 40
    most_each: int = 250
    per_aggression: int = 640
    per_aim: int = 320
    """The most for one setting. One that is clearly beaten gets far fewer."""
    per_search: int = SEARCH_FIGHTS
    per_play: int = 160
    """For the play that a search has found: a quarter of this, or double for a close call."""
    per_ladder_foe: int = 24
    per_situation: int = 50
    """The first look at what a maneuver or a spell is worth. Doubts get more."""
    most_searched: int = 72
    """Creatures for which every setting is tried."""
    most_bosses: int = 12
    """Bosses for which the best play is sought."""
