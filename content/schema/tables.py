"""The numbers of the rules, beyond those of the two rule systems."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Len
from pydantic import BeforeValidator

from combat.tables import Fumble, HarmTables, LosttrailTables, LycadicanTables
from content.schema.ids import EffectId
from content.schema.values import (
    Count,
    Duration,
    Model,
    Number,
    Percent,
    Scale,
    strip_percent_signs,
)

Posture = Literal["standing", "kneeling", "sitting", "lying"]
_Plain = BeforeValidator(strip_percent_signs)


@dataclass(frozen=True, kw_only=True, slots=True)
class Rest:
    penalty: Percent
    """The status penalty."""
    recovery: Percent
    """Percent of health and essence regained at each pulse, out of a fight."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Timing:
    swing: Duration
    """The time between swings, before any change."""
    coordination_percent: Count
    """Percent less swing time for each point of Coordination bonus."""
    weapon_percent_per_pound: Count
    """Percent more swing time for each pound over the neutral weight."""
    neutral_weapon_pounds: Count
    """A lighter weapon is quicker, and a heavier one slower."""
    full_load_percent: Count
    """Percent more swing time at the full weight allowance; half of it is free."""
    reaction_percent: Percent
    """Of a swing time, before someone who is attacked swings back."""
    pulse: Duration
    """Between steps of resting, bleeding and the like."""
    stalled: Duration
    """How long a fighter draws no blood before `when stalled` holds."""
    stalemate: Duration
    """How long no one is hurt before a fight breaks off."""
    notice: Duration
    """Before an aggressive creature attacks a newcomer."""
    wander: Duration
    """The average time between a wanderer's steps."""
    corpse_decay: Duration
    """How long a corpse lies."""
    item_decay: Duration
    """How long a dropped item lies."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Stakes:
    flee_chance: Percent
    """Raised by the Coordination bonus and scaled by the status penalty."""
    fumble_effects: dict[Fumble, dict[EffectId, Duration]]
    """What each result of a fumble lays on the fumbler."""
    death_coins: Percent
    """How much of the purse a death costs."""
    death_experience: Percent
    """Of the progress toward the next level."""
    death_effects: dict[EffectId, Duration]
    """What a character suffers after dying."""
    revived_health: Percent
    """The health with which a dead character wakes."""
    restful_percent: Scale
    """Recovery in a restful room, as a percent of the usual."""
    resale_percent: Percent
    """How much of an item's value a shop pays."""
    cast_chance: Percent
    """How often a creature that has spells casts in place of a swing."""
    boss_effect_percent: Percent
    """How much of a harmful effect's time, and of its bleeding, a boss suffers."""
    most_drained: Scale
    """A creature bleeds and burns as if it had at most this percent of its level's usual health."""


@dataclass(frozen=True, kw_only=True, slots=True)
class MoveTables:
    chance: Percent
    """How often a creature that has a move ready makes it in place of a swing."""
    lull: Duration
    """After one wind-up, how long before it makes another by chance."""
    guarded_percent: Percent
    """What is left of a heavy blow that meets a guard."""
    off_balance: dict[EffectId, Duration]
    """Laid on the maker of a heavy blow that is guarded or misses."""
    stopping_accuracy: Number
    """Added to offense for a maneuver that would stop the foe's wind-up."""
    least_warning: Duration
    """The least time between a creature's chant and its spell, or left to one who draws a blow."""
    boss_respite: Duration
    """After a boss is stunned, felled, disarmed, blinded or asleep, none of those takes hold."""


@dataclass(frozen=True, kw_only=True, slots=True)
class ThreatTables:
    opening_percent: Percent
    """What joining a fight earns, in percent of the creature's full health."""
    healing_percent: Scale
    """Of the health given to a creature's foe."""
    per_essence: Count
    """For any other spell that helps its foe or harms it, by the spell's cost."""
    lead_percent: Scale
    """Of its target's threat, which another must pass to turn it."""
    fading_percent: Percent
    """Lost by everyone at each of the creature's turns."""
    taunt_holds: Duration
    """For so long after a taunt or a rescue, it turns for no one."""


@dataclass(frozen=True, kw_only=True, slots=True)
class BossTables:
    full_within: Count
    """A character this many levels below a boss still does it full damage."""
    lost_per_level: Percent
    """For each level further below."""
    least_percent: Percent
    """What is left of the damage, however far below."""
    windup_aggression: Percent
    """The least with which a boss's wind-up strikes, so that no defense makes answers needless."""
    recovery: Percent
    """Of its health, at each pulse out of a fight, so that it cannot be worn down in visits."""


@dataclass(frozen=True, kw_only=True, slots=True)
class ExperienceTables:
    full_within: Count
    """A foe this many levels below a character still gives it full experience."""
    lost_per_level: Percent
    """For each level further below."""
    carried_within: Count
    """One further than this below the highest who shares a kill earns as from a foe of its own
    level."""


class Fairness(Model):
    gear_levels_above: Count
    """Gear further than this above its user's level works as gear only this far above."""
    corpse_claim: Duration
    """How long only its killers may take from a corpse."""
    killer_share: Percent
    """The share of the damage that makes someone a killer; a group's counts together."""
    unasked_load: Percent
    """How far a stranger's gifts may fill what someone can carry. Beyond it they are offers."""
    offer_lapses: Duration
    """How long an offer stands."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Tables:
    """The numbers of the rules."""

    losttrail: Annotated[LosttrailTables, _Plain]
    """The numbers of the Losttrail rules."""
    lycadican: Annotated[LycadicanTables, _Plain]
    """The numbers of the Lycadican rules."""
    harm: Annotated[HarmTables, _Plain]
    """The numbers that both rule systems share."""
    postures: Annotated[dict[Posture, Rest], Len(4)]
    """What each posture costs and restores."""
    timing: Timing
    """How long things take."""
    stakes: Stakes
    """What fleeing, fumbling, dying and selling cost."""
    moves: MoveTables
    """Wind-ups and their answers."""
    threat: ThreatTables
    """Whom a creature attacks."""
    bosses: BossTables
    """What keeps a boss from falling to numbers or to patience."""
    experience: ExperienceTables
    """What a kill is worth to those far from its level."""
    fairness: Fairness
    """What keeps gear, loot and gifts fair between players."""
