"""Imported doors, containers, gear, temperaments and ways in."""

import pytest

from content.catalog.doors import door_at
from content.tools.circle.doors import door_name
from content.tools.circle.report import Guessed
from tests.content.tools.circle.samples import TBA, bare_room, imported

YARD, LOFT = "old-mill-12/mill-yard-1200", "old-mill-12/no-1201"


def changed(tmp_path, *edits):
    files = dict(TBA)
    for name, old, new in edits:
        assert old in files[name]
        files[name] = files[name].replace(old, new)
    return imported(tmp_path, files)


@pytest.mark.parametrize(
    ("door", "reset", "state", "key"),
    [
        ("1 -1", "* none", "open", None),
        ("1 1200", "D 0 1200 0 1", "closed", "old-mill-12/hatchet-1200"),
        ("1 1200", "D 0 1200 0 1\nD 0 1201 2 2", "locked", "old-mill-12/hatchet-1200"),
        ("2 9900", "D 0 1200 0 2", "locked", None),
        ("1 9900", "D 0 1200 0 2", "closed", None),
    ],
)
def test_the_two_sides_of_a_door_become_one(tmp_path, door, reset, state, key):
    world, _ = changed(
        tmp_path,
        ("wld/12.wld", "1 -1 1201", f"{door} 1201"),
        ("wld/12.wld", "~\n0 0 1200", f"hatch~\n{door} 1200"),
        ("zon/12.zon", "D 0 1200 0 1", reset),
    )
    near, far = door_at(world, YARD, "north"), door_at(world, LOFT, "south")
    assert (near.name, far.name, near.id) == ("the door", "the hatch", far.id)
    assert (near.lock.initial_state, near.lock.key, near.lock.resets) == (state, key, 9000)


@pytest.mark.parametrize(
    ("keywords", "name"),
    [("door wooden", "wooden door"), ("iron", "iron door"), ("n gates", "gate"), ("rug", "rug")],
)
def test_a_door_is_named_from_its_keywords(keywords, name):
    assert door_name(keywords.split()) == f"the {name}"


def test_a_locked_chest_keeps_its_contents(tmp_path):
    world, _ = changed(tmp_path, ("obj/12.obj", "50 0 0 0", "50 13 1201 0"))
    chest = world.items["old-mill-12/grain-bin-1203"].container
    assert (chest.holds, chest.initial_state, chest.key) == (50, "locked", "old-mill-12/cap-1201")
    (spawn,) = (spawn for spawn in world.spawns[LOFT] if spawn.item)
    assert [loot.item for loot in spawn.contents] == [("old-mill-12/tonic-1202",)]


@pytest.mark.parametrize(("heading", "slot"), [("9 0 3", "ring"), ("8 0 5", "neck")])
def test_jewellery_is_worn_and_keeps_its_bonuses(tmp_path, heading, slot):
    world, _ = changed(
        tmp_path,
        ("obj/12.obj", "9 0 0 0 0 17 0 0 0 0 0 0 0", heading),
        ("obj/12.obj", "1 10 1 7 0\n", "1 10 1 7 0\nA\n1 2\nA\n13 -10\nA\n9 5\n"),
    )
    cap = world.items["old-mill-12/cap-1201"]
    assert (cap.armor.slot, cap.statistics) == (slot, {"strength": 6, "constitution": -2})
    assert cap.room_line == "A cap lies here."


@pytest.mark.parametrize(
    ("flags", "positions", "behavior"),
    [
        ("f", "8 4", ("aggressive", "wandering")),
        ("f", "6 8", ("aggressive",)),
        ("f", "4 8", ("passive",)),
        ("bfm", "8 8", ("loyal",)),
    ],
)
def test_a_helper_or_a_sleeper_never_attacks_on_sight(tmp_path, flags, positions, behavior):
    edits = ("mob/12.mob", "fm 0", f"{flags} 0"), ("mob/12.mob", "8 8 0", f"{positions} 0")
    assert changed(tmp_path, *edits)[0].creatures["old-mill-12/barn-rat-1201"].behavior == behavior


@pytest.mark.parametrize(("flags", "is_trainer"), [("b", False), ("ab", True), ("abf", False)])
def test_a_keyword_alone_makes_no_trainer(tmp_path, flags, is_trainer):
    edits = ("mob/12.mob", "vermin~", "guildmaster~"), ("mob/12.mob", "fm 0", f"{flags} 0")
    assert changed(tmp_path, *edits)[0].creatures["old-mill-12/barn-rat-1201"].trainer == is_trainer


def test_a_zone_that_cannot_be_walked_to_gets_a_waypoint_outside_its_locks(tmp_path):
    rooms = [
        bare_room(100, (5, 101), name="Notes"),
        bare_room(101, (0, 102), name="Vault").replace("0 0 102", "2 0 102"),
        bare_room(102, (2, 101), (0, 103)).replace("0 0 101", "2 0 101"),
        bare_room(103, (2, 102), (0, 9900), (5, 104)),
        bare_room(104),
        bare_room(200, (0, 3001)),
        bare_room(3001, (2, 200)),
    ]
    zone = "#1\nIsle~\n100 199 5 2\nD 0 101 0 2\nS\n$"
    world, report = imported(tmp_path, {"wld/1.wld": "".join([*rooms, "$"]), "zon/1.zon": zone})
    assert [*world.waypoints] == ["isle-1/cell-103", "zone-30/cell-3001"]
    assert all(room.known for room in world.waypoints.values())
    assert world.zones["isle-1"].entrance == "isle-1/cell-103"
    assert report.notes[Guessed.WAYPOINT] == ["room 103"]
    assert report.imported["rooms that can be reached, locks aside"] == 6
