"""What staff do to the live world. Each keeps the same laws as any other action."""

from combat.fighter import Statistic
from content.schema.base import Base
from content.schema.characters import HIGHEST_STATISTIC, LOWEST_STATISTIC
from content.text.messages import Message
from world.characters.training import experience_for
from world.fight_state.targeting import leave_fight
from world.fighting.health import heal_fully, hurt
from world.items.containers import MOST_ON_A_FLOOR
from world.items.placement import make_item
from world.model.entities import Actor, Character, Creature
from world.model.facts import Notice
from world.model.facts.items import SpawnedItems
from world.model.refusal import Refusal
from world.model.world import World
from world.places.presence import enter
from world.places.spawns import make_creature
from world.rules.sheets import update_sheet

MOST_IN_A_ROOM = 500
MOST_COINS_OR_EXPERIENCE = 1_000_000_000
"""Of coins or experience."""
NUMBERS = ("level", "experience", "coins", "health", "essence", "aggression")


def _disqualify_from_records(actor: Actor) -> None:
    for fighter in (actor, *actor.attackers.values()):
        if isinstance(fighter, Creature) and fighter.encounter.fought_since is not None:
            fighter.encounter.touched_by_staff = True


def heal(world: World, admin: Character, patient: Actor) -> None:
    _disqualify_from_records(patient)
    heal_fully(world, patient)
    world.emit(
        Notice(admin, Message("admin-healed"), "good", target=patient, readers="room"), patient.room
    )


def slay(world: World, admin: Character, victim: Actor) -> None:
    _disqualify_from_records(victim)
    world.emit(Notice(admin, Message("admin-slew"), "notice", target=victim, readers="room"))
    hurt(world, victim, victim.health, None)


def make_peace(world: World, admin: Character) -> None:
    fighters = [actor for actor in admin.room.occupants.values() if actor.combat.target]
    if not fighters:
        raise Refusal("No one is fighting here.")
    # Players first, or each would be told to turn to another foe.
    for fighter in sorted(fighters, key=lambda actor: not isinstance(actor, Character)):
        fighter.intent = None
        leave_fight(world, fighter)
    world.emit(Notice(admin, Message("admin-made-peace"), readers="room"))


def conjure_creatures(world: World, builder: Character, type_id: str, number: int) -> None:
    room = builder.room
    if len(room.occupants) + number > MOST_IN_A_ROOM:
        raise Refusal("This room is too crowded for that. `purge` clears it.")
    for _ in range(number):
        enter(world, make_creature(world, world.creature_type(type_id)), room, "spawning")


def conjure_items(world: World, builder: Character, type_id: str, number: int) -> None:
    room = builder.room
    if len(room.items) + number > MOST_ON_A_FLOOR:
        raise Refusal("There is no room left on the ground here. `purge` clears it.")
    items = [make_item(world, type_id, room, "spawn") for _ in range(number)]
    world.emit(SpawnedItems(builder, items[0], number))


def _checked_value(
    character: Character, field: str, value: int | None, lowest: int, highest: int
) -> int:
    if value is None or not lowest <= value <= highest:
        raise Refusal(f"{character.name}'s {field} can be from {lowest} to {highest:,}.")
    return value


def _bounds(base: Base, character: Character) -> dict[str, tuple[int, int]]:
    return {
        "level": (1, base.growth.highest_level),
        "experience": (0, max((MOST_COINS_OR_EXPERIENCE, *base.growth.experience))),
        "coins": (0, MOST_COINS_OR_EXPERIENCE),
        "health": (1, character.stats.max_health),
        "essence": (0, character.stats.max_essence),
        "aggression": (0, 100),
    }


def set_number(world: World, character: Character, field: str, value: int | None) -> int:
    """One of `NUMBERS`. Level and experience follow each other. Returns what it was."""
    holder = character.progress if field in ("experience", "coins") else character
    base, earlier = world.base, int(getattr(holder, field))
    value = _checked_value(character, field, value, *_bounds(base, character)[field])
    if field == "level":
        if value != earlier:
            character.progress.experience = experience_for(base, value) or 0
        update_sheet(base, character, level=value)
    else:
        setattr(holder, field, value)
    if field == "experience":
        update_sheet(base, character, level=base.growth.level_at(value))
    elif field == "coins":
        world.ledger.coin_flow["staff"] += value - earlier
    _start_regeneration(world, character)
    return earlier


def set_statistic(
    world: World, character: Character, field: str, statistic: Statistic, value: int | None
) -> int:
    """`field` is what the refusal calls it. Returns what it was."""
    value = _checked_value(character, field, value, LOWEST_STATISTIC, HIGHEST_STATISTIC)
    earlier = character.progress.statistics[statistic]
    update_sheet(
        world.base, character, statistics={**character.progress.statistics, statistic: value}
    )
    _start_regeneration(world, character)
    return earlier


def set_ranks(world: World, character: Character, skill: str, value: int | None) -> int:
    """Returns what they were."""
    value = _checked_value(
        character, skill, value, 0, world.base.skills[skill].cap.at(character.level)
    )
    earlier = character.progress.skills.get(skill, 0)
    update_sheet(world.base, character, skills={**character.progress.skills, skill: value})
    return earlier


def set_race(world: World, character: Character, race: str) -> None:
    update_sheet(world.base, character, race=race)
    _start_regeneration(world, character)


def _start_regeneration(world: World, character: Character) -> None:
    if world.is_present(character):
        world.start_pulse(character)
