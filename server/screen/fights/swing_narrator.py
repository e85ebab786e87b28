"""Tells each swing to its two sides and its onlookers, and each defeat to its witnesses."""

from collections.abc import Mapping

from combat.dice import Dice
from content.text.phrases import Viewpoint, render
from server.screen.fights.onlookers import Onlookers
from server.screen.fights.summaries import Summaries
from server.screen.fights.swings import (
    amount_of,
    critical_phrase,
    roll_line,
    summary_clause,
    swing_phrase,
    swing_words,
)
from server.screen.fights.why import RememberedSwing
from server.screen.gmcp import standard as gmcp
from server.screen.text import Tone, styled
from server.screen.view import View
from world.fighting.spells import is_helpful
from world.model.entities import Creature
from world.model.facts import Scene
from world.model.facts.fighting import Fell, Swung
from world.model.world import World


class SwingNarrator:
    """Words swings and defeats for the narrator, in each reader's chosen level of detail."""

    def __init__(
        self, world: World, views: Mapping[int, View], dice: Dice, summaries: Summaries
    ) -> None:
        self._world = world
        self._views = views
        self._dice = dice
        """Dice that only choose wording, so that who is watching never changes a fight."""
        self._summaries = summaries
        self._onlookers = Onlookers(views)

    def tell_swing(self, swung: Swung, scene: Scene) -> None:
        attacker, target, base = swung.actor, swung.target, self._world.base
        phrase, words = swing_phrase(base, swung, self._dice), swing_words(base, swung)
        critical = critical_phrase(base, swung) if swung.outcome.critical_rank else ""
        own, theirs, reflexive = attacker.names, target.names, attacker is target
        witnesses = scene.witnesses
        onlookers = len(witnesses)
        for party in (attacker.id,) if reflexive else (attacker.id, target.id):
            if party in witnesses:
                onlookers -= 1
                if view := self._views.get(party):
                    side: Viewpoint = "actor" if view.character is attacker else "target"
                    sentence = render(phrase, side, own, theirs, words, reflexive)
                    critical_text = critical and render(
                        critical, side, own, theirs, words, reflexive
                    )
                    self._tell_side(view, swung, scene, sentence, critical_text)
        if onlookers:
            text = render(phrase, "onlooker", own, theirs, words, reflexive)
            if critical:
                text += "\n" + render(critical, "onlooker", own, theirs, words, reflexive)
            self._onlookers.show_swing(swung, scene, text)

    def _tell_side(
        self, view: View, swung: Swung, scene: Scene, sentence: str, critical_text: str
    ) -> None:
        """Tell a swing to its attacker or its target, and remember it for their `why`."""
        attacker, target, outcome, spell = swung.actor, swung.target, swung.outcome, swung.spell
        attacking, screen = view.character is attacker, view.screen
        base = self._world.base
        helpful = spell is not None and is_helpful(base.spells[spell])
        other = target if attacking else attacker
        name = base.messages["swing-at-self"] if target is attacker else other.names.name
        healed = amount_of(swung) if helpful else 0
        remembered = RememberedSwing(
            outcome, name, spell, attacking, helpful, swung.move, swung.force, healed
        )
        if attacking:
            view.last_swing = remembered
        else:
            view.last_swing_at_me = remembered
        view.fight_lines.append(sentence)
        if screen is not None and screen.has_gmcp:
            screen.send_gmcp(gmcp.swing(swung, scene.room, "attacker" if attacking else "target"))
        harms, detail, display = outcome.part is not None, view.detail, view.display
        tone: Tone = "plain" if not harms else "good" if attacking else "danger"
        if detail != "full" and not (attacking or helpful) and outcome.result == "miss":
            return
        if detail != "summary":
            text = styled(sentence, tone, display)
        elif spell and not harms:
            self._summaries.flush(view)
            text = styled(sentence, "plain", display)
        elif attacking:
            self._summaries.flush(view, summary_clause(base, swung))
            text = ""
        else:
            if harms:
                self._summaries.add_damage(
                    view, outcome.amount, swung.target_health - outcome.amount
                )
            return
        if view.sees_rolls:
            text += styled(roll_line(base, outcome, display), "quiet", display)
        if critical_text and detail == "full":
            text += styled(critical_text, tone, display)
        if screen is not None:
            screen.send(text)

    def tell_defeat(self, fell: Fell, scene: Scene) -> None:
        loser, base = fell.actor, self._world.base
        phrase = self._dice.pick(base.wording.death) if fell.fatal else base.messages["yielded"]
        actor, target = fell.winner or loser, loser
        if isinstance(loser, Creature) and loser.type.definition.death:
            phrase, actor, target = loser.type.definition.death, target, actor
        for view in filter(None, map(self._views.get, scene.witnesses)):
            if not view.notices(actor, target):
                continue
            lost = view.character is loser
            if lost:
                self._summaries.note_health(view, 0)
            if lost or view.foe is loser:
                self._summaries.flush(view)
            side: Viewpoint = "target" if view.character is target else "onlooker"
            text = render(phrase, side, actor.names, target.names, {})
            view.fight_lines.append(text)
            view.write(text, "danger" if lost else "notice")
