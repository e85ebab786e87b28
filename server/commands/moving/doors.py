"""Opening, closing, locking and unlocking doors and containers."""

from collections.abc import Callable

from content.catalog.doors import doors_of
from server.commands.framework.arguments import direction_in, required
from server.commands.framework.registry import command
from server.game.player import Player
from world.items import locks
from world.items.containers import visible_in, visible_on_ground
from world.model.facts.places import Openable
from world.model.refusal import Refusal
from world.rules.noun_phrases import find
from world.rules.restrictions import check_able
from world.rules.sight import can_see, not_seen_refusal


def _meant(player: Player, text: str, deed: str, suits: Callable[[str], bool]) -> Openable:
    """Of several by one name, the first that the deed would change. A key named is passed over."""
    world, character = player.world, player.character
    text = required(text.partition(" with ")[0], f"{deed.capitalize()} what?")
    doors = doors_of(world.catalog, character.room.id)
    ways = [way for word in text.split() if (way := direction_in(word))]
    check_able(character, "acting")
    if ways and ways[0] in doors:
        return doors[ways[0]]
    items = [*visible_on_ground(world, character), *visible_in(world, character)]
    lockable: list[Openable] = list(doors.values()) if can_see(character) else []
    lockable += (item for item in items if locks.lock_of(item))
    if found := find(text, lockable, rather=lambda thing: suits(locks.state_of(world, thing))):
        return found
    if direction_in(text):
        raise Refusal("There is no door that way.")
    if other := find(text, items):
        return other
    raise not_seen_refusal(character, f"You see no '{text}' here to {deed}.")


@command("Moving")
def open_(player: Player, text: str) -> None:
    """Open a door or a container, unlocking it if you carry the key. Walking opens a door too.

    open north
    open gate
    open chest
    """
    thing = _meant(player, text, "open", lambda state: state != "open")
    locks.open_up(player.world, player.character, thing)


@command("Moving", "shut")
def close(player: Player, text: str) -> None:
    """Close a door or a container. No one can see, shoot, flee or wander through a closed door."""
    thing = _meant(player, text, "close", lambda state: state == "open")
    locks.close(player.world, player.character, thing)


@command("Moving")
def lock(player: Player, text: str) -> None:
    """Close and lock a door or a container, with a key that you carry."""
    thing = _meant(player, text, "lock", lambda state: state != "locked")
    locks.lock(player.world, player.character, thing)


@command("Moving")
def unlock(player: Player, text: str) -> None:
    """Unlock a door or a container, with a key that you carry, and leave it closed."""
    thing = _meant(player, text, "unlock", lambda state: state == "locked")
    locks.unlock(player.world, player.character, thing)
