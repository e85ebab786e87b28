"""What the next checkpoint must write, found by comparing with what the last one wrote."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeVar

from server.game import character_rows
from server.game.account import Account
from server.game.item_rows import belonging_of
from server.game.player import Player
from server.store.checkpoint_records import Checkpoint
from server.store.checkpointer import Checkpointer
from server.store.store import Store
from server.store.tables import AuditEntry, Event
from world.model.world import World

_Entry = TypeVar("_Entry", AuditEntry, Event)

ROWS_PER_PART = 500
"""Making the rows of 10,000 fighters at once would hold up every reply."""
CLOCK_SECONDS = 10
"""How often an idle game stores its clock, while there is anything for it to time."""


@dataclass(slots=True, eq=False)
class _LastStored:
    account: Account | None = None
    profile: tuple[object, ...] = ()
    reading: character_rows.VitalsReading | None = None


def _vitals_in_parts(
    changed: dict[_LastStored, character_rows.VitalsReading], tick: int, as_of: int | None
) -> Iterator[Checkpoint]:
    remaining = iter(changed.items())
    while part := list(islice(remaining, ROWS_PER_PART)):
        yield Checkpoint(
            vitals={it.name: character_rows.vitals_row(it, tick, as_of) for _, it in part}
        )
        # Only now that the part has been taken, so that a fault loses nothing.
        for stored, reading in part:
            stored.reading = reading


class Checkpoints:
    def __init__(self, world: World, store: Store) -> None:
        self._world = world
        self.checkpointer = Checkpointer(store, self.gather, self._tell_failure_listeners)
        self.pending = Checkpoint()
        """Changes that no look at the live world would find."""
        self.failure_listeners: list[Callable[[str | None], None]] = []
        """Each is told why commits have begun to fail, and None once they land again."""
        self.sources: list[Callable[[Checkpoint], None]] = []
        """Each adds what it has held back, as a checkpoint is taken."""
        self._watched: dict[Player, _LastStored] = {}
        self._world_values: dict[str, object] = {}
        self._clock_stored = 0
        self._has_stopped = False

    def watch(self, player: Player) -> None:
        self._watched[player] = _LastStored()

    def stop_watching(self, player: Player) -> None:
        del self._watched[player]

    def stop_time(self) -> None:
        """For a game that is ending: effects and cooldowns will wait for each one's next login."""
        self._has_stopped = True
        # New ones, since a checkpoint that is under way still notes its readings in the old.
        self._watched = {key: replace(it, reading=None) for key, it in self._watched.items()}

    def gather(self) -> Checkpoint:
        """By comparing, so that no change can go unmarked."""
        world, checkpoint = self._world, self.pending
        world.publish()
        self._draw_on_sources()
        tick, now = world.tick, world.seconds
        changed = {}
        for player, stored in self._watched.items():
            character = player.character
            account, profile = player.account, character_rows.profile_parts(character)
            if account is not stored.account or profile != stored.profile:
                checkpoint.profiles[player.name] = character_rows.profile_of(character, account)
                stored.account, stored.profile = account, profile
            reading = character_rows.read_vitals(character, character.room.id)
            if reading != stored.reading:
                changed[stored] = reading
        as_of = None if self._has_stopped else world.now
        checkpoint.later_parts = _vitals_in_parts(changed, tick, as_of)
        for item_id, item in world.ledger.moved_items.items():
            checkpoint.belongings[item_id] = belonging_of(item, tick, now)
        world.ledger.moved_items.clear()
        self._gather_world_values(checkpoint, bool(changed))
        # Only now, so that a fault above loses nothing that was gathered.
        self.pending = Checkpoint()
        return checkpoint

    def uncommitted(self, model: type[_Entry]) -> list[_Entry]:
        """The entries that a read may not find yet, oldest first."""
        self._draw_on_sources()
        waiting = [entry for entry in self.pending.entries if isinstance(entry, model)]
        entries = self.checkpointer.uncommitted(model) + waiting
        return list({entry.id or id(entry): entry for entry in entries}.values())

    def _draw_on_sources(self) -> None:
        for source in self.sources:
            source(self.pending)

    def _gather_world_values(self, checkpoint: Checkpoint, has_vitals: bool) -> None:
        world = self._world
        for name, value in character_rows.WORLD_VALUES.values(world).items():
            if value != self._world_values.get(name):
                checkpoint.world_values[name] = character_rows.WORLD_VALUES.dump(name, value)
                self._world_values[name] = value
        is_timing = world.places.decaying or self._watched
        clock_is_due = is_timing and world.seconds - self._clock_stored >= CLOCK_SECONDS
        # These rows may hold times by the world's clock, so the clock is stored with them.
        has_rows = checkpoint.belongings or checkpoint.profiles or checkpoint.world_values
        if has_rows or has_vitals or clock_is_due:
            checkpoint.world_values |= character_rows.counters_of(world)
            self._clock_stored = world.seconds

    def _tell_failure_listeners(self, reason: str | None) -> None:
        for listener in self.failure_listeners:
            listener(reason)
