"""Reactions (when, if, do), and the flags, phases and variants of text that go with them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Self

from annotated_types import Interval, Len, MaxLen
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from content.schema.condition_fields import Conditions, WrittenTrigger
from content.schema.directions import Direction
from content.schema.ids import (
    CreatureId,
    EffectId,
    FlagId,
    ItemId,
    MoveId,
    QuestId,
    RoomId,
    SpellId,
)
from content.schema.values import (
    ONE_OR_SEVERAL,
    Duration,
    Id,
    Model,
    Percent,
    PlainPhrase,
    Prose,
    Several,
    ShorthandModel,
    Word,
    WrittenTactic,
    fold,
)

MOST_REACTIONS = 50
MOST_STEPS = 50
MOST_SUMMONS = 8
"""Alive at once, for one creature, room or item."""

FOREVER = "forever"


class Summon(ShorthandModel):
    main_field = "creature"

    creature: CreatureId
    """Who comes. It joins its summoner's fight, and gives no experience, coins or loot."""
    count: Annotated[int, Interval(ge=1, le=MOST_SUMMONS)] = 1
    """How many."""


class Doorway(ShorthandModel):
    main_field = "exit"

    exit: Direction
    """The direction of the door."""
    room: RoomId | None = None
    """The room that has that exit; by default the one where the reaction happens."""


class Step(Model):
    """One thing that a reaction does. `{target}` is the player who set it off."""

    say: Prose | None = None
    """The creature or item says this to the room."""
    echo: PlainPhrase | None = None
    """Everyone in the room reads this."""
    tell: PlainPhrase | None = None
    """Only the player reads this."""
    wait: Duration | None = None
    """The time before the next step."""
    use: MoveId | None = None
    """In a fight, the creature makes this move with its next turn, whatever its cooldown."""
    cast: SpellId | None = None
    """The creature casts this with its next turn, for no essence."""
    attack: bool | None = None
    """The creature attacks the player."""
    heal: Percent | None = None
    """The creature regains this share of its full health."""
    phase: Id | None = None
    """The creature enters this one of its `phases`."""
    summon: Summon | None = None
    """Creatures come, and stay until the summoner resets."""
    effects: dict[EffectId, Duration] | None = None
    """Laid on the player, with how long each lasts."""
    give: ItemId | None = None
    """The player gets a new one of these."""
    take: ItemId | None = None
    """The player loses one of these that is not worn. Without it, the reaction does not start."""
    send: RoomId | None = None
    """The player is moved to this room."""
    open: Doorway | None = None
    """Unlocks and opens a door."""
    close: Doorway | None = None
    """Closes a door."""
    lock: Doorway | None = None
    """Closes and locks a door."""
    set: FlagId | None = None
    """Sets a flag, for as long as the flag `lasts`."""
    clear: FlagId | None = None
    """Clears a flag."""
    begin: QuestId | None = None
    """The player begins this quest, if they can."""

    @cached_property
    def action(self) -> str:
        return next(name for name in Step.model_fields if getattr(self, name) is not None)

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        actions = sum(getattr(self, name) is not None for name in self.model_fields_set)
        if actions == 0:
            raise ValueError("a step needs something to do, such as `say: To me!`")
        if actions > 1:
            raise ValueError("a step does one thing; put `- ` before each")
        return self


class Reaction(Model):
    when: Annotated[tuple[WrittenTrigger, ...], Len(1, 20), ONE_OR_SEVERAL]
    """What sets it off; any one of several will do."""
    conditions: Conditions = Field((), alias="if")
    """All of these must hold."""
    once: bool | None = None
    """Once for each player, if a player's deed sets it off or it gives an item; otherwise once
    until the reset. One that gives and has no `cooldown` is once unless this says no."""
    cooldown: Duration | None = None
    """The least time between two runs, kept for each player where `once` would be."""
    do: Annotated[Several[Step], Len(1, MOST_STEPS)]
    """The steps, in order."""

    @cached_property
    def gifts(self) -> tuple[str, ...]:
        """The items that it gives."""
        return tuple(step.give for step in self.do if step.give)

    @property
    def gives(self) -> bool:
        return bool(self.gifts)

    @cached_property
    def price(self) -> Counter[str]:
        """The items that it takes."""
        return Counter(step.take for step in self.do if step.take)

    @property
    def trades(self) -> bool:
        return self.gives or bool(self.price)

    @cached_property
    def signature(self) -> str:
        return ", ".join(map(str, (*self.when, *self.conditions)))

    @property
    def is_once(self) -> bool:
        return (self.gives and not self.cooldown) if self.once is None else self.once

    @model_validator(mode="after")
    def _loses_nothing_and_ends(self) -> Self:
        actions = [step.action for step in self.do]
        events = {trigger.event for trigger in self.when}
        delayed = actions[actions.index("wait") :] if "wait" in actions else []
        for action in ("give", "take", "set", "begin") if self.trades or "give" in events else ():
            if action in delayed:
                raise ValueError(
                    f"where items change hands, `{action}` comes before any `wait`, "
                    "since the player may leave"
                )
        if "reset" in events and {"wait", "summon", "phase"} & {*actions}:
            raise ValueError("a reset clears waits, summons and phases, so it cannot start one")
        if self.once and self.cooldown:
            raise ValueError("a reaction has `once` or a `cooldown`, not both")
        return self


def reactions_with_keys(
    type_id: str, reactions: Sequence[Reaction]
) -> Iterator[tuple[str, Reaction]]:
    """Pair each reaction with the key under which its `once` or its `cooldown` is stored.

    A key survives changes to the steps and to the order, so an edit pays no one again.
    """
    seen: Counter[str] = Counter()
    for reaction in reactions:
        seen[reaction.signature] += 1
        yield f"{type_id} {reaction.signature} {seen[reaction.signature]}", reaction


_CREATURES_EVENTS = ("talk", "ask", "give", "fight", "health", "victory", "death")
_CREATURES_ACTIONS = ("use", "cast", "attack", "heal", "phase")


def _barring(
    owner: str, events: tuple[str, ...], actions: tuple[str, ...] = ()
) -> Callable[[Reaction], Reaction]:
    def check(reaction: Reaction) -> Reaction:
        for trigger in reaction.when:
            if trigger.event in events:
                raise ValueError(f"{owner} cannot react to `{trigger}`")
        for step in reaction.do:
            if step.action in actions:
                raise ValueError(f"{owner} cannot do `{step.action}`")
        return reaction

    return check


_OF_A_CREATURE = AfterValidator(_barring("a creature", ("get",)))
_OF_A_ROOM = AfterValidator(
    _barring("a room", (*_CREATURES_EVENTS, "get"), (*_CREATURES_ACTIONS, "say"))
)
_OF_AN_ITEM = AfterValidator(_barring("an item", _CREATURES_EVENTS, _CREATURES_ACTIONS))

CreatureReactions = Annotated[Several[Annotated[Reaction, _OF_A_CREATURE]], MaxLen(MOST_REACTIONS)]
RoomReactions = Annotated[Several[Annotated[Reaction, _OF_A_ROOM]], MaxLen(MOST_REACTIONS)]
ItemReactions = Annotated[Several[Annotated[Reaction, _OF_AN_ITEM]], MaxLen(MOST_REACTIONS)]


class Phase(Model):
    """A creature is in one phase at most, and in none after its reset."""

    moves: Several[MoveId] | None = None
    """In place of its own."""
    tactics: Several[WrittenTactic] | None = None
    """In place of its own."""
    effects: Several[EffectId] = ()
    """These last as long as the phase."""


def _forever_as_none(value: object) -> object:
    return None if isinstance(value, str) and fold(value) == FOREVER else value


class Flag(ShorthandModel):
    main_field = "lasts"

    lasts: Annotated[Duration | None, BeforeValidator(_forever_as_none)]
    """A time, or `forever`. It runs while the player is away."""
    shared: bool = False
    """One flag for the whole world, and not one for each player."""

    @model_validator(mode="after")
    def _shared_ones_end(self) -> Self:
        if self.shared and self.lasts is None:
            raise ValueError("a shared flag lasts a time, so that later players get their turn")
        return self


class Variant(Model):
    """Text for those players of whom its conditions hold. A later variant wins over an earlier."""

    conditions: Conditions = Field(alias="if")
    """All of these must hold."""
    description: Prose | None = None
    """In place of the description."""
    adds: Prose | None = None
    """Added to the end of the description."""

    @model_validator(mode="after")
    def _takes_no_dice(self) -> Self:
        if not self.conditions:
            raise ValueError("a variant needs a condition after `if`")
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
    """What rooms, creatures and items work out from their `reactions`."""

    if TYPE_CHECKING:  # Each declares the field itself, with its own limits and in its own place.
        reactions: tuple[Reaction, ...] = ()

    @cached_property
    def periods(self) -> dict[int, None]:
        """The ticks of each `every`, in order. It is cached, since each beat asks every owner."""
        triggers = (trigger for reaction in self.reactions for trigger in reaction.when)
        return {trigger.number: None for trigger in triggers if trigger.event == "every"}
