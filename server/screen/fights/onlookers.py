"""Shows each swing to the players who only watch it."""

from collections.abc import Iterable, Mapping

from server.screen.gmcp import standard as gmcp
from server.screen.screen import SharedFeed
from server.screen.text import styled
from server.screen.view import View
from world.model.entities import Character, Room
from world.model.facts import Scene
from world.model.facts.fighting import Swung

CROWD = 30
"""The number of witnesses from which a room's swings are sent through a `SharedFeed`."""


class _Crowd:
    """The witnesses in a crowded room, for one turn of the event loop."""

    def __init__(self, witnesses: Mapping[int, Character], views: Mapping[int, View]) -> None:
        self.witnesses = witnesses
        self.feed = SharedFeed()
        self.blind: list[int] = []
        """The ids of the witnesses who notice only some swings, and so cannot follow the feed."""
        for witness, character in witnesses.items():
            if character.stats.blinded_by:
                self.blind.append(witness)
            elif (view := views.get(witness)) and view.screen:
                self.feed.add_follower(view.screen, view.detail == "full")


class Onlookers:
    """Sends a swing's text and GMCP to every witness except its attacker and its target."""

    def __init__(self, views: Mapping[int, View]) -> None:
        self._views = views
        self._crowds: dict[Room, _Crowd] = {}

    def show_swing(self, swung: Swung, scene: Scene, text: str) -> None:
        parties, message = (swung.actor.id, swung.target.id), None
        witnesses: Iterable[int] = scene.witnesses
        if len(scene.witnesses) >= CROWD:
            crowd = self._crowd_at(scene)
            message = gmcp.swing(swung, scene.room, "onlooker")
            views = map(self._views.get, set(parties))
            crowd.feed.publish(text, message, [it.screen for it in views if it and it.screen])
            witnesses = crowd.blind
        for witness in witnesses:
            view = None if witness in parties else self._views.get(witness)
            if view is None or (screen := view.screen) is None:
                continue
            if view.character.stats.blinded_by and not view.notices(swung.actor, swung.target):
                continue
            rendered = styled(text, "plain", view.display) if view.detail == "full" else ""
            if screen.has_gmcp:
                message = message or gmcp.swing(swung, scene.room, "onlooker")
                screen.send_watched(rendered, message)
            elif rendered:
                screen.send_watched(rendered)

    def _crowd_at(self, scene: Scene) -> _Crowd:
        """Return the scene's crowd, made anew if its feed has closed or its witnesses changed."""
        crowd = self._crowds.get(scene.room)
        if crowd is None or not crowd.feed.is_open or crowd.witnesses is not scene.witnesses:
            self._crowds = {room: old for room, old in self._crowds.items() if old.feed.is_open}
            crowd = self._crowds[scene.room] = _Crowd(scene.witnesses, self._views)
        return crowd
