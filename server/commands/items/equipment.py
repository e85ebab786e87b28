"""Commands to wield, wear, remove and compare weapons, armor and jewellery."""

from functools import partial

from content.catalog.defaults import WEAPON_SLOT, ItemType
from server.commands.framework.arguments import required
from server.commands.framework.item_arguments import for_each, items_in_pack, missing_item
from server.commands.framework.registry import command
from server.game.player import Player
from server.screen.descriptions.gear import comparison_rows, comparison_verdict, item_figures
from world.items import inventory, shops
from world.items.containers import visible_in, visible_on_ground
from world.model.entities import Character, Item
from world.model.refusal import Refusal
from world.rules.gear_levels import gear_score
from world.rules.noun_phrases import find, named_in_full, parse_noun_phrase, select, two_name_splits
from world.rules.sight import can_see


def _names_worn_item(character: Character, text: str) -> bool:
    """Return whether the text matches an equipped item better than any in the pack."""
    pack, worn = inventory.pack_of(character), character.equipment.values()
    if named_in_full(text, worn):
        return not named_in_full(text, pack)
    return bool(select(text, worn)) and not select(text, pack)


def _equip(player: Player, text: str, verb: str) -> None:
    """Wield or wear the named item or, if several are named, each that is an improvement."""
    world, character = player.world, player.character

    def fits(item: Item) -> bool:
        return bool(item.type.slot) and (item.type.slot == WEAPON_SLOT) == (verb == "wield")

    def equip_if_better(item: Item) -> None:
        if inventory.is_improvement(world, character, item.type):
            inventory.equip(world, character, item)

    pack, phrase = inventory.pack_of(character), parse_noun_phrase(text)
    items = select(text, filter(fits, pack))
    if phrase.every or len(items) > 1:
        if not items:
            raise Refusal(
                "equip-lacks-item", nothing=missing_item(text), verb=player.terms.command(verb)
            )
        items.sort(
            key=lambda item: gear_score(world.base, item.type, character.level), reverse=True
        )
        for_each(player, items, equip_if_better)
        if not any(item.slot for item in items):
            raise Refusal("equip-nothing-better", verb=player.terms.command(verb))
    elif _names_worn_item(player.character, text):
        raise Refusal("equip-already-in-use")
    else:
        inventory.equip(world, character, items_in_pack(player, text, fits)[0])


@command("Things", chainable=True)
def wield(player: Player, text: str) -> None:
    """Take a weapon in hand, in place of the one you hold."""
    _equip(player, required(text, "wield-what"), "wield")


@command("Things", chainable=True)
def wear(player: Player, text: str) -> None:
    """Put on armor<ring:, a shield, a necklace or a ring>, in place of what you have there.

        wear cap
        wear all    the best that you have for each place

    Gear far above your level works less well until you grow into it; `look` at it to see.
    """
    _equip(player, required(text, "wear-what"), "wear")


@command("Things", "unwield", chainable=True)
def remove(player: Player, text: str) -> None:
    """Take off what you wear, or put your weapon away."""
    character = player.character
    items = select(required(text, "remove-what"), character.equipment.values())
    if not items:
        raise Refusal("remove-lacks-item", nothing=missing_item(text))
    for_each(player, items, partial(inventory.unequip, player.world, character))


@command("Things", "worn", chainable=True, works_unseen=True)
def equipment(player: Player, text: str) -> None:
    """See what you wield and wear."""
    base, character = player.world.base, player.character
    # An item whose definition is gone has no slot of its own, and is listed where it is worn.
    worn = [(item.type.slot or place, item) for place, item in character.equipment.items()]
    order = (WEAPON_SLOT, *base.slots, *(slot for slot, _ in worn))
    rows = [
        (slot, item.name, item_figures(base, item.type, character).removeprefix(f"{slot}, "))
        for slot in dict.fromkeys(order)
        for worn_on, item in worn
        if worn_on == slot
    ]
    if not rows:
        raise Refusal("equipment-none")
    player.table(("", "", ""), rows)


def _comparable_items(player: Player) -> list[Item | shops.Ware]:
    """Return the items and wares that the player can see, with equipped items last.

    An equipped item is usually what the named item is to be compared with.
    """
    world, character = player.world, player.character
    return [
        *(item for item in visible_in(world, character) if not item.slot),
        *visible_on_ground(world, character),
        *(shops.wares_in(world, character.room) if can_see(character) else ()),
        *character.equipment.values(),
    ]


def _pair_named(text: str, gear: list[Item | shops.Ware]) -> tuple[ItemType, ItemType] | None:
    """Return the two pieces of gear in text such as `axe with mace`, or None."""
    for one, other in two_name_splits(text, "with", "to", "and"):
        if (first := find(one, gear)) and (second := find(other, gear)):
            return first.type, second.type
    return None


@command("Things", chainable=True)
def compare(player: Player, text: str) -> None:
    """Set two pieces of gear side by side, as they would work for you. A shop's will do too.

    compare helm            with what you wear there
    compare axe with mace
    """
    world, character = player.world, player.character
    things = _comparable_items(player)
    gear = [thing for thing in things if thing.type.slot]
    if named := find(required(text, "compare-what"), gear, things):
        first = named.type
        if first.slot is None:
            raise Refusal("compare-not-gear")
        worn = character.equipment.get(inventory.slot_for(world, character, first) or "")
        if worn is None:
            figures = item_figures(world.base, first, character)
            raise Refusal("compare-empty-slot", figures=figures)
        if worn is named:
            raise Refusal("compare-with-itself")
        second = worn.type
    elif pair := _pair_named(text, gear):
        first, second = pair
    else:
        raise Refusal("compare-not-seen", nothing=missing_item(text))
    if (first.armament is None) != (second.armament is None):
        raise Refusal("compare-weapon-with-other")
    names = ("", first.definition.name, second.definition.name)
    player.table(names, comparison_rows(world.base, first, second, character))
    player.write(comparison_verdict(world.base, first, second, character))
