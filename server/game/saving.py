"""Between live characters and items and the store's rows."""

from dataclasses import asdict
from typing import cast, get_args

from pydantic import TypeAdapter

from combat.fighter import STATISTICS
from content.schema.base import Posture
from content.schema.values import TICKS_PER_SECOND
from content.tactics import parse_tactic
from server.game.account import Account
from server.store.faults import DamagedRecord
from server.store.records import Row, StoredCharacter
from server.store.tables import Belonging, Profile
from world.characters.creation import make_character
from world.characters.sheets import amend
from world.creatures.spawns import open_stored_room
from world.entities import Character, Item, Room
from world.fighting.effects import start_effect
from world.items.placement import is_durable, move_item, place_stored
from world.state import World

_ACCOUNT = TypeAdapter(Account)


def profile_of(character: Character, account: Account) -> Row:
    return {
        "name": character.name,
        "password_hash": account.password_hash,
        "role": account.role,
        "created_at": account.created_at,
        "race": character.race,
        "statistics": dict(character.statistics),
        "skills": dict(character.skills),
        "tactics": [str(tactic) for tactic in character.tactics],
        "lessons": list(account.lessons),
        "preferences": asdict(account.preferences),
    }


def vitals_of(character: Character, room_id: str, tick: int) -> Row:
    effects = ""
    if character.effects:
        lasting = character.effects.items()
        effects = " ".join(f"{name}:{active.ends_at - tick}" for name, active in lasting)
    return {
        "name": character.name,
        "room": room_id,
        "health": character.health,
        "essence": character.essence,
        "level": character.level,
        "experience": character.experience,
        "coins": character.coins,
        "aggression": character.aggression,
        "aim": character.aim,
        "posture": character.posture,
        "effects": effects,
    }


def belonging_of(item: Item, tick: int, now: int) -> Row | None:
    """None for an item that has left the durable world."""
    if not is_durable(item):
        return None
    row: Row = {"id": item.id, "kind": item.type.id, "slot": item.slot}
    if isinstance(item.holder, Room):
        seconds_left = ((item.decays_at or 0) - tick) // TICKS_PER_SECOND
        return row | {"owner": None, "room": item.holder.id, "decays_at": now + seconds_left}
    return row | {"owner": cast(Character, item.holder).name, "room": None, "decays_at": None}


def account_from(profile: Profile) -> Account:
    try:
        return _ACCOUNT.validate_python(profile.model_dump())
    except ValueError:
        # The validator's own message would quote the record, password hash and all.
        raise DamagedRecord(f"{profile.name}'s role or preferences are malformed") from None


def character_from(world: World, record: StoredCharacter) -> Character:
    """The character with its possessions, in no room yet."""
    profile, vitals, belongings = record
    try:
        statistics = {name: profile.statistics[name] for name in STATISTICS}
        tactics = tuple(map(parse_tactic, profile.tactics))
        pairs = (pair.split(":") for pair in vitals.effects.split())
        effects = {name: int(ticks) for name, ticks in pairs}
        if vitals.posture not in get_args(Posture) or vitals.level < 1:
            raise ValueError("posture or level")
        if min(vitals.coins, vitals.experience, vitals.aggression, 100 - vitals.aggression) < 0:
            raise ValueError("coins, experience or aggression")
    except (KeyError, ValueError) as error:
        raise DamagedRecord(f"{profile.name}'s record is malformed: {error}") from None
    character = make_character(
        world, profile.name, profile.race, statistics, profile.skills, vitals.level
    )
    character.health, character.essence = max(1, vitals.health), vitals.essence
    character.experience, character.coins = vitals.experience, vitals.coins
    character.aggression, character.aim = vitals.aggression, vitals.aim
    character.tactics = tactics
    amend(world.base, character, posture=cast(Posture, vitals.posture))
    place_stored(world, character, ((item.id, item.kind, item.slot) for item in belongings))
    for name, ticks in effects.items():
        if name in world.base.effects:
            start_effect(world, character, name, max(1, ticks))
    return character


def restore_dropped(world: World, dropped: list[Belonging], now: int) -> None:
    """What lay in a room that is gone turns up at the place of recall."""
    for belonging in dropped:
        room = open_stored_room(world, belonging.room or "")
        ticks_left = max(1, ((belonging.decays_at or 0) - now) * TICKS_PER_SECOND)
        move_item(world, Item(belonging.id, world.item_type(belonging.kind)), room, ticks_left)
