"""Taking, dropping, giving, wearing and drinking."""

from content.defaults import SHIELD_SLOT, WEAPON_SLOT, ItemType
from content.phrases import capitalised, counted
from content.schema.zone import Potion
from world.abilities import check_able
from world.characters.groups import split
from world.characters.sheets import load_of, weight_allowance
from world.entities import Actor, Character, Corpse, Item
from world.fighting.effects import end_effects, lay_effects
from world.fighting.health import heal
from world.items.facts import (
    Drank,
    Dropped,
    Equipped,
    Gave,
    GaveCoins,
    GotShare,
    PutAwayMisfit,
    Took,
    TookCoins,
    Unequipped,
)
from world.items.placement import destroy_item, move_item, set_slot
from world.refusal import Refusal
from world.state import World

MOST_CARRIED = 100
MOST_ON_A_FLOOR = 1000


def pack_of(character: Character) -> list[Item]:
    return [item for item in character.items.values() if item.slot is None]


def check_can_carry(world: World, character: Character, kind: ItemType, who: str = "you") -> None:
    name = kind.definition.name
    if len(character.items) >= MOST_CARRIED:
        raise Refusal(f"{capitalised(who)} can't carry more than {MOST_CARRIED} things.")
    if load_of(character) + kind.pounds > weight_allowance(world.base, character):
        raise Refusal(f"{capitalised(name)} is more than {who} can carry.")


def take(world: World, character: Character, item: Item) -> None:
    if item.type.definition.fixed:
        raise Refusal(f"You can't pick up {item.definite_name}.")
    check_can_carry(world, character, item.type)
    source = item.holder if isinstance(item.holder, Corpse) else None
    check_able(character, "acting")
    move_item(world, item, character)
    world.emit(Took(character, item, source))


def take_coins(world: World, character: Character, corpse: Corpse) -> None:
    check_able(character, "acting")
    total, corpse.coins = corpse.coins, 0
    world.emit(TookCoins(character, total, corpse))
    portions = split(character, total)
    for member, share in portions:
        member.coins += share
        if len(portions) > 1:
            world.emit(GotShare(member, share))


def drop(world: World, character: Character, item: Item) -> None:
    if len(character.room.items) >= MOST_ON_A_FLOOR:
        raise Refusal("There is no room left on the ground here.")
    check_able(character, "acting")
    move_item(world, item, character.room, world.timing.item_decay)
    world.emit(Dropped(character, item))


def _check_other(giver: Character, receiver: Character) -> None:
    if receiver is giver:
        raise Refusal("That is yours already.")


def give(world: World, giver: Character, item: Item, receiver: Character) -> None:
    """A fighter takes only potions, since weight that it never asked for would slow it."""
    _check_other(giver, receiver)
    if receiver.target and item.type.definition.potion is None:
        raise Refusal(f"{receiver.name} is in a fight, and can take nothing but a potion.")
    check_can_carry(world, receiver, item.type, receiver.name)
    check_able(giver, "acting")
    move_item(world, item, receiver)
    world.emit(Gave(giver, receiver, item))


def give_coins(world: World, giver: Character, amount: int, receiver: Character) -> None:
    _check_other(giver, receiver)
    check_able(giver, "acting")
    if giver.target:  # Or death would never cost a coin.
        raise Refusal("You can't count out coins in a fight.")
    if not 0 < amount <= giver.coins:
        raise Refusal(f"You have {counted(giver.coins, 'coin')} to give.")
    giver.coins -= amount
    receiver.coins += amount
    world.emit(GaveCoins(giver, receiver, amount))


def in_the_way_of(character: Character, kind: ItemType) -> list[Item]:
    """What must be put away before an item of this type is worn or wielded."""
    slots = [kind.slot]
    weapon = character.equipment.get(WEAPON_SLOT)
    if kind.two_handed:
        slots.append(SHIELD_SLOT)
    elif kind.slot == SHIELD_SLOT and weapon and weapon.type.two_handed:
        slots.append(WEAPON_SLOT)
    return [item for slot, item in character.equipment.items() if slot in slots]


def equip(world: World, character: Character, item: Item) -> None:
    """In a fight a new weapon starts its swing afresh, so swapping between swings gains nothing."""
    slot = item.type.slot
    if slot is None:
        raise Refusal(f"You can neither wear nor wield {item.definite_name}.")
    if slot == WEAPON_SLOT:
        check_able(character, "wielding")
    check_able(character, "acting")
    for other in in_the_way_of(character, item.type):
        unequip(world, character, other)
    set_slot(world, character, item, slot)
    if character.target and slot == WEAPON_SLOT:
        character.ready_at = max(character.ready_at, world.tick + character.swing_ticks)
    world.emit(Equipped(character, item, slot))


def unequip(world: World, character: Character, item: Item) -> None:
    slot = item.slot
    check_able(character, "acting")
    set_slot(world, character, item, None)
    world.emit(Unequipped(character, item, slot))


def put_away_misfits(world: World, character: Character) -> None:
    """Whatever a builder changed so that it no longer goes where it is worn."""
    for slot, item in list(character.equipment.items()):
        if item.type.id not in world.catalog.items:  # It stays on, in case its definition returns.
            continue
        crowded = slot == SHIELD_SLOT and in_the_way_of(character, item.type) != [item]
        if item.type.slot != slot or crowded:
            set_slot(world, character, item, None)
            world.emit(PutAwayMisfit(character, item))
    if character.lost_weapon and character.lost_weapon.type.slot != WEAPON_SLOT:
        character.lost_weapon = None


def would_help(drinker: Actor, potion: Potion) -> bool:
    return bool(
        potion.effects
        or (potion.heals and drinker.health < drinker.max_health)
        or (potion.essence and drinker.essence < drinker.max_essence)
        or (potion.cures and drinker.hindrance("harmful"))
    )


def quaff(world: World, drinker: Actor, item: Item) -> None:
    """In a fight, each drink puts off the next swing."""
    potion = item.type.definition.potion
    if potion is None:
        raise Refusal(f"You can't drink {item.definite_name}.")
    if not would_help(drinker, potion):
        raise Refusal(f"You have no need of {item.definite_name} now, so you keep it.")
    if drinker.target and drinker.may_drink_at > world.tick:
        raise Refusal("You are still swallowing the last one.")
    check_able(drinker, "acting")
    destroy_item(world, item, "potion")
    if drinker.target:
        drinker.may_drink_at = world.tick + drinker.swing_ticks
        drinker.ready_at = max(drinker.ready_at, world.tick) + drinker.swing_ticks
    health, essence = drinker.health, drinker.essence
    heal(
        drinker,
        world.dice.within(potion.heals) if potion.heals else 0,
        world.dice.within(potion.essence) if potion.essence else 0,
    )
    healed = drinker.health - health if potion.heals else None
    refilled = drinker.essence - essence if potion.essence else None
    world.emit(Drank(drinker, item, healed, refilled))
    if potion.cures:
        end_effects(world, drinker, "harmful")
    lay_effects(world, drinker, potion.effects)
