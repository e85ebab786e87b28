"""Decides what a character can perceive of its room, for commands, narration and GMCP alike.

A character that can see perceives everyone and everything in the room. A blinded or sleeping one
knows only of its own belongings, its companions, and whoever fights it or them. Unseen staff are
not among a room's occupants, so these functions never return them. For what lids and doors hide,
see `world.items.containers.visible_in` and `world.places.doors.shut_door`.
"""

from collections.abc import Collection

from content.schema.directions import DirectionName
from world.model.entities import Actor, Character, Item
from world.model.refusal import Refusal
from world.rules.restrictions import blocking_effect


def can_see(viewer: Actor) -> bool:
    return viewer.stats.blinded_by is None


def is_aware_of(viewer: Character, actor: Actor) -> bool:
    """Return whether the viewer can tell that an actor in its room is there, and what it does."""
    if can_see(viewer) or actor is viewer.party.leader:
        return True
    return any(
        actor is friend or actor is friend.combat.target or actor.combat.target is friend
        for friend in viewer.party.group or (viewer,)
    )


def actors_seen_by(viewer: Character) -> Collection[Actor]:
    """Return the occupants of the viewer's room that it is aware of, itself included."""
    occupants = viewer.room.occupants.values()
    if can_see(viewer):
        return occupants
    return [actor for actor in occupants if is_aware_of(viewer, actor)]


def items_seen_by(viewer: Character) -> Collection[Item]:
    """Return the items on the ground of the viewer's room, or none if it cannot see."""
    return viewer.room.items.values() if can_see(viewer) else ()


def exits_found_by(viewer: Character) -> Collection[DirectionName]:
    """Return the directions out of the viewer's room, or none if an effect stops it acting.

    Sleep is such an effect. Blindness is not: a blinded character finds the exits by touch.
    """
    return () if blocking_effect(viewer, "acting") else viewer.room.definition.exits.keys()


def not_seen_refusal(viewer: Actor, message_id: str, /, **words: object) -> Refusal:
    """Build the refusal for a name that matched nothing in sight.

    A viewer that cannot see is told that instead, whether or not the thing is there.
    """
    if effect := viewer.stats.blinded_by:
        return Refusal("blocked-by-effect", effect=effect.name)
    return Refusal(message_id, **words)
