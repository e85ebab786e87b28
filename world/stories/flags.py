"""Flags and marks, which are both names with a time of expiry.

Builders' reactions set flags, on a player or on the whole world. The engine sets marks on a player,
for instance so that a reaction does not run twice for them.
"""

from collections.abc import Mapping

from world.model.entities import Character
from world.model.facts.stories import FlagSet
from world.model.story_state import NEVER
from world.model.world import World


def _with_expiry(
    world: World, ends: Mapping[str, int], name: str, ticks: int | None
) -> dict[str, int]:
    """Copy the expiry times, with `name` expiring in `ticks` (None for never), less the expired."""
    changed = {**ends, name: NEVER if ticks is None else world.now + ticks}
    return {name: end for name, end in changed.items() if end > world.now}


def is_flag_set(world: World, player: Character | None, flag_id: str) -> bool:
    flag = world.catalog.flags.get(flag_id)
    ends = world.stories.flags if flag and flag.shared else player.progress.flags if player else {}
    return ends.get(flag_id, 0) > world.now


def set_flag(world: World, player: Character | None, flag_id: str) -> None:
    if flag := world.catalog.flags.get(flag_id):
        _store_flag(world, player, flag_id, flag.lasts)
        if player:
            world.emit(FlagSet(player, flag_id))


def clear_flag(world: World, player: Character | None, flag_id: str) -> None:
    if is_flag_set(world, player, flag_id):
        _store_flag(world, player, flag_id, 0)


def _store_flag(world: World, player: Character | None, flag_id: str, ticks: int | None) -> None:
    flag = world.catalog.flags.get(flag_id)
    if flag and flag.shared:
        world.stories.flags = _with_expiry(world, world.stories.flags, flag_id, ticks)
    elif player:
        player.progress.flags = _with_expiry(world, player.progress.flags, flag_id, ticks)


def is_marked(world: World, player: Character, mark: str) -> bool:
    """Return whether the player has this mark, and it has not expired."""
    return player.progress.marks.get(mark, 0) > world.now


def set_mark(world: World, player: Character, mark: str, ticks: int | None) -> None:
    """Record that the player has used a reaction, for a number of ticks or, with None, for ever.

    Marks are the engine's own, for `once` and `cooldown`. They are apart from builders' flags.
    """
    player.progress.marks = _with_expiry(world, player.progress.marks, mark, ticks)
