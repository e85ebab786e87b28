"""Whether one player may address another: mutes, and who ignores whom."""

from server.accounts.sanctions import Sanctions
from server.game.player import Player
from server.game.roster import Roster
from world.entities import Character
from world.refusal import Refusal


class Consent:
    def __init__(self, roster: Roster, sanctions: Sanctions) -> None:
        self._roster = roster
        self._sanctions = sanctions

    def check_unmuted(self, player: Player) -> None:
        if mute := self._sanctions.find("mute", player.name):
            raise Refusal(f"You are muted {self._sanctions.terms(mute)}")

    def check_welcome(self, player: Player, other: Character) -> None:
        if player.name in self._roster.by_id[other.id].account.preferences.ignored:
            raise Refusal(f"{other.name} is not listening to you.")
