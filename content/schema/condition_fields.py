"""The field types for conditions and triggers, which also check the ids among their words."""

from typing import Annotated

from annotated_types import MaxLen
from pydantic import PlainSerializer, PlainValidator, ValidationInfo, WithJsonSchema

from content.schema.conditions import (
    CONDITION_BASE_SECTIONS,
    CONDITION_SECTIONS,
    Condition,
    parse_condition,
)
from content.schema.triggers import Trigger, parse_trigger
from content.schema.values import ONE_OR_SEVERAL, RefersWithin, parse_id, parse_reference

MOST_CONDITIONS = 20


def _condition(value: object, info: ValidationInfo) -> Condition:
    if isinstance(value, Condition):
        return value
    condition = parse_condition(str(value))
    if condition.subject in CONDITION_SECTIONS:
        return condition._replace(name=parse_reference(condition.name, info))
    if condition.subject == "phase" or condition.subject in CONDITION_BASE_SECTIONS:
        return condition._replace(name=parse_id(condition.name))
    return condition


def _named_in_condition(text: str) -> list[tuple[str, str]]:
    condition = parse_condition(text)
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
