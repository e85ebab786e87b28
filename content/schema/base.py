"""The base that every world stands on. `world.yaml` may override any part of it."""

from dataclasses import replace
from functools import cached_property
from typing import Annotated, Self

from annotated_types import Interval, Len
from pydantic import AfterValidator, model_validator

from combat.losttrail.system import Losttrail
from combat.lycadican import Lycadican
from combat.system import RuleSystem
from content.schema.characters import Calling, Curve, Growth, Race, Skill, Style
from content.schema.fighting import Behavior, Body, Critical, DamageType, Effect, Spell, Wording
from content.schema.ids import ItemId
from content.schema.moves import Move
from content.schema.tables import Tables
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
from content.schema.zone import ItemDef
from content.text.messages import Message, word_message

MessageText = Annotated[str, Len(1, 500), AfterValidator(one_line)]


class CreatureCurves(Model):
    health: Curve
    """Health."""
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
    magic_resistance: Curve
    """What a hostile spell must overcome."""
    essence: Curve
    """The pool of a creature that has spells."""
    school_ranks: Curve
    """Its ranks in every school of magic."""
    experience: Curve
    """Shared among those who kill it."""
    coins: Curve
    """Found on its corpse."""
    aggression: Percent
    """How much of its skill goes into offense."""
    tactics: Several[WrittenTactic]
    """For a creature that states no aggression."""


class ItemCurves(Model):
    weapon: Curve
    """Weapon rating."""
    damage: Curve
    """The damage roll, before the style's percent."""
    armor: Curve
    """Of a full suit, shared among the slots."""
    value: Curve
    """The price of a weapon."""
    trinket_value: Percent
    """Percent of the value, for what is neither weapon nor armor."""
    statistic_value: Percent
    """Percent of the value that is added for each point that an item adds to a statistic."""


class Defaults(Model):
    creature: CreatureCurves
    """For creatures, before their builds."""
    item: ItemCurves
    """For items."""


class Proportions(Model):
    """Percentages of a creature's default numbers."""

    health: Scale = 100
    """Of its health."""
    por: Scale = 100
    """Of its physical offense rating."""
    pdr: Scale = 100
    """Of its physical defense rating."""
    armor: Scale = 100
    """Of its armor rating."""
    weapon: Scale = 100
    """Of its weapon rating."""
    damage: Scale = 100
    """Of its damage roll."""
    swing_time: Scale = 100
    """Of the time between its swings."""
    magic_resistance: Scale = 100
    """Of its resistance to magic."""
    aimed: Percent = 100
    """Of the extra damage that aimed hits do to it. Its status penalty gives as much back."""
    reward: Scale = 100
    """Experience and coins."""


class Build(Proportions):
    """Percentages of a creature's default numbers. Several builds multiply."""

    description: Prose
    """What such a creature is like to fight."""
    with_moves: Proportions = Proportions()
    """Further percentages for a creature that has moves, whose fight needs time for answers."""
    boss: bool = False
    """No critical kills it outright, and effects on it are shorter."""
    ordinary: bool = True
    """It is meant to be an even fight for a character of its level."""


class Slot(Model):
    share: Percent
    """Of a full suit's armor rating and value."""
    weight: Pounds
    """The default weight of armor for it, in pounds."""
    count: Annotated[int, Interval(ge=1, le=10)] = 1
    """How many such things can be worn at once."""


class Material(Model):
    bonus: Number = 0
    """Added to the weapon or armor bonus."""
    weight: Scale = 100
    """Of the default weight."""
    value: Scale = 100
    """Of the default value."""


class Social(Model):
    alone: PlainPhrase
    """How it reads with no one named, as in `{actor} [smile].`"""
    at: PlainPhrase | None = None
    """How it reads with someone named, as in `{actor} [smile] at {target}.`"""


class Base(Model):
    tables: Tables
    """The numbers of the rules."""
    growth: Growth
    """How characters start and grow."""
    defaults: Defaults
    """What each level gives for a number that is left out."""
    races: Annotated[dict[Id, Race], Len(1)]
    """Offered to a new character, in order."""
    callings: Annotated[dict[Id, Calling], Len(1)]
    """Offered to a new character, in order."""
    skills: dict[Id, Skill]
    """What players `train`."""
    styles: dict[Id, Style]
    """The kinds of weapon."""
    spells: dict[Id, Spell]
    """What players and creatures `cast`."""
    moves: dict[Id, Move]
    """Maneuvers, and the moves that any zone's creatures can name."""
    effects: dict[Id, Effect]
    """What spells, potions and criticals lay on a fighter."""
    bodies: dict[Id, Body]
    """The parts that a fighter has."""
    criticals: dict[PartName, tuple[Critical, ...]]
    """What a critical on each kind of part does, by its rank."""
    damage_types: dict[Id, DamageType]
    """The kinds of damage."""
    behaviors: dict[Id, Behavior]
    """What a creature does unasked."""
    builds: dict[Id, Build]
    """Shapes for a creature's default numbers."""
    slots: dict[Id, Slot]
    """Where armor is worn."""
    materials: dict[Id, Material]
    """What items are made of."""
    socials: dict[Id, Social]
    """Each is a command, typed in full."""
    wording: Wording
    """The sentences of a swing."""
    messages: dict[Id, MessageText]
    """The sentences for all else that happens, by the ids in the base's `messages` folder."""
    help_pages: dict[Word, Lines]
    """The game's own pages of `help` on ideas. A page in the world's `help` replaces one."""
    help_synonyms: dict[Word, Word]
    """Other words that `help` accepts, each with the page or command that it leads to."""
    items: dict[Id, ItemDef]
    """Known everywhere as `base/ID`."""
    kit: Several[ItemId]
    """What every new character is given."""

    @model_validator(mode="after")
    def _find_helpful_spells(self) -> Self:
        """One that only does good is helpful, whether or not it states a difficulty."""
        for name, spell in self.spells.items():
            effects = [self.effects[effect] for effect in spell.effects if effect in self.effects]
            only_helps = effects and not (spell.damage or any(each.harmful for each in effects))
            if only_helps and spell.difficulty is None:
                self.spells[name] = replace(spell, difficulty=0)
        return self

    def message_text(self, message: str | Message, /, **words: object) -> str:
        """Put a message, or a message id and its words, into this world's own wording."""
        if isinstance(message, Message):
            return word_message(self.messages, message.id, message.words)
        return word_message(self.messages, message, words)

    @cached_property
    def maneuvers(self) -> dict[str, Move]:
        return {name: move for name, move in self.moves.items() if move.maneuver}

    @cached_property
    def rule_systems(self) -> dict[str, RuleSystem]:
        return {
            "losttrail": Losttrail(self.tables.losttrail, self.tables.harm),
            "lycadican": Lycadican(self.tables.lycadican, self.tables.harm),
        }

    @cached_property
    def player_spells(self) -> dict[str, Spell]:
        return {name: spell for name, spell in self.spells.items() if not spell.creatures_only}

    @cached_property
    def aims(self) -> frozenset[str]:
        """Everything that some body answers to."""
        return frozenset(aim for body in self.bodies.values() for aim in body.aims)
