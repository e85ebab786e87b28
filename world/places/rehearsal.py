"""Whatever happens to a character in a draft is undone as it leaves, by whichever way."""

from world.characters.sheets import amend
from world.entities import Character, Item, Rehearsal, StoredItem
from world.fighting.effects import end_effect
from world.items.holders import everything_in
from world.items.placement import destroy_item, make_item, move_item, set_slot
from world.places.facts import BeganRehearsal, EndedRehearsal
from world.state import World

DRAFT = "draft"
"""The cause under which what is undone is counted."""


def cross_border(world: World, character: Character) -> None:
    """For one who has come into a room, or whose room has become a draft's or stopped being one."""
    room, rehearsal = character.room, character.rehearsal
    if rehearsal and not (room.is_draft and room.zone == rehearsal.zone):
        _put_back(world, character, rehearsal)
        world.emit(EndedRehearsal(character))
    if room.is_draft and character.rehearsal is None:
        character.rehearsal = _as_it_stands(character)
        world.emit(BeganRehearsal(character))
    carried = list(everything_in(character))
    before = [item.type for item in carried]
    for item in carried:
        item.type = world.item_type_in(item.type.id, room.is_draft)
    if any(item.type is not kind for item, kind in zip(carried, before, strict=True)):
        amend(world.base, character)


def _as_it_stands(character: Character) -> Rehearsal:
    def stored(item: Item) -> StoredItem:
        container = item.holder.id if isinstance(item.holder, Item) else None
        return StoredItem(item.id, item.type.id, item.slot, container, item.state)

    return Rehearsal(
        character.room.zone,
        character.level,
        character.experience,
        character.coins,
        character.health,
        character.essence,
        character.skills,
        character.quests,
        character.flags,
        character.marks,
        character.waypoints,
        tuple(name for name, active in character.effects.items() if active.definition.harmful),
        tuple(map(stored, everything_in(character))),
    )


def _put_back(world: World, character: Character, before: Rehearsal) -> None:
    character.rehearsal = character.lost_weapon = None
    for effect_id in [name for name in character.effects if name not in before.ailments]:
        end_effect(world, character, effect_id, quietly=True)
    world.coin_flow[DRAFT] += before.coins - character.coins
    character.experience, character.coins = before.experience, before.coins
    character.quests, character.flags, character.marks = before.quests, before.flags, before.marks
    character.waypoints = before.waypoints
    amend(world.base, character, level=before.level, skills=before.skills)
    _repack(world, character, before.items)
    character.health = min(before.health, character.max_health)
    character.essence = min(before.essence, character.max_essence)
    world.start_pulse(character)


def _repack(world: World, character: Character, wanted: tuple[StoredItem, ...]) -> None:
    """What was used up, sold or left behind is made again. What stays in a draft never leaves."""
    held = {item.id: item for item in everything_in(character)}
    placed: dict[int | None, Item] = {}
    for stored in wanted:
        item = held.pop(stored.id, None) or make_item(world, stored.type_id, character, DRAFT)
        move_item(world, item, placed.get(stored.container) or character)
        item.state, placed[stored.id] = stored.state, item
    for gained in reversed(held.values()):
        destroy_item(world, gained, DRAFT)
    for stored in wanted:
        if stored.slot:
            set_slot(world, character, placed[stored.id], stored.slot)
