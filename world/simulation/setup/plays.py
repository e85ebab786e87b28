"""A play: who one fighter is and how it fights, with nothing left open."""

from typing import Literal, get_args

from combat.record import Record
from content.schema.tactics import Tactic
from world.fighting.windup_responses import WindUpResponse

PlayKind = Literal["fixed", "tactics", "reflex", "attentive"]
PLAY_KINDS: tuple[PlayKind, ...] = get_args(PlayKind)

SPELL_CUE = "spell"
"""The cue of a foe that has begun a spell. A wind-up's cue is the id of its move."""
OPENING_CUE = "opening"
"""The cue of a foe that is off balance, stunned or down."""
BEARING_CUES = {"began-pressing": "pressing", "began-giving-ground": "giving-ground"}
"""The cues of a foe that has changed its aggression, by the message that shows it."""
NO_REPLY = WindUpResponse("")
"""The reply of a player who lets a cue pass."""
USUAL_CAUTION = 50

Counts = tuple[tuple[str, int], ...]
"""Names, each with a number. Unlike a dict, it can be hashed."""


class CreatureSpec(Record, frozen=True, tag=True):
    """A kind of creature, with the ids of the items that its spawn gives it."""

    id: str
    gear: tuple[str, ...] = ()


class CharacterBuild(Record, frozen=True, tag=True, cache_hash=True):
    """Everything that a character is and owns when a fight begins."""

    calling: str
    race: str
    level: int
    statistics: Counts
    skills: Counts
    equipment: tuple[str, ...]
    """The ids of the items that it wears and wields."""
    pack: Counts = ()
    talents: tuple[str, ...] = ()
    boons: tuple[str, ...] = ()


class CueResponse(Record, frozen=True):
    """What a player types on seeing a cue.

    Where a field is None, a reflex player carries on as usual and an attentive one weighs it.
    """

    cue: str
    reply: WindUpResponse | None = None
    aggression: int | None = None
    aim: str | None = None


class Play(Record, frozen=True):
    fighter: CharacterBuild | CreatureSpec
    kind: PlayKind = "fixed"
    aggression: int | None = None
    aim: str | None = None
    """The settings that it keeps while the foe shows nothing special.

    With None, an attentive player goes by the odds, and anyone else keeps the fighter's own.
    """
    tactics: tuple[Tactic, ...] = ()
    prepared: tuple[str, ...] = ()
    """The spells that it casts on itself just before the fight."""
    responses: tuple[CueResponse, ...] = ()
    caution: int = USUAL_CAUTION
    """How an attentive player weighs the foe's plain swings against its own, as a percentage."""
    protects: bool = False
    """It taunts foes away from its friends."""
    helpers_first: bool = False
    """It kills the strongest foe's helpers before that foe."""
    casts_sleep: bool = False
    """It puts to sleep the foes that it is not fighting yet."""
    never_uses: tuple[str, ...] = ()
    """Maneuvers and spells that it does not answer with, so that their worth can be measured."""

    @property
    def reads_screen(self) -> bool:
        return self.kind in ("reflex", "attentive")


PartyPlay = tuple[Play, ...]
"""A play for each member of a side. The first member leads, and is attacked first."""
