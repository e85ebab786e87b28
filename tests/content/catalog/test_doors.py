"""Doors as a zone states them, and the numbers of rooms."""

from zlib import crc32

import pytest

from content.catalog.doors import door_at, door_by_id, doors_of, far_side
from content.catalog.room_numbers import RoomNumbers
from content.loading.loader import BrokenWorld, load_texts

IRON = "{to: vault, door: an iron gate, key: key}"


def keep(hall, vault, more=""):
    zone = f"""
rooms:
  hall: {{name: Hall, exits: {{{hall}}}{more}}}
  vault: {{name: Vault, exits: {{{vault}}}}}
items:
  key: {{name: a key}}
"""
    return load_texts({"world.yaml": "name: W\nstart: hall\n", "zones/keep.yaml": zone})


@pytest.mark.parametrize("back", ["south", "down"])
def test_one_side_states_a_door_for_both(back):
    catalog = keep(f"n: {IRON}", f"{back}: hall")
    near, far = door_at(catalog, "keep/hall", "north"), door_at(catalog, "keep/vault", back)
    assert catalog.rooms["keep/hall"].exits == {"north": "keep/vault"}
    assert (far.id, far.name, far.lock.key) == (near.id, "an iron gate", "keep/key")
    assert (far_side(catalog, near), far_side(catalog, far)) == (far, near)
    assert door_by_id(catalog, far.id) == near
    assert {"iron", "gate", "door"} <= set(far.keywords)


def test_a_second_way_between_the_same_rooms_has_no_door():
    catalog = keep(f"north: {IRON}, up: {{to: vault}}", "south: hall, down: hall")
    assert list(doors_of(catalog, "keep/vault")) == ["south"]


def test_two_sides_name_one_door_and_the_side_with_the_key_decides():
    catalog = keep("north: {to: vault, door: a shelf}", f"south: {IRON.replace('vault', 'hall')}")
    near, far = door_at(catalog, "keep/hall", "north"), door_at(catalog, "keep/vault", "south")
    assert (near.name, far.name, near.id) == ("a shelf", "an iron gate", far.id)
    assert near.lock.initial_state == "locked"


@pytest.mark.parametrize(
    ("hall", "more", "message"),
    [
        ("north: {to: vault, key: key}", "", "only a door has `key`"),
        ("north: {door: a gate}", "", "`north` needs `to`"),
        ("north: {to: vault, door: a gate, key: kye}", "", "unknown item `kye`"),
        ("north: {to: vault, door: a gate, starts: ajar}", "", "`starts` cannot be `ajar`"),
        ("north: vault", ", known: yes", "only a waypoint can be `known`"),
    ],
)
def test_a_broken_door_or_waypoint_is_named(hall, more, message):
    with pytest.raises(BrokenWorld, match=f"keep.yaml:3: .*{message}"):
        keep(hall, "south: hall", more)


def test_a_room_in_a_draft_never_takes_an_open_rooms_number():
    numbers = RoomNumbers(["plumless", "buckeroo"], is_draft="buckeroo".__eq__)
    assert numbers.of("plumless") == RoomNumbers(["plumless"]).of("plumless")
    assert numbers.of("buckeroo") != numbers.of("plumless")


def test_rooms_whose_ids_hash_alike_get_numbers_of_their_own():
    ids = ["plumless", "keep/hall", "buckeroo"]
    numbers, reordered = RoomNumbers(ids), RoomNumbers(ids[::-1])
    assert crc32(b"plumless") == crc32(b"buckeroo")
    assert [numbers.room(numbers.of(room_id)) for room_id in ids] == ids
    assert [*map(numbers.of, ids)] == [*map(reordered.of, ids)]
    for kept in ids[1:]:
        assert numbers.of(kept) == crc32(kept.encode()) & 0x7FFFFFFF
