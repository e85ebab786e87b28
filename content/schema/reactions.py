"""The models of reactions (when, if, do), and of the flags, phases and text variants they use."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Self

from annotated_types import Interval, Len, MaxLen
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from content.schema.condition_fields import Conditions, WrittenTrigger
from content.schema.conditions import CONDITION_SECTIONS
from content.schema.directions import Direction
from content.schema.ids import (
    CreatureId,
    DamageTypeId,
    EffectId,
    FlagId,
    ItemId,
    MeterId,
    MoveId,
    QuestId,
    RoomId,
    SpellId,
)
from content.schema.meters import SignedPoints
from content.schema.plugin_fields import ExtensibleModel
from content.schema.reaction_text import StepPhrase, StepSpeech
from content.schema.renames import Renaming
from content.schema.values import (
    LARGEST,
    ONE_OR_SEVERAL,
    Duration,
    Id,
    Model,
    Number,
    Percent,
    Positive,
    Prose,
    Several,
    ShorthandModel,
    Word,
    WrittenHealthLoss,
    WrittenTactic,
    fold,
)
from content.text.errors import MissingFieldError

MOST_REACTIONS = 50
MOST_STEPS = 50
MOST_SUMMONS = 8
"""The most summoned creatures that one creature, room or item can have alive at once."""

FOREVER = "forever"


class Summon(ShorthandModel):
    main_field = "creature"

    creature: CreatureId
    """The creature to summon.

    It joins its summoner's fight, and gives no experience, coins or loot.
    """
    count: Annotated[int, Interval(ge=1, le=MOST_SUMMONS)] = 1
    """How many to summon."""


class Doorway(ShorthandModel):
    main_field = "exit"

    exit: Direction
    """The direction of the door."""
    room: RoomId | None = None
    """The room that has that exit; by default the one where the reaction happens."""


class DamageStep(ShorthandModel):
    main_field = "amount"

    amount: WrittenHealthLoss
    """The health lost: a number, a range, dice, or a share of full health such as `25%`."""
    type: DamageTypeId | None = None
    """The kind of damage. Only damage that has a type can be resisted."""


class FlagCount(ShorthandModel):
    main_field = "flag"

    flag: FlagId
    """The flag to change."""
    count: Number = 1
    """The count to set it to, or to add to it. Adding less than 0 takes away."""


class Step(ExtensibleModel):
    """One thing that a reaction does. `{target}` is the player who set it off."""

    extended_as = "steps"

    say: StepSpeech | None = None
    """The creature or item says this to the room."""
    echo: StepPhrase | None = None
    """Everyone in the room reads this."""
    tell: StepPhrase | None = None
    """Only the player reads this."""
    wait: Duration | None = None
    """The time before the next step."""
    use: MoveId | None = None
    """In a fight, the creature makes this move with its next turn, whatever its cooldown."""
    cast: SpellId | None = None
    """The creature casts this with its next turn, at no cost."""
    attack: bool | None = None
    """The creature attacks the player."""
    heal: Percent | None = None
    """The creature regains this share of its full health."""
    phase: Id | None = None
    """The creature enters this phase, which must be among its `phases`."""
    summon: Summon | None = None
    """Summons creatures, which stay until the summoner resets."""
    effects: dict[EffectId, Duration] | None = None
    """Effects put on the player, with how long each lasts."""
    meters: dict[MeterId, SignedPoints] | None = None
    """Adds to the player's meters or takes from them, as in `{oxygen: -20}` or `{oxygen: 100%}`."""
    own_meters: dict[MeterId, SignedPoints] | None = None
    """Does the same to the creature's meters."""
    damage: DamageStep | None = None
    """The player loses health, and dies if none is left."""
    give: ItemId | None = None
    """The player is given a new copy of this item."""
    take: ItemId | None = None
    """The player loses this item, unless it is worn.

    If they have none, the reaction does not start.
    """
    send: RoomId | None = None
    """The player is moved to this room."""
    open: Doorway | None = None
    """Unlocks and opens a door."""
    close: Doorway | None = None
    """Closes a door."""
    lock: Doorway | None = None
    """Closes and locks a door."""
    set: FlagCount | None = None
    """Sets a flag, for as long as the flag `lasts`."""
    add: FlagCount | None = None
    """Adds to a flag's count, and starts its time afresh. At 0 the flag is clear."""
    clear: FlagId | None = None
    """Clears a flag."""
    begin: QuestId | None = None
    """The player begins this quest, if they can."""

    @cached_property
    def action(self) -> str:
        return next(name for name in self.model_fields_set if getattr(self, name) is not None)

    @property
    def changed_flag(self) -> str | None:
        """Return the id of the flag that the step sets, adds to or clears."""
        change = self.set or self.add
        return change.flag if change else self.clear

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        actions = sum(getattr(self, name) is not None for name in self.model_fields_set)
        if actions == 0:
            raise MissingFieldError("a step needs something to do, such as `say: To me!`")
        if actions > 1:
            raise ValueError("a step does one thing; put `- ` before each")
        if self.set and self.set.count < 0:
            raise ValueError("a flag cannot be set below 0; to take away, use `add`")
        return self


class Reaction(Model):
    when: Annotated[tuple[WrittenTrigger, ...], Len(1, 20), ONE_OR_SEVERAL]
    """The events that trigger the reaction. Any one of them will do."""
    conditions: Conditions = Field((), alias="if")
    """Conditions that must all hold for the reaction to run."""
    once: bool | None = None
    """Whether the reaction runs only once.

    That is once per player if a player triggers it or it gives an item, and otherwise once until
    the reset. It is the default for a reaction that gives an item and has no `cooldown`.
    """
    cooldown: Duration | None = None
    """The least time between two runs. It is per player in the same cases as `once`."""
    do: Annotated[Several[Step], Len(1, MOST_STEPS)]
    """The steps, in order."""

    @cached_property
    def gifts(self) -> tuple[str, ...]:
        """Return the ids of the items that the reaction gives."""
        return tuple(step.give for step in self.do if step.give)

    @property
    def gives(self) -> bool:
        return bool(self.gifts)

    @cached_property
    def price(self) -> Counter[str]:
        """Return how many of each item the reaction takes."""
        return Counter(step.take for step in self.do if step.take)

    @property
    def trades(self) -> bool:
        """Return whether the reaction gives or takes any item."""
        return self.gives or bool(self.price)

    @cached_property
    def signature(self) -> str:
        """Return the triggers and conditions as text, to identify the reaction across edits."""
        return ", ".join(map(str, (*self.when, *self.conditions)))

    def signature_with(self, rename: Renaming) -> str:
        """Return the signature as it would be with other ids in its triggers and conditions."""
        triggers = (
            one._replace(words=(rename("items", one.words[0]),)) if one.event == "give" else one
            for one in self.when
        )
        conditions = (
            one._replace(name=rename(CONDITION_SECTIONS.get(one.subject, ""), one.name))
            for one in self.conditions
        )
        return ", ".join(map(str, (*triggers, *conditions)))

    @property
    def is_once(self) -> bool:
        return (self.gives and not self.cooldown) if self.once is None else self.once

    @model_validator(mode="after")
    def _loses_nothing_and_ends(self) -> Self:
        actions = [step.action for step in self.do]
        events = {trigger.event for trigger in self.when}
        delayed = actions[actions.index("wait") :] if "wait" in actions else []
        moves_items = self.trades or "give" in events
        for action in ("give", "take", "set", "add", "begin"):
            if moves_items and action in delayed:
                raise ValueError(
                    f"where items change hands, `{action}` comes before any `wait`, "
                    "since the player may leave"
                )
        if "damage" in actions and {"give", "take"} & {*actions[actions.index("damage") :]}:
            raise ValueError("`give` and `take` come before any `damage`, since the player may die")
        if "reset" in events and {"wait", "summon", "phase"} & {*actions}:
            raise ValueError("a reset clears waits, summons and phases, so it cannot start one")
        if self.once and self.cooldown:
            raise ValueError("a reaction has `once` or a `cooldown`, not both")
        return self


def reactions_with_keys(
    owner: tuple[str, str], reactions: Sequence[Reaction], to_stored: Renaming
) -> Iterator[tuple[str, Reaction]]:
    """Pair each reaction with the key under which its `once` or its `cooldown` is stored.

    A key survives changes to the steps and to the order, so an edit does not reward anyone twice.
    It is made of stored ids, so it survives a rename too. `owner` is a section and an id.
    """
    seen: Counter[str] = Counter()
    for reaction in reactions:
        signature = reaction.signature_with(to_stored) if to_stored else reaction.signature
        seen[signature] += 1
        yield f"{to_stored(*owner)} {signature} {seen[signature]}", reaction


_CREATURES_EVENTS = ("talk", "ask", "give", "fight", "health", "victory", "death")
_CREATURES_ACTIONS = ("use", "cast", "attack", "heal", "phase", "own_meters")


def _forbidding(
    owner: str, events: tuple[str, ...], actions: tuple[str, ...] = ()
) -> Callable[[Reaction], Reaction]:
    """Return a validator that rejects triggers and steps that this owner cannot have."""

    def check(reaction: Reaction) -> Reaction:
        for trigger in reaction.when:
            if trigger.event in events:
                raise ValueError(f"{owner} cannot react to `{trigger}`")
        for step in reaction.do:
            if step.action in actions:
                raise ValueError(f"{owner} cannot do `{step.action}`")
        return reaction

    return check


_OF_A_CREATURE = AfterValidator(_forbidding("a creature", ("get",)))
_NOT_FOR_PLACES = (*_CREATURES_EVENTS, "get"), (*_CREATURES_ACTIONS, "say")
_OF_A_ROOM = AfterValidator(_forbidding("a room", *_NOT_FOR_PLACES))
_OF_A_ZONE = AfterValidator(_forbidding("a zone", *_NOT_FOR_PLACES))
_OF_AN_ITEM = AfterValidator(_forbidding("an item", _CREATURES_EVENTS, _CREATURES_ACTIONS))

CreatureReactions = Annotated[Several[Annotated[Reaction, _OF_A_CREATURE]], MaxLen(MOST_REACTIONS)]
RoomReactions = Annotated[Several[Annotated[Reaction, _OF_A_ROOM]], MaxLen(MOST_REACTIONS)]
ZoneReactions = Annotated[Several[Annotated[Reaction, _OF_A_ZONE]], MaxLen(MOST_REACTIONS)]
ItemReactions = Annotated[Several[Annotated[Reaction, _OF_AN_ITEM]], MaxLen(MOST_REACTIONS)]


class Phase(Model):
    """A creature is in one phase at most, and in none after its reset."""

    moves: Several[MoveId] | None = None
    """The moves that replace the creature's own during the phase."""
    tactics: Several[WrittenTactic] | None = None
    """The tactics that replace the creature's own during the phase."""
    effects: Several[EffectId] = ()
    """Effects that the creature has for as long as the phase lasts."""


def _forever_as_none(value: object) -> object:
    return None if isinstance(value, str) and fold(value) == FOREVER else value


class Flag(ShorthandModel):
    main_field = "lasts"

    lasts: Annotated[Duration | None, BeforeValidator(_forever_as_none)]
    """How long the flag stays set: a time, or `forever`. The time runs while the player is away."""
    shared: bool = False
    """Whether there is one flag for the whole world, instead of one for each player."""
    max: Positive = LARGEST
    """The highest that the flag counts."""

    @model_validator(mode="after")
    def _shared_ones_end(self) -> Self:
        if self.shared and self.lasts is None:
            raise ValueError("a shared flag lasts a time, so that later players get their turn")
        return self


class Variant(Model):
    """Different text for players who meet some conditions. A later variant overrides an earlier."""

    conditions: Conditions = Field(alias="if")
    """Conditions that must all hold for a player to see this text."""
    description: Prose | None = None
    """Text that replaces the description."""
    adds: Prose | None = None
    """Text added to the end of the description."""

    @model_validator(mode="after")
    def _takes_no_dice(self) -> Self:
        if not self.conditions:
            raise MissingFieldError("a variant needs a condition after `if`")
        if any(condition.subject == "chance" for condition in self.conditions):
            raise ValueError("text cannot depend on `chance`")
        return self


class RoomVariant(Variant):
    details: dict[Word, Prose] = {}
    """Details that it adds or replaces."""


class CreatureVariant(Variant):
    talk: dict[Word, Prose] = {}
    """Topics that it adds or replaces."""


class ReactingModel(Model):
    """The base class of the zones, rooms, creatures and items that can have reactions."""

    if TYPE_CHECKING:  # Each declares the field itself, with its own limits and in its own place.
        reactions: tuple[Reaction, ...] = ()

    @cached_property
    def periods(self) -> dict[int, None]:
        """Return the interval in ticks of each `every` trigger.

        It is cached, since it is read often.
        """
        triggers = (trigger for reaction in self.reactions for trigger in reaction.when)
        return {trigger.number: None for trigger in triggers if trigger.event == "every"}
