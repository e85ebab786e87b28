"""A small world of chests, bags and gear, and helpers for the tests that play in it."""

from contextlib import asynccontextmanager
from functools import cache

import pytest

from content.loading.loader import load_texts
from tests.server.harness import running
from tests.worlds import ScriptedDice
from world.fighting.health import hurt
from world.items.placement import make_item
from world.places.presence import enter
from world.places.spawns import make_creature

WORLD = """\
name: Vaults
start: vault/hall
kit: []
callings: {warrior: {kit: []}}
growth: {coins: 100, pounds_per_strength: 1}
tables: {timing: {item_decay: 1m}}
socials: {moo: {alone: "{actor} [moo]."}}
"""
ZONE = """\
rooms:
  hall: {name: The Hall, exits: {north: shop}, details: {old mural: Faded.}}
  shop: {name: The Shop, exits: {south: hall}}
creatures:
  vole: {name: a vole, level: 1, health: 100, coins: 7, loot: [fang]}
  snake: {name: a rattlesnake, level: 1}
  cat: {name: a cat, level: 1, room_line: A cat dozes on the sill.}
  bees: {name: some bees, level: 1}
  keeper: {name: the keeper, level: 1, shop: {sells: [gloves, potion, helm]}}
items:
  fang: {name: a vole fang}
  gem: {name: a green gem}
  key: {name: an iron key}
  crown: {name: a dented crown}
  anvil: {name: an anvil, weight: 20}
  potion: {name: a red potion, value: 5, potion: {heals: 2d6}}
  gloves: {name: some driving gloves, value: 500, armor: {slot: hands}}
  cap: {name: a felt cap, armor: {slot: head}}
  helm: {name: a steel helm, level: 9, armor: {slot: head}}
  sword: {name: a plain sword, level: 4, weapon: {style: long-blades}}
  relic: {name: a relic sword, level: 23, weapon: {style: long-blades}}
  ring: {name: a gold ring, armor: {slot: ring}, statistics: {strength: 4}}
  band: {name: a tin band, armor: {slot: ring}, statistics: {constitution: 2}}
  chain: {name: a chain, armor: {slot: neck}, statistics: {constitution: 20}}
  bag: {name: a leather bag, value: 20, container: {holds: 10}}
  sack: {name: a sack, container: {holds: 50}}
  chest: {name: an oak chest, fixed: yes, container: {holds: 100}}
  safe: {name: a safe, fixed: yes, container: {holds: 100, key: key, resets: 10m}}
spawns:
  - {item: chest, room: hall, contents: [crown], coins: 12, respawn: 20s}
  - {item: safe, room: hall, contents: [gem, gem], respawn: 20s}
  - {creature: keeper, room: shop}
"""


@cache
def catalog(zone=ZONE, world=WORLD):
    return load_texts({"world.yaml": world, "zones/vault.yaml": zone})


@asynccontextmanager
async def vaults(folder, zone=ZONE, world=WORLD):
    """Run a game in this world, with scripted dice, and yield its stage."""
    async with running(folder / "data", catalog(zone, world)) as stage:
        stage.game.world.dice = ScriptedDice()
        yield stage


@pytest.fixture
async def stage(tmp_path):
    async with vaults(tmp_path) as stage:
        yield stage


def add_to_pack(terminal, *items):
    """Create items of this world in a player's pack."""
    for item in items:
        make_item(terminal.stage.game.world, f"vault/{item}", terminal.character, "kit")


def spawn_creature(terminal, creature):
    """Create a creature of this world in a player's room, and return it."""
    world = terminal.stage.game.world
    made = make_creature(world, world.creature_type(f"vault/{creature}"))
    enter(world, made, terminal.character.room, "spawning")
    return made


def kill_vole(*blows):
    """Spawn a vole, and hurt it by each (terminal, damage) pair in turn."""
    vole = spawn_creature(blows[0][0], "vole")
    for terminal, damage in blows:
        hurt(terminal.stage.game.world, vole, damage, terminal.character)


async def reply(terminal, *lines):
    """Type the lines, and return the reply to the last, unwrapped and without the prompt."""
    await terminal.type(*lines[:-1], "")
    return " ".join((await terminal.type(lines[-1])).rpartition("HP:")[0].split())


def item_tree(holder):
    """Return the sorted ids of a holder's items, each paired with its own contents."""
    return sorted((item.type.id[6:], item_tree(item)) for item in holder.items.values())


def unread_lines(terminal):
    """Return the lines that a terminal has received since it was last read, without prompts."""
    return [line for line in terminal.read().splitlines() if line and "HP:" not in line]
