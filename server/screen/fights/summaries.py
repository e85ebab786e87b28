"""Round summaries: one sentence a round, for players who chose `combat summary`.

Damage taken is saved up and told with the player's own next swing. It never waits longer than a
round, and it is told at once if it is dangerous.
"""

from content.text.phrases import capitalised
from server.screen.text_cache import quick_fill
from server.screen.view import View
from world.model.world import World

DANGER_FACTOR = 3
"""Damage is told at once if this many times as much would take all the health that is left."""


class Summaries:
    """Saves up the damage that each summary reader takes, and writes the summary sentences."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._due: dict[View, int] = {}
        """The tick by which each view's saved damage must be told."""
        self._health: dict[View, int] = {}
        """The health that the saved damage left. The character's own may reflect a later fact."""

    def add_damage(self, view: View, damage: int, health_left: int) -> None:
        """Save damage for the view's next summary, and write that now if it is dangerous."""
        view.untold_damage += damage
        self._health[view] = health_left
        if view.untold_damage * DANGER_FACTOR >= health_left:
            self.flush(view)
        elif view not in self._due:
            self._due[view] = self._world.tick + view.character.stats.swing_ticks

    def note_health(self, view: View, health: int) -> None:
        """Correct the health that the view's waiting summary will report, if it has one."""
        if view in self._health:
            self._health[view] = health

    def flush(self, view: View, own_swing: str = "") -> None:
        """Write a sentence with the damage saved so far and then the clause `own_swing`, if any."""
        if not (view.untold_damage or own_swing):
            return
        self._due.pop(view, None)
        taken, view.untold_damage = view.untold_damage, 0
        health, phrases = self._health.pop(view, 0), self._world.base.messages
        clauses = []
        if taken and health > 0 and view.display.screen_reader:
            clauses.append(
                quick_fill(phrases["summary-taken-and-left"], damage=taken, health=health)
            )
            view.note_health_told(health)
        elif taken:
            clauses.append(quick_fill(phrases["summary-taken"], damage=taken))
        if own_swing:
            clauses.append(own_swing)
        view.write(f"{capitalised('; '.join(clauses))}.", "danger" if taken else "plain")

    def flush_overdue(self) -> None:
        """Write the summaries whose damage has waited for a whole round."""
        for view in [view for view, due in self._due.items() if due < self._world.tick]:
            self.flush(view)
