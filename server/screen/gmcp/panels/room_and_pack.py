"""The panels of what is in the room and the pack, with the commands that suit each thing.

Each command names its thing by id, and is listed only if the thing's state allows it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from content.catalog.defaults import WEAPON_SLOT
from server.screen.descriptions.gear import item_figures
from server.screen.gmcp.standard import GmcpBody
from server.screen.typed_names import exact_name
from world.items.inventory import pack_of
from world.items.locks import can_open, state_of
from world.items.shops import sale_price
from world.model.entities import Actor, Character, Corpse, Creature, Item
from world.model.world import World
from world.rules.item_holders import can_hold, everything_in, pounds_in
from world.rules.sheets import weight_allowance
from world.rules.sight import actors_seen_by, is_aware_of, items_seen_by
from world.stories.reaction_owners import source_of
from world.stories.talk import is_talkative

MAX_CREATURES, MAX_PLAYERS, MAX_ITEMS = 20, 8, 30
"""Of those in a room, so that a crowd or a heap costs each of its onlookers little."""
MAX_BAGS = 2
"""How many bags an item's commands offer to put it in."""

T = TypeVar("T", bound=Actor | Item)
Entry = dict[str, object]
Uses = dict[str, object]
"""Commands, the likeliest first and with {} for a thing's name, and whether each is possible."""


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


def _is_foe(creature: Creature) -> bool:
    return not (creature.type.protected or creature.room.definition.safe)


def _uses_of_creature(world: World, creature: Creature) -> Uses:
    return {
        "talk {}": is_talkative(world, creature),
        "list": creature.type.definition.shop,
        "train": creature.type.definition.trainer,
        "kill {}": _is_foe(creature),
        "odds {}": _is_foe(creature),
        "look {}": True,
    }


def _uses_of_player(character: Character, other: Character) -> Uses:
    return {
        "look {}": True,
        "group {}": other not in (character.party.group or ()),
        "follow {}": character.party.leader is not other and other.party.leader is not character,
    }


def _is_readable(world: World, item: Item) -> bool:
    """Return whether reading the item can begin or end a quest, which a look does not."""
    catalog, source = world.catalog, source_of(item)
    return source in catalog.quests_by_giver or source in catalog.quests_by_receiver


def _uses_as_container(world: World, character: Character, item: Item) -> Uses:
    if not (can_hold(item) and can_open(world, character, item)):
        return {}
    if state_of(world, item) != "open":
        return {"open {}": True}
    # A chest is refilled with no event, so its commands cannot depend on what it holds.
    return {"look in {}": True, "get all from {}": item.items or item.coins or item.spawner}


def _uses_on_the_ground(world: World, character: Character, item: Item) -> Uses:
    if isinstance(item, Corpse):
        return {"loot {}": item.items or item.coins, "look {}": True}
    return {
        "read {}": _is_readable(world, item),
        "get {}": not item.type.definition.fixed,
        **_uses_as_container(world, character, item),
        "look {}": True,
    }


def _uses_when_carried(
    world: World, character: Character, item: Item, at_shop: bool, bags: list[Item]
) -> Uses:
    is_loose, slot = item.holder is character and not item.slot, item.type.slot
    uses: Uses = {
        "quaff {}": item.type.definition.potion,
        "read {}": _is_readable(world, item),
        "remove {}": item.slot,
        "get {}": item.holder is not character,
        "wield {}" if slot == WEAPON_SLOT else "wear {}": is_loose and slot,
        "compare {}": slot and not item.slot,
        **_uses_as_container(world, character, item),
        "look {}": True,
    }
    if is_loose:
        sells = at_shop and not item.items and sale_price(world, item)
        uses |= {"value {}": sells, "sell {}": sells}
        uses |= {f"put {{}} in {exact_name(bag)}": not can_hold(item) for bag in bags}
        uses["drop {}"] = True
    return uses


def _entry(world: World, thing: Actor | Item, kind: str, uses: Uses, count: int = 1) -> Entry:
    name, renamed = exact_name(thing), world.base.own_words.command_line
    commands = [renamed(use).replace("{}", name) for use, possible in uses.items() if possible]
    return {"id": thing.id, "name": thing.name, "kind": kind, "count": count, "commands": commands}


def _creature_entry(world: World, creature: Creature, count: int) -> Entry:
    kind = "foe" if _is_foe(creature) else "creature"
    entry = _entry(world, creature, kind, _uses_of_creature(world, creature), count)
    if shop := creature.type.definition.shop:
        entry["sells"] = [world.item_type(type_id).definition.name for type_id in shop.sells]
    return entry


def _stacks(things: Iterable[T]) -> Iterator[tuple[T, int]]:
    """Yield the first of each set of like things, with how many there are.

    Containers and corpses are alike only while they are empty.
    """
    first: dict[object, T] = {}
    counts: Counter[object] = Counter()
    for thing in things:
        is_filled = isinstance(thing, Item) and (thing.items or thing.coins)
        key = thing.id if is_filled else thing.name
        first.setdefault(key, thing)
        counts[key] += 1
    return zip(first.values(), counts.values(), strict=True)


def here_key(world: World, character: Character) -> object:
    """Return a cheap value that changes whenever the room's panel would."""
    items, players = items_near(character), _players_with(character)
    return (
        character.room,
        creatures_near(character),
        [(other, _uses_of_player(character, other)) for other in players],
        [(item, item.state, bool(item.items or item.coins)) for item in items],
        [can_open(world, character, item) for item in items if item.type.definition.container],
    )


def here(world: World, character: Character) -> GmcpBody:
    """Build the panel of the creatures, items and other players in the character's room."""
    entries = [_creature_entry(world, *stack) for stack in _stacks(creatures_near(character))]
    entries += [
        _entry(world, item, "item", _uses_on_the_ground(world, character, item), count)
        for item, count in _stacks(items_near(character))
    ]
    entries += [
        _entry(world, other, "player", _uses_of_player(character, other))
        for other in _players_with(character)
    ]
    return {"things": entries}


def _at_shop(character: Character) -> bool:
    return any(creature.type.definition.shop for creature in creatures_near(character))


def pack_key(world: World, character: Character) -> object:
    """Return a cheap value that changes whenever the pack's panel would."""
    lids = [(item, item.state) for item in everything_in(character) if item.state]
    return character.stats.before_effects, _at_shop(character), lids


def pack(world: World, character: Character) -> GmcpBody:
    """Build the panel of the items that the character carries and wears, and their weight."""
    at_shop = _at_shop(character)
    bags = [item for item in character.items.values() if item.type.definition.container]
    bags = [bag for bag in bags if can_open(world, character, bag)][:MAX_BAGS]

    def entry(item: Item, count: int) -> Entry:
        kind = "potion" if item.type.definition.potion else "item"
        uses = _uses_when_carried(world, character, item, at_shop, bags)
        body = _entry(world, item, kind, uses, count)
        body |= {"slot": item.slot or "", "figures": item_figures(world.base, item.type, character)}
        if item.items and state_of(world, item) == "open":
            body["contents"] = [entry(*stack) for stack in _stacks(item.items.values())]
        return body

    # Two rings of one name are worn in two places, so what is worn is never counted together.
    worn = [(item, 1) for item in character.equipment.values()]
    return {
        "items": [entry(*stack) for stack in (*_stacks(pack_of(character)), *worn)],
        "pounds": round(float(pounds_in(character)), 1),
        "limit": weight_allowance(world.base, character),
    }
