"""Writes characters straight into the store, so that thousands need not sign up one by one."""

import itertools
import time
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from argon2 import PasswordHasher

from benchmarks.worlds import room_id, write_world
from combat.dice import Dice
from combat.record import Record
from content.loading.loader import load_world
from content.schema.renames import Renaming
from server.accounts.passwords import Passwords
from server.game import character_rows
from server.game.account import Account, Role
from server.game.item_rows import belonging_of
from server.screen.preferences import Preferences
from server.settings import Settings
from server.store.batch import Batch
from server.store.checkpoint_records import CharacterRows, Checkpoint
from server.store.store import Store
from world.model.world import World
from world.runtime.character_creation import new_character

PASSWORD = "curlew-calling"
CHEAPEST_HASHER = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)


class CharacterSeed(Record, frozen=True):
    """A character to store: a new warrior, with its kit."""

    name: str
    room: str
    role: Role = "player"
    real_hash: bool = False
    level: int = 1
    coins: int = 20


ADMIN = CharacterSeed("Warden", room_id(0), "admin")


def name_of(number: int, family: str = "Pl") -> str:
    return family + "".join(ascii_lowercase[number // 26**place % 26] for place in range(3, -1, -1))


def character_seeds(
    count: int, to_a_room: int, family: str = "Pl", first_room: int = 0
) -> list[CharacterSeed]:
    return [
        CharacterSeed(name_of(number, family), room_id(first_room + number // to_a_room))
        for number in range(count)
    ]


def offline_characters(count: int) -> list[CharacterSeed]:
    return character_seeds(count, max(count, 1), "Away")


async def store_characters(data: Path, everyone: Iterable[CharacterSeed]) -> None:
    with closing(Passwords()) as passwords:
        hashes = {True: await passwords.hash(PASSWORD), False: CHEAPEST_HASHER.hash(PASSWORD)}
    warrior = new_warrior()
    profile, vitals, kit = warrior.profile, warrior.vitals, warrior.belongings
    changes, item_ids = Checkpoint(), itertools.count(1)
    for name, room, role, real_hash, level, coins in everyone:
        changes.profiles[name] = dict(
            profile, name=name, role=role, password_hash=hashes[real_hash]
        )
        changes.vitals[name] = dict(vitals, name=name, room=room, level=level, coins=coins)
        for item, item_id in zip(kit, item_ids, strict=False):
            changes.belongings[item_id] = dict(item, id=item_id, owner=name)
    with closing(Store.open(Settings(data=data, database_url=None))) as store:
        batch = Batch()
        batch.add_checkpoint(changes, store.entry_ids)
        await store.write(batch)


def new_warrior() -> CharacterRows:
    with TemporaryDirectory() as folder:
        catalog = load_world(write_world(Path(folder), rooms=2, occupied=2))
    world = World(catalog, Dice(1))
    statistics = catalog.base.callings["warrior"].statistics
    character = new_character(world, "Model", "human", "warrior", statistics)
    account = Account("", int(time.time()), preferences=Preferences(tutorial=False))
    kit = (belonging_of(item, 0, 0, Renaming()) for item in character.items.values())
    return CharacterRows(
        character_rows.profile_of(character, account, Renaming()),
        character_rows.vitals_of(character, room_id(0), 0, Renaming()),
        list(filter(None, kit)),
    )
