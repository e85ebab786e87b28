"""What a character can perceive of its room. Commands, narration and GMCP all ask here.

One who can see perceives everyone and everything in the room. One who is blinded or asleep knows
only its own belongings, its companions, and whoever fights it or them. Unseen staff are not among
a room's occupants, so these functions never return them. What a lid hides is in
`world.items.containers.visible_in`, and what a door hides in `world.places.doors.shut_door`.
"""

from collections.abc import Collection

from content.schema.directions import DirectionName
from world.model.entities import Actor, Character, Item
from world.model.refusal import Refusal
from world.rules.restrictions import blocking_effect


def can_see(viewer: Actor) -> bool:
    return not viewer.qualities or blocking_effect(viewer, "seeing") is None


def is_aware_of(viewer: Character, actor: Actor) -> bool:
    """Whether the viewer can tell that an actor in its room is there, and what it does."""
    if can_see(viewer) or actor is viewer.leader:
        return True
    return any(
        actor is friend or actor is friend.target or actor.target is friend
        for friend in viewer.group or (viewer,)
    )


def actors_seen_by(viewer: Character) -> Collection[Actor]:
    """The occupants of its room that the viewer is aware of, itself included."""
    occupants = viewer.room.occupants.values()
    if can_see(viewer):
        return occupants
    return [actor for actor in occupants if is_aware_of(viewer, actor)]


def items_seen_by(viewer: Character) -> Collection[Item]:
    """The items on the ground of its room that the viewer can see."""
    return viewer.room.items.values() if can_see(viewer) else ()


def exits_found_by(viewer: Character) -> Collection[DirectionName]:
    """The directions that lead out of its room. The blind feel for them, and a sleeper cannot."""
    return () if blocking_effect(viewer, "acting") else viewer.room.definition.exits.keys()


def not_seen(viewer: Actor, message_id: str, /, **words: object) -> Refusal:
    """The refusal for a name that matched nothing in sight.

    One who cannot see is told that instead, whether or not the thing is there.
    """
    if effect := blocking_effect(viewer, "seeing"):
        return Refusal("blocked-by-effect", effect=effect.name)
    return Refusal(message_id, **words)
