"""The actions behind staff commands. They keep the world's invariants, as players' actions do."""

from collections.abc import Iterable
from contextlib import suppress
from typing import cast

from combat.fighter import Statistic
from content.schema.base import Base
from content.schema.characters import HIGHEST_STATISTIC, LOWEST_STATISTIC
from content.text.messages import Message
from world.characters.training import experience_for
from world.fight_state.engagement import leave_fight
from world.fighting.health import heal_fully, hurt
from world.items.containers import MOST_ON_A_FLOOR
from world.items.inventory import equip, unequip_invalid_gear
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
SETTABLE_NUMBERS = ("level", "experience", "coins", "health", "aggression")


def _disqualify_from_records(actor: Actor) -> None:
    """Mark the creatures in an actor's fight, so that killing them sets no leaderboard record."""
    for fighter in (actor, *actor.attackers.values()):
        if isinstance(fighter, Creature) and fighter.encounter.fought_since is not None:
            fighter.encounter.touched_by_staff = True


def heal(world: World, admin: Character, patient: Actor) -> None:
    """Restore an actor's health and meters, and end its harmful effects."""
    _disqualify_from_records(patient)
    heal_fully(world, patient)
    world.emit(
        Notice(admin, Message("admin-healed"), "good", target=patient, readers="room"), patient.room
    )


def slay(world: World, admin: Character, victim: Actor) -> None:
    """Defeat an actor at once, with no one credited for the kill."""
    _disqualify_from_records(victim)
    world.emit(Notice(admin, Message("admin-slew"), "notice", target=victim, readers="room"))
    hurt(world, victim, victim.health, None)


def make_peace(world: World, admin: Character) -> None:
    """Stop every fight in the admin's room."""
    fighters = [actor for actor in admin.room.occupants.values() if actor.combat.target]
    if not fighters:
        raise Refusal("peace-no-fight")
    # Characters leave first. Otherwise each would be told that it turns to another foe.
    for fighter in sorted(fighters, key=lambda actor: not isinstance(actor, Character)):
        fighter.intent = None
        leave_fight(world, fighter)
    world.emit(Notice(admin, Message("admin-made-peace"), readers="room"))


def conjure_creatures(world: World, builder: Character, type_id: str, number: int) -> None:
    """Create creatures in the builder's room. They have no spawner, so they do not respawn."""
    room = builder.room
    if len(room.occupants) + number > MOST_IN_A_ROOM:
        raise Refusal("spawn-room-crowded")
    for _ in range(number):
        enter(world, make_creature(world, world.creature_type(type_id)), room, "spawning")


def conjure_items(world: World, builder: Character, type_id: str, number: int) -> None:
    """Create items on the ground in the builder's room."""
    room = builder.room
    if len(room.items) + number > MOST_ON_A_FLOOR:
        raise Refusal("spawn-floor-full")
    items = [make_item(world, type_id, room, "spawn") for _ in range(number)]
    world.emit(SpawnedItems(builder, items[0], number))


def _checked_value(
    character: Character, field: str, value: int | None, lowest: int, highest: int
) -> int:
    """Return the value if it is within the bounds, or else refuse it and name them."""
    if value is None or not lowest <= value <= highest:
        raise Refusal(
            "setchar-out-of-range",
            name=character.name,
            field=field,
            lowest=lowest,
            highest=f"{highest:,}",
        )
    return value


def _bounds(base: Base, character: Character) -> dict[str, tuple[int, int]]:
    """Return the lowest and highest value of each number that `set_number` can set."""
    return {
        "level": (1, base.growth.highest_level),
        "experience": (0, max((MOST_COINS_OR_EXPERIENCE, *base.growth.experience))),
        "coins": (0, MOST_COINS_OR_EXPERIENCE),
        "health": (1, character.stats.max_health),
        "aggression": (0, 100),
    }


def set_number(world: World, character: Character, field: str, value: int | None) -> int:
    """Set a character's level, experience, coins, health or aggression.

    Setting the level or the experience adjusts the other to match. Returns the old value.
    """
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


def set_meter(world: World, character: Character, meter_id: str, value: int | None) -> int:
    """Set the points in one of a character's meters. Returns the old value."""
    earlier = character.meters[meter_id]
    value = _checked_value(character, meter_id, value, 0, character.stats.max_meters[meter_id])
    character.meters = {**character.meters, meter_id: value}
    _start_regeneration(world, character)
    return earlier


def set_statistic(
    world: World, character: Character, field: str, statistic: Statistic, value: int | None
) -> int:
    """Set one of a character's statistics, and return the old value.

    `field` is the statistic's name in the refusal of a bad value.
    """
    value = _checked_value(character, field, value, LOWEST_STATISTIC, HIGHEST_STATISTIC)
    earlier = character.progress.statistics[statistic]
    update_sheet(
        world.base, character, statistics={**character.progress.statistics, statistic: value}
    )
    _start_regeneration(world, character)
    return earlier


def set_ranks(world: World, character: Character, skill: str, value: int | None) -> int:
    """Set a character's ranks in a skill, and return the old number."""
    value = _checked_value(
        character, skill, value, 0, world.base.skills[skill].cap.at(character.level)
    )
    earlier = character.progress.skills.get(skill, 0)
    update_sheet(world.base, character, skills={**character.progress.skills, skill: value})
    return earlier


def outfit_for_playtest(
    world: World,
    character: Character,
    calling: str,
    level: int,
    statistics: Iterable[tuple[str, int]],
    skills: Iterable[tuple[str, int]],
    gear: Iterable[str],
) -> None:
    """Give a builder in a draft another level, training and gear, which last until they leave."""
    if not character.draft_visit:
        raise Refusal("playtest-not-begun")
    if character.combat.target:
        raise Refusal("playtest-in-fight")
    character.progress.calling = calling
    set_number(world, character, "level", level)
    trained = cast(dict[Statistic, int], dict(statistics))
    update_sheet(world.base, character, statistics=trained, skills=dict(skills))
    unequip_invalid_gear(world, character)
    owned = {item.type.id: item for item in character.items.values()}
    with world.events.collect() as facts:
        for type_id in gear:
            item = owned.get(type_id) or make_item(world, type_id, character, "spawn")
            with suppress(Refusal):
                equip(world, character, item)
        facts.clear()  # Two lines for each piece would push the room off the screen.
    heal_fully(world, character)


def set_race(world: World, character: Character, race: str) -> None:
    update_sheet(world.base, character, race=race)
    _start_regeneration(world, character)


def _start_regeneration(world: World, character: Character) -> None:
    if world.is_present(character):
        world.start_pulse(character)
