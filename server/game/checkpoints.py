"""Builds each checkpoint, by comparing the live game with what the previous checkpoint held."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeVar

from content.schema.renames import Renaming
from server.game import character_rows
from server.game.account import Account
from server.game.item_rows import belonging_of
from server.game.lockout_rows import take_changed_lockouts
from server.game.player import Player
from server.store.checkpoint_records import Checkpoint
from server.store.checkpointer import Checkpointer
from server.store.store import Store
from server.store.tables import AuditEntry, Event
from world.model.world import World
from world.places.instance_visits import stored_room

_Entry = TypeVar("_Entry", AuditEntry, Event)

ROWS_PER_PART = 500
"""How many rows of vitals are made at a time. Making 10,000 at once would delay replies."""
CLOCK_SECONDS = 10
"""How often an idle game stores its clock, while a player is in it or an item is decaying."""


@dataclass(slots=True, eq=False)
class _LastStored:
    """What the latest checkpoint held of one player."""

    account: Account | None = None
    profile: tuple[object, ...] = ()
    reading: character_rows.VitalsReading | None = None


def _vitals_in_parts(
    changed: dict[_LastStored, character_rows.VitalsReading],
    tick: int,
    to_stored: Renaming,
    as_of: int | None,
) -> Iterator[Checkpoint]:
    """Yield the rows of changed vitals as checkpoints of `ROWS_PER_PART` rows each."""
    remaining = iter(changed.items())
    while part := list(islice(remaining, ROWS_PER_PART)):
        yield Checkpoint(
            vitals={
                reading.name: character_rows.vitals_row(reading, tick, to_stored, as_of)
                for _, reading in part
            }
        )
        # A reading is noted only after its part has been taken, so that a fault loses nothing.
        for stored, reading in part:
            stored.reading = reading


class Checkpoints:
    """Gathers everything that has changed since the last checkpoint, for the `Checkpointer`."""

    def __init__(self, world: World, store: Store) -> None:
        self._world = world
        self.checkpointer = Checkpointer(store, self.gather, self._tell_failure_listeners)
        self.pending = Checkpoint()
        """The next checkpoint, for changes that comparing the live world would not find."""
        self.failure_listeners: list[Callable[[str | None], None]] = []
        """Functions that are told why commits have begun to fail, and None when they recover."""
        self.sources: list[Callable[[Checkpoint], None]] = []
        """Functions that add their own changes to each checkpoint as it is taken."""
        self._watched: dict[Player, _LastStored] = {}
        self._world_values: dict[str, object] = {}
        self._clock_stored = 0
        self._has_stopped = False

    def watch(self, player: Player) -> None:
        """Include a player in every checkpoint from now on."""
        self._watched[player] = _LastStored()

    def stop_watching(self, player: Player) -> None:
        del self._watched[player]

    def stop_time(self) -> None:
        """Store effects and cooldowns as paused until the next login, since the game is ending."""
        self._has_stopped = True
        # The records are replaced, since a checkpoint under way still writes to the old ones.
        self._watched = {
            player: replace(stored, reading=None) for player, stored in self._watched.items()
        }

    def gather(self) -> Checkpoint:
        """Return a checkpoint of everything that has changed since the previous one.

        Players are compared with their stored copies, so no code has to remember to mark a change.
        """
        world, checkpoint = self._world, self.pending
        world.publish()
        self._collect_from_sources()
        tick, now, to_stored = world.tick, world.seconds, world.catalog.to_stored
        changed = {}
        for player, stored in self._watched.items():
            character = player.character
            account, profile = player.account, character_rows.profile_parts(character)
            if account is not stored.account or profile != stored.profile:
                row = character_rows.profile_of(character, account, to_stored)
                checkpoint.profiles[player.name] = row
                stored.account, stored.profile = account, profile
            reading = character_rows.read_vitals(character, stored_room(character))
            if reading != stored.reading:
                changed[stored] = reading
        as_of = None if self._has_stopped else world.now
        checkpoint.later_parts = _vitals_in_parts(changed, tick, to_stored, as_of)
        for item_id, item in world.ledger.moved_items.items():
            checkpoint.belongings[item_id] = belonging_of(item, tick, now, to_stored)
        world.ledger.moved_items.clear()
        self._gather_world_values(checkpoint, bool(changed))
        # `pending` is cleared last, so that a fault above loses nothing that was gathered.
        self.pending = Checkpoint()
        return checkpoint

    def uncommitted(self, model: type[_Entry]) -> list[_Entry]:
        """Return the log entries of one table that are not in the database yet, oldest first."""
        self._collect_from_sources()
        waiting = [entry for entry in self.pending.entries if isinstance(entry, model)]
        entries = self.checkpointer.uncommitted(model) + waiting
        return list({entry.id or id(entry): entry for entry in entries}.values())

    def _collect_from_sources(self) -> None:
        for source in self.sources:
            source(self.pending)

    def _gather_world_values(self, checkpoint: Checkpoint, has_vitals: bool) -> None:
        world = self._world
        for name, value in character_rows.world_values_of(world).items():
            if value != self._world_values.get(name):
                checkpoint.world_values[name] = character_rows.WORLD_VALUES.dump(name, value)
                self._world_values[name] = value
        checkpoint.world_values |= take_changed_lockouts(world)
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
