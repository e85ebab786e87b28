"""Writes characters straight into the store, so that thousands need not sign up one by one."""

import itertools
import time
from collections.abc import Iterable
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from random import Random
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from argon2 import PasswordHasher

from benchmarks.worlds import level_in, room_id, write_world
from combat.dice import Dice
from combat.record import Record
from content.catalog.catalog import Catalog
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
from world.characters.training import experience_for, planned_skills
from world.model.world import World
from world.rules.meters import fill_meters
from world.rules.sheets import update_sheet
from world.runtime.character_creation import new_character

PASSWORD = "curlew-calling"
CHEAPEST_HASHER = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
WIDTHS = range(72, 201)
"""The widths of varied screens. A narrower one may drop the foe from its prompt."""


class CharacterSeed(Record, frozen=True):
    """A character to store, with its calling's kit and the training of its level."""

    name: str
    room: str
    role: Role = "player"
    real_hash: bool = False
    level: int = 1
    coins: int = 20
    calling: str = "warrior"
    race: str = "human"
    width: int | None = None
    colour: bool | None = None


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


def varied_seeds(count: int, to_a_room: int, first_room: int) -> list[CharacterSeed]:
    """Return characters that differ as real players do, each of the level of its room's oxen."""
    base, choose = base_catalog().base, Random(1).choice
    return [
        seed._replace(
            level=level_in(first_room + number // to_a_room),
            calling=choose(list(base.callings)),
            race=choose(list(base.races)),
            width=choose((80, choose(WIDTHS))),
            colour=choose((True, True, True, False)),
        )
        for number, seed in enumerate(character_seeds(count, to_a_room, first_room=first_room))
    ]


def offline_characters(count: int) -> list[CharacterSeed]:
    return character_seeds(count, max(count, 1), "Away")


async def store_characters(data: Path, everyone: Iterable[CharacterSeed]) -> None:
    with closing(Passwords()) as passwords:
        hashes = {True: await passwords.hash(PASSWORD), False: CHEAPEST_HASHER.hash(PASSWORD)}
    model_of = cache(partial(model_character, base_catalog()))
    changes, item_ids = Checkpoint(), itertools.count(1)
    for seed in everyone:
        name, model = seed.name, model_of(seed.calling, seed.race, seed.level)
        preferences = model.profile["preferences"] | {"width": seed.width, "colour": seed.colour}
        changes.profiles[name] = dict(
            model.profile,
            name=name,
            role=seed.role,
            password_hash=hashes[seed.real_hash],
            preferences=preferences,
        )
        changes.vitals[name] = dict(model.vitals, name=name, room=seed.room, coins=seed.coins)
        for item, item_id in zip(model.belongings, item_ids, strict=False):
            changes.belongings[item_id] = dict(item, id=item_id, owner=name)
    with closing(Store.open(Settings(data=data, database_url=None))) as store:
        batch = Batch()
        batch.add_checkpoint(changes, store.entry_ids)
        await store.write(batch)


def base_catalog() -> Catalog:
    with TemporaryDirectory() as folder:
        return load_world(write_world(Path(folder), rooms=2, occupied=2))


def model_character(
    catalog: Catalog, calling_id: str = "warrior", race: str = "human", level: int = 1
) -> CharacterRows:
    """Return the rows of a character, to be copied under many names."""
    base = catalog.base
    calling = base.callings[calling_id]
    character = new_character(
        World(catalog, Dice(1)), "Model", race, calling_id, calling.statistics
    )
    if level > 1:
        skills = planned_skills(base, calling, level, base.growth.training_points.at(level))
        update_sheet(base, character, level=level, skills=skills)
        character.progress.experience = experience_for(base, level) or 0
        character.health = character.stats.max_health
        fill_meters(character)
    account = Account("", int(time.time()), preferences=Preferences(tutorial=False))
    kit = (belonging_of(item, 0, 0, Renaming()) for item in character.items.values())
    return CharacterRows(
        character_rows.profile_of(character, account, Renaming()),
        character_rows.vitals_of(character, room_id(0), 0, Renaming()),
        list(filter(None, kit)),
    )
