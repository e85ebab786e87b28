"""Generates JSON Schemas for text editors, loosened to accept every form that the loader does.

An editor reads YAML 1.2, where `yes` is text and `7` is a number even when it is a name.
"""

import json
from typing import Any

from pydantic import BaseModel, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from content.schema.base import Base
from content.schema.directions import SHORT_DIRECTIONS
from content.schema.plugin_fields import plugin_field_types
from content.schema.values import MainKey, ShorthandModel, as_list
from content.schema.world_heading import WorldHeading
from content.schema.zone import Zone
from content.tools.reference.fields import fields_of

_DIALECT = "http://json-schema.org/draft-07/schema#"
_NOTHING = {"type": "null"}


def _spellings(*words: str) -> str:
    def spelt(letter: str) -> str:
        return "[ _-]" if letter == "_" else f"[{letter}{letter.upper()}]"

    return "|".join("".join(map(spelt, word)) for word in words)


def _any_case(*words: str) -> str:
    return f"^({_spellings(*words)})$"


def _words(*words: str) -> list[JsonSchemaValue]:
    return [{"enum": list(words)}, {"type": "string", "pattern": _any_case(*words)}]


def _described(record: JsonSchemaValue, model: type) -> JsonSchemaValue:
    """Add each field's docstring to a record's schema, for editors to show as a hint."""
    for field in fields_of(model):
        if field.meaning:
            record["properties"][field.name]["description"] = field.meaning
    return record


class _LenientGenerator(GenerateJsonSchema):
    """A schema generator that also allows the loader's shorthands and spellings."""

    def entry_schema(self, schema: Any) -> JsonSchemaValue:
        """Return the schema of the values of a mapping whose keys the builder chooses."""
        return self.generate_inner(schema["values_schema"])

    def str_schema(self, schema: Any) -> JsonSchemaValue:
        return super().str_schema(schema) | {"type": ["string", "number", "boolean"]}

    def int_schema(self, schema: Any) -> JsonSchemaValue:
        written = {"type": ["integer", "string"], "pattern": r"^[+-]?\d+ *%?$"}
        return super().int_schema(schema) | written

    def bool_schema(self, schema: Any) -> JsonSchemaValue:
        return {"anyOf": [{"type": "boolean"}, *_words("yes", "no", "on", "off")]}

    def literal_schema(self, schema: Any) -> JsonSchemaValue:
        return {"anyOf": _words(*schema["expected"])}

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def function_before_schema(self, schema: Any) -> JsonSchemaValue:
        inner = super().function_before_schema(schema)
        if schema["function"]["function"] is as_list:
            return {"anyOf": [inner, inner["items"]]}
        if isinstance(getattr(schema["function"]["function"], "__self__", None), MainKey):
            return {"anyOf": [inner, inner["additionalProperties"]]}
        return inner

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        record = super().model_schema(schema)
        for name, hint in plugin_field_types(schema["cls"]).items():
            record["properties"][name] = self.generate_inner(TypeAdapter(hint).core_schema)
        if issubclass(schema["cls"], ShorthandModel):
            record["type"] = ["object", "string", "number"]
        return _described(record, schema["cls"])

    def dataclass_schema(self, schema: Any) -> JsonSchemaValue:
        return _described(super().dataclass_schema(schema), schema["cls"])

    def dict_schema(self, schema: Any) -> JsonSchemaValue:
        value = self.entry_schema(schema)
        keys = self.generate_inner(schema["keys_schema"]).get("anyOf")
        if not keys:
            return {"type": "object", "additionalProperties": value}
        words = keys[0]["enum"]
        short = [short for long, short in SHORT_DIRECTIONS.items() if long in words]
        value = {"anyOf": [value, _NOTHING]} if short else value
        return {
            "type": "object",
            "properties": dict.fromkeys(words, value),
            "patternProperties": {_any_case(*words, *short): value},
            "additionalProperties": False,
        }

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


class _OverrideGenerator(_LenientGenerator):
    """A schema generator for world.yaml, where `~` removes an entry from the base."""

    def entry_schema(self, schema: Any) -> JsonSchemaValue:
        return {"anyOf": [super().entry_schema(schema), _NOTHING]}


def _widen(record: JsonSchemaValue, partial: bool) -> None:
    """Allow empty values and other spellings of keys. An override may leave any key out."""
    if partial:
        record.pop("required", None)
    others = {"<<"}
    for name, field in record["properties"].items():
        if name not in record.get("required", ()):
            note = {"description": field.pop("description")} if "description" in field else {}
            choices = [choice for choice in field.get("anyOf", [field]) if choice != _NOTHING]
            record["properties"][name] = note | {"anyOf": [*choices, _NOTHING]}
        british = name.replace("armor", "armour").replace("behavior", "behaviour")
        others.add(_spellings(*dict.fromkeys((name, british))))
    record["patternProperties"] = {f"^({'|'.join(sorted(others))})$": True}
    record["additionalProperties"] = False


def _schema_of(model: type[BaseModel], partial: bool) -> JsonSchemaValue:
    schema = model.model_json_schema(
        ref_template="#/definitions/{model}",
        schema_generator=_OverrideGenerator if partial else _LenientGenerator,
    )
    schema["definitions"] = schema.pop("$defs")
    for record in (schema, *schema["definitions"].values()):
        if "properties" in record:
            _widen(record, partial)
    return {"$schema": _DIALECT, **schema}


def zone_schema() -> str:
    return _as_json(_schema_of(Zone, partial=False) | {"title": "A Losttrail zone"})


def world_schema() -> str:
    class World(Base, WorldHeading):
        """The world's settings, and any part of the base that it overrides."""

    required = [name for name, field in WorldHeading.model_fields.items() if field.is_required()]
    schema = _schema_of(World, partial=True)
    return _as_json(schema | {"title": "A Losttrail world", "required": required})


def _as_json(schema: JsonSchemaValue) -> str:
    return json.dumps(schema, indent=1) + "\n"
