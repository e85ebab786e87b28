"""Whether one player may address another: mutes, and who ignores whom."""

from server.accounts.sanctions import Sanctions
from server.game.game_time import GameTime
from server.game.player import Player
from server.game.roster import Roster
from world.model.entities import Character
from world.model.refusal import Refusal


class ContactRules:
    def __init__(self, roster: Roster, sanctions: Sanctions, time: GameTime) -> None:
        self._roster = roster
        self._sanctions = sanctions
        self._time = time

    def check_unmuted(self, player: Player) -> None:
        if mute := self._sanctions.find("mute", player.name):
            raise Refusal(f"You are muted {self._sanctions.terms(mute)}")

    def check_welcome(self, player: Player, other: Character) -> None:
        if self._roster.by_id[other.id].ignores(player):
            raise Refusal(f"{other.name} is not listening to you.")

    def date_ignored_names(self, player: Player) -> None:
        """Format 1 kept no dates. With one, an `ignore` does not pass to a name's next holder."""
        chosen = player.account.preferences
        for name in chosen.ignored:
            if name not in chosen.ignored_since:
                player.ignore(name, self._time.now())
