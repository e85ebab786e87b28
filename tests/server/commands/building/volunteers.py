"""A game with an admin, a player, and a builder who has been granted an open zone and a draft."""

from contextlib import asynccontextmanager
from typing import NamedTuple
from unittest.mock import patch

from content.loading.world_folder import world_files
from server.simulation.tasks import TaskResult
from tests.server.harness import Terminal
from tests.server.workbench import building

WORLD = {
    "world.yaml": "name: Test World\nstart: square\n",
    "zones/town.yaml": """\
rooms:
  square: {name: The Square, waypoint: yes, exits: {north: moor/edge, down: lair/mouth}}
  vault: {name: The Vault}
creatures:
  keeper: {name: the keeper, level: 1, faction: wardens, trainer: yes, shop: {sells: gem}}
  rat: {name: a rat, level: 1, health: 1}
items:
  gem: {name: a green gem, value: 400}
flags:
  feast: {lasts: 1h, shared: yes}
quests:
  rats: {name: Rats, giver: keeper, goals: {kill: rat}, reward: {coins: 5}}
spawns:
  - {creature: keeper, room: square}
""",
    "zones/moor.yaml": """\
levels: 2-3
rooms:
  edge: {name: The Edge, exits: {south: town/square, north: heath}}
  heath: {name: The Heath, exits: {south: edge, north: {to: barrow, door: a slab, starts: locked}}}
  barrow: {name: The Barrow, exits: {south: heath}}
creatures:
  boar: {name: a boar, level: 3}
  adder: {name: an adder, level: 3, behavior: aggressive}
  pedlar: {name: the pedlar, level: 3, shop: {sells: pebble}}
items:
  pebble: {name: a pebble, value: 0}
  dirk: {name: a dirk, level: 3, weapon: {style: short-blades}}
spawns:
  - {creature: boar, room: heath}
  - {creature: pedlar, room: heath}
  - {creature: adder, room: barrow}
""",
    "zones/lair.yaml": """\
draft: yes
name: The Secret Lair
levels: 1-3
rooms:
  mouth: {name: The Mouth, waypoint: yes, known: yes, exits: {up: town/square, north: hoard}}
  hoard: {name: The Hoard, exits: {south: mouth}}
creatures:
  imp: {name: an imp, level: 1, health: 1, armor: {rating: 0}, experience: 200000, coins: 9000}
items:
  crown: {name: a crown, value: 1000000, armor: {slot: head}}
flags:
  crowned: forever
spawns:
  - {creature: imp, room: hoard}
  - {item: crown, room: mouth}
""",
}


class Cast(NamedTuple):
    ann: Terminal
    """The admin."""
    vic: Terminal
    """The volunteer."""
    pat: Terminal
    """The player."""


@asynccontextmanager
async def volunteering(folder):
    async with building(folder, WORLD, "Ann") as ann:
        ann.player.update_account(role="admin")
        vic, pat = [await ann.stage.sign_up(name, gmcp=True, width=400) for name in ("Vic", "Pat")]
        await ann.type("grant vic moor", "grant vic lair")
        for each in (ann, vic, pat):
            await each.type("tutorial off")
        # A review's balance takes a process of its own, so only its own test measures it.
        with patch("server.commands.admin.publishing.balance_of", return_value=TaskResult([])):
            yield Cast(ann, vic, pat)


def files_of(terminal):
    folder = terminal.stage.game.build_service.folder
    return {path.relative_to(folder).as_posix(): path.read_text() for path in world_files(folder)}


async def win(terminal, foe):
    await terminal.type(f"kill {foe}")
    for _ in range(60):
        await terminal.stage.pass_time(1)
        if not terminal.character.combat.target:
            return terminal.read()
    raise AssertionError("the fight goes on")
