"""A fight in one sentence a round, for those who asked for a summary.

Damage waits for the player's own swing, to be told with it. It never waits longer than a round,
and not at all once it is dangerous.
"""

from content.phrases import capitalised
from server.game.player import Player

DANGEROUS_SHARE = 3
"""Damage is told at once when this many times as much would be the end."""


class Summaries:
    def __init__(self) -> None:
        self._due: dict[Player, int] = {}
        self._health: dict[Player, int] = {}
        """As the untold damage left it. The character's own may be that of a later fact."""

    def take(self, player: Player, damage: int, health_left: int) -> None:
        player.untold_damage += damage
        self._health[player] = health_left
        if player.untold_damage * DANGEROUS_SHARE >= health_left:
            self.close(player)
        elif player not in self._due:
            self._due[player] = player.world.tick + player.character.swing_ticks

    def note_health(self, player: Player, health: int) -> None:
        if player in self._health:
            self._health[player] = health

    def close(self, player: Player, deed: str = "") -> None:
        """Tell the damage so far, and then the player's own deed."""
        if not (player.untold_damage or deed):
            return
        self._due.pop(player, None)
        taken, player.untold_damage = player.untold_damage, 0
        health = self._health.pop(player, 0)
        clauses = [f"you take {taken}"] if taken else []
        if taken and health > 0 and player.display.screen_reader:
            clauses[0] += f", down to {health}"
            player.note_health_told(health)
        if sentence := "; ".join([*clauses, deed] if deed else clauses):
            player.write(f"{capitalised(sentence)}.", "danger" if taken else "plain")

    def close_the_overdue(self, tick: int) -> None:
        for player in [player for player, due in self._due.items() if due < tick]:
            self.close(player)
