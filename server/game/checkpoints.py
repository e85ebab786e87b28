"""What the next checkpoint must write, found by comparing with what the last one wrote."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from server.game import saving
from server.game.item_rows import belonging_of
from server.game.player import Player
from server.store.checkpointer import Checkpointer
from server.store.records import Checkpoint
from server.store.store import Store
from server.store.tables import AuditEntry, Event
from world.state import World

_Entry = TypeVar("_Entry", AuditEntry, Event)

ROWS_PER_PART = 1000
"""Making the rows of 10,000 fighters at once would hold up every reply."""
CLOCK_SECONDS = 10
"""How often an idle game stores its clock, while there is anything for it to time."""


@dataclass(slots=True)
class _LastStored:
    profile: tuple[object, ...] = ()
    reading: saving.VitalsReading | None = None
    counting_down: bool = False
    """Its vitals hold a time left, and so change by themselves."""


def _vitals_in_parts(
    readings: list[tuple[_LastStored, saving.VitalsReading]], tick: int
) -> Iterator[Checkpoint]:
    for first in range(0, len(readings), ROWS_PER_PART):
        part = readings[first : first + ROWS_PER_PART]
        rows = [saving.vitals_row(reading, tick) for _, reading in part]
        yield Checkpoint(vitals={row["name"]: row for row in rows})
        # Only now that the part has been taken, so that a fault loses nothing.
        for (stored, reading), row in zip(part, rows, strict=True):
            stored.reading, stored.counting_down = reading, bool(row["effects"] or row["timers"])


class Checkpoints:
    def __init__(self, world: World, store: Store) -> None:
        self._world = world
        self.checkpointer = Checkpointer(store, self.gather, self._tell_of_trouble)
        self.pending = Checkpoint()
        """Changes that no look at the live world would find."""
        self.trouble_listeners: list[Callable[[str | None], None]] = []
        """Each is told why commits have begun to fail, and None once they land again."""
        self.sources: list[Callable[[Checkpoint], None]] = []
        """Each adds what it has held back, as a checkpoint is taken."""
        self._watched: dict[Player, _LastStored] = {}
        self._world_values: dict[str, object] = {}
        self._clock_stored = 0

    def watch(self, player: Player) -> None:
        self._watched[player] = _LastStored()

    def stop_watching(self, player: Player) -> None:
        del self._watched[player]

    def gather(self) -> Checkpoint:
        """By comparing, so that no change can go unmarked."""
        world, checkpoint = self._world, self.pending
        world.publish()
        self._draw_on_sources()
        tick, now = world.tick, world.seconds
        readings = []
        for player, stored in self._watched.items():
            character = player.character
            profile = (player.account, saving.profile_parts(character))
            if profile != stored.profile:
                checkpoint.profiles[player.name] = saving.profile_of(character, player.account)
                stored.profile = profile
            reading = saving.read_vitals(character, character.room.id)
            if stored.counting_down or reading != stored.reading:
                readings.append((stored, reading))
        checkpoint.later_parts = _vitals_in_parts(readings, tick)
        for item_id, item in world.moved_items.items():
            checkpoint.belongings[item_id] = belonging_of(item, tick, now)
        world.moved_items.clear()
        self._gather_world_values(checkpoint)
        # Only now, so that a fault above loses nothing that was gathered.
        self.pending = Checkpoint()
        return checkpoint

    def unlanded(self, model: type[_Entry]) -> list[_Entry]:
        """The entries that a read may not find yet, oldest first."""
        self._draw_on_sources()
        waiting = [entry for entry in self.pending.entries if isinstance(entry, model)]
        entries = self.checkpointer.unlanded(model) + waiting
        return list({entry.id or id(entry): entry for entry in entries}.values())

    def _draw_on_sources(self) -> None:
        for source in self.sources:
            source(self.pending)

    def _gather_world_values(self, checkpoint: Checkpoint) -> None:
        world = self._world
        for name, value in saving.WORLD_VALUES.values(world).items():
            if value != self._world_values.get(name):
                checkpoint.world_values[name] = saving.WORLD_VALUES.dump(name, value)
                self._world_values[name] = value
        is_timing = world.decaying or self._watched
        clock_is_due = is_timing and world.seconds - self._clock_stored >= CLOCK_SECONDS
        # These rows may hold times by the world's clock, so the clock is stored with them.
        if checkpoint.belongings or checkpoint.profiles or checkpoint.world_values or clock_is_due:
            checkpoint.world_values |= saving.counters_of(world)
            self._clock_stored = world.seconds

    def _tell_of_trouble(self, reason: str | None) -> None:
        for listener in self.trouble_listeners:
            listener(reason)
