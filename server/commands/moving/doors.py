"""Commands to open, close, lock and unlock doors and containers."""

from collections.abc import Callable

from server.commands.framework.arguments import direction_in, required
from server.commands.framework.registry import command
from server.game.player import Player
from world.items import locks
from world.items.containers import visible_in, visible_on_ground
from world.model.facts.places import Openable
from world.model.refusal import Refusal
from world.places.doors import doors_here
from world.rules.noun_phrases import find
from world.rules.restrictions import check_able
from world.rules.sight import can_see, not_seen_refusal


def _openable_named(
    player: Player, text: str, verb: str, would_change: Callable[[str], bool]
) -> Openable:
    """Return the door or container that the text names, ignoring any `with KEY`.

    If several share the name, prefers the first whose state passes `would_change`.
    """
    world, character = player.world, player.character
    text = required(text.partition(" with ")[0], "verb-what", verb=verb)
    doors = doors_here(world, character.room)
    directions = list(filter(None, map(direction_in, text.split())))
    check_able(character, "acting")
    if directions and directions[0] in doors:
        return doors[directions[0]]
    items = [*visible_on_ground(world, character), *visible_in(world, character)]
    lockable: list[Openable] = list(doors.values()) if can_see(character) else []
    lockable += (item for item in items if locks.lock_of(item))
    if found := find(
        text, lockable, prefer=lambda thing: would_change(locks.state_of(world, thing))
    ):
        return found
    if direction_in(text):
        raise Refusal("no-door-that-way")
    if other := find(text, items):
        return other
    raise not_seen_refusal(character, "openable-not-seen", text=text, verb=verb)


@command("Moving", chainable=True)
def open_(player: Player, text: str) -> None:
    """Open a door or a container, unlocking it if you carry the key. Walking opens a door too.

    open north
    open gate
    open chest
    """
    thing = _openable_named(player, text, "open", lambda state: state != "open")
    locks.open_thing(player.world, player.character, thing)


@command("Moving", "shut", chainable=True)
def close(player: Player, text: str) -> None:
    """Close a door or a container. No one can see, shoot, flee or wander through a closed door."""
    thing = _openable_named(player, text, "close", lambda state: state == "open")
    locks.close(player.world, player.character, thing)


@command("Moving", chainable=True)
def lock(player: Player, text: str) -> None:
    """Close and lock a door or a container, with a key that you carry."""
    thing = _openable_named(player, text, "lock", lambda state: state != "locked")
    locks.lock(player.world, player.character, thing)


@command("Moving", chainable=True)
def unlock(player: Player, text: str) -> None:
    """Unlock a door or a container, with a key that you carry, and leave it closed."""
    thing = _openable_named(player, text, "unlock", lambda state: state == "locked")
    locks.unlock(player.world, player.character, thing)
