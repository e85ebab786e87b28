"""Flags and marks, which are both names with a time of expiry.

Builders' reactions set and count flags, on a player or on the whole world. A shared flag that is
changed inside an instance of its own zone is changed only there. The engine sets marks on a player,
for example so that a reaction does not run twice for them.
"""

from collections.abc import Mapping

from content.catalog.catalog import zone_of
from world.model.character_progress import CharacterProgress
from world.model.entities import Character, Room
from world.model.facts.stories import FlagSet
from world.model.instances import Instance
from world.model.story_state import NEVER
from world.model.world import StoryState, World


def _with_expiry(
    world: World, ends: Mapping[str, int], name: str, ticks: int | None
) -> dict[str, int]:
    """Copy the expiry times, with `name` expiring in `ticks` (None for never), less the expired."""
    changed = {**ends, name: NEVER if ticks is None else world.now + ticks}
    return {name: end for name, end in changed.items() if end > world.now}


def flag_holder(
    world: World, player: Character | None, flag_id: str, room: Room | None = None
) -> StoryState | Instance | CharacterProgress | None:
    """Return where a flag is kept, for what happens in a room, which is by default the player's."""
    flag = world.catalog.flags.get(flag_id)
    if flag and flag.shared:
        room = room or (player.room if player else None)
        instance = room.instance if room else None
        return instance if instance and flag_id in instance.own_flags else world.stories
    return player.progress if player else None


def flag_count(
    world: World, player: Character | None, flag_id: str, room: Room | None = None
) -> int:
    """Return a flag's count, which is 0 if it is clear and 1 if it was only set."""
    holder = flag_holder(world, player, flag_id, room)
    if holder is None or holder.flags.get(flag_id, 0) <= world.now:
        return 0
    return holder.flag_counts.get(flag_id, 1)


def set_flag(
    world: World, player: Character | None, flag_id: str, count: int = 1, room: Room | None = None
) -> None:
    """Set a flag to a count, or clear it with 0."""
    count = _store_flag(world, player, flag_id, count, room)
    if player and count:
        world.emit(FlagSet(player, flag_id, count))


def add_to_flag(
    world: World, player: Character | None, flag_id: str, change: int, room: Room
) -> None:
    """Add to a flag's count. Taking away is not reported, so that it advances no quest."""
    store = set_flag if change > 0 else _store_flag
    store(world, player, flag_id, flag_count(world, player, flag_id, room) + change, room)


def _store_flag(
    world: World, player: Character | None, flag_id: str, count: int, room: Room | None
) -> int:
    """Store the count within the flag's bounds, with its time renewed. Return what was stored."""
    if room and room.instance and zone_of(flag_id) == room.zone:
        room.instance.own_flags |= {flag_id}
    flag, holder = world.catalog.flags.get(flag_id), flag_holder(world, player, flag_id, room)
    if flag is None or holder is None:
        return 0
    count = max(0, min(count, flag.max))
    holder.flags = _with_expiry(world, holder.flags, flag_id, flag.lasts if count else 0)
    counts = {**holder.flag_counts, flag_id: count}.items()
    holder.flag_counts = {name: kept for name, kept in counts if kept > 1 and name in holder.flags}
    return count


def is_marked(world: World, player: Character, mark: str) -> bool:
    """Return whether the player has this mark, and it has not expired."""
    return player.progress.marks.get(mark, 0) > world.now


def set_mark(world: World, player: Character, mark: str, ticks: int | None) -> None:
    """Record that the player has used a reaction, for a number of ticks or, with None, for ever.

    Marks are the engine's own, for `once` and `cooldown`. They are apart from builders' flags.
    """
    player.progress.marks = _with_expiry(world, player.progress.marks, mark, ticks)
