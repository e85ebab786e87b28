"""A small complete world, and helpers that load changed copies of it."""

import pytest

from content.loading.loader import BrokenWorld, load_texts
from tests.helpers import write_world

WORLD = """\
# world.yaml
name: My World
start: cellar/stairs
rules: losttrail          # optional; a zone may set its own, such as lycadican
"""

CELLAR = """\
# zones/cellar.yaml; the file's name is the zone's id
name: The Inn Cellar
rooms:
  stairs:
    name: Foot of the Stairs
    description: Damp steps end on a floor of packed earth.
    exits: {north: store}           # zone/room reaches another zone
  store:
    name: The Storeroom
    description: Split sacks spill grain between the barrels.
    exits: {south: stairs}
creatures:
  cellar-rat:
    name: a cellar rat              # its words are its keywords
    level: 1
    body: quadruped                 # default humanoid, which has all seven parts
    behavior: passive               # the default: fights back to the end, never starts a fight
    health: 18-24                   # a number or a range, rolled at spawn
    pbn: 5
    por: 25-35
    pdr: 25-35
    wsr: 0-2
    aggression: 60
    armor: {rating: 35, bonus: 0}
    weapon: {name: teeth, rating: 8, bonus: 0, damage: 1-4}
    lycadican: {modifier: 0, defense: 5, damage: 2}     # optional
items:
  brass-key:
    name: a brass key
  cleaver:
    name: a notched cleaver
    keywords: [knife]               # besides the words of its name
    weight: 2
    weapon: {style: short-blades, rating: 10, damage: 1-6}
  apron:
    name: a leather apron
    armor: {slot: body, rating: 12}
spawns:
  - {creature: cellar-rat, room: store, count: 2, respawn: 45s}
  - {item: cleaver, room: store, respawn: 10m}
"""

FILES = {"world.yaml": WORLD, "zones/cellar.yaml": CELLAR}


def changed(*pairs, text=CELLAR):
    """Return the text with the first occurrence of each (old, new) pair replaced."""
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new, 1)
    return text


def load(cellar=CELLAR, world=WORLD, **zones):
    """Load the world, with these texts for its files and for any further zones."""
    others = {f"zones/{zone}.yaml": text for zone, text in zones.items()}
    return load_texts({"world.yaml": world, "zones/cellar.yaml": cellar, **others})


def error_lines(*arguments, **zones):
    """Load a world that must be broken, and return its errors."""
    with pytest.raises(BrokenWorld) as raised:
        load(*arguments, **zones)
    return str(raised.value).splitlines()


def write(folder, files=FILES):
    """Write the world's files into a folder."""
    return write_world(folder, files)
