"""Converts live characters and the world's values to the store's rows, and back.

Rows hold stored ids, which a rename does not change; see `content.schema.renames`.
"""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from sys import intern
from typing import Any, cast, get_args

import structlog
from pydantic import NonNegativeInt, PositiveInt, TypeAdapter

from combat.fighter import STATISTICS
from combat.record import Record
from content.schema.renames import Renaming
from content.schema.tables import Posture
from content.schema.tactics import parse_tactic
from content.schema.values import Answer
from server.game import old_format_backfill
from server.game.account import Account
from server.game.item_rows import restore_dropped, stored_item
from server.game.json_fields import JsonFields
from server.game.lockout_rows import resume_lockouts
from server.screen.preferences import Preferences
from server.store.character_restore import LAST_ID
from server.store.checkpoint_records import Row, StartupState, StoredCharacter
from server.store.errors import DamagedRecord
from server.store.tables import Profile
from world.fight_state.effects import start_effect
from world.items.placement import place_stored
from world.model.character_progress import DraftVisit, Hints
from world.model.empty_mapping import EMPTY
from world.model.entities import ActiveEffect, Character, Item
from world.model.story_state import Duels, ExpeditionProgress, Leaderboard, QuestProgress
from world.model.world import SkillPrice, World
from world.rules.renamed_ids import rename_lasting_state, renamed_stories
from world.rules.sheets import update_sheet
from world.runtime.character_creation import make_character

log = structlog.get_logger()

PROGRESS = JsonFields(
    {
        "progress.talents": tuple[str, ...],
        "progress.rewards": dict[str, PositiveInt],
        "progress.stands_aside": bool,
        "progress.hints": Hints,
        "progress.windups_seen": dict[Answer, int],
        "progress.waypoints": tuple[str, ...],
        "progress.quests": dict[str, QuestProgress],
        "progress.expeditions": dict[str, ExpeditionProgress],
        "progress.flags": dict[str, int],
        "progress.flag_counts": dict[str, int],
        "progress.marks": dict[str, int],
        "progress.duels": Duels,
        "progress.plugin_state": dict[str, str],
        "last_fight": str,
        "unseen": bool,
        "draft_visit": DraftVisit,
    }
)
"""The fields of a character that are stored as JSON in its profile's `progress` column.

A change rewrites the whole profile, so whatever changes every few seconds of a fight belongs in the
vitals instead.
"""

WORLD_VALUES = JsonFields(
    {
        "skill_prices": dict[str, SkillPrice],
        "stories.flags": dict[str, int],
        "stories.flag_counts": dict[str, int],
        "stories.board": Leaderboard,
    }
)
"""The fields of the world that are stored, and so survive a stop of the server."""

CLOCK = "clock"
AS_OF = "as of"
EXPOSURE = "exposure "
"""Starts the key of a meter's exposure among the stored timers."""

_ACCOUNT = TypeAdapter(Account)
_TIMERS = TypeAdapter(dict[str, int])
_METERS = TypeAdapter(dict[str, NonNegativeInt])
_DEFAULT_PREFERENCES = Preferences(), Preferences(tutorial=False)
"""The commonest preferences. Players who have them share one object, to save memory."""


def profile_parts(character: Character) -> tuple[object, ...]:
    """Return the parts of a character that `profile_of` reads, which are cheap to compare.

    They are spelled out because an `attrgetter` made gathering a checkpoint a tenth slower. A test
    fails if a field of `PROGRESS` is missing here.
    """
    progress = character.progress
    return (
        character.tactics,
        progress.skills,
        progress.statistics,
        progress.race,
        progress.calling,
        progress.talents,
        progress.rewards,
        progress.stands_aside,
        progress.hints,
        progress.windups_seen,
        progress.waypoints,
        progress.quests,
        progress.expeditions,
        progress.flags,
        progress.flag_counts,
        progress.marks,
        progress.duels,
        progress.plugin_state,
        character.last_fight,
        character.unseen,
        character.draft_visit,
    )


def profile_of(character: Character, account: Account, to_stored: Renaming) -> Row:
    """Return a character's row for the `profiles` table."""
    if to_stored:
        character = copy(character)
        rename_lasting_state(character, to_stored)
    return {
        "name": character.name,
        **_ACCOUNT.dump_python(account),
        "lessons": list(account.lessons),
        "zones": list(account.zones),
        "race": character.progress.race,
        "statistics": dict(character.progress.statistics),
        "skills": dict(character.progress.skills),
        "tactics": [str(tactic) for tactic in character.tactics],
        "calling": character.progress.calling,
        "progress": PROGRESS.dump_all(character),
    }


class VitalsReading(Record, frozen=True, gc=False):
    """The values of a character's vitals at one instant, which are quick to copy.

    The game replaces each of these values and never changes one in place, so the row can be made
    later.
    """

    name: str
    room: str
    health: int
    meters: Mapping[str, int]
    level: int
    experience: int
    coins: int
    aggression: int
    aim: str
    posture: Posture
    effects: Mapping[str, ActiveEffect]
    cooldowns: Mapping[str, int]
    may_drink_at: int
    exposure: Mapping[str, int]
    lost_weapon: Item | None


def read_vitals(character: Character, room_id: str) -> VitalsReading:
    """Copy a character's vitals."""
    # The arguments are positional for speed, since this runs for every player each second.
    return VitalsReading(
        character.name,
        character.lost_room or room_id,
        character.health,
        character.meters,
        character.level,
        character.progress.experience,
        character.progress.coins,
        character.aggression,
        character.aim,
        character.posture,
        character.effects,
        character.readiness.cooldowns,
        character.readiness.may_drink_at,
        character.readiness.exposure,
        character.lost_weapon,
    )


def vitals_of(character: Character, room_id: str, tick: int, to_stored: Renaming) -> Row:
    """Return a character's row for the `vitals` table."""
    return vitals_row(read_vitals(character, room_id), tick, to_stored)


def vitals_row(
    reading: VitalsReading, tick: int, to_stored: Renaming, as_of: int | None = None
) -> Row:
    """Return the `vitals` row for a reading that was taken at `tick`.

    `as_of` is the world's clock in ticks. With it, the stored times keep running down, so the row
    need not be rewritten every second.
    """
    # Here and in `_timers`, loops are quicker than comprehensions over what is usually empty.
    effects = []
    for name, active in reading.effects.items():
        effects.append(f"{name}:{active.ends_at - tick}")
    timers = _timers(reading, tick)
    if as_of is not None and (effects or timers):
        timers[AS_OF] = as_of
    # Few worlds have renamed anything, so the call is usually spared.
    room = to_stored("rooms", reading.room) if to_stored.changes else reading.room
    return {
        "name": reading.name,
        "room": room,
        "health": reading.health,
        "meters": reading.meters,
        "level": reading.level,
        "experience": reading.experience,
        "coins": reading.coins,
        "aggression": reading.aggression,
        "aim": reading.aim,
        "posture": reading.posture,
        "effects": " ".join(effects),
        "timers": timers,
    }


def _timers(reading: VitalsReading, tick: int) -> dict[str, int]:
    """Return the ticks left on each cooldown, each meter's exposure, and any lost weapon's id.

    These are stored so that logging out does not cut them short. At rest the result is empty.
    """
    timers = {}
    for meter_id, ticks in reading.exposure.items():
        timers[EXPOSURE + meter_id] = ticks
    if reading.may_drink_at > tick:
        timers["drink"] = reading.may_drink_at - tick
    if reading.lost_weapon is not None:
        timers["lost weapon"] = reading.lost_weapon.id
    for move, ready_at in reading.cooldowns.items():
        if ready_at > tick:
            timers[move] = ready_at - tick
    return timers


def _resume_times(
    world: World, character: Character, effects: dict[str, int], timers: dict[str, int]
) -> None:
    """Restart a loaded character's effects and cooldowns, less the time that has passed."""
    passed = max(0, world.now - timers.get(AS_OF, world.now))
    for name, ticks in effects.items():
        if name in world.base.effects:
            start_effect(world, character, name, max(1, ticks - passed))
    since = world.tick - passed
    character.readiness.may_drink_at = max(world.tick, since + timers.get("drink", 0))
    character.readiness.exposure = {
        key.removeprefix(EXPOSURE): ticks
        for key, ticks in timers.items()
        if key.startswith(EXPOSURE)
    } or EMPTY
    character.lost_weapon = character.items.get(timers.get("lost weapon", 0))
    character.readiness.cooldowns = {
        move: since + ticks
        for move, ticks in timers.items()
        if move in world.catalog.moves and ticks > passed
    }


def account_from(profile: Profile) -> Account:
    """Return the account that a profile holds. Raises DamagedRecord."""
    try:
        account = _ACCOUNT.validate_python(profile.model_dump())
    except ValueError:
        # The validator's own message would quote the record, password hash and all.
        raise DamagedRecord(f"{profile.name}'s role or preferences are malformed") from None
    alike = (usual for usual in _DEFAULT_PREFERENCES if usual == account.preferences)
    return replace(account, preferences=next(alike, account.preferences))


def character_from(world: World, record: StoredCharacter) -> Character:
    """Build a live character with its items, in no room yet. Raises DamagedRecord."""
    profile, vitals, belongings = record.profile, record.vitals, record.belongings
    try:
        statistics = {name: profile.statistics[name] for name in STATISTICS}
        tactics = tuple(map(parse_tactic, profile.tactics))
        pairs = (pair.split(":") for pair in vitals.effects.split())
        effects = {name: int(ticks) for name, ticks in pairs}
        progress, timers = PROGRESS.load(profile.progress), _TIMERS.validate_python(vitals.timers)
        meters = _METERS.validate_python(vitals.meters)
        old_draft_visit = old_format_backfill.read_draft_visit(profile.progress)
        if vitals.posture not in get_args(Posture) or vitals.level < 1:
            raise ValueError("posture or level")
        if min(vitals.coins, vitals.experience) < 0 or not 0 <= vitals.aggression <= 100:
            raise ValueError("coins, experience or aggression")
    except (KeyError, ValueError) as error:
        raise DamagedRecord(f"{profile.name}'s record is malformed: {error}") from None
    skills = {intern(name): ranks for name, ranks in profile.skills.items()}
    character = make_character(
        world, profile.name, intern(profile.race), statistics, skills, vitals.level
    )
    character.health, character.meters = max(1, vitals.health), meters
    character.progress.experience, character.progress.coins = vitals.experience, vitals.coins
    character.aggression, character.aim = vitals.aggression, vitals.aim
    character.tactics = tactics
    character.progress.calling = intern(profile.calling)
    if not profile.calling:
        character.progress.calling = old_format_backfill.guess_calling(
            world.base, character.progress
        )
    PROGRESS.assign(character, progress)
    update_sheet(world.base, character, posture=cast(Posture, intern(vitals.posture)))
    place_stored(world, character, [stored_item(world, row) for row in belongings])
    _resume_times(world, character, effects, timers)
    if old_draft_visit:
        character.draft_visit = old_format_backfill.upgrade_draft_visit(
            world, character, old_draft_visit
        )
    if from_stored := world.catalog.from_stored:
        rename_lasting_state(character, from_stored)
    return character


def room_of(world: World, record: StoredCharacter) -> str:
    """Return the id of the room where a stored character stands."""
    return world.catalog.from_stored("rooms", record.vitals.room)


def world_values_of(world: World) -> dict[str, Any]:
    """Return the values of the world that are stored, by name."""
    if to_stored := world.catalog.to_stored:
        world = copy(world)
        world.stories = renamed_stories(world.stories, to_stored)
    return WORLD_VALUES.values(world)


def resume_world(world: World, stored: StartupState, date: int) -> None:
    """Give a newly started world its stored clock, values and dropped items."""
    values = stored.world_values
    world.epoch = _int_or(
        values.get(CLOCK), old_format_backfill.guess_clock(world, stored.dropped, date)
    )
    world.last_id = max(stored.last_item_id, _int_or(values.get(LAST_ID), 0))
    for name in values.keys() & WORLD_VALUES.names:
        try:
            WORLD_VALUES.assign(world, WORLD_VALUES.load({name: values[name]}))
        except ValueError:
            log.warning("damaged row passed over", row=f"world_values {name}")
    world.stories = renamed_stories(world.stories, world.catalog.from_stored)
    world.use_catalog(world.catalog)  # Adds today's prices of skills to the stored ones.
    resume_lockouts(world, values)
    restore_dropped(world, stored.dropped)
    # Their rows are not rewritten, so an item from a removed room goes back if the room returns.
    world.ledger.moved_items.clear()


def counters_of(world: World) -> dict[str, int]:
    """Return the world's clock and its highest id, as world values to store."""
    return {CLOCK: world.seconds, LAST_ID: world.last_id}


def _int_or(stored: Any, otherwise: int) -> int:
    return stored if isinstance(stored, int) else otherwise
