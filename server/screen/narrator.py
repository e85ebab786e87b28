"""Tells each player of the facts that they saw, in as much detail as they asked for.

It changes nothing in the world, and words a sentence only once someone is to read it.
"""

from collections.abc import Iterable, Mapping

from combat.dice import Dice
from content.phrases import View, render
from server.game.player import Player
from server.screen import gmcp
from server.screen.summaries import Summaries
from server.screen.swings import critical_phrase, own_clause, roll_line, swing_phrase, swing_words
from server.screen.text import Tone
from server.screen.why import Exchange
from server.screen.wording.lines import Line, Messages, lines_for
from world.entities import Actor
from world.facts import Fact, Scene
from world.fighting.facts import Disengaged, Engaged, Fell, Recovered, Swung
from world.fighting.spells import is_helpful
from world.items.facts import Drank
from world.places.facts import Arrived
from world.state import World


def _view_of(reader: Actor, actor: Actor, target: Actor) -> View:
    return "actor" if reader is actor else "target" if reader is target else "onlooker"


class Narrator:
    def __init__(self, world: World, players: Mapping[int, Player], dice: Dice) -> None:
        self._world = world
        self._players = players
        self._dice = dice
        """For wording only, so that who is watching never changes a fight."""
        self._messages = Messages(world.base)
        self.summaries = Summaries()

    def __call__(self, fact: Fact, scene: Scene) -> None:
        player = self._players.get(fact.actor.id)
        if not (scene.witnesses or player):
            return
        if isinstance(fact, Swung):
            self._swung(fact, scene)
        elif isinstance(fact, Fell):
            self._fell(fact, scene)
        else:
            if player:
                self._keep_up(player, fact)
            if self._messages.base is not self._world.base:
                self._messages = Messages(self._world.base)
            for line in lines_for(fact, self._messages):
                self._tell(line, fact, scene)

    def _keep_up(self, player: Player, fact: Fact) -> None:
        """What a player's own facts do to the screen besides their sentences."""
        match fact:
            case Engaged():
                player.foe = fact.target
            case Disengaged():
                player.foe = None
            case Arrived():
                self.summaries.close(player)
                player.show_room(player.account.preferences.brief)
                player.report_room()
            case Recovered() | Drank():
                self.summaries.note_health(player, fact.actor.health)
                if player.session and player.session.client.gmcp:
                    player.session.outbox.add(player.session)

    def _among(self, actors: Iterable[Actor]) -> list[Player]:
        return [player for actor in actors if (player := self._players.get(actor.id))]

    def _tell(self, line: Line, fact: Fact, scene: Scene) -> None:
        actor = fact.actor
        target: Actor = line.target or getattr(fact, "target", actor)
        personal = not isinstance(line.readers, str)
        readers = scene.witnesses.values() if isinstance(line.readers, str) else line.readers
        of_a_fight = line.tone == "fight" and not personal
        texts: dict[View, str] = {}
        for player in self._among(readers):
            view = _view_of(player.character, actor, target)
            involved = of_a_fight and (view != "onlooker" or player.foe is actor)
            if view == "actor" and line.readers == "others":
                continue
            if of_a_fight and player.detail != "full" and not involved:
                continue
            if view not in texts:
                parties = actor.names, target.names
                texts[view] = render(line.phrase, view, *parties, line.words, actor is target)
            if involved:
                player.fight_lines.append(texts[view])
            if personal or (involved and view != "onlooker"):
                self.summaries.close(player)
            elif involved and player.detail == "summary" and not line.urgent:
                continue  # A foe's lesser troubles are left to `history fight`.
            player.write(texts[view], line.tone)

    def _swung(self, swung: Swung, scene: Scene) -> None:
        attacker, target, base = swung.actor, swung.target, self._world.base
        phrase, words = swing_phrase(base, swung, self._dice), swing_words(swung)
        critical = critical_phrase(base, swung) if swung.outcome.critical_rank else ""
        names = (attacker.names, target.names, words, attacker is target)
        seen: dict[View, tuple[str, str]] = {}
        for player in self._among(scene.witnesses.values()):
            view = _view_of(player.character, attacker, target)
            if player.session and player.session.client.gmcp:
                player.send_gmcp(gmcp.swing(swung, scene.room, player.character))
            if view == "onlooker" and player.detail != "full":
                continue
            if view not in seen:
                seen[view] = (
                    render(phrase, view, *names),
                    critical and render(critical, view, *names),
                )
            sentence, wound = seen[view]
            if view == "onlooker":
                player.write(f"{sentence}\n{wound}" if wound else sentence)
            else:
                self._tell_side(player, swung, view == "actor", sentence, wound)

    def _tell_side(
        self, player: Player, swung: Swung, attacking: bool, sentence: str, wound: str
    ) -> None:
        attacker, target, outcome, spell = swung.actor, swung.target, swung.outcome, swung.spell
        helpful = spell is not None and is_helpful(self._world.base.spells[spell])
        if attacking:
            other = "yourself" if target is attacker else target.names.name
            player.last_swing = Exchange(outcome, other, spell, True, helpful)
        else:
            player.last_swing_at_me = Exchange(outcome, attacker.names.name, spell, False, helpful)
        player.fight_lines.append(sentence)
        harms = outcome.part is not None
        tone: Tone = "plain" if not harms else "good" if attacking else "danger"
        if player.detail != "full" and not (attacking or helpful) and outcome.result == "miss":
            return
        if player.detail != "summary":
            player.write(sentence, tone)
        elif spell and not harms:
            self.summaries.close(player)
            player.write(sentence)
        elif attacking:
            self.summaries.close(player, own_clause(swung))
        else:
            if harms:
                self.summaries.take(player, outcome.amount, swung.target_health - outcome.amount)
            return
        if player.sees_rolls:
            player.write(roll_line(outcome, player.display), "quiet")
        if wound and player.detail == "full":
            player.write(wound, tone)

    def _fell(self, fell: Fell, scene: Scene) -> None:
        loser, base = fell.actor, self._world.base
        phrase = self._dice.pick(base.wording.death) if fell.fatal else base.messages["yielded"]
        victor = (fell.winner or loser).names
        for player in self._among(scene.witnesses.values()):
            lost = player.character is loser
            if lost:
                self.summaries.note_health(player, 0)
            if lost or player.foe is loser:
                self.summaries.close(player)
            text = render(phrase, "target" if lost else "onlooker", victor, loser.names, {})
            player.fight_lines.append(text)
            player.write(text, "danger" if lost else "notice")
