"""Generated worlds: zones of ten rooms by ten, joined in a row, as full as tbaMUD's."""

from pathlib import Path
from typing import get_args

from content.schema.world_heading import HouseRule

ZONE_SIDE = 10
ZONE_ROOMS = ZONE_SIDE**2
KINDS_PER_ZONE = 30
DESCRIPTION = (
    "Wind combs the long grass toward a line of leaning stones. Cart ruts, brimming with last "
    "night's rain, wander off between thorn bushes, and somewhere out of sight a curlew is "
    "calling. The air smells of peat smoke."
)
HEADING = "name: Benchmark\nstart: z0/r0\n"
# No fighter may die, so there are no killing blows.
HARDY_PLAYERS = """\
growth:
  health: {first: 100000, per_level: 9}
criticals:
  head: [{from_rank: 2, effects: {stunned: 3s}}]
  neck: [{from_rank: 1, effects: {bleeding: 7s}}]
  eye: [{from_rank: 2, effects: {blinded: 6s}}]
"""
# Bleeding takes a share of full health, so in a long run it would kill the hardiest.
NO_BLEEDING = """\
effects:
  bleeding: {health_per_pulse: 0}
"""
OX = """\
  ox:
    name: a wild ox
    level: 1
    body: quadruped
    build: boss
    health: 1000000
    moves: [heavy-blow]
    encounter: {party: {health: 0%, swings: 0%}}  # Or else strangers could not share one.
"""
LEVELS = 20
VARIED_OXEN = (
    ("wild", "boss", "quadruped"),
    ("horn-plated", "shelled", "quadruped"),
    ("great shaggy", "brute", "quadruped"),
    ("lean", "nimble", "quadruped"),
    ("two-legged", "brute", "humanoid"),
)
"""The adjective, build and body of each kind of ox. A varied world has each at every level."""


def room_id(number: int) -> str:
    return f"z{number // ZONE_ROOMS}/r{number % ZONE_ROOMS}"


def level_in(room_number: int) -> int:
    """Return the level of a room's oxen in a varied world."""
    return 1 + room_number % LEVELS


def write_world(
    folder: Path,
    rooms: int,
    occupied: int = 0,
    oxen: int = 0,
    edition: str = "first",
    *,
    varied: bool = False,
    house_rules: bool = True,
) -> Path:
    """Write a world of `rooms` rooms into the folder, and return the folder.

    The first `occupied` rooms are for players: each holds `oxen` foes, and nothing else. Every
    room's name holds the edition, so that writing another edition changes every room.
    """
    rooms = max(rooms, occupied, 2)
    (folder / "zones").mkdir(parents=True, exist_ok=True)
    rules = f"house_rules: [{', '.join(get_args(HouseRule) if house_rules else ())}]\n"
    (folder / "world.yaml").write_text(HEADING + rules + (HARDY_PLAYERS if occupied else ""))
    for first in range(0, rooms, ZONE_ROOMS):
        numbers = range(first, min(first + ZONE_ROOMS, rooms))
        zone = first // ZONE_ROOMS
        text = [f"name: Moor {zone}\nlevels: 1-20\nentrance: r0\nrooms:\n"]
        text += [_room(number, rooms, edition) for number in numbers]
        if first >= occupied:
            text += _wildlife(len(numbers))
        elif oxen:
            if zone == 0:
                text += ["creatures:\n", *(_varied_oxen() if varied else [OX])]
            text += ["spawns:\n", *(_spawn(number, oxen, varied) for number in numbers)]
        (folder / "zones" / f"z{zone}.yaml").write_text("".join(text))
    return folder


def _varied_oxen() -> list[str]:
    return [
        f"  ox-{kind}-{level}: {{name: a {adjective} ox, level: {level}, body: {body}, "
        f"build: {build}, health: 1000000, moves: [heavy-blow]}}\n"
        for kind, (adjective, build, body) in enumerate(VARIED_OXEN)
        for level in range(1, LEVELS + 1)
    ]


def _spawn(number: int, count: int, varied: bool) -> str:
    ox = f"ox-{number // LEVELS % len(VARIED_OXEN)}-{level_in(number)}" if varied else "ox"
    return f"  - {{creature: z0/{ox}, room: r{number % ZONE_ROOMS}, count: {count}}}\n"


def _room(number: int, rooms: int, edition: str) -> str:
    neighbours = {"north": number - ZONE_SIDE, "south": number + ZONE_SIDE}
    if number % ZONE_SIDE:
        neighbours["west"] = number - 1
    if (number + 1) % ZONE_SIDE:
        neighbours["east"] = number + 1
    exits = (f"{way}: {room_id(to)}" for way, to in neighbours.items() if 0 <= to < rooms)
    return (
        f"  r{number % ZONE_ROOMS}:\n    name: Open Moor {number}, {edition} edition\n"
        f"    description: {DESCRIPTION}\n    exits: {{{', '.join(exits)}}}\n"
    )


def _wildlife(rooms: int) -> list[str]:
    kinds = range(min(KINDS_PER_ZONE, rooms))
    behaviors = ("passive", "wandering", "aggressive")
    return [
        "creatures:\n",
        *(
            f"  beast-{kind}:\n    name: a moor beast\n    level: {1 + kind % 20}\n"
            f"    description: It is lean, wet and in no mood for company.\n"
            f"    behavior: {behaviors[kind % 3]}\n    loot: [{{item: blade-{kind}}}]\n"
            for kind in kinds
        ),
        "items:\n",
        *(
            f"  blade-{kind}:\n    name: a rusty blade\n    level: {1 + kind % 20}\n"
            f"    weapon: {{style: long-blades}}\n"
            for kind in kinds
        ),
        "spawns:\n",
        *(
            f"  - {{creature: beast-{kind}, room: r{kind * 3 % rooms}, count: 2}}\n"
            f"  - {{item: blade-{kind}, room: r{kind * 7 % rooms}}}\n"
            for kind in kinds
        ),
    ]
