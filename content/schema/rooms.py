"""The models of a room and its exits."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import (
    Field,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from content.schema.directions import Direction, DirectionName
from content.schema.ids import (
    RoomId,
)
from content.schema.locks import Lock
from content.schema.meters import Drains
from content.schema.plugin_fields import ExtensibleModel
from content.schema.reactions import (
    ReactingModel,
    RoomReactions,
    RoomVariant,
)
from content.schema.values import (
    Name,
    Prose,
    Several,
    ShorthandModel,
    Word,
    empty_dict_field,
    parse_reference,
)


class Exit(Lock, ShorthandModel):
    main_field = "to"

    to: RoomId
    """The room that the exit leads to."""
    door: Name | None = None
    """The door's name with its article, as in `an iron door`. One side defines it for both."""
    keywords: Several[Word] = ()
    """Further words that players may call the door."""

    @model_validator(mode="after")
    def _only_a_door_locks(self) -> Self:
        if self.door is None and (stated := sorted(self.model_fields_set - {"to", "door"})):
            raise ValueError(f"only a door has `{stated[0]}`; name one, as in `door: an iron door`")
        return self


def _id_unless_door(
    value: object, validate: ValidatorFunctionWrapHandler, info: ValidationInfo
) -> Exit | str:
    target = value.get("to") if isinstance(value, dict) and len(value) == 1 else value
    if isinstance(target, str):
        return parse_reference(target, info)
    way: Exit = validate(value)
    return way if way.door else way.to


# A large world has tens of thousands of plain exits, so each is kept as its room's id alone.
ExitOrRoomId = Annotated[Exit, WrapValidator(_id_unless_door)]


class RoomDef(ReactingModel, ExtensibleModel):
    extended_as = "rooms"

    name: Name
    """The room's title."""
    description: Prose = ""
    """What `look` shows. It is wrapped for each player; a blank line starts a paragraph."""
    ways: dict[Direction, ExitOrRoomId] = Field(default={}, alias="exits")
    """The room that each direction leads to; `zone/room` reaches another zone."""
    details: dict[Word, Prose] = empty_dict_field()
    """What `look WORD` shows; a key may hold several words."""
    safe: bool = False
    """Whether fighting is forbidden here."""
    arena: bool = False
    """Players may fight each other here, and losing costs nothing."""
    private: bool = False
    """Whether each player or group gets its own copy. Private rooms that join form one place."""
    restful: bool = False
    """Rest heals faster here."""
    drains: Drains | None = None
    """What it takes from meters at each pulse. For each meter named, this replaces the zone's."""
    shunned: bool = False
    """Whether creatures avoid this room when they wander or flee."""
    waypoint: bool = False
    """Whether this is a waypoint. `travel` goes between those that a character has visited."""
    known: bool = False
    """Whether `travel` offers this waypoint from the start, without a visit."""
    ambient: tuple[Prose, ...] | None = None
    """Lines that players here read now and then, in place of the zone's; `[]` for none."""
    variants: Several[RoomVariant] = ()
    """Text that depends on a quest or a flag."""
    reactions: RoomReactions = ()
    """What it does when something happens in it."""

    @cached_property
    def exits(self) -> dict[DirectionName, str]:
        """Return the id of the room in each direction, whether or not there is a door."""
        return {way: to.to if isinstance(to, Exit) else to for way, to in self.ways.items()}

    @property
    def written_exits(self) -> dict[DirectionName, str]:
        """Return the exits as the file has them, including those into drafts."""
        return self.exits

    @cached_property
    def doors(self) -> dict[DirectionName, Exit]:
        """Return the doors that this room defines.

        `content.catalog.doors` also finds the far side's.
        """
        return {way: to for way, to in self.ways.items() if isinstance(to, Exit)}

    @model_validator(mode="after")
    def _only_a_waypoint_is_known(self) -> Self:
        if self.known and not self.waypoint:
            raise ValueError("only a waypoint can be `known`; add `waypoint: yes`")
        return self
