"""Tells each player of the world's events, in as much detail as they asked for."""

from combat.dice import Dice
from content.phrases import View, render
from server.game import lessons
from server.game.player import Player
from server.screen import gmcp
from server.screen.summaries import Rounds
from server.screen.swings import critical_phrase, own_clause, roll_line, swing_phrase, swing_words
from server.screen.text import Tone
from server.screen.why import Exchange
from world.entities import Actor, Corpse
from world.events import Acted, Arrived, Event, Fell, Recovered, Rewarded, Swung, Told
from world.fighting.spells import is_helpful

LOOT_HINT_LEVEL = 1


def _changes_the_fight(event: Acted) -> bool:
    """A spell on its way, or whatever its writer marked with `!`, such as a stun."""
    return event.phrase.endswith("!") or "spell" in event.words


class Narrator:
    def __init__(self, players: dict[int, Player], dice: Dice) -> None:
        self._players = players
        self._dice = dice
        """For wording only, so that who is watching never changes a fight."""
        self.rounds = Rounds()

    def __call__(self, event: Event) -> None:
        if isinstance(event, Swung):
            self._swung(event)
        elif isinstance(event, Acted):
            self._acted(event)
        elif isinstance(event, Fell):
            self._fell(event)
        elif player := self._players.get(event.character.id):
            self._personal(player, event)

    def _watchers(self, actor: Actor, target: Actor) -> list[tuple[Player, View]]:
        characters = actor.room.characters
        if target.room is not actor.room:
            characters = {**characters, **target.room.characters}
        return [
            (player, "actor" if seer is actor else "target" if seer is target else "onlooker")
            for seer in characters.values()
            if (player := self._players.get(seer.id))
        ]

    def _acted(self, event: Acted) -> None:
        phrase, actor, target, words, tone, audience = event
        texts: dict[View, str] = {}
        for player, view in self._watchers(actor, target):
            if view == "actor" and audience == "others":
                continue
            involved = view != "onlooker" or player.character.target is actor
            if tone == "fight" and player.detail != "full" and not involved:
                continue
            if view not in texts:
                texts[view] = render(
                    phrase, view, actor.names, target.names, words, actor is target
                )
            if tone == "fight" and involved:
                player.fight_lines.append(texts[view])
                if player.detail == "summary":
                    if view != "onlooker":
                        self.rounds.close(player)
                    elif not _changes_the_fight(event):
                        continue  # A foe's lesser troubles are left to `history fight`.
            player.write(texts[view], tone)

    def _swung(self, swung: Swung) -> None:
        attacker, target, outcome, _ = swung
        watchers = self._watchers(attacker, target)
        if not watchers:
            return
        base = watchers[0][0].world.base
        phrase, words = swing_phrase(base, swung, self._dice), swing_words(swung)
        critical = critical_phrase(base, swung) if outcome.critical_rank else ""
        names = (attacker.names, target.names, words, attacker is target)
        seen: dict[View, tuple[str, str]] = {}
        for player, view in watchers:
            if view not in seen:
                seen[view] = (
                    render(phrase, view, *names),
                    critical and render(critical, view, *names),
                )
            sentence, wound = seen[view]
            if player.session and player.session.client.gmcp:
                player.send_gmcp(gmcp.swing(swung, player.character))
            if view != "onlooker":
                self._tell_side(player, swung, view == "actor", sentence, wound)
            elif player.detail == "full":
                player.write(f"{sentence}\n{wound}" if wound else sentence)

    def _tell_side(
        self, player: Player, swung: Swung, attacking: bool, sentence: str, wound: str
    ) -> None:
        attacker, target, outcome, spell = swung
        helpful = spell is not None and is_helpful(player.world.base.spells[spell])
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
            self.rounds.close(player)
            player.write(sentence)
        elif attacking:
            self.rounds.close(player, own_clause(swung))
        else:
            if harms:
                self.rounds.take(player, outcome.amount)
            return
        if player.sees_rolls:
            player.write(roll_line(outcome, player.display), "quiet")
        if wound and player.detail == "full":
            player.write(wound, tone)

    def _fell(self, event: Fell) -> None:
        loser, winner, fatal = event
        watchers = self._watchers(loser, loser)
        if not watchers:
            return
        phrase = "{target} [are] beaten, and [yield]."
        if fatal:
            phrase = self._dice.pick(watchers[0][0].world.base.wording.death)
        victor = (winner or loser).names
        for player, view in watchers:
            lost = view == "actor"
            if lost or player.character.target is loser:
                self.rounds.close(player)
            text = render(phrase, "target" if lost else "onlooker", victor, loser.names, {})
            player.fight_lines.append(text)
            player.write(text, "danger" if lost else "notice")

    def _personal(self, player: Player, event: Told | Arrived | Recovered | Rewarded) -> None:
        match event:
            case Told(_, text, tone):
                self.rounds.close(player)
                player.write(text, tone)
            case Arrived():
                self.rounds.close(player)
                player.show_room(player.account.preferences.brief)
                player.report_room()
            case Recovered() if player.session and player.session.client.gmcp:
                player.session.outbox.add(player.session)
            case Rewarded(character, experience):
                player.write(f"You gain {experience:,} experience.", "good")
                corpse = next(reversed(character.room.items.values()), None)
                has_loot = isinstance(corpse, Corpse) and (corpse.items or corpse.coins)
                if has_loot and character.level <= LOOT_HINT_LEVEL:
                    player.write("There is something on the corpse. `loot` takes it.")
                lessons.note(player, lessons.VICTORY)
