"""The warnings about doors, keys and waypoints."""

import pytest

from content.checks.checker import check_world
from content.checks.rooms import private_rooms_that_are_shared
from content.loading.loader import load_texts
from tests.content.cellar import write

KEEP = """
rooms:
  hall:
    name: Hall
    waypoint: yes
    exits: {north: {to: vault, door: a gate, key: key}, east: lane}
  lane: {name: Lane, exits: {west: hall}}
  vault: {name: Vault, exits: {south: hall}}
  isle: {name: Isle, waypoint: yes, known: yes}
creatures:
  orc: {name: an orc, level: 1, behavior: aggressive}
items:
  key: {name: a key}
spawns:
  - {creature: orc, room: lane, gear: key}
"""
LEVER = "name: Lane, reactions: {when: pull lever, do: {open: {exit: south, room: vault}}}"


@pytest.mark.parametrize(
    ("edits", "warning"),
    [
        ({}, None),
        ({"lane, gear": "isle, gear", "behavior: aggressive": "behavior: passive"}, None),
        ({"key: key": "starts: locked", "name: Lane": LEVER}, None),
        ({"lane, gear": "vault, gear"}, ":6: no one can open the gate: its key `keep/key`"),
        ({"key: key": "starts: locked"}, ":6: no one can open the gate: it has no key"),
        ({"south: hall": "south: {to: hall, door: a gate, starts: open}"}, "`starts` is ignored"),
        ({"lane, gear": "hall, gear"}, "attacks whoever travels"),
        ({", known: yes": ""}, "`keep/isle` is unreachable"),
    ],
)
def test_warnings(tmp_path, edits, warning):
    zone = KEEP
    for old, new in edits.items():
        zone = zone.replace(old, new)
    write(tmp_path, {"world.yaml": "name: W\nstart: hall\n", "zones/keep.yaml": zone})
    report = check_world(tmp_path)
    assert not report.errors
    assert [warning in str(found) for found in report.warnings] == [True] * bool(warning)


def test_a_private_waypoint_is_said_to_be_shared():
    keep = KEEP.replace("name: Isle,", "name: Isle, private: yes,")
    world = {"world.yaml": "name: Keep\nstart: keep/hall\n", "zones/keep.yaml": keep}
    [warning] = private_rooms_that_are_shared(load_texts(world))
    assert "`keep/isle` is a waypoint" in warning.message
