"""The YAML examples in the docs load, and the field reference is complete."""

import re
import textwrap
from pathlib import Path

import pytest
import yaml

from content.loader import load_base, load_texts
from content.reading.shapes import Record, Series, Table, record_of
from content.schema.base import WorldHeading
from content.schema.zone import Zone

DOCS = Path(__file__).parents[2] / "docs"
REFERENCE = (DOCS / "fields.md").read_text("utf-8")
STAND_INS = {
    "world.yaml": "name: Docs\nstart: stand-in/start\n",
    "zones/stand-in.yaml": "rooms: {start: {name: Start}}",
}


def as_file(example):
    """An example may name its file in a first comment. Otherwise its keys tell its kind."""
    keys = set(yaml.load(example, yaml.CBaseLoader))
    named = re.match(r"# (world\.yaml|zones/[\w-]+\.yaml)", example)
    is_zone = keys <= set(Zone.model_fields)
    file = named[1] if named else "zones/example.yaml" if is_zone else "world.yaml"
    if file == "world.yaml":
        lines = STAND_INS[file].splitlines(keepends=True)
        example += "".join(line for line in lines if line.partition(":")[0] not in keys)
    return file, example


def worlds_in(page):
    """Each example, beside the page's other files as they stand at that point."""
    blocks = re.findall(r"```ya?ml\n(.*?) *```", page.read_text("utf-8"), re.DOTALL)
    examples = [as_file(textwrap.dedent(block)) for block in blocks]
    files = STAND_INS | dict(reversed(examples))
    for number, (file, example) in enumerate(examples, 1):
        files = files | {file: example}
        yield pytest.param(files, id=f"{page.name}-{number}")


@pytest.mark.parametrize(
    "files", [w for page in sorted(DOCS.glob("*.md")) for w in worlds_in(page)]
)
def test_every_example_loads(files):
    assert load_texts(files).rooms


def fields_of(shape, prefix=""):
    if isinstance(shape, Series | Table):
        yield from fields_of(shape.element if isinstance(shape, Series) else shape.value, prefix)
    elif isinstance(shape, Record):
        for name, inner in shape.fields.items():
            yield prefix + name
            is_section = name in ("rooms", "creatures", "items", "spawns", "lessons")
            yield from fields_of(inner, "" if is_section else f"{name}.")


def test_every_field_has_a_row():
    fields = {*fields_of(record_of(Zone)), *fields_of(record_of(WorldHeading))}
    assert "weapon.damage" in fields
    assert [field for field in fields if f"\n| `{field}` |" not in REFERENCE] == []


def test_the_listed_ids_are_the_bases():
    section = REFERENCE.partition("## Ids in the base")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)` \| (.*) \|$", section, re.MULTILINE)
    assert rows
    for name, ids in rows:
        assert set(re.findall("`(.*?)`", ids)) == set(getattr(load_base(), name))
