"""The state of a run of an expedition, which lasts as long as its instance."""

from dataclasses import dataclass

from content.catalog.expeditions import Stage
from content.schema.expeditions import Expedition


@dataclass(slots=True, eq=False, repr=False)
class RunMember:
    """One character's part in a run. It outlasts a logout."""

    mendable_to: int
    """The health toward which spells and boons heal; see `world.rules.expeditions`."""
    attempt: int
    """Which of the character's attempts at the tier this is, that day."""
    has_fallen: bool = False
    victories: int = 0
    boons: tuple[str, ...] = ()
    boons_offered: tuple[str, ...] = ()
    """With `boons`, what the character had when it logged out."""


@dataclass(slots=True, eq=False, repr=False)
class ExpeditionRun:
    id: str
    expedition: Expedition
    """The definition that it was dealt from, which a reload does not change."""
    day: int
    tier: int
    stages: tuple[Stage, ...]
    party: tuple[str, ...]
    """The names of those who set out."""
    level: int
    """The highest level among them."""
    members: dict[str, RunMember]
    """Those of them who have not left, by name."""
    started_at: int
    room: str
    """The id of the room that the party has reached."""
    stage: int = 0
    is_cleared: bool = True
    """Whether the fight in that room has been won."""
    is_ranked: bool = True
    """False once staff have been inside."""
    is_over: bool = False
