"""Converts what a builder types into the value of a field, going by the field's shape."""

import re
from typing import Any

from content.catalog.catalog import as_written_in
from content.editing.operations import Value
from content.editing.yaml_writer import wrapped
from content.loading.field_shapes import ListShape, MappingShape, RecordShape, ScalarShape, Shape
from content.loading.yaml_reader import read_tree
from content.schema.sections import ZONE_SECTIONS, singular
from content.schema.values import LONGEST_PROSE
from content.text.errors import BrokenWorld
from server.commands.building.definition_lookup import find_definition
from server.game.player import Player
from world.model.refusal import Refusal

END_OF_TEXT = "."
CANCEL = "cancel"
WIDTH_IN_FILE = 88

_STARTS_AS_PAIRS = re.compile(r"[\w -]+: ")


def typed_value(player: Player, shape: Shape, text: str, path: str, zone: str) -> Value:
    """Return a field's value: text stays as typed, ids are looked up, and records are YAML."""
    inner = shape.element if isinstance(shape, ListShape) else shape
    if isinstance(inner, RecordShape | MappingShape):
        if text[0] in "{[" or _STARTS_AS_PAIRS.match(text):
            stated: Value = flow_yaml(text)
            return stated
        if isinstance(inner, MappingShape):
            raise Refusal("set-mapping-usage", path=path, example="{KEY: VALUE}")
        if inner.main_field is None:
            prefix = f"{path}.1" if isinstance(shape, ListShape) else path
            examples = ", ".join(f"`{prefix}.{name}`" for name in inner.fields)
            raise Refusal("set-record-usage", fields=examples, example="{FIELD: VALUE}")
        main = typed_value(player, inner.fields[inner.main_field], text, path, zone)
        if not isinstance(shape, ListShape):
            return {inner.main_field: main} if isinstance(main, list) else main
        return [{inner.main_field: one} for one in (main if isinstance(main, list) else [main])]
    if not (isinstance(inner, ScalarShape) and inner.names in ZONE_SECTIONS):
        return text
    kinds = [singular(inner.names)]
    words = text.replace(",", " ").split()
    ids = [as_written_in(zone, find_definition(player, word, kinds).id) for word in words]
    return ids if len(ids) != 1 else ids[0]


def flow_yaml(text: str) -> Any:
    """Parse one line of YAML, whose outer braces may be left out."""
    source = text if text[0] in "{[" else f"{{{text}}}"
    try:
        # As a field's value, so that faults are worded as they would be in a file.
        return read_tree("", f"value: {source}".encode())["value"]
    except BrokenWorld as broken:
        raise Refusal("set-not-yaml", error=broken.errors[0].message) from None


async def ask_for_prose(player: Player) -> str:
    """Read lines of text until a lone full stop, and return them as wrapped paragraphs."""
    session = player.waiting_session()
    player.tell("prose-instructions", end=END_OF_TEXT, cancel=CANCEL)
    lines: list[str] = []
    length = 0
    while (line := (await session.ask("]")).strip()) != END_OF_TEXT:
        if line.lower() == CANCEL:
            raise Refusal("prose-cancelled")
        # The rest of a paste that is too long is still read, so that it never runs as commands.
        length += len(line) + 1
        if length <= LONGEST_PROSE:
            lines.append(line)
    if length > LONGEST_PROSE:
        raise Refusal("prose-too-long", most=f"{LONGEST_PROSE:,}")
    paragraphs = re.split(r"\n\n+", "\n".join(lines).strip())
    if len(paragraphs) == 1:
        return " ".join(paragraphs[0].split())
    return "\n\n".join("\n".join(wrapped(one, WIDTH_IN_FILE)) for one in paragraphs)
