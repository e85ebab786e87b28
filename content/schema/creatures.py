"""The models of a creature and its weapon, loot and shop. Unstated numbers come from its level."""

from decimal import Decimal
from functools import cached_property
from typing import Annotated, Self

from annotated_types import Interval
from pydantic import Field, model_validator

from content.schema.encounters import EncounterRules
from content.schema.ids import (
    AimWord,
    BehaviorId,
    BodyId,
    BuildId,
    DamageTypeId,
    ItemId,
    MeterId,
    MoveId,
    SpellId,
    WeakSpot,
)
from content.schema.items import Attack, NaturalArmor
from content.schema.plugin_fields import ExtensibleModel
from content.schema.reactions import (
    CreatureReactions,
    CreatureVariant,
    Phase,
    ReactingModel,
)
from content.schema.values import (
    Chance,
    Count,
    Duration,
    HealthRange,
    Id,
    Level,
    Model,
    Name,
    Number,
    Percent,
    PercentChange,
    PlainPhrase,
    PronounName,
    Prose,
    Range,
    Several,
    ShorthandModel,
    SignedRange,
    Word,
    WrittenTactic,
    empty_dict_field,
)

# Shared, because pydantic would copy a plain default for every creature: a tenth of loading.
_NO_ENCOUNTER = EncounterRules()


class NaturalWeapon(Attack):
    name: Name | None = None
    """What it fights with; by default its body's weapon."""


class LycadicanNumbers(Model):
    modifier: Annotated[int, Interval(ge=-1000, le=1000)] | None = None
    """The number added to the creature's d10 roll."""
    defense: Annotated[int, Interval(ge=-1000, le=1000)] | None = None
    """Its defense rating."""
    damage: Count | None = None
    """Its fixed damage."""


class Loot(ShorthandModel):
    main_field = "item"

    item: Several[ItemId]
    """An item, or a list from which one is picked."""
    chance: Chance = Decimal(100)
    """The chance that the item is there; as small as 0.0001%."""


class Shop(Model):
    sells: Several[ItemId] = ()
    """Items that never run out. Every shop buys anything."""


class CreatureDef(ReactingModel, ExtensibleModel):
    extended_as = "creatures"

    name: Name
    """The name with its article, as in `a cellar rat`. Players can refer to it by any of the words.
    """
    level: Level
    """The creature's level, which decides every number that is left out."""
    description: Prose = ""
    """What `look` at it shows."""
    keywords: Several[Word] = ()
    """Further words that players may call it."""
    room_line: Name | None = None
    """Its line in the room while it stands idle, in place of `A cellar rat is here.`"""
    body: BodyId = "humanoid"
    """The creature's body, which decides the parts that can be hit."""
    pronoun: PronounName | None = None
    """The pronoun that sentences use for it; by default its body's."""
    build: Several[BuildId] = ()
    """One or more builds that scale the default numbers: shelled, brute, nimble, boss and so on."""
    behavior: Several[BehaviorId] = ("passive",)
    """One or more of passive, aggressive, cowardly, wandering, loyal and so on."""
    health: HealthRange | None = None
    """Full health. Like every range, it is rolled when the creature spawns."""
    pbn: SignedRange | None = None
    """Physical base number."""
    por: Range | None = None
    """Physical offense rating."""
    pdr: Range | None = None
    """Physical defense rating."""
    wsr: Range | None = None
    """Weapon skill rank."""
    aggression: Percent | None = None
    """The percent of its skill that goes into offense.

    Left out, it is 50 and rises when a fight stalls.
    """
    aim: AimWord | None = None
    """The part that it aims at."""
    armor: NaturalArmor = NaturalArmor()
    """The creature's own armor, such as hide, shell or mail."""
    weapon: NaturalWeapon = NaturalWeapon()
    """The creature's own weapon, such as teeth, claws or a blade."""
    swing_time: Duration | None = None
    """The time between its swings."""
    resistances: dict[DamageTypeId, PercentChange] = empty_dict_field()
    """Percent less damage by type; a negative one is a weakness."""
    magic_resistance: Number | None = None
    """The resistance that a hostile spell must overcome."""
    weak_spot: WeakSpot | None = None
    """A body part where aimed blows do more damage."""
    spells: Several[SpellId] = ()
    """What it casts, while it can pay the cost."""
    meters: Several[MeterId] = ()
    """The meters that it has, besides those that its spells and moves cost."""
    moves: Several[MoveId] = ()
    """What it does besides swing: the base's moves or its zone's, by id."""
    encounter: EncounterRules = Field(default_factory=lambda: _NO_ENCOUNTER)
    """Its parts that break, its clock, and so on. Each replaces that of `tables.encounters`."""
    faction: Id | None = None
    """The creature heals others of its faction and, if `loyal`, joins their fights.

    Left out, the faction is its own kind; but a zone's loyal creatures with no faction all stand
    together.
    """
    tactics: Several[WrittenTactic] = ()
    """Standing orders, as players write them: `aggression 90 below 30% health`."""
    experience: Count | None = None
    """The experience shared among its killers."""
    coins: Range | None = None
    """The coins found on its corpse."""
    loot: Several[Loot] = ()
    """Its loot table; each line is rolled by itself."""
    rewards: Several[ItemId] = ()
    """Items of which each player who earns the kill may `choose` one."""
    trainer: bool = False
    """Players can `train` beside it. It cannot be attacked."""
    shop: Shop | None = None
    """Players can `buy` and `sell` beside it. It cannot be attacked."""
    protected: bool = False
    """Whether the creature cannot be attacked, which suits one that gives quests."""
    lycadican: LycadicanNumbers = LycadicanNumbers()
    """Numbers for the Lycadican rules, in place of those derived from its other numbers."""
    talk: dict[Word, Prose] = empty_dict_field()
    """What it says to `talk` (under `hello`) and to `ask`; a key may hold several words."""
    death: PlainPhrase | None = None
    """How its death reads: `{actor}` is the creature, and `{target}` its killer."""
    variants: Several[CreatureVariant] = ()
    """Text that depends on a quest, a flag or its phase."""
    phases: dict[Id, Phase] = empty_dict_field()
    """Other ways for it to fight, which a reaction's `phase` chooses."""
    reactions: CreatureReactions = ()
    """What it does when something happens to it or near it."""

    @cached_property
    def all_moves(self) -> tuple[str, ...]:
        """Return the moves of every phase, tactic and reaction. A tactic's id may still be bare."""
        phases = self.phases.values()
        tactics = (*self.tactics, *(one for phase in phases for one in phase.tactics or ()))
        return (
            *self.moves,
            *(move for phase in phases for move in phase.moves or ()),
            *(tactic.move for tactic in tactics if tactic.action == "use"),
            *(step.use for reaction in self.reactions for step in reaction.do if step.use),
        )

    @model_validator(mode="after")
    def _has_its_phases(self) -> Self:
        named = [step.phase for reaction in self.reactions for step in reaction.do]
        tests = [reaction.conditions for reaction in self.reactions]
        tests += [variant.conditions for variant in self.variants]
        named += [one.name for conditions in tests for one in conditions if one.subject == "phase"]
        for name in named:
            if name and name not in self.phases:
                raise ValueError(f"`{name}` is not among its `phases`")
        return self
