"""The models of a room and its exits."""

from typing import Annotated, Self

from pydantic import ValidationInfo, ValidatorFunctionWrapHandler, WrapValidator, model_validator

from content.schema.ids import RoomId
from content.schema.locks import Lock
from content.schema.values import Name, Several, ShorthandModel, Word, parse_reference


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
