"""The panels of what is in the room and the pack, with the commands that suit each thing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from content.catalog.defaults import WEAPON_SLOT
from server.screen.descriptions.gear import item_figures
from server.screen.gmcp.standard import GmcpBody
from server.screen.typed_names import phrases_for
from world.items.inventory import pack_of
from world.model.entities import Actor, Character, Corpse, Creature, Item
from world.model.world import World
from world.rules.item_holders import can_hold, pounds_in
from world.rules.sheets import weight_allowance
from world.rules.sight import actors_seen_by, is_aware_of, items_seen_by
from world.stories.talk import is_talkative

MAX_CREATURES, MAX_PLAYERS, MAX_ITEMS = 20, 8, 30
"""Of those in a room, so that a crowd or a heap costs each of its onlookers little."""

T = TypeVar("T", bound=Actor | Item)
Entry = dict[str, object]
Uses = tuple[str, list[str]]
"""A thing's kind, and the commands that suit it, likeliest first, with {} for its name."""


def creatures_near(viewer: Character) -> list[Creature]:
    room = viewer.room
    found = (actor for actor in actors_seen_by(viewer) if isinstance(actor, Creature))
    return list(islice(found, min(MAX_CREATURES, len(room.occupants) - len(room.characters))))


def items_near(viewer: Character) -> list[Item]:
    return list(islice(items_seen_by(viewer), MAX_ITEMS))


def _players_with(character: Character) -> list[Character]:
    others = (
        other
        for other in character.room.characters.values()
        if other is not character and is_aware_of(character, other)
    )
    return list(islice(others, MAX_PLAYERS))


def _uses_of_creature(world: World, creature: Creature) -> Uses:
    definition = creature.type.definition
    offered = {
        "talk {}": is_talkative(world, creature),
        "list": definition.shop,
        "train": definition.trainer,
    }
    services = [command for command, is_offered in offered.items() if is_offered]
    if creature.type.protected or creature.room.definition.safe:
        return "creature", [*services, "look {}"]
    return "foe", [*services, "kill {}", "odds {}", "look {}"]


def _uses_on_the_ground(item: Item) -> Uses:
    if isinstance(item, Corpse):
        return "item", ["loot {}", "look {}"]
    taking = [] if item.type.definition.fixed else ["get {}"]
    return "item", [*taking, *_uses_as_container(item), "look {}"]


def _uses_as_container(item: Item) -> list[str]:
    return ["open {}", "look in {}", "get all from {}"] if can_hold(item) else []


def _uses_in_the_pack(item: Item, at_shop: bool) -> Uses:
    if item.slot:
        return "item", ["remove {}", *_uses_as_container(item), "look {}"]
    trading = ["value {}", "sell {}"] if at_shop else []
    others = [*_uses_as_container(item), "look {}", *trading, "drop {}"]
    if item.type.definition.potion:
        return "potion", ["quaff {}", *others]
    if item.type.slot:
        putting_on = "wield {}" if item.type.slot == WEAPON_SLOT else "wear {}"
        return "item", [putting_on, "compare {}", *others]
    return "item", others


def _entry(world: World, thing: Actor | Item, phrase: str, uses: Uses, count: int = 1) -> Entry:
    kind, commands = uses
    renamed = map(world.base.own_words.command_line, commands)
    typed = [command.format(phrase) for command in renamed if phrase]
    return {"name": thing.name, "kind": kind, "count": count, "commands": typed}


def _by_name(things: Sequence[T], rivals: Iterable[Actor | Item]) -> Iterator[tuple[T, str, int]]:
    """Yield the first thing of each name, with what to type for it and how many share the name."""
    counts = Counter(thing.name for thing in things)
    for thing, phrase in zip(things, phrases_for(things, rivals), strict=True):
        if thing.name in counts:
            yield thing, phrase, counts.pop(thing.name)


def here_key(world: World, character: Character) -> object:
    """Return a cheap value that changes whenever the room's panel would."""
    return (
        character.room,
        creatures_near(character),
        _players_with(character),
        items_near(character),
    )


def here(world: World, character: Character) -> GmcpBody:
    """Build the panel of the creatures, items and other players in the character's room."""
    creatures, items = creatures_near(character), items_near(character)
    entries = [
        _entry(world, creature, phrase, _uses_of_creature(world, creature), count)
        for creature, phrase, count in _by_name(creatures, ())
    ]
    entries += [
        _entry(world, item, phrase, _uses_on_the_ground(item), count)
        for item, phrase, count in _by_name(items, creatures)
    ]
    entries += [
        _entry(world, other, other.name.lower(), ("player", ["look {}", "group {}", "follow {}"]))
        for other in _players_with(character)
    ]
    return {"things": entries}


def _at_shop(character: Character) -> bool:
    return any(creature.type.definition.shop for creature in creatures_near(character))


def pack_key(world: World, character: Character) -> object:
    """Return a cheap value that changes whenever the pack's panel would."""
    return character.stats.before_effects, _at_shop(character)


def pack(world: World, character: Character) -> GmcpBody:
    """Build the panel of the items that the character carries and wears, and their weight."""
    worn, packed, at_shop = [*character.equipment.values()], pack_of(character), _at_shop(character)
    # Two rings of one name are worn in two places, so what is worn is never counted together.
    rows = [(item, phrase, 1) for item, phrase in zip(worn, phrases_for(worn, packed), strict=True)]
    return {
        "items": [
            _entry(world, item, phrase, _uses_in_the_pack(item, at_shop), count)
            | {"slot": item.slot or "", "figures": item_figures(world.base, item.type, character)}
            for item, phrase, count in (*_by_name(packed, worn), *rows)
        ],
        "pounds": round(float(pounds_in(character)), 1),
        "limit": weight_allowance(world.base, character),
    }
