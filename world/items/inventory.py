"""Taking, dropping, wearing and wielding items, and the limits on what a character carries."""

from content.catalog.defaults import SHIELD_SLOT, WEAPON_SLOT, ItemType
from content.text.messages import Message
from world.characters.groups import split_with_group
from world.items.containers import check_floor_has_room, check_reach, open_to_reach
from world.items.placement import is_durable, move_item, schedule_refill, set_slot
from world.model.entities import Character, Item
from world.model.facts import Notice
from world.model.facts.items import (
    Dropped,
    Equipped,
    GotShare,
    Took,
    TookCoins,
    Unequipped,
)
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.gear_levels import gear_score
from world.rules.item_holders import count_in, outermost_holder, pounds_in, weight_of
from world.rules.perks import special_gear
from world.rules.restrictions import check_able
from world.rules.sheets import weight_allowance

MOST_CARRIED = 100
"""The most items that a character can carry, counting those inside bags."""


def pack_of(character: Character) -> list[Item]:
    """Return the items that the character carries directly, and is not wearing or wielding."""
    return [item for item in character.items.values() if item.slot is None]


def check_can_carry(
    world: World, character: Character, thing: Item | ItemType, *, is_gift: bool = False
) -> None:
    """Refuse if the thing would put the character over its limit of items or of weight.

    With `is_gift`, the refusal is worded for the giver.
    """
    if isinstance(thing, Item):
        name, pounds, inside = thing.name, weight_of(thing), count_in(thing)
    else:
        name, pounds, inside = thing.definition.name, thing.pounds, 0
    if count_in(character) + inside >= MOST_CARRIED:
        message_id = "give-too-many" if is_gift else "carry-too-many"
        raise Refusal(message_id, name=character.name, most=MOST_CARRIED)
    if pounds_in(character) + pounds > weight_allowance(world.base, character):
        message_id = "give-too-heavy" if is_gift else "carry-too-heavy"
        raise Refusal(message_id, name=character.name, item=name)


def take(world: World, character: Character, item: Item) -> None:
    """Pick an item up from the ground, a container or a corpse, and collect any coins in it."""
    check_able(character, "acting")
    if item.type.definition.fixed:
        raise Refusal("take-fixed", item=item.definite_name)
    source = item.holder if isinstance(item.holder, Item) else None
    if source:
        check_reach(world, character, source)
    if outermost_holder(item) is not character:
        check_can_carry(world, character, item)
    if item.coins:
        take_coins(world, character, item)
    if source:
        open_to_reach(world, character, source)
        if not is_durable(item):
            schedule_refill(world, source)
    move_item(world, item, character)
    world.emit(Took(character, item, source))


def take_coins(world: World, character: Character, source: Item) -> None:
    """Take the coins from a container or a corpse, and split them with the character's group."""
    open_to_reach(world, character, source)
    schedule_refill(world, source)
    total, source.coins = source.coins, 0
    world.emit(TookCoins(character, total, source))
    portions = split_with_group(character, total)
    for member, share in portions:
        member.progress.coins += share
        if share and len(portions) > 1:
            world.emit(GotShare(member, share))


def drop(world: World, character: Character, item: Item) -> None:
    check_floor_has_room(character.room, item)
    check_able(character, "acting")
    move_item(world, item, character.room, world.tables.timing.item_decay)
    world.emit(Dropped(character, item))


def slot_for(world: World, character: Character, kind: ItemType) -> str | None:
    """Return the slot that an item of this type would be equipped in, or None.

    Of several slots, as for rings, it is a free one or else the one with the worst item.
    """

    def score_lost(place: str) -> tuple[int, ...]:
        worn = character.equipment.get(place)
        return gear_score(world.base, worn.type, character.level) if worn else ()

    return min(kind.places, key=score_lost, default=None)


def equipment_displaced_by(character: Character, kind: ItemType, place: str | None) -> list[Item]:
    """Return the equipment that must be removed before an item of this type goes in the slot."""
    places = [place]
    weapon = character.equipment.get(WEAPON_SLOT)
    if kind.two_handed:
        places.append(SHIELD_SLOT)
    elif kind.slot == SHIELD_SLOT and weapon and weapon.type.two_handed:
        places.append(WEAPON_SLOT)
    return [item for slot, item in character.equipment.items() if slot in places]


def is_improvement(world: World, character: Character, kind: ItemType) -> bool:
    """Return whether an item of this type would fill an empty slot, or beat the armor there.

    A weapon never counts as beating another, since no single score compares two weapons.
    """
    base, level = world.base, character.level
    displaced = equipment_displaced_by(character, kind, slot_for(world, character, kind))
    if not displaced:
        return gear_score(base, kind, level)[0] >= 0
    return all(
        WEAPON_SLOT not in (worn.slot, kind.slot)
        and gear_score(base, worn.type, level) < gear_score(base, kind, level)
        for worn in displaced
    )


def equip(world: World, character: Character, item: Item) -> None:
    """Wear or wield an item, removing whatever it displaces.

    In a fight, a new weapon restarts the swing, so swapping between swings gains nothing.
    """
    slot = item.slot or slot_for(world, character, item.type)
    if slot is None:
        raise Refusal("equip-no-slot", item=item.definite_name)
    if slot == WEAPON_SLOT:
        check_able(character, "wielding")
    check_able(character, "acting")
    displaced = equipment_displaced_by(character, item.type, slot)
    if item.type.definition.perk:
        _check_may_add_perk(world, character, item, displaced)
    for other in displaced:
        unequip(world, character, other)
    set_slot(world, character, item, slot)
    if character.combat.target and slot == WEAPON_SLOT:
        character.readiness.ready_at = max(
            character.readiness.ready_at, world.tick + character.stats.swing_ticks
        )
    world.emit(Equipped(character, item, slot))


def _check_may_add_perk(
    world: World, character: Character, item: Item, displaced: list[Item]
) -> None:
    """Refuse special gear beyond the limit, and in a fight, where a swap would dodge its cost."""
    if character.combat.target:
        raise Refusal("equip-special-in-fight", item=item.definite_name)
    kept = [one for one in special_gear(character.equipment.values()) if one not in displaced]
    if len(kept) >= (most := world.base.growth.most_special_gear):
        raise Refusal("equip-too-much-special", item=item.definite_name, most=most)


def unequip(world: World, character: Character, item: Item) -> None:
    slot = item.slot
    check_able(character, "acting")
    set_slot(world, character, item, None)
    world.emit(Unequipped(character, item, slot))


def unequip_invalid_gear(world: World, character: Character) -> None:
    """Move to the pack any equipment that no longer fits its slot after a builder's change."""
    for slot, item in list(character.equipment.items()):
        if item.type.id not in world.catalog.items:  # It stays on, in case its definition returns.
            continue
        is_blocked = slot == SHIELD_SLOT and equipment_displaced_by(character, item.type, slot) != [
            item
        ]
        if slot not in item.type.places or is_blocked:
            set_slot(world, character, item, None)
            world.emit(
                Notice(character, Message("put-away-misfit", item=item.definite_name), "notice")
            )
    if character.lost_weapon and character.lost_weapon.type.slot != WEAPON_SLOT:
        character.lost_weapon = None
