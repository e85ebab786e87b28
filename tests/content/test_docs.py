"""The YAML examples in the docs load, and the field reference is complete."""

import re
import textwrap
from pathlib import Path

import pytest
import yaml

from content.loading.field_shapes import ListShape, MappingShape, RecordShape, record_shape
from content.loading.loader import load_texts
from content.schema.base import Base
from content.schema.world_heading import WorldHeading
from content.schema.zone import Zone
from content.tools.reference.page import regenerate_page

DOCS = Path(__file__).parents[2] / "docs"
REFERENCE = (DOCS / "reference/fields.md").read_text("utf-8")
STAND_INS = {
    "world.yaml": "name: Docs\nstart: stand-in/start\n",
    "zones/stand-in.yaml": "rooms: {start: {name: Start}}",
}


def as_file(example):
    """Return an example's file name, from its first comment or else its keys, and its text."""
    keys = set(yaml.load(example, yaml.CBaseLoader))
    named = re.match(r"# (world\.yaml|zones/[\w-]+\.yaml)", example)
    is_zone = keys <= set(Zone.model_fields)
    file = named[1] if named else "zones/example.yaml" if is_zone else "world.yaml"
    if file == "world.yaml":
        lines = STAND_INS[file].splitlines(keepends=True)
        example += "".join(line for line in lines if line.partition(":")[0] not in keys)
    return file, example


def worlds_in(page):
    """Yield a world for each example, with the page's other files as they are at that point."""
    blocks = re.findall(r"```ya?ml\n(.*?) *```", page.read_text("utf-8"), re.DOTALL)
    examples = [as_file(textwrap.dedent(block)) for block in blocks]
    files = STAND_INS | dict(reversed(examples))
    for number, (file, example) in enumerate(examples, 1):
        files = files | {file: example}
        yield pytest.param(files, id=f"{page.parent.name}/{page.name}-{number}")


# The tutorial's examples add to each other, and test_station_tutorial.py loads them in order.
# Those on plugins need their plugin, and tests/plugins runs them.
PAGES = sorted(
    {*DOCS.rglob("*.md")} - {DOCS / "builders/tutorial.md", DOCS / "developers/plugins.md"}
)


@pytest.mark.parametrize("files", [world for page in PAGES for world in worlds_in(page)])
def test_every_example_loads(files):
    assert load_texts(files).rooms


def fields_of(shape):
    if isinstance(shape, ListShape | MappingShape):
        yield from fields_of(shape.element if isinstance(shape, ListShape) else shape.value)
    elif isinstance(shape, RecordShape):
        for name, inner in shape.fields.items():
            yield name
            yield from fields_of(inner)


def test_the_reference_is_current():
    is_current = regenerate_page(REFERENCE) == REFERENCE
    assert is_current, "run `python -m content.tools.reference`"


def test_every_field_has_a_row_with_a_meaning():
    rows = re.findall(r"^\| `([\w.]+)` \|.*\|.*\|(.*)\|$", REFERENCE, re.MULTILINE)
    assert [path for path, meaning in rows if not meaning.strip()] == [], "give it a docstring"
    fields = {*fields_of(record_shape(Zone)), *fields_of(record_shape(WorldHeading, Base))}
    assert {"damage", "resisted_by", "degrees_per_rank"} < fields
    assert fields == {path.rpartition(".")[2] for path, _ in rows}
