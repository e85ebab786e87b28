"""Follows a creature's rhythm of aggression, and shows in words when it presses or gives ground."""

from content.text.messages import Message
from world.model.entities import Bearing, Creature
from world.model.facts import Notice
from world.model.world import World
from world.rules.encounters import bearing_at

_CHANGES: dict[Bearing, Message] = {
    "pressing": Message("began-pressing"),
    "steady": Message("began-steady"),
    "giving ground": Message("began-giving-ground"),
}


def follow_rhythm(creature: Creature) -> None:
    """Give the creature the next aggression of its rhythm, for its next turn."""
    rhythm, combat = creature.type.encounter.rhythm, creature.combat
    creature.aggression = rhythm[combat.rhythm_turns % len(rhythm)]
    combat.rhythm_turns += 1


def show_bearing(world: World, creature: Creature, aggression: int) -> None:
    """Tell the room if the creature looks different at this aggression than it last did."""
    earlier, bearing = creature.combat.bearing or "steady", bearing_at(world, aggression)
    creature.combat.bearing = bearing
    if bearing != earlier:
        world.emit(Notice(creature, _CHANGES[bearing], "fight", readers="room", urgent=True))
