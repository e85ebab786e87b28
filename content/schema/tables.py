"""The models of the base's `tables`: the numbers for timing, death, moves, threat and bosses."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from annotated_types import Len
from pydantic import BeforeValidator

from combat.arithmetic import percent_of
from combat.tables import Fumble, HarmTables, LosttrailTables, LycadicanTables
from content.schema.encounters import EncounterTables
from content.schema.ids import EffectId, MeterId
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
    """Percent of health, and of meters with `regain: rest`, regained at each idle pulse."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Timing:
    swing: Duration
    """The time between swings, before any change."""
    coordination_percent: Count
    """Percent less swing time for each point of Coordination bonus."""
    weapon_percent_per_pound: Count
    """Percent more swing time for each pound over the neutral weight."""
    neutral_weapon_pounds: Count
    """The weight at which a weapon is neither quick nor slow, in pounds."""
    full_load_percent: Count
    """Percent more swing time at the full weight allowance; half of it is free."""
    reaction_percent: Percent
    """How soon someone who is attacked swings back, as a percent of their swing time."""
    pulse: Duration
    """The time between pulses, at which resting heals, wounds bleed and so on."""
    stalled: Duration
    """How long a fighter draws no blood before `when stalled` holds."""
    stalemate: Duration
    """How long no one is hurt before a fight breaks off."""
    breather: Duration
    """How long after a fighter leaves a fight unfinished its `each_fight` meters are reset."""
    notice: Duration
    """How long an aggressive creature waits before it attacks a newcomer."""
    wander: Duration
    """The average time between a wanderer's steps."""
    corpse_decay: Duration
    """How long a corpse lies."""
    item_decay: Duration
    """How long a dropped item lies."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Stakes:
    flee_chance: Percent
    """The chance to flee, before the Coordination bonus raises it and a status penalty scales it.
    """
    fumble_effects: dict[Fumble, dict[EffectId, Duration]]
    """The effects that each kind of fumble puts on the fumbler."""
    death_coins: Percent
    """How much of the purse a death costs."""
    death_experience: Percent
    """The percent of the progress toward the next level that a death costs."""
    death_effects: dict[EffectId, Duration]
    """The effects that a character suffers after dying."""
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
    healing_cost: dict[MeterId, Count] = field(default_factory=dict)
    """What a potion that heals or restores takes from each meter, in a fight or a breather."""


@dataclass(frozen=True, kw_only=True, slots=True)
class MoveTables:
    chance: Percent
    """How often a creature that has a move ready makes it in place of a swing."""
    lull: Duration
    """How long after one wind-up a creature waits before it makes another by chance."""
    guarded_percent: Percent
    """The percent of a heavy blow's damage that gets through a guard."""
    off_balance: dict[EffectId, Duration]
    """The effects put on a fighter whose heavy blow is guarded or misses."""
    stopping_accuracy: Number
    """Added to offense for a maneuver that would stop the foe's wind-up."""
    least_warning: Duration
    """The least time between a creature's chant and its spell, and the least time to answer for a
    player who draws a wind-up onto themselves.
    """
    boss_respite: Duration
    """How long a boss is immune to being stunned, floored, disarmed, blinded or put to sleep after
    one of those ends.
    """
    answers_compete: bool = False
    """Whether a blow that can be stopped can also be guarded or evaded, and `off_balance` follows
    a wind-up that is taken with no stance against it, instead of one that is guarded.
    """
    taught_windups: Count | None = None
    """For how many wind-ups of each kind a player is told what to type. By default, for all."""


@dataclass(frozen=True, kw_only=True, slots=True)
class ThreatTables:
    opening_percent: Percent
    """The threat earned by joining a fight, as a percent of the creature's full health."""
    healing_percent: Scale
    """The threat earned by healing a creature's foe, as a percent of the health restored."""
    per_essence: Count
    """The threat earned per point of its cost by any other spell that helps its foe or harms it."""
    lead_percent: Scale
    """The percent of the current target's threat that someone must pass to become the target."""
    fading_percent: Percent
    """The percent of their threat that everyone loses at each of the creature's turns."""
    taunt_holds: Duration
    """How long a creature keeps its new target after a taunt or a rescue."""


@dataclass(frozen=True, kw_only=True, slots=True)
class BossTables:
    full_within: Count
    """A character this many levels below a boss still does it full damage."""
    lost_per_level: Percent
    """The percent of damage lost for each level further below the boss."""
    least_percent: Percent
    """The percent of damage that a character still deals, however far below the boss."""
    windup_aggression: Percent
    """The least aggression with which a boss's wind-up strikes, so that even a strong defender must
    answer it.
    """
    windup_accuracy: Number
    """Added to the `accuracy` of a boss's wind-ups, under rules that have aggression."""
    windup_damage_at_0: Scale
    """Percent of its damage that a boss's wind-up does if it is begun at aggression 0."""
    windup_damage_at_100: Scale
    """The same at aggression 100. Between the two it is in proportion."""
    healing: Percent
    """The percent of their healing that spells give to a player who is fighting a boss."""
    recovery: Percent
    """The percent of its health that a boss regains at each pulse out of a fight, so that it cannot
    be worn down over several visits.
    """

    def windup_damage_at(self, aggression: int) -> int:
        """Return the percent of its damage that a wind-up does, when begun at this aggression."""
        least, most = self.windup_damage_at_0, self.windup_damage_at_100
        return least + percent_of(most - least, aggression)


@dataclass(frozen=True, kw_only=True, slots=True)
class ExperienceTables:
    full_within: Count
    """A foe this many levels below a character still gives it full experience."""
    lost_per_level: Percent
    """The percent of experience lost for each level that the foe is further below."""
    carried_within: Count
    """A character more than this many levels below the highest who shares a kill earns only as much
    as from a foe of their own level.
    """


class Fairness(Model):
    gear_levels_above: Count
    """Gear more than this many levels above its user works as if it were only this many above."""
    corpse_claim: Duration
    """How long only its killers may take from a corpse."""
    killer_share: Percent
    """The share of the damage that makes someone a killer; a group's counts together."""
    unasked_load: Percent
    """The percent of a player's carrying capacity that strangers' gifts may fill.

    Further gifts must be accepted.
    """
    offer_lapses: Duration
    """How long an offered gift waits to be accepted."""


class InstanceTables(Model):
    lasts_empty: Duration
    """How long a copy lasts after the last player has left it."""
    time_to_leave: Duration
    """How long a player may stay in a copy after leaving the group that it belongs to."""
    most_for_a_player: Count
    """How many open copies one player may have begun."""
    most: Count
    """How many copies may be open in the whole game."""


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
    """The chances and costs of fleeing, fumbling, dying and selling."""
    moves: MoveTables
    """Wind-ups and their answers."""
    threat: ThreatTables
    """Whom a creature attacks."""
    bosses: BossTables
    """The limits that keep a boss from being beaten by a crowd of weak characters or by attrition.
    """
    encounters: EncounterTables
    """Parts that break, clocks, growth with a party, and the limits on one blow."""
    experience: ExperienceTables
    """How a difference in level changes the experience for a kill."""
    instances: InstanceTables
    """The copies of private places."""
    fairness: Fairness
    """What keeps gear, loot and gifts fair between players."""
