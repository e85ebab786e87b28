"""Shows a swing to those who only watch it."""

import asyncio
from collections.abc import Iterable, Mapping

from server.screen.gmcp import standard as gmcp
from server.screen.output import LINE_VOLUME
from server.screen.screen import Screen
from server.screen.text import Display, styled
from server.screen.view import View
from world.model.entities import Character, Room
from world.model.facts import Scene
from world.model.facts.fighting import Swung
from world.rules.sight import can_see

CROWD = 30
"""So many witnesses are sorted once for a turn of the loop, and not at each of its swings."""


class _Crowd:
    """A room's screens, by what they take of a swing.

    A thousand who attack one creature read 400,000 lines a second, so a line costs one append.
    """

    def __init__(self, witnesses: Mapping[int, Character], views: Mapping[int, View]) -> None:
        self.witnesses = witnesses
        self._screens: dict[int, Screen] = {}
        self._texts: dict[Display, list[list[str]]] = {}
        self._messages: list[list[gmcp.GmcpMessage]] = []
        self.sightless: list[int] = []
        """The witnesses who notice only some swings, and so are shown each one separately."""
        for witness, character in witnesses.items():
            if not can_see(character):
                self.sightless.append(witness)
            elif (view := views.get(witness)) and (screen := view.screen):
                self._screens[witness] = screen
                if view.detail == "full":
                    self._texts.setdefault(view.display, []).append(screen.text)
                if screen.client.gmcp:
                    self._messages.append(screen.gmcp)

    def show(self, swung: Swung, text: str, message: gmcp.GmcpMessage) -> None:
        if not self._screens:
            return
        outbox = next(iter(self._screens.values())).outbox
        one, other = self._screens.get(swung.actor.id), self._screens.get(swung.target.id)
        own_text, other_text = one and one.text, other and other.text
        for display, texts in self._texts.items():
            rendered = styled(text, "plain", display)
            outbox.volume += len(texts) * (LINE_VOLUME + len(rendered))
            for pieces in texts:
                if pieces is not own_text and pieces is not other_text:
                    pieces.append(rendered)
        own_messages, other_messages = one and one.gmcp, other and other.gmcp
        for messages in self._messages:
            if messages is not own_messages and messages is not other_messages:
                messages.append(message)

    def ask_for_writes(self) -> None:
        for screen in self._screens.values():
            if screen.text or screen.gmcp:
                screen.outbox.watchers.add(screen)


class Onlookers:
    def __init__(self, views: Mapping[int, View]) -> None:
        self._views = views
        self._crowds: dict[Room, _Crowd] = {}

    def show_swing(self, swung: Swung, scene: Scene, text: str) -> None:
        witnesses: Iterable[int] = scene.witnesses
        if len(scene.witnesses) >= CROWD:
            crowd = self._crowd_at(scene)
            crowd.show(swung, text, gmcp.swing(swung, scene.room, "onlooker"))
            witnesses = crowd.sightless
        one, other, message = swung.actor.id, swung.target.id, None
        for witness in witnesses:
            view = None if witness in (one, other) else self._views.get(witness)
            if view is None or (screen := view.screen) is None:
                continue
            if view.character.stats.qualities and not view.notices(swung.actor, swung.target):
                continue
            rendered = styled(text, "plain", view.display) if view.detail == "full" else ""
            if screen.client.gmcp:
                message = message or gmcp.swing(swung, scene.room, "onlooker")
                screen.send_watched(rendered, message)
            elif rendered:
                screen.send_watched(rendered)

    def _crowd_at(self, scene: Scene) -> _Crowd:
        crowd = self._crowds.get(scene.room)
        if crowd and crowd.witnesses is scene.witnesses:
            return crowd
        if crowd:
            crowd.ask_for_writes()
        elif not self._crowds:
            asyncio.get_running_loop().call_soon(self._disperse)
        crowd = self._crowds[scene.room] = _Crowd(scene.witnesses, self._views)
        return crowd

    def _disperse(self) -> None:
        while self._crowds:
            self._crowds.popitem()[1].ask_for_writes()
