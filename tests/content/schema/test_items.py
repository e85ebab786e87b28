"""Containers, gear, chances and room lines, as builders write them."""

from decimal import Decimal

import pytest

from content.checks import items
from content.loading.loader import load_texts
from content.text.errors import BrokenWorld

ZONE = """\
rooms: {hall: {name: Hall}}
creatures:
  cat: {name: a cat, level: 1, room_line: Two cats doze., loot: [{item: gem, chance: 0.05%}]}
items:
  gem: {name: a gem}
  key: {name: a key}
  ring: {name: a ring, armor: {slot: ring}, statistics: {strength: 2}, room_line: A ring glints.}
  box: {name: a box, container: {holds: 2, key: key}}
spawns:
  - {item: box, room: hall, contents: [gem, ring]}
"""


def load(zone):
    return load_texts({"world.yaml": "name: Test\nstart: here/hall", "zones/here.yaml": zone})


def warnings(zone):
    catalog = load(zone)
    (spawn,) = catalog.spawns["here/hall"]
    found = [
        *items.contents_that_do_not_fit(catalog, "here/1", spawn),
        *items.fixed_contents(catalog, "here/1", spawn),
        *items.creature_lines(catalog, "here/cat", catalog.creatures["here/cat"]),
        *items.unused_statistics(catalog, "here/ring", catalog.items["here/ring"]),
        *items.item_lines(catalog, "here/ring", catalog.items["here/ring"]),
    ]
    return [warning.message for warning in found]


def test_a_valid_zone_loads_with_no_warning():
    assert load(ZONE).creatures["here/cat"].loot[0].chance == Decimal("0.05")
    assert warnings(ZONE) == []


@pytest.mark.parametrize(
    ("valid", "mistake", "warning"),
    [
        ("item: box", "item: key", "is no container"),
        ("holds: 2", "holds: 1", "may weigh 1.1 lb"),
        ("[gem, ring]", "[key]", "is locked inside"),
        ("a gem}", "a gem, fixed: yes}", "no one can take it out"),
        ("armor: {slot: ring}, ", "", "count only while worn"),
        ("Two cats", "Two tabbies", "no word of `room_line`"),
        ("A ring glints", "A glint shows", "no word of `room_line`"),
    ],
)
def test_what_cannot_work_is_warned_of(valid, mistake, warning):
    (message,) = warnings(ZONE.replace(valid, mistake))
    assert warning in message


@pytest.mark.parametrize(
    ("valid", "mistake", "error"),
    [
        ("[gem, ring]", "[gem, rung]", "unknown item `rung`"),
        ("item: box", "creature: cat", "only an item has contents"),
        ("0.05%", "101%", "100"),
    ],
)
def test_what_makes_no_sense_is_refused(valid, mistake, error):
    with pytest.raises(BrokenWorld, match=error):
        load(ZONE.replace(valid, mistake))
