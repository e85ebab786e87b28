"""What a rename does to a world's files."""

import pytest

from content.editing.edit_session import EditSession
from content.editing.operations import Rename
from content.loading.loader import WorldFiles
from content.text.errors import EditRefused

# `@` marks each place where the id `x` is that of the kind in the letter before it.
KEEP = """\
# x stays in a comment.
flags:
  f@x: forever   # and here
rooms:
  "r@x":
    name: x
    exits: {north: yard}
    reactions:
      when: say x
      if: not flag f@x above 2,
        carrying i@x,   quest q@x done, present keep/c@x
      do:
        - tell: "X marks {flag f@x}, x and {flag keep/f@x}."
        - set: f@x
        - add: {flag: 'f@x', count: 2}
        - open: {exit: north, room: r@x}
  yard: {name: Yard, Exits: {s: {to: r@x, door: a gate, key: i@x}}}
creatures:
  c@x: &beast
    name: an x
    level: 1
    moves: [m@x, heavy-blow]
    tactics: use m@x below 50%
    loot: [{item: &prize i@x}, "i@x, x-y"]
    reactions:
      - when: give i@x
        do:
          - say: >
              That is x, and
              {flag f@x} more.
          - summon: c@x
  twin: {<<: *beast, shop: {sells: *prize}}
moves: {m@x: {damage: 120%}}
items: {i@x: {name: an x}, x-y: {name: a y}}
quests:
  q@x: {name: X, giver: c@x, goals: [{kill: [c@x, twin]}, {bring: i@x}], next: q@x}
spawns:
- {creature: c@x, room: r@x, gear: i@x}
"""
MOOR = """\
rooms: {heath: {name: Heath, exits: {east: keep/r@x, west: x}}, x: {name: Other}}
reactions: {when: enter, if: wearing keep/i@x, do: {begin: keep/q@x}}
"""
WORLD = """\
name: x
start: keep/r@x
kit: [i@x]
lessons: {one: {says: Go., goal: {kill: c@x}}}
"""
KINDS = ("room", "creature", "item", "move", "quest", "flag")


def texts(renamed_kind=None, encode=str.encode):
    files = {"world.yaml": WORLD, "zones/keep.yaml": KEEP, "zones/moor.yaml": MOOR}
    for kind in KINDS:
        new = "new" if kind == renamed_kind else "x"
        files = {file: text.replace(f"{kind[0]}@x", new) for file, text in files.items()}
    return {file: encode(text) for file, text in files.items()}


def renamed(sources, kind, old, new):
    session = EditSession(WorldFiles(sources))
    session.perform(Rename(kind, old, new))
    after = sources | session.edited()
    assert f"{old.partition('/')[0]}/{new}" in getattr(WorldFiles(after).catalog, f"{kind}s")
    return after


def as_notepad_saves(text):
    return text.replace("\n", "\r\n").encode("utf-8-sig")


@pytest.mark.parametrize("encode", [str.encode, as_notepad_saves])
@pytest.mark.parametrize("kind", KINDS)
def test_only_the_id_changes_and_the_rename_is_recorded(kind, encode):
    after, expected = renamed(texts(None, encode), kind, "keep/x", "new"), texts(kind, encode)
    keep, record = after.pop("zones/keep.yaml").split(b"# Players'")
    assert after | {"zones/keep.yaml": keep} == expected
    assert f"{{kind: {kind}, from: x, to: new}}".encode() in record


def test_a_bare_id_in_the_world_file_gets_its_zone_where_it_would_become_unclear():
    sources = texts() | {"world.yaml": b"name: W\nstart: yard\nrecall: heath\n"}
    after = renamed(sources, "room", "keep/yard", "heath")
    assert after["world.yaml"] == b"name: W\nstart: keep/heath\nrecall: moor/heath\n"


@pytest.mark.parametrize(
    "kind, old, new, reason",
    [
        ("room", "keep/x", "yard", "`keep/yard` already exists"),
        ("move", "keep/x", "heavy-blow", "`base/heavy-blow` already exists"),
        ("move", "base/heavy-blow", "thump", "is the base's"),
        ("room", "keep/x", "a,b", "letters, digits and hyphens"),
        ("room", "keep/x", "null", "letters, digits and hyphens"),
        ("room", "keep/nowhere", "new", "There is no room"),
    ],
)
def test_refusals(kind, old, new, reason):
    with pytest.raises(EditRefused, match=reason):
        renamed(texts(), kind, old, new)


def test_an_anchor_that_means_two_things_is_refused_with_its_line():
    sources = texts()
    sources["zones/keep.yaml"] = sources["zones/keep.yaml"].replace(b"name: X", b"name: *prize")
    with pytest.raises(EditRefused, match=r"keep.yaml:24: this anchor"):
        renamed(sources, "item", "keep/x", "new")
