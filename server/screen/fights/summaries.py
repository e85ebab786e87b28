"""A fight in one sentence a round, for those who asked for a summary.

Damage waits for the player's own swing, to be told with it. It never waits longer than a round,
and not at all once it is dangerous.
"""

from content.text.phrases import capitalised
from server.screen.view import View
from world.model.world import World

DANGEROUS_SHARE = 3
"""Damage is told at once when this many times as much would be the end."""


class Summaries:
    def __init__(self, world: World) -> None:
        self._world = world
        self._due: dict[View, int] = {}
        self._health: dict[View, int] = {}
        """As the untold damage left it. The character's own may be that of a later fact."""

    def take(self, view: View, damage: int, health_left: int) -> None:
        view.untold_damage += damage
        self._health[view] = health_left
        if view.untold_damage * DANGEROUS_SHARE >= health_left:
            self.close(view)
        elif view not in self._due:
            self._due[view] = self._world.tick + view.character.stats.swing_ticks

    def note_health(self, view: View, health: int) -> None:
        if view in self._health:
            self._health[view] = health

    def close(self, view: View, deed: str = "") -> None:
        """Tell the damage so far, and then the player's own deed."""
        if not (view.untold_damage or deed):
            return
        self._due.pop(view, None)
        taken, view.untold_damage = view.untold_damage, 0
        health = self._health.pop(view, 0)
        clauses = [f"you take {taken}"] if taken else []
        if taken and health > 0 and view.display.screen_reader:
            clauses[0] += f", down to {health}"
            view.note_health_told(health)
        if sentence := "; ".join([*clauses, deed] if deed else clauses):
            view.write(f"{capitalised(sentence)}.", "danger" if taken else "plain")

    def close_the_overdue(self) -> None:
        for view in [view for view, due in self._due.items() if due < self._world.tick]:
            self.close(view)
