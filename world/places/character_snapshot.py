"""Capturing all of a character's lasting state, and putting it back later.

A new field of `CharacterProgress` is captured with no change here; give it a default, so that
stored snapshots still load. A test fails for a new field of `Character` until it is either captured
or listed there as left out on purpose.
"""

from operator import attrgetter

from world.fight_state.effects import end_effect, start_effect
from world.items.placement import destroy_item, make_item, move_item, set_slot
from world.model.character_progress import CharacterSnapshot, StoredItem
from world.model.copying import shallow_copy
from world.model.entities import Character, Item
from world.model.world import World
from world.rules.item_holders import everything_in
from world.rules.meters import schedule_meters
from world.rules.sheets import update_sheet

_sheet_inputs = attrgetter(
    "level", "progress.race", "progress.statistics", "progress.skills", "progress.talents"
)


def capture_character(world: World, character: Character) -> CharacterSnapshot:
    """Take a snapshot of the character's lasting state, its items and effects included."""
    tick = world.tick
    return CharacterSnapshot(
        progress=shallow_copy(character.progress),
        level=character.level,
        health=character.health,
        meters=character.meters,
        aggression=character.aggression,
        aim=character.aim,
        tactics=character.tactics,
        items=tuple(map(_stored, everything_in(character))),
        lost_weapon=character.lost_weapon.id if character.lost_weapon else None,
        effects={name: active.ends_at - tick for name, active in character.effects.items()},
        cooldowns={
            move: end - tick for move, end in character.readiness.cooldowns.items() if end > tick
        },
        may_drink_at=max(0, character.readiness.may_drink_at - tick),
    )


def restore_character(
    world: World, character: Character, snapshot: CharacterSnapshot, cause: str
) -> None:
    """Make a character as it was. Coins and items that come or go are counted under `cause`.

    Effects and cooldowns have as long to run as they had when the snapshot was taken.
    """
    character.lost_weapon = None
    for effect_id in list(character.effects):
        end_effect(world, character, effect_id, quietly=True)
    world.ledger.coin_flow[cause] += snapshot.progress.coins - character.progress.coins
    # The simulator restores a character for every fight, and few fights change its items or sheet.
    needs_new_sheet = not _sheet_fits(character, snapshot)
    if snapshot.lost_weapon or not _has_exactly(character, snapshot.items):
        items = _restore_items(world, character, snapshot.items, cause)
        character.lost_weapon, needs_new_sheet = items.get(snapshot.lost_weapon), True
    # After the items, since each change of gear cuts health and meters down to their maximum.
    if character.progress != snapshot.progress:  # Comparing is quicker than copying.
        character.progress = shallow_copy(snapshot.progress)
    character.health, character.meters = snapshot.health, snapshot.meters
    character.aggression, character.aim = snapshot.aggression, snapshot.aim
    character.tactics = snapshot.tactics
    if needs_new_sheet:
        update_sheet(world.base, character, level=snapshot.level)
    for effect_id, ticks in snapshot.effects.items():
        if effect_id in world.base.effects:
            start_effect(world, character, effect_id, max(1, ticks))
    character.readiness.cooldowns = {
        move: world.tick + ticks for move, ticks in snapshot.cooldowns.items()
    }
    character.readiness.may_drink_at = world.tick + snapshot.may_drink_at
    world.start_pulse(character)
    schedule_meters(world, character)


def _stored(item: Item) -> StoredItem:
    container = item.holder.id if isinstance(item.holder, Item) else None
    return StoredItem(item.id, item.type.id, item.slot, container, item.state)


def _sheet_fits(character: Character, snapshot: CharacterSnapshot) -> bool:
    """Return whether the character's sheet is right for the snapshot, and holds its points."""
    stats = character.stats
    if snapshot.health > stats.max_health or snapshot.meters.keys() != stats.max_meters.keys():
        return False
    for name, points in snapshot.meters.items():
        if points > stats.max_meters[name]:
            return False
    return _sheet_inputs(character) == _sheet_inputs(snapshot)


def _has_exactly(character: Character, stored_items: tuple[StoredItem, ...]) -> bool:
    """Return whether a character has just these items, as they were, with none in a container."""
    if len(character.items) != len(stored_items):
        return False
    for item, stored in zip(character.items.values(), stored_items, strict=True):
        if item.items or stored != (item.id, item.type.id, item.slot, None, item.state):
            return False
    return True


def _restore_items(
    world: World, character: Character, stored_items: tuple[StoredItem, ...], cause: str
) -> dict[int | None, Item]:
    """Remake what was used up, sold or left behind, and destroy what was gained.

    Returns the items by the ids that they had in the snapshot.
    """
    held = {(item.id, item.type.id): item for item in everything_in(character)}
    placed: dict[int | None, Item] = {}
    for stored in stored_items:
        item = held.pop((stored.id, stored.type_id), None)
        item = item or make_item(world, stored.type_id, character, cause)
        item.type = world.item_type_in(stored.type_id, character.room.is_draft)
        holder = placed.get(stored.container) or character
        if item.holder is not holder or item.slot not in (None, stored.slot):
            move_item(world, item, holder)
        holder.items[item.id] = holder.items.pop(item.id)  # This puts the items back in order.
        world.ledger.moved_items[item.id] = item
        item.state, placed[stored.id] = stored.state, item
    for gained in reversed(held.values()):
        destroy_item(world, gained, cause)
    for stored in stored_items:
        if stored.slot and not placed[stored.id].slot:
            set_slot(world, character, placed[stored.id], stored.slot)
    return placed
