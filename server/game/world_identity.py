"""Records which world a database belongs to, so that it is not served with another by mistake.

A world has no id of its own, and builders rename it, move its folder and remove its zones. So it
counts as the same world while two of those three are as they were.
"""

from typing import Any

import msgspec

from combat.record import Record
from content.loading.world_folder import SHIPPED_WORLD
from server.errors import OperatorError
from server.game import old_format_backfill
from server.settings import Settings
from server.store.checkpoint_records import Checkpoint, StartupState
from server.store.queries import WORLD_IDENTITY
from server.store.store import Store
from world.model.world import World

_SHIPPED = ""
_ADVICE = (
    "Give the game's own world with --world, or a new game a folder of its "
    "own with --data. To move these characters to this world for good, start once with "
    "--adopt-world (or LOSTTRAIL_ADOPT_WORLD=yes)."
)


class WorldIdentity(Record, frozen=True):
    """The name, folder and zones by which a world is recognised."""

    name: str
    folder: str
    """The world's folder, or "" for the shipped world, wherever that is installed."""
    zones: list[str]

    def __str__(self) -> str:
        return f"'{self.name}' ({self.folder or 'the shipped world'})"


class WorldIdentityKeeper:
    """Checks the stored identity of the world at the start, and keeps it up to date."""

    def __init__(self, settings: Settings, world: World) -> None:
        self._adopting = settings.adopt_world
        self._world = world
        folder = (settings.world or SHIPPED_WORLD).resolve()
        self._folder = _SHIPPED if folder == SHIPPED_WORLD.resolve() else str(folder)
        self._stored: WorldIdentity | None = None

    def check(self, stored_state: StartupState, store: Store) -> None:
        """Raise OperatorError if the database belongs to another world."""
        if self._adopting:
            return
        served = self._identity()
        if WORLD_IDENTITY in stored_state.world_values:
            _check_stored_identity(stored_state.world_values[WORLD_IDENTITY], served)
        elif zone := old_format_backfill.zone_of_another_world(
            store.characters_by_room(), served.zones
        ):
            raise OperatorError(
                f"This game's data is not of the world {served}, which lacks the zones where "
                f"most of its characters stand, such as {zone}. {_ADVICE}"
            )

    def add_to(self, checkpoint: Checkpoint) -> None:
        """Add the world's identity to a checkpoint, if it has changed."""
        if (identity := self._identity()) != self._stored:
            checkpoint.world_values[WORLD_IDENTITY] = msgspec.to_builtins(identity)
            self._stored = identity

    def _identity(self) -> WorldIdentity:
        catalog = self._world.catalog
        return WorldIdentity(catalog.heading.name, self._folder, list(catalog.zones))


def _check_stored_identity(stored: Any, served: WorldIdentity) -> None:
    try:
        before = msgspec.convert(stored, WorldIdentity)
    except msgspec.ValidationError:
        raise OperatorError(f"This game's note of its world is damaged. {_ADVICE}") from None
    if not _is_same(before, served):
        raise OperatorError(f"This game's data is of the world {before}, not {served}. {_ADVICE}")


def _is_same(before: WorldIdentity, served: WorldIdentity) -> bool:
    most_zones_remain = 2 * len(set(before.zones) & set(served.zones)) > len(before.zones)
    if served.folder == _SHIPPED:
        # A copy has the shipped world's zones, so forgetting --world must not look like a match.
        return before.folder == _SHIPPED
    if before.folder == _SHIPPED:
        return most_zones_remain  # As in a copy that `losttrail new` made.
    likenesses = [before.name == served.name, before.folder == served.folder, most_zones_remain]
    return likenesses.count(True) >= 2
