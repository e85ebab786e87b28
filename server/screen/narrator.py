"""Tells each player of the facts that they witnessed, in as much detail as they asked for.

The narrator changes nothing in the world, and words a sentence only if someone will read it.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from combat.dice import Dice
from content.catalog.doors import Door
from content.text.phrases import Viewpoint, render
from server.screen.expedition_ways import show_ways
from server.screen.fact_offers import offer_to_join, offer_topics, show_picks
from server.screen.fights.summaries import Summaries
from server.screen.fights.swing_narrator import SwingNarrator
from server.screen.room_arrivals import PARTS_OF_A_MOVE, RoomArrivals
from server.screen.text import styled
from server.screen.view import View
from server.screen.wording.lines import LineMaker, NarratedLine, wording_of
from world.model.entities import Actor
from world.model.facts import Fact, Scene
from world.model.facts.characters import Invited, PickOpened
from world.model.facts.fighting import Disengaged, Engaged, Fell, Recovered, Swung
from world.model.facts.items import Drank, Stowed, Took, TookCoins
from world.model.facts.places import Arrived, LockOperated, LockStateChanged, WaysOpened
from world.model.facts.stories import OfferedTopics
from world.model.world import World
from world.rules.sight import can_see

_CONTAINER_FACTS: set[type] = {LockOperated, LockStateChanged, Took, TookCoins, Stowed}
"""The facts that can change a door, a container or a corpse where it stands."""


class Narrator:
    """The listener that turns each fact into text and GMCP for its witnesses."""

    def __init__(self, world: World, views: Mapping[int, View], dice: Dice) -> None:
        self._world = world
        self._views = views
        self._line_maker = LineMaker(world.base)
        self.summaries = Summaries(world)
        self._swings = SwingNarrator(world, views, dice, self.summaries)
        self._arrivals = RoomArrivals(world)
        self._view_updates: dict[type, Callable[[View, Any], None]] = {
            Engaged: _note_foe,
            Disengaged: _forget_foe,
            Arrived: self._show_arrival,
            Recovered: lambda view, fact: self.summaries.note_health(view, fact.health),
            Drank: lambda view, fact: self.summaries.note_health(view, fact.actor.health),
            OfferedTopics: offer_topics,
            WaysOpened: lambda view, fact: show_ways(view),
            PickOpened: lambda view, fact: show_picks(view, fact.picks),
        }
        """What a fact about a player's own character does to their view, besides its sentences."""

    def narrate(self, fact: Fact, scene: Scene) -> None:
        """Tell one fact to the players who witnessed it."""
        view = self._views.get(fact.actor.id)
        if view is not None:
            # A fact may change what a client draws of a player even though it has no sentence.
            if group := view.character.party.group:
                self._queue_gmcp_updates(group)
            elif (screen := view.screen) is not None and screen.has_gmcp:
                screen.outbox.add(screen)
        elif not scene.witnesses:
            return
        # This runs for every fact, and `type` is quicker than `isinstance`.
        if type(fact) is Swung:
            self._swings.tell_swing(fact, scene)
        elif type(fact) is Fell:
            self._swings.tell_defeat(fact, scene)
        else:
            kind = type(fact)
            if view is not None and kind in self._view_updates:
                self._view_updates[kind](view, fact)
            if self._line_maker.base is not self._world.base:
                self._line_maker = LineMaker(self._world.base)
            for line in wording_of(kind)(fact, self._line_maker):
                self._tell(line, fact, scene)
            if kind in _CONTAINER_FACTS:
                is_about_door = isinstance(getattr(fact, "thing", None), Door)
                for view in self._views_of(scene.room.witnesses.values()):
                    view.recheck_panels()
                    if is_about_door:
                        view.refresh()
            elif type(fact) is Invited and (guest := self._views.get(fact.target.id)):
                offer_to_join(guest, fact.actor)

    def _queue_gmcp_updates(self, group: Iterable[Actor]) -> None:
        """Queue a write for each member of a group whose client takes GMCP, with any new state."""
        for view in self._views_of(group):
            screen = view.screen
            if screen is not None and screen.has_gmcp:
                screen.outbox.add(screen)

    def _show_arrival(self, view: View, fact: Arrived) -> None:
        self.summaries.flush(view)
        self._arrivals.show(view)

    def _views_of(self, actors: Iterable[Actor]) -> list[View]:
        return [view for actor in actors if (view := self._views.get(actor.id))]

    def _tell(self, line: NarratedLine, fact: Fact, scene: Scene) -> None:
        """Word a line from each reader's viewpoint, and write it to those who may notice it."""
        actor, views, readers, phrase = fact.actor, self._views, line.readers, line.phrase
        if not phrase:  # The world has removed the message.
            return
        target: Actor = line.target or getattr(fact, "target", actor)
        own, theirs, reflexive = actor.names, target.names, actor is target
        audience: Iterable[Actor]
        if isinstance(readers, str):
            audience, is_personal = scene.witnesses.values(), False
            is_fight_line = line.tone == "fight" or line.warning
        else:
            audience, is_personal, is_fight_line = readers, True, False
        onlookers = []
        for reader in audience:
            view = views.get(reader.id)
            if view is None or (
                line.ambient and not (view.preferences.ambient and can_see(reader))
            ):
                continue
            if reader.stats.blinded_by and not is_personal and not view.notices(actor, target):
                continue
            if reader is not actor and reader is not target:
                onlookers.append(view)
            elif reader is not actor or readers != "others":
                side: Viewpoint = "actor" if reader is actor else "target"
                text = render(phrase, side, own, theirs, line.words, reflexive)
                if is_fight_line:
                    view.fight_lines.append(text)
                if line.warning:
                    view.warn(text)
                    continue
                if view.untold_damage and (is_fight_line or is_personal):
                    self.summaries.flush(view)
                may_hold = type(fact) in PARTS_OF_A_MOVE and reader is actor
                if not (may_hold and self._arrivals.hold(view, text, line.tone)):
                    view.write(text, line.tone)
        if onlookers:
            text = render(phrase, "onlooker", own, theirs, line.words, reflexive)
            if is_fight_line:
                _show_fight_line(onlookers, line, actor, text)
            else:
                self._show(onlookers, line, text, is_personal)

    def _show(self, views: list[View], line: NarratedLine, text: str, is_personal: bool) -> None:
        """Write a line that is not about a fight to its onlookers."""
        for view in views:
            if line.warning:
                view.warn(text)
                continue
            if is_personal:
                self.summaries.flush(view)
            view.write(text, line.tone)


def _note_foe(view: View, fact: Engaged) -> None:
    view.foe = fact.target


def _forget_foe(view: View, fact: Disengaged) -> None:
    view.foe = None


def _show_fight_line(views: list[View], line: NarratedLine, actor: Actor, text: str) -> None:
    """Write a line of a fight to its onlookers, some of whom may be fighting the line's actor."""
    display, rendered = None, ""
    for view in views:
        involved = view.foe is actor or actor.id in view.character.attackers
        if involved:
            view.fight_lines.append(text)
        elif view.detail != "full":
            continue
        if line.warning:
            view.warn(text)
        elif involved and line.urgent:
            view.write(text, line.tone)
        # Readers of summaries find a fight's minor lines only in `history fight`.
        elif view.detail != "summary" and view.screen is not None:
            if view.display is not display:
                display, rendered = view.display, styled(text, line.tone, view.display)
            view.screen.send_watched(rendered)
