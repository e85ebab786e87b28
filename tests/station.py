"""A small world with a meter of its own, oxygen, and a room that drains it."""

import yaml

from content.loading.base_files import merge_overrides
from content.loading.loader import load_texts

WORLD = """\
name: Halcyon Deep
base: core
start: deck/bay
meters:
  oxygen:
    max: 100
    regain: 25
    empty: {damage: 50%, says: You choke.}
"""
DECK = """\
rooms:
  bay:
    name: The Bay
    exits: {east: hull, west: vault}
  hull:
    name: The Outer Hull
    exits: {west: bay}
    drains: {oxygen: {amount: 50, if: not wearing suit}}
  vault:
    name: The Vault
    exits: {east: bay}
items:
  suit: {name: a pressure suit, armor: {slot: body, rating: 5}}
spawns:
  - {item: suit, room: vault}
"""


def station_texts(world="", deck=""):
    """Return the world's files, with YAML merged over its world.yaml and over its zone."""

    def merged(text, over):
        trees = (yaml.load(each, yaml.CBaseLoader) for each in (text, over))
        return yaml.dump(merge_overrides(*trees), sort_keys=False) if over else text

    return {"world.yaml": merged(WORLD, world), "zones/deck.yaml": merged(DECK, deck)}


def station(world="", deck=""):
    return load_texts(station_texts(world, deck))
