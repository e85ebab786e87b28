"""What `stat` shows of quests, moves, flags, zones, reactions and locks."""

import json

from content.catalog.catalog import zone_of
from content.catalog.story_references import story_references
from content.schema.creatures import CreatureDef
from content.schema.items import ItemDef
from content.schema.locks import Lock
from content.schema.reactions import ReactingModel, Step
from content.schema.rooms import RoomDef
from content.schema.values import LARGEST, TICKS_PER_SECOND, format_duration
from content.text.messages import Message
from server.screen.text import spoken_time
from world.model.entities import Character
from world.model.story_state import NEVER, DefinitionRef
from world.model.world import World
from world.stories.flags import flag_count, flag_holder
from world.stories.goals import goal_count, progress_of

Rows = list[tuple[str, object]]
"""The rows of a `stat` table: first an id and a name, and then labels with their values."""

MOST_NAMED = 10


def _time(ticks: int | None) -> str | None:
    return format_duration(ticks) if ticks else None


def lock_line(lock: Lock) -> Message:
    """Describe how a door's or a container's lock starts, and when it resets."""
    state, resets = lock.initial_state, format_duration(lock.resets)
    if lock.key:
        return Message("stat-lock-with-key", state=state, key=lock.key, time=resets)
    return Message("stat-lock", state=state, time=resets)


def story_rows(world: World, source: DefinitionRef, owner: CreatureDef | ItemDef | RoomDef) -> Rows:
    """Return the rows on the quests, variants and reactions of a creature, an item or a room."""
    return [
        ("gives quests", ", ".join(world.catalog.quests_by_giver.get(source, ()))),
        ("ends quests", ", ".join(world.catalog.quests_by_receiver.get(source, ()))),
        ("variants", "; ".join(", ".join(map(str, one.conditions)) for one in owner.variants)),
        *_reaction_rows(owner),
        *((name, json.dumps(value)) for name, value in owner.plugin_fields.items()),
    ]


def _step_summary(step: Step) -> str:
    """Name a step's action, with its numbers if it deals damage or counts a flag."""
    if step.damage:
        return f"damage {step.damage.amount} {step.damage.type or ''}".strip()
    if step.add:
        return f"add {step.add.flag} {step.add.count:+}"
    if step.set and step.set.count != 1:
        return f"set {step.set.flag} {step.set.count}"
    return step.action


def _reaction_rows(owner: ReactingModel) -> Rows:
    rows: Rows = []
    for number, reaction in enumerate(owner.reactions, 1):
        steps = ", ".join(map(_step_summary, reaction.do))
        pause = f" (cooldown {_time(reaction.cooldown)})" if reaction.cooldown else ""
        limit = " (once)" if reaction.is_once else pause
        rows.append((f"reaction {number}", f"{reaction.signature}: {steps}{limit}"))
    return rows


def _reference_rows(world: World, section: str, full_id: str) -> Rows:
    """Return rows listing the reactions and quests that refer to an id, by what they do with it."""
    owners: dict[str, dict[object, None]] = {}
    for reference in story_references(world.catalog):
        if (reference.section, reference.target) == (section, full_id):
            owners.setdefault(reference.action, {})[reference.location[1]] = None
    labels = {
        "set": "set by",
        "add": "counted by",
        "clear": "cleared by",
        "begin": "begun by",
        "watch": "read by",
    }
    return [
        (labels.get(how, how), ", ".join(map(str, [*found][:MOST_NAMED])))
        for how, found in owners.items()
    ]


def quest_rows(world: World, viewer: Character, quest_id: str) -> Rows:
    quest, progress = world.catalog.quests[quest_id], progress_of(viewer, quest_id)
    is_begun = progress.goal_counts is not None
    goals: Rows = [
        (
            f"goal {number}",
            f"{goal.kind} {' or '.join(goal.subjects)}"
            + (f" x{goal.count}" if goal.count > 1 else "")
            + (f" (you: {goal_count(viewer, quest_id, goal)})" if is_begun else ""),
        )
        for number, goal in enumerate(quest.goals, 1)
    ]
    return [
        (quest_id, quest.name),
        ("giver", quest.giver and quest.giver.source[1]),
        ("receiver", quest.ends_at and quest.ends_at.source[1]),
        *goals,
        *_reference_rows(world, "quests", quest_id),
        (
            "for you",
            Message("stat-quest-under-way")
            if is_begun
            else "done"
            if progress.times_done
            else "new",
        ),
    ]


def flag_rows(world: World, viewer: Character, flag_id: str) -> Rows:
    flag = world.catalog.flags[flag_id]
    state: str | Message = "clear"
    count, holder = flag_count(world, viewer, flag_id), flag_holder(world, viewer, flag_id)
    if count and holder:
        ends = holder.flags[flag_id]
        left = spoken_time((ends - world.now) // TICKS_PER_SECOND)
        state = "set" if ends == NEVER else Message("stat-flag-set-for", time=left)
    return [
        (flag_id, Message("stat-shared-flag") if flag.shared else Message("stat-player-flag")),
        ("lasts", _time(flag.lasts) or "forever"),
        ("max", flag.max if flag.max < LARGEST else None),
        *_reference_rows(world, "flags", flag_id),
        ("now" if flag.shared else "for you", state),
        ("count", count or None),
    ]


def move_rows(world: World, viewer: Character, move_id: str) -> Rows:
    catalog = world.catalog
    move = catalog.moves[move_id]
    makers = [
        key
        for key, creature in catalog.creatures.items()
        if any(catalog.full_id("moves", one, zone_of(key)) == move_id for one in creature.all_moves)
    ]
    return [
        (move_id, Message("stat-maneuver") if move.maneuver else Message("stat-move")),
        ("answer", move.right_answer),
        ("damage", f"{move.damage}%" if move.strikes else None),
        ("swings", move.swings if move.strikes else None),
        ("time", f"{move.time}%"),
        ("made by", ", ".join(makers[:MOST_NAMED])),
    ]


def zone_rows(world: World, viewer: Character, zone: str) -> Rows:
    catalog = world.catalog
    return [
        (zone, catalog.zone_name(zone)),
        ("state", "draft" if catalog.is_draft(zone) else "open"),
        ("entrance", catalog.zone_entrance(zone)),
        ("rules", catalog.rules_in(zone).name),
        ("players", world.places.visitors[zone]),
        *_reaction_rows(catalog.zones[zone]),
    ]


ROWS_BY_KIND = {"quest": quest_rows, "flag": flag_rows, "move": move_rows, "zone": zone_rows}
