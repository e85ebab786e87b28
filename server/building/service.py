"""Applies builders' edits and reloads to the running world, one complete job at a time.

The worker process reads, checks and writes the files. Its results are put into play here in small
steps, so that the game keeps running.
"""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from operator import attrgetter
from typing import TypeVar

import structlog

from content.editing.editor import Undo, apply_edit, undo_edit, warm_cache
from content.editing.operations import Operation
from content.editing.permissions import Authority
from content.editing.reload_diff import CatalogChanges, CatalogSwap, find_changes
from content.loading.world_folder import SHIPPED_WORLD
from content.schema.values import TICKS_PER_SECOND
from server.accounts.staff import Staff
from server.building.worker import Worker
from server.game.background_tasks import BackgroundTasks
from server.game.player import Player
from server.game.roster import Roster
from server.game.zone_access import enforce_zone_access
from server.screen.view import View
from server.settings import Settings
from world.model.refusal import Refusal
from world.model.world import World
from world.runtime.reloading import apply_catalog

log = structlog.get_logger()

Result = TypeVar("Result")

SECONDS_PER_SLICE = 0.002
UNDO_DEPTH = 20
MIN_ROOMS_TO_PRELOAD = 500
PRELOAD_RETRY_TICKS = 60 * TICKS_PER_SECOND

SeenReview = tuple[str, ...] | None
"""The lines of a draft's review that the admin has read. None skips the review."""


async def paced(steps: Iterable[Result | None]) -> list[Result]:
    """Consume the steps, yielding to the event loop every few milliseconds.

    Returns the steps' results that are not None.
    """
    found, until = [], time.perf_counter() + SECONDS_PER_SLICE
    for step in steps:
        if step is not None:
            found.append(step)
        if time.perf_counter() > until:
            await asyncio.sleep(0)
            until = time.perf_counter() + SECONDS_PER_SLICE
    return found


def authority_of(builder: Player, has_seen: SeenReview = ()) -> Authority:
    """Return what this builder is allowed to change, in the form that the worker checks."""
    account = builder.account
    zones = frozenset(account.zones) if account.is_confined else None
    return Authority(zones, account.role == "admin", has_seen)


@dataclass
class BuildService:
    """Edits and reloads the world's files, and puts the changes into the running game."""

    settings: Settings
    world: World
    roster: Roster
    staff: Staff
    tasks: BackgroundTasks

    def __post_init__(self) -> None:
        self.folder = self.settings.world or SHIPPED_WORLD
        self.worker = Worker()
        self.changing_world = False
        self.edited_at = 0.0
        """When an edit last changed the files, in seconds since 1970."""
        self._lock = asyncio.Lock()
        self.simulating = asyncio.Lock()
        """Held while a builder's simulation runs, since there is one at a time."""
        self.history: dict[str, deque[Undo]] = defaultdict(lambda: deque(maxlen=UNDO_DEPTH))
        self._next_preload_tick = 0

    def preload_for_staff(self) -> None:
        """Have the worker read a large world ahead of time while staff are online.

        Otherwise the first edit would wait for that reading.
        """
        world = self.world
        if len(world.catalog.rooms) < MIN_ROOMS_TO_PRELOAD or world.tick < self._next_preload_tick:
            return
        is_preloaded = self.worker.has_checked and self.worker.is_running
        if is_preloaded or self._lock.locked():
            return
        if any(map(attrgetter("character.is_staff"), self.roster.by_id.values())):
            self.tasks.start(self._preload())
        else:  # Scanning many players takes milliseconds, so do it less often in a crowd.
            self._next_preload_tick = world.tick + len(self.roster.by_id) // 100

    async def _preload(self) -> None:
        try:
            await self.query(warm_cache)
            self.worker.has_checked = True
        except Refusal:  # The worker has died, which it has logged.
            self._next_preload_tick = self.world.tick + PRELOAD_RETRY_TICKS

    async def query(self, job: Callable[..., Result], *arguments: object) -> Result:
        """Run a read-only job in the worker, with the running world's sources as first argument."""
        async with self._lock:
            return await self.worker.run(job, self.world.catalog.packed_sources, *arguments)

    async def reload(
        self, builder: Player, has_seen: SeenReview = (), preview: bool = False
    ) -> CatalogChanges:
        """Compare the files with the running world, and put the changes into play.

        Nothing changes in a preview, or if the files have errors.
        """
        async with self._exclusive():
            authority = authority_of(builder, has_seen)
            changes = await self._run_on_files(find_changes, authority)
            if not (preview or changes.errors):
                await self._install(changes, builder.name)
                self.worker.has_checked = False
            return changes

    def forget(self, builder: str) -> None:
        """Drop a builder's undo history, so that the name's next holder does not inherit it."""
        self.history.pop(builder, None)

    async def reload_as_at_startup(self) -> None:
        """Reload the files with full rights and no review, as starting the server would."""
        async with self._exclusive():
            authority = Authority(is_admin=True, confirmed_review=None)
            await self._install(await self._run_on_files(find_changes, authority), "(restart)")

    async def edit(
        self, builder: Player, operations: Sequence[Operation], has_seen: SeenReview
    ) -> CatalogChanges:
        """Make an edit in the files and in the running world, and remember how to undo it."""
        async with self._exclusive():
            authority = authority_of(builder, has_seen)
            changes, undo = await self._run_on_files(apply_edit, operations, authority)
            self.edited_at = time.time()
            if changes.sources:
                self.history[builder.name].append(undo)
            await self._install(changes, builder.name)
            return changes

    async def undo(self, builder: Player, has_seen: SeenReview) -> CatalogChanges:
        async with self._exclusive():
            history = self.history[builder.name]
            if not history:
                raise Refusal("nothing-to-undo")
            authority = authority_of(builder, has_seen)
            changes, _ = await self._run_on_files(undo_edit, history[-1], authority)
            self.edited_at = time.time()
            if not changes.review:
                history.pop()
            await self._install(changes, builder.name)
            return changes

    def enforce_draft_access(self) -> None:
        """Move players out of draft zones that they do not build in.

        A builder also stops being unseen in a zone that they may no longer build in.
        """
        for player in list(self.roster.by_id.values()):
            if player.character.room.is_draft or player.character.unseen:
                enforce_zone_access(player)
        self.world.publish()

    @asynccontextmanager
    async def _exclusive(self) -> AsyncIterator[None]:
        """Hold the lock while the world changes, and keep a demotion from interrupting that."""
        async with self._lock:
            self.changing_world = True
            try:
                with self.staff.uninterrupted():
                    yield
            finally:
                self.changing_world = False

    async def _run_on_files(self, job: Callable[..., Result], *arguments: object) -> Result:
        sources = self.world.catalog.packed_sources
        return await self.worker.run(job, self.folder, sources, *arguments)

    async def _install(self, changes: CatalogChanges, builder: str) -> None:
        if not changes.sources:
            return
        world, before = self.world, self.world.catalog

        def publish(step: None) -> None:
            world.publish()

        swap = CatalogSwap(before, changes)
        await paced(swap.build())
        await paced(map(publish, apply_catalog(world, swap.catalog)))
        if changes.renaming:
            for player in self.roster.by_id.values():
                player.guided_to = changes.renaming("rooms", player.guided_to)
        if world.catalog.drafts != before.drafts:
            self.enforce_draft_access()
        # A map shows other rooms too, so an edit anywhere may change what any client draws.
        await paced(map(View.refresh, list(self.roster.views.values())))
        await paced(swap.release())
        log.info("world_changed", name=builder, files=len(changes.sources))
