"""A world with one of everything that a player can meet, and dice that roll their middle.

It states the house numbers that tests count on, so tuning the shipped base breaks none.
"""

from contextlib import asynccontextmanager
from functools import cache

import pytest

from content.loading.loader import SHIPPED_WORLD, load_texts, load_world
from tests.server.harness import running
from tests.worlds import ScriptedDice
from world.fight_state.effects import apply_effects
from world.items.placement import make_item
from world.places.spawns import open_room

TEXTS = {
    "world.yaml": """\
name: Playground
start: cellar/stairs
recall: cellar/shop
house_rules: []
growth: {health: {first: 1000, per_level: 0}, essence: {first: 200, per_level: 0}, coins: 100}
tables:
  losttrail:
    success_chart: [{from_level: 0, damage_percent: 100, critical_rank: 0}]
  timing: {item_decay: 1m}
  stakes: {flee_chance: 100, resale_percent: 50}
spells:
  mend: {rank: 1, cost: 1, heals: 5, difficulty: 0}
  spark: {rank: 1, cost: 1}
""",
    "zones/cellar.yaml": """\
name: The Inn Cellar
levels: 1-3
rooms:
  stairs:
    name: Foot of the Stairs
    description: Damp steps end on a floor of packed earth.
    exits: {north: store, east: den, west: moor/heath, up: shop}
    details: {steps: They are worn hollow.}
  store: {name: The Storeroom, description: Split sacks spill grain., exits: {south: stairs}}
  den: {name: The Den, description: It reeks., exits: {west: stairs, east: lair}}
  lair: {name: The Lair, description: Bones lie about., exits: {west: den}}
  shop: {name: The Shop, description: Shelves sag., safe: yes, exits: {down: stairs}}
creatures:
  rat:
    name: a cellar rat
    level: 1
    body: quadruped
    health: 1
    pbn: -99
    coins: 7
    experience: 10
    armor: {rating: 0}
    loot: [{item: tonic}]
  ogre:
    name: a cave ogre
    level: 1
    health: 100000
    pbn: -300
    por: 777
    pdr: 333
    wsr: 413
    aggression: 97
    magic_resistance: 0
    swing_time: 2s
    armor: {rating: 211}
    weapon: {name: club, rating: 619, damage: 10}
    lycadican: {modifier: 9, defense: 1, damage: 17}
  wolf: {name: a grey wolf, level: 1, behavior: aggressive, health: 100000, swing_time: 1s,
    weapon: {rating: 900, damage: 3}}
  keeper: {name: the keeper, level: 1, trainer: yes, shop: {sells: [cleaver, tonic]}}
items:
  cleaver: {name: a notched cleaver, value: 10, weapon: {style: short-blades, damage: 1-6}}
  sling: {name: a sling, value: 8, weapon: {style: bows}}
  tonic: {name: a red tonic, keywords: [potion, healing], value: 6, potion: {heals: 20}}
  pin: {name: a brass pin, weight: 0, value: 2}
  cape: {name: a cape, armor: {slot: neck}}
spawns:
  - {creature: rat, room: store, count: 2, respawn: 10m}
  - {item: cleaver, room: store, respawn: 10m}
  - {creature: ogre, room: den}
  - {creature: wolf, room: lair, count: 3}
  - {creature: keeper, room: shop}
""",
    "zones/moor.yaml": """\
name: The Moor
rules: lycadican
rooms:
  heath: {name: The Heath, description: Wind combs the heather., exits: {east: cellar/stairs}}
spawns:
  - {creature: cellar/ogre, room: heath}
""",
}

# Every player command that leaves the session open and asks nothing, in an order that works.
TOUR = """\
look; look steps; look north; look me; look bob; exits; map; guide; guide all; guide shop; score;
skills; spells; train; inventory; equipment; settings; prompt; tutorial; who; say Good day to you;
emote waves to all and sundry.; tell bob meet me at the foot of the stairs; reply yes; chat hello;
group bob; gtell ready?; group; ungroup; follow bob; follow; duel bob; assist bob; ignore; history;
alias kr kill rat; alias; unalias kr; brief off; combat; width; kneel; sit; lie; stand; up; list;
list cleaver; buy 2 tonic; value tonic; sell tonic; train attack; quaff tonic; down; north; get all;
look rat; odds rat; kill rat; look corpse; loot; wield cleaver; remove cleaver; drop cleaver;
remove cap; wear cap; give tonic bob; south; recall; down; west; odds ogre; east; east; odds ogre;
tactic aggression 20 below 40% health; aggression 60; aim right eye; aim none; shoot ogre;
guard; evade; hold; strike arm; bash; taunt; rescue bob; maneuver trip; moves; recap; help cleave;
help windups;
cast spark; why; history fight; flee; northeast; northwest; southeast; southwest; save; flea; help;
help tactic; help kill; help statistics; help lycadican; help elf; rolls; rolls; colour maybe;
socials; smile bob; accept; compare cleaver; put cleaver corpse; help containers;
read steps; talk; ask ogre about bones; quests; records; ambient on; hints on; expedition;
talents; choose; retrain;
scan; travel; walk stop; open north; close north; lock north; unlock north;
screenreader maybe""".replace("\n", " ").split("; ")


@cache
def catalog():
    return load_texts(TEXTS)


@cache
def shipped():
    return load_world(SHIPPED_WORLD)


@asynccontextmanager
async def playing(folder, **settings):
    async with running(folder / "data", catalog(), **settings) as stage:
        stage.game.world.dice = ScriptedDice()
        yield stage


@pytest.fixture
async def stage(tmp_path):
    async with playing(tmp_path) as stage:
        yield stage


def hand(terminal, item, count=1):
    for _ in range(count):
        make_item(terminal.stage.game.world, f"cellar/{item}", terminal.character, "kit")


def afflict(terminal, effect, seconds):
    apply_effects(terminal.stage.game.world, terminal.character, {effect: seconds * 10})


def ogre_of(stage):
    return next(iter(open_room(stage.game.world, "cellar/den").occupants.values()))


async def after(terminal, seconds):
    """What arrives while time passes."""
    await terminal.stage.pass_time(seconds)
    return terminal.read()
