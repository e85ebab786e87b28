"""A world that has been through a snapshot is the same world."""

import dataclasses
from collections import deque
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import pytest
from msgspec import msgpack

from combat.dice import Dice
from combat.record import Record
from server.handover import packed_format, world_snapshot
from server.handover.packing import NotPackable, pack
from server.handover.unpacking import UnreadableSnapshot, unpack
from tests.world.random_play import RandomPlay
from world.model.timers import Timers


def through_a_snapshot(root, outsiders=None, meanwhile=lambda: None):
    data = msgpack.encode(pack(root, outsiders or {}))
    meanwhile()
    return unpack(msgpack.decode(data, type=packed_format.Packed), outsiders or {})


def restart(play):
    """Put the world through a snapshot, and return its attributes from before."""
    world = play.world
    before = {each.name: getattr(world, each.name) for each in dataclasses.fields(world)}
    root = world_snapshot.snapshot_world(world), play.players, vars(play.history)
    carried, play.players, history = through_a_snapshot(
        root, world_snapshot.external_refs(world.catalog)
    )
    vars(play.history).update(history)
    world_snapshot.install_world(world, world_snapshot.restore_world(carried, world.catalog))
    world.events.discard_pending()  # They only renew each player's gauges.
    return before


def assert_alike(old, new, path, twins):
    """Compare two values and return the pairs of their parts. Shared objects must stay shared."""
    assert type(old) is type(new), path
    if isinstance(old, list | dict | set | deque) or dataclasses.is_dataclass(old):
        frozen = dataclasses.is_dataclass(old) and old.__dataclass_params__.frozen
        if id(old) in twins:
            assert frozen or twins[id(old)] is new, f"{path} is no longer shared"
            return []
        twins[id(old)] = new
    if isinstance(old, Dice | Timers):
        assert old.state == new.state if isinstance(old, Dice) else list(old) == list(new), path
    elif dataclasses.is_dataclass(old):
        names = [each.name for each in dataclasses.fields(old)]
        derived = [name for name, it in vars(type(old)).items() if isinstance(it, cached_property)]
        assert set(getattr(old, "__dict__", ())) <= {*names, *derived}, f"{path} hides state"
        return [(getattr(old, name), getattr(new, name), f"{path}.{name}") for name in names]
    elif isinstance(old, dict | list | tuple | Record | deque):
        parts = [
            [part for pair in each.items() for part in pair] if isinstance(each, dict) else [*each]
            for each in (old, new)
        ]
        assert len(parts[0]) == len(parts[1]), path
        return [(one, other, f"{path}[]") for one, other in zip(*parts, strict=True)]
    else:
        assert old == new, path
    return []


def test_every_field_of_a_busy_world_is_carried():
    play = RandomPlay(3)
    for _ in range(4):
        play.play(150)
        before, twins = restart(play), {}
        names = before.keys() - world_snapshot.NOT_IN_SNAPSHOT
        waiting = deque((before[name], getattr(play.world, name), name) for name in names)
        while waiting:
            waiting += assert_alike(*waiting.popleft(), twins)
        assert len(twins) > 300


def test_a_restored_world_goes_on_exactly_as_the_original():
    original, restored = RandomPlay(7, checked=False), RandomPlay(7)
    for _ in range(12):
        restart(restored)
        assert restored.play(50) == original.play(50)
    assert original.done["Swung"] > 50


@dataclass(eq=False)
class Lamp:
    fuel: int
    beside: "Lamp | None" = None


class Wick(NamedTuple):
    length: int


@pytest.fixture
def change(monkeypatch):
    """Return a function that gives a class of this module other fields, as a new release might."""
    monkeypatch.setattr(packed_format, "OWN_PACKAGES", (__name__,))

    def change(name, kind):
        kind.__module__ = __name__
        return lambda: monkeypatch.setitem(globals(), name, kind)

    return change


def test_newer_code_may_add_a_field_with_a_default_and_widen_a_type(change):
    fields = [
        ("fuel", "int | str"),
        ("beside", "Lamp"),
        ("soot", list, field(default_factory=list)),
    ]
    newer = dataclasses.make_dataclass("Lamp", fields, eq=False)
    lamp = Lamp(3)
    lamp.beside = Lamp(4, lamp)
    lamp = through_a_snapshot(lamp, meanwhile=change("Lamp", newer))
    assert (type(lamp), lamp.fuel, lamp.soot, lamp.beside.beside) == (newer, 3, [], lamp)
    assert lamp.soot is not lamp.beside.soot


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ([("inches", int)], "Wick.length has changed"),
        ([("length", str)], "Wick.length has changed"),
        ([("length", int), ("width", int)], "Wick.width is new"),
    ],
)
def test_any_other_change_is_refused_by_name(change, fields, cause):
    with pytest.raises(UnreadableSnapshot, match=cause):
        through_a_snapshot(Wick(1), meanwhile=change("Wick", NamedTuple("Wick", fields)))


def test_only_the_games_own_classes_are_made():
    with pytest.raises(UnreadableSnapshot, match="Wick is gone"):
        through_a_snapshot(Wick(1))


def test_state_that_is_not_plain_data_is_named():
    with pytest.raises(NotPackable, match=r"Lamp\.fuel: a builtins:function"):
        pack(Lamp(lambda: 3), {})
