"""A fight in one sentence a round, for those who asked for a summary.

Damage waits for the player's own swing, to be told with it. It never waits longer than a round,
and not at all once it is dangerous.
"""

from content.phrases import capitalised
from server.game.player import Player

DANGEROUS_SHARE = 3
"""Damage is told at once when this many times as much would be the end."""


class Rounds:
    def __init__(self) -> None:
        self._due: dict[Player, int] = {}

    def take(self, player: Player, damage: int) -> None:
        """Note a blow whose damage is about to be dealt."""
        character = player.character
        player.untold_damage += damage
        left = character.health - damage
        if player.untold_damage * DANGEROUS_SHARE >= left:
            self.close(player, health=left)
        elif player not in self._due:
            self._due[player] = player.world.tick + character.swing_ticks

    def close(self, player: Player, deed: str = "", health: int | None = None) -> None:
        """Tell the damage so far, and then the player's own deed."""
        self._due.pop(player, None)
        taken, player.untold_damage = player.untold_damage, 0
        health = player.character.health if health is None else health
        clauses = [f"you take {taken}"] if taken else []
        if taken and health > 0 and player.display.screen_reader:
            clauses[0] += f", down to {health}"
            player.note_health_told(health)
        if sentence := "; ".join([*clauses, deed] if deed else clauses):
            player.write(f"{capitalised(sentence)}.", "danger" if taken else "plain")

    def close_the_overdue(self, tick: int) -> None:
        for player in [player for player, due in self._due.items() if due < tick]:
            self.close(player)
