"""The base: the rules, races, spells and other data that every world shares and may override."""

from dataclasses import replace
from functools import cached_property
from typing import Annotated, Self

from annotated_types import Interval, Len
from pydantic import AfterValidator, PrivateAttr, model_validator

from combat.fighter import STATISTICS, Statistic
from combat.losttrail.system import Losttrail
from combat.lycadican import Lycadican
from combat.system import RuleSystem
from content.registry import BUILT_IN, Registry
from content.schema.characters import (
    BonusCurve,
    Calling,
    Curve,
    CurveChanges,
    Growth,
    Race,
    Skill,
    Style,
)
from content.schema.fighting import Behavior, Body, Critical, DamageType, Effect, Spell, Wording
from content.schema.ids import ItemId, StyleSkillId, Topic
from content.schema.items import ItemDef
from content.schema.meters import ESSENCE, Earnings, Meter, NewMeterId
from content.schema.moves import Move
from content.schema.perks import Perk
from content.schema.tables import Tables
from content.schema.terms import Term
from content.schema.values import (
    Id,
    Lines,
    Model,
    Number,
    PartName,
    Percent,
    PlainPhrase,
    Pounds,
    Prose,
    Scale,
    Several,
    Word,
    WrittenTactic,
    one_line,
)
from content.text.messages import Message, word_message
from content.text.optional_text import for_features
from content.text.terms import Terms

BUILT_IN.rules["losttrail"] = lambda base: Losttrail(base.tables.losttrail, base.tables.harm)
BUILT_IN.rules["lycadican"] = lambda base: Lycadican(base.tables.lycadican, base.tables.harm)

MOST_METERS = 20

MessageText = Annotated[str, Len(1, 500), AfterValidator(one_line)]


class Proportions(Model):
    """Percentages of a creature's default numbers."""

    health: Scale = 100
    """Percent of the default health."""
    pbn: Scale = 100
    """Percent of the default physical base number, which serves both offense and defense."""
    por: Scale = 100
    """Percent of the default physical offense rating."""
    pdr: Scale = 100
    """Percent of the default physical defense rating."""
    armor: Scale = 100
    """Percent of the default armor rating."""
    weapon: Scale = 100
    """Percent of the default weapon rating."""
    damage: Scale = 100
    """Percent of the default damage roll."""
    lycadican_damage: Scale | None = None
    """Percent of the default `lycadican_damage`, if that is to differ from `damage`."""
    swing_time: Scale = 100
    """Percent of the default time between swings."""
    magic_resistance: Scale = 100
    """Percent of the default resistance to magic."""
    aimed: Percent = 100
    """Percent of the usual extra damage that aimed hits do to the creature.

    A status penalty on the creature adds that much back.
    """
    reward: Scale = 100
    """Percent of the default experience and coins."""


class CreatureCurves(Model):
    """A creature's default numbers at each level."""

    health: Curve
    """Full health."""
    pbn: Curve
    """Physical base number."""
    por: Curve
    """Physical offense rating."""
    pdr: Curve
    """Physical defense rating."""
    wsr: Curve
    """Weapon skill rank."""
    armor: Curve
    """Armor rating."""
    weapon: Curve
    """Weapon rating."""
    damage: Curve
    """The damage roll."""
    lycadican_damage: Curve | None = None
    """The fixed damage under Lycadican. With none, that is derived from the damage roll."""
    magic_resistance: Curve
    """The resistance that a hostile spell must overcome."""
    essence: CurveChanges | None = None
    """Another way to write the `creature_max` of the meter `essence`."""
    school_ranks: Curve
    """Its ranks in every school of magic."""
    experience: Curve
    """The experience shared among the creature's killers."""
    coins: Curve
    """The coins found on the creature's corpse."""
    aggression: Percent
    """How much of its skill goes into offense."""
    tactics: Several[WrittenTactic]
    """The tactics of a creature that states no `aggression`."""
    with_moves: Proportions = Proportions()
    """Percentages for a creature other than a boss that has moves, since wind-ups leave it open."""


class ItemCurves(Model):
    weapon: Curve
    """Weapon rating."""
    damage: Curve
    """The damage roll, before the style's percent."""
    armor: Curve
    """The armor rating of a full suit, which is shared among the slots."""
    value: Curve
    """The price of a weapon."""
    trinket_value: Percent
    """The price of an item that is neither weapon nor armor, as a percent of `value`."""
    statistic_value: Percent
    """Percent of the value that is added for each point that an item adds to a statistic."""


class Defaults(Model):
    creature: CreatureCurves
    """The default numbers of creatures, before their builds are applied."""
    item: ItemCurves
    """The default numbers of items."""


class Build(Proportions):
    """Percentages of a creature's default numbers. Several builds multiply."""

    description: Prose
    """What such a creature is like to fight."""
    weapon_bonus: BonusCurve = BonusCurve()
    """Added to the default weapon rating, so the creature's To hit is that much lower."""
    armor_bonus: BonusCurve = BonusCurve()
    """Added to the default armor rating, so To hit against the creature is that much higher."""
    magic_resistance_bonus: BonusCurve = BonusCurve()
    """Added to the default resistance to magic, so a spell's To hit is that much higher."""
    with_moves: Proportions = Proportions()
    """Further percentages for a creature that has moves, so that its fight lasts long enough for
    players to answer them.
    """
    boss: bool = False
    """Makes the creature a boss: no critical kills it outright, and effects on it are shorter."""
    ordinary: bool = True
    """Whether such a creature is meant to be an even fight for a character of its level."""


class Slot(Model):
    share: Percent
    """This slot's percent of a full suit's armor rating and value."""
    weight: Pounds
    """The default weight of armor for this slot, in pounds."""
    count: Annotated[int, Interval(ge=1, le=10)] = 1
    """How many items can be worn in this slot at once."""


class Material(Model):
    bonus: Number = 0
    """Added to the weapon or armor bonus."""
    weight: Scale = 100
    """Percent of the item's default weight."""
    value: Scale = 100
    """Percent of the item's default value."""


class Social(Model):
    alone: PlainPhrase
    """The sentence when no one is named, as in `{actor} [smile].`"""
    at: PlainPhrase | None = None
    """The sentence when someone is named, as in `{actor} [smile] at {target}.`"""


def _stated(curve: Curve, changes: CurveChanges | None) -> Curve:
    """Return the curve with the fields that `changes` states in place of its own."""
    return curve.model_copy(update=changes.model_dump(exclude_none=True)) if changes else curve


class Base(Model):
    tables: Tables
    """The numbers of the rules."""
    growth: Growth
    """How characters start and grow."""
    defaults: Defaults
    """The numbers that a creature or an item gets from its level when it leaves them out."""
    races: Annotated[dict[Id, Race], Len(1)]
    """The races offered to a new character, in order."""
    callings: Annotated[dict[Id, Calling], Len(1)]
    """The callings offered to a new character, in order."""
    skills: dict[Id, Skill]
    """The skills that players `train`."""
    styles: dict[StyleSkillId, Style]
    """The kinds of weapon."""
    meters: Annotated[dict[NewMeterId, Meter], Len(0, MOST_METERS)] = {}
    """The pools of points that fighters have besides health, in the order in which they show."""
    spells: dict[Id, Spell]
    """The spells that players and creatures `cast`."""
    moves: dict[Id, Move]
    """Maneuvers, and the moves that any zone's creatures can name."""
    effects: dict[Id, Effect]
    """The statuses and wounds that spells, potions and criticals put on a fighter."""
    perks: dict[Id, Perk]
    """Talents, and the perks that can be given as boons."""
    bodies: dict[Id, Body]
    """The kinds of body, each with the parts that can be hit."""
    criticals: dict[PartName, tuple[Critical, ...]]
    """What a critical on each kind of part does, by its rank."""
    damage_types: dict[Id, DamageType]
    """The kinds of damage."""
    behaviors: dict[Id, Behavior]
    """The behaviors that say what a creature does by itself, such as attack or wander."""
    builds: dict[Id, Build]
    """The builds that scale a creature's default numbers, such as `brute` or `boss`."""
    slots: dict[Id, Slot]
    """Where armor is worn."""
    materials: dict[Id, Material]
    """What items are made of."""
    socials: dict[Id, Social]
    """Gestures such as `smile`. Each is a command, which must be typed in full."""
    wording: Wording
    """The sentences of a swing."""
    terms: dict[Word, Term] = {}
    """The world's own words for money, statistics and the like, and its own names for commands."""
    messages: dict[Id, MessageText]
    """The sentences for all else that happens, by the ids in the base's `messages` folder."""
    help_pages: dict[Word, Lines]
    """The game's own pages of `help` on ideas. A page in the world's `help` replaces one."""
    help_synonyms: dict[Word, Topic]
    """Other words that `help` accepts, each with the page or command that it leads to."""
    items: dict[Id, ItemDef]
    """Items that every zone can use, as `base/ID`."""
    kit: Several[ItemId]
    """The items that every new character is given."""
    _registry: Registry = PrivateAttr(default_factory=lambda: BUILT_IN)

    @model_validator(mode="after")
    def _apply_essence_curves(self) -> Self:
        """Move what `growth.essence` and `defaults.creature.essence` say into the meter."""
        if meter := self.meters.get(ESSENCE):
            for_characters = _stated(meter.character_max, self.growth.essence)
            for_creatures = _stated(
                meter.creature_max or for_characters, self.defaults.creature.essence
            )
            self.meters[ESSENCE] = meter.model_copy(
                update={
                    "max": for_characters.first,
                    "per_level": for_characters.per_level,
                    "creature_max": for_creatures,
                }
            )
        return self

    @model_validator(mode="after")
    def _find_helpful_spells(self) -> Self:
        """Give a difficulty of 0 to each spell that states none and has only harmless effects."""
        for name, spell in self.spells.items():
            effects = [self.effects[effect] for effect in spell.effects if effect in self.effects]
            only_helps = effects and not (spell.damage or any(each.harmful for each in effects))
            if only_helps and spell.difficulty is None:
                self.spells[name] = replace(spell, difficulty=0)
        return self

    @model_validator(mode="after")
    def _drop_unused_text(self) -> Self:
        """Drop the optional parts of messages that are about features which the world lacks."""
        for name, text in self.messages.items():
            self.messages[name] = for_features(text, self.features)
        return self

    @cached_property
    def own_words(self) -> Terms:
        return Terms(self.terms)

    @cached_property
    def statistics_in_use(self) -> tuple[Statistic, ...]:
        """Return the statistics that make a difference in this world, and so are shown."""
        used = {"constitution", "strength", "coordination", "intuition"}
        used |= {skill.statistic for skill in self.skills.values()}
        used |= {meter.statistic for meter in self.meters.values() if meter.statistic}
        return tuple(
            name for name in STATISTICS if name in used or (name == "essence" and self.spells)
        )

    @cached_property
    def features(self) -> frozenset[str]:
        """Return the names of what the world has, which optional text and commands may need.

        They are the ids of its callings, skills, slots, maneuvers and meters, the statistics of its
        schools, `spells` if players have any, `magic` if anyone has, `talents` and `missiles`.
        """
        present = {
            "spells": self.player_spells,
            "magic": self.spells,
            "talents": self.talents,
            "missiles": any(style.missile for style in self.styles.values()),
        }
        schools = [skill.statistic for skill in self.skills.values() if skill.kind == "school"]
        ids = (*self.callings, *self.skills, *self.slots, *self.maneuvers, *self.meters, *schools)
        return frozenset((*ids, *(name for name, found in present.items() if found)))

    def message_text(self, message: str | Message, /, **words: object) -> str:
        """Put a message, or a message id and its words, into this world's own wording."""
        if isinstance(message, Message):
            return word_message(self.messages, message.id, message.words)
        return word_message(self.messages, message, words)

    def meter_name(self, meter_id: str) -> str:
        """Return what players call a meter, as it reads inside a sentence."""
        meter = self.meters.get(meter_id)
        return (meter and meter.name) or self.own_words.word(meter_id).replace("-", " ")

    @cached_property
    def fight_meters(self) -> dict[str, int]:
        """Return the points with which a fight starts, for each meter that lasts only one."""
        starts = {meter_id: meter.each_fight for meter_id, meter in self.meters.items()}
        return {meter_id: start for meter_id, start in starts.items() if start is not None}

    @cached_property
    def earned_meters(self) -> dict[str, Earnings]:
        return {meter_id: meter.earned for meter_id, meter in self.meters.items() if meter.earned}

    @cached_property
    def maneuvers(self) -> dict[str, Move]:
        return {name: move for name, move in self.moves.items() if move.maneuver}

    @cached_property
    def talents(self) -> dict[str, dict[int, tuple[str, ...]]]:
        """Return the ids of the rival talents of each calling, by level, from the lowest up."""
        found: dict[str, dict[int, tuple[str, ...]]] = {}
        for perk_id, perk in self.perks.items():
            if talent := perk.talent:
                levels = found.setdefault(talent.calling, {})
                levels[talent.level] = (*levels.get(talent.level, ()), perk_id)
        return {calling: dict(sorted(levels.items())) for calling, levels in found.items()}

    def with_registry(self, registry: Registry) -> Self:
        """Say which plugins a base that has just been validated belongs to, and return it."""
        self._registry = registry
        return self

    @cached_property
    def registry(self) -> Registry:
        return self._registry

    @cached_property
    def rule_systems(self) -> dict[str, RuleSystem]:
        return {name: make(self) for name, make in self.registry.rules.items()}

    @cached_property
    def player_spells(self) -> dict[str, Spell]:
        return {name: spell for name, spell in self.spells.items() if not spell.creatures_only}

    @cached_property
    def aims(self) -> frozenset[str]:
        """Return every word by which a part of some body can be aimed at."""
        return frozenset(aim for body in self.bodies.values() for aim in body.aims)
