"""What a copy of a private place costs the world, in a small world and a large one. No sockets."""

import gc
import tracemalloc
from collections.abc import AsyncIterator, Callable
from functools import partial
from statistics import median
from time import process_time

from benchmarks.report import InvalidRun, ResultRow
from benchmarks.run import RunOptions
from combat.dice import Dice
from content.catalog.catalog import Catalog
from content.loading.loader import load_texts
from content.schema.values import TICKS_PER_SECOND
from world.fighting.actions import attack
from world.model.entities import Character, Creature
from world.model.world import World
from world.places.movement import walk
from world.places.spawns import open_room
from world.runtime.character_creation import new_character
from world.runtime.clock import advance
from world.runtime.joining import join_world
from world.runtime.startup import start_world

COPIES, ROOMS_IN_A_COPY = 1000, 10
LAIR = """\
creatures:
  guard: {name: a guard, level: 1, health: 100000, weapon: {damage: 0}}
rooms:
  gate: {name: Gate, exits: {north: r0}}
"""


def _catalog(other_rooms: int) -> Catalog:
    """Return a world with one private place, a guard in each of its rooms, and many other rooms."""
    ids = ["gate", *(f"r{number}" for number in range(ROOMS_IN_A_COPY)), "gate"]
    lair = LAIR + "".join(
        f"  {room}: {{name: Lair, private: yes, exits: {{south: {back}, north: {on}}}}}\n"
        for back, room, on in zip(ids, ids[1:], ids[2:], strict=False)
    )
    lair += "spawns:\n" + "".join(f"  - {{creature: guard, room: {room}}}\n" for room in ids[1:-1])
    field = "rooms:\n" + "".join(f"  r{number}: {{name: Field}}\n" for number in range(other_rooms))
    heading = "name: Lairs\nstart: lair/gate\n"
    return load_texts({"world.yaml": heading, "zones/lair.yaml": lair, "zones/field.yaml": field})


def _populated(catalog: Catalog, players: int) -> tuple[World, list[Character]]:
    world, statistics = start_world(catalog, Dice(1)), catalog.base.callings["warrior"].statistics
    people = [new_character(world, f"P{n}", "human", "warrior", statistics) for n in range(players)]
    for character in people:
        join_world(world, character, "lair/gate")
    world.publish()
    return world, people


def _enter(world: World, character: Character) -> None:
    """Walk into a new copy, and make all of its rooms live, which play does one at a time."""
    walk(world, character, "north")
    for number in range(ROOMS_IN_A_COPY):
        open_room(world, f"lair/r{number}", character.room.instance)
    world.publish()


def _cpu_seconds(action: Callable[[], None]) -> float:
    start = process_time()
    action()
    return process_time() - start


def _bytes_per_copy(catalog: Catalog, copies: int) -> float:
    world, people = _populated(catalog, copies)
    tracemalloc.start()
    for character in people:
        _enter(world, character)
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / copies


async def instances(run: RunOptions) -> AsyncIterator[ResultRow]:
    copies, seconds = run.players or COPIES, run.seconds or 30
    for rooms in (10, run.rooms or 20_000):
        catalog = _catalog(rooms)
        world, people = _populated(catalog, copies)
        cost = median(_cpu_seconds(partial(_enter, world, character)) for character in people)
        size = _bytes_per_copy(catalog, min(copies, 100))
        yield ResultRow(f"CPU to make a 10-room copy, among {rooms:,} rooms", cost * 1e3, "ms", 1)
        yield ResultRow(f"Memory of that copy, among {rooms:,} rooms", size / 1024, "KiB", 50)

    for character in people:
        guard = next(one for one in character.room.occupants.values() if isinstance(one, Creature))
        attack(world, character, guard)
    cost = _cpu_seconds(partial(advance, world, round(seconds * TICKS_PER_SECOND)))
    fights = len({character.room for character in people if character.combat.target})
    if fights < copies:
        raise InvalidRun(f"only {fights} of {copies} copies still had a fight in them")
    yield ResultRow(f"CPU for a fight in each of {copies:,} copies", 100 * cost / seconds, "%")
