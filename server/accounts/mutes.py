"""Decides whether one player may address another, going by mutes and ignore lists."""

from dataclasses import dataclass

from server.accounts.sanctions import Sanctions
from server.game.player import Player
from server.game.roster import Roster
from world.model.entities import Character
from world.model.refusal import Refusal


@dataclass
class ContactRules:
    """Refuses speech and offers from a player who is muted, or whom the other player ignores."""

    roster: Roster
    sanctions: Sanctions

    def check_unmuted(self, player: Player) -> None:
        if mute := self.sanctions.find("mute", player.name):
            raise Refusal("you-are-muted", terms=self.sanctions.terms(mute))

    def check_welcome(self, player: Player, other: Character) -> None:
        """Raise Refusal if the other character's player ignores this player."""
        if self.roster.by_id[other.id].ignores(player):
            raise Refusal("ignored-by-player", name=other.name)
