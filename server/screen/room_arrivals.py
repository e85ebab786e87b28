"""Shows a new room so that its name is the first line after a prompt, as Mudlet's mapper expects.

What the player did on the way, such as standing up or opening a door, is told after the room. A
client that sets the text itself has no such mapper, and is told everything in order.
"""

from server.screen.text import Tone
from server.screen.view import View
from world.model.facts.places import (
    Arrived,
    ChangedPosture,
    Followed,
    Left,
    LiftedLatch,
    LockOperated,
)
from world.model.world import World

PARTS_OF_A_MOVE: set[type] = {ChangedPosture, LockOperated, LiftedLatch, Followed, Left}
"""The kinds of fact whose lines may be held back."""


class RoomArrivals:
    """Shows the room that a player has entered, and then the lines held back from the move."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._held: dict[View, list[tuple[str, Tone]]] = {}

    def hold(self, view: View, text: str, tone: Tone) -> bool:
        """Hold a line back if the player's arrival has yet to be shown. Returns whether it did."""
        if view.display.reflows or not self._world.events.is_pending(Arrived, view.character):
            return False
        self._held.setdefault(view, []).append((text, tone))
        return True

    def show(self, view: View) -> None:
        """Show the player's room, followed by the lines that were held back."""
        if view.screen:
            view.screen.end_with_prompt()
        view.show_room(view.preferences.brief)
        view.report_room()
        for text, tone in self._held.pop(view, ()):
            view.write(text, tone)
