"""Tells each player of the facts that they saw, in as much detail as they asked for.

It changes nothing in the world, and words a sentence only once someone is to read it.
"""

from collections.abc import Iterable, Mapping

from combat.dice import Dice
from content.geography.doors import Door
from content.phrases import Viewpoint, render
from server.screen.arrivals import Arrivals
from server.screen.fights.onlookers import Onlookers, show_line
from server.screen.fights.summaries import Summaries
from server.screen.fights.swings import (
    critical_phrase,
    own_clause,
    roll_line,
    swing_phrase,
    swing_words,
)
from server.screen.fights.why import Exchange
from server.screen.gmcp import standard as gmcp
from server.screen.text import Tone
from server.screen.view import View
from server.screen.wording.lines import Line, Messages, wording_of
from world.entities import Actor, Creature
from world.facts import Fact, Scene
from world.fighting.facts import Disengaged, Engaged, Fell, Recovered, Swung
from world.fighting.spells import is_helpful
from world.items.facts import Drank
from world.places.facts import Arrived, LockShifted, LockWorked
from world.state import World

_OF_LOCKS = (LockWorked, LockShifted)


class Narrator:
    def __init__(self, world: World, views: Mapping[int, View], dice: Dice) -> None:
        self._world = world
        self._views = views
        self._dice = dice
        """For wording only, so that who is watching never changes a fight."""
        self._messages = Messages(world.base)
        self.summaries = Summaries(world)
        self._onlookers = Onlookers(views)
        self._arrivals = Arrivals(world)

    def __call__(self, fact: Fact, scene: Scene) -> None:
        view = self._views.get(fact.actor.id)
        if not (scene.witnesses or view):
            return
        if view:
            self._redraw(view)
        if type(fact) is Swung:
            self._swung(fact, scene)
        elif type(fact) is Fell:
            self._fell(fact, scene)
        else:
            if view:
                self._keep_up(view, fact)
            if self._messages.base is not self._world.base:
                self._messages = Messages(self._world.base)
            for line in wording_of(type(fact))(fact, self._messages):
                self._tell(line, fact, scene)
            if isinstance(fact, _OF_LOCKS) and isinstance(fact.thing, Door):
                message = gmcp.room_info(self._world, scene.room)
                for view in self._among(scene.room.characters.values()):
                    view.send_gmcp(message)

    def _redraw(self, view: View) -> None:
        """A fact may change what a client draws of a player, and yet have no sentence."""
        if group := view.character.group:
            for member in self._among(group):
                member.note_gauges_changed()
        else:
            view.note_gauges_changed()

    def _keep_up(self, view: View, fact: Fact) -> None:
        """What a player's own facts do to the screen besides their sentences."""
        match fact:
            case Engaged():
                view.foe = fact.target
            case Disengaged():
                view.foe = None
            case Arrived():
                self.summaries.close(view)
                self._arrivals.show(view)
            case Recovered() | Drank():
                self.summaries.note_health(view, fact.actor.health)

    def _among(self, actors: Iterable[Actor]) -> list[View]:
        return [view for actor in actors if (view := self._views.get(actor.id))]

    def _tell(self, line: Line, fact: Fact, scene: Scene) -> None:
        actor, views = fact.actor, self._views
        target: Actor = line.target or getattr(fact, "target", actor)
        readers = scene.witnesses.values() if isinstance(line.readers, str) else line.readers
        parties, reflexive = (actor.names, target.names), actor is target
        onlookers = []
        for reader in readers:
            view = views.get(reader.id)
            if view is None or (line.ambient and not view.preferences.ambient):
                continue
            if reader is not actor and reader is not target:
                onlookers.append(view)
            elif reader is not actor or line.readers != "others":
                side: Viewpoint = "actor" if reader is actor else "target"
                text = render(line.phrase, side, *parties, line.words, reflexive)
                self._tell_party(view, line, fact, text)
        if onlookers:
            text = render(line.phrase, "onlooker", *parties, line.words, reflexive)
            self._tell_onlookers(onlookers, line, actor, text)

    def _tell_party(self, view: View, line: Line, fact: Fact, text: str) -> None:
        if of_a_fight := line.is_of_a_fight:
            view.fight_lines.append(text)
        if line.warning:
            view.warn(text)
            return
        if of_a_fight or line.is_personal:
            self.summaries.close(view)
        if not (view.character is fact.actor and self._arrivals.hold(view, fact, text, line.tone)):
            view.write(text, line.tone)

    def _tell_onlookers(self, views: list[View], line: Line, actor: Actor, text: str) -> None:
        of_a_fight, watching = line.is_of_a_fight, []
        for view in views:
            involved = of_a_fight and (view.foe is actor or actor.id in view.character.attackers)
            if involved:
                view.fight_lines.append(text)
            elif of_a_fight and view.detail != "full":
                continue
            if line.warning:
                view.warn(text)
            elif not of_a_fight or (involved and line.urgent):
                if not of_a_fight and line.is_personal:
                    self.summaries.close(view)
                view.write(text, line.tone)
            # A summary leaves the lesser news of a fight to `history fight`.
            elif view.detail != "summary":
                watching.append(view)
        show_line(watching, text, line.tone)

    def _swung(self, swung: Swung, scene: Scene) -> None:
        attacker, target, base = swung.actor, swung.target, self._world.base
        phrase, words = swing_phrase(base, swung, self._dice), swing_words(swung)
        critical = critical_phrase(base, swung) if swung.outcome.critical_rank else ""
        own, theirs, reflexive = attacker.names, target.names, attacker is target

        def told(side: Viewpoint) -> tuple[str, str]:
            wound = critical and render(critical, side, own, theirs, words, reflexive)
            return render(phrase, side, own, theirs, words, reflexive), wound

        witnesses, views = scene.witnesses, self._views
        onlookers = len(witnesses)
        for party in (attacker,) if reflexive else (attacker, target):
            if party.id in witnesses:
                onlookers -= 1
                if view := views.get(party.id):
                    attacking = party is attacker
                    if view.screen and view.screen.client.gmcp:
                        role = "attacker" if attacking else "target"
                        view.send_gmcp(gmcp.swing(swung, scene.room, role))
                    side: Viewpoint = "actor" if attacking else "target"
                    self._tell_side(view, swung, attacking, *told(side))
        if onlookers:
            sentence, wound = told("onlooker")
            self._onlookers.show_swing(swung, scene, f"{sentence}\n{wound}" if wound else sentence)

    def _tell_side(
        self, view: View, swung: Swung, attacking: bool, sentence: str, wound: str
    ) -> None:
        attacker, target, outcome, spell = swung.actor, swung.target, swung.outcome, swung.spell
        helpful = spell is not None and is_helpful(self._world.base.spells[spell])
        how = swung.move, swung.force
        if attacking:
            other = "yourself" if target is attacker else target.names.name
            view.last_swing = Exchange(outcome, other, spell, True, helpful, *how)
        else:
            view.last_swing_at_me = Exchange(
                outcome, attacker.names.name, spell, False, helpful, *how
            )
        view.fight_lines.append(sentence)
        harms = outcome.part is not None
        tone: Tone = "plain" if not harms else "good" if attacking else "danger"
        if view.detail != "full" and not (attacking or helpful) and outcome.result == "miss":
            return
        if view.detail != "summary":
            view.write(sentence, tone)
        elif spell and not harms:
            self.summaries.close(view)
            view.write(sentence)
        elif attacking:
            self.summaries.close(view, own_clause(swung))
        else:
            if harms:
                self.summaries.take(view, outcome.amount, swung.target_health - outcome.amount)
            return
        if view.sees_rolls:
            view.write(roll_line(outcome, view.display), "quiet")
        if wound and view.detail == "full":
            view.write(wound, tone)

    def _fell(self, fell: Fell, scene: Scene) -> None:
        loser, base = fell.actor, self._world.base
        phrase = self._dice.pick(base.wording.death) if fell.fatal else base.messages["yielded"]
        actor, target = fell.winner or loser, loser
        if isinstance(loser, Creature) and loser.type.definition.death:
            phrase, actor, target = loser.type.definition.death, target, actor
        for view in self._among(scene.witnesses.values()):
            lost = view.character is loser
            if lost:
                self.summaries.note_health(view, 0)
            if lost or view.foe is loser:
                self.summaries.close(view)
            side: Viewpoint = "target" if view.character is target else "onlooker"
            text = render(phrase, side, actor.names, target.names, {})
            view.fight_lines.append(text)
            view.write(text, "danger" if lost else "notice")
