"""The field types for conditions and triggers, which also check the ids among their words."""

from typing import Annotated, cast

from annotated_types import MaxLen
from pydantic import (
    PlainSerializer,
    PlainValidator,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    WithJsonSchema,
)

from content.registry import active_registry
from content.schema.conditions import (
    CONDITION_BASE_SECTIONS,
    CONDITION_SECTIONS,
    Condition,
    Subject,
    parse_condition,
)
from content.schema.triggers import Trigger, parse_trigger
from content.schema.values import (
    ONE_OR_SEVERAL,
    RefersWithin,
    fold_words,
    parse_id,
    parse_reference,
)

MOST_CONDITIONS = 20


def _parse_with_plugins(text: str) -> Condition:
    """Parse a plugin's condition, which is its name and perhaps a value, or else one of ours."""
    words = fold_words(text)
    positive = words.removeprefix("not ")
    name, _, value = positive.partition(" ")
    types = active_registry().types
    if ("conditions", name) not in types:
        return parse_condition(text)
    if (hint := types["conditions", name]) is not None:
        try:
            TypeAdapter(hint).validate_python(value)
        except ValidationError as error:
            raise ValueError(f"after `{name}`, {error.errors()[0]['msg'].lower()}") from None
    elif value:
        raise ValueError(f"nothing comes after `{name}`")
    return Condition(cast(Subject, name), name=value, negated=positive != words)


def _condition(value: object, info: ValidationInfo) -> Condition:
    if isinstance(value, Condition):
        return value
    condition = _parse_with_plugins(str(value))
    if condition.subject in CONDITION_SECTIONS:
        return condition._replace(name=parse_reference(condition.name, info))
    if condition.subject == "phase" or condition.subject in CONDITION_BASE_SECTIONS:
        return condition._replace(name=parse_id(condition.name))
    return condition


def _named_in_condition(text: str) -> list[tuple[str, str]]:
    condition = _parse_with_plugins(text)
    if condition.meter:
        return [("meters", condition.meter)]
    section = (CONDITION_SECTIONS | CONDITION_BASE_SECTIONS).get(condition.subject)
    return [(section, condition.name)] if section else []


def _trigger(value: object, info: ValidationInfo) -> Trigger:
    if isinstance(value, Trigger):
        return value
    trigger = parse_trigger(str(value))
    if trigger.event == "give":
        return trigger._replace(words=(parse_reference(trigger.words[0], info),))
    return trigger


def _named_in_trigger(text: str) -> list[tuple[str, str]]:
    trigger = parse_trigger(text)
    return [("items", trigger.words[0])] if trigger.event == "give" else []


_AS_TEXT = PlainSerializer(str)
_TEXT = WithJsonSchema({"type": ["string"]})

WrittenCondition = Annotated[
    Condition, PlainValidator(_condition), _AS_TEXT, _TEXT, RefersWithin(_named_in_condition)
]
Conditions = Annotated[tuple[WrittenCondition, ...], MaxLen(MOST_CONDITIONS), ONE_OR_SEVERAL]
WrittenTrigger = Annotated[
    Trigger, PlainValidator(_trigger), _AS_TEXT, _TEXT, RefersWithin(_named_in_trigger)
]
