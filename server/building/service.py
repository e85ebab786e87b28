"""Where the running world is changed: one content job at a time, each to its end.

The worker process reads, checks and writes. What it finds is put into play here in steps, between
which the loop is free.
"""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from operator import attrgetter
from typing import TypeVar

import structlog

from content.editing.editor import Undo, undo_edit, warm_cache
from content.editing.permissions import Authority
from content.editing.reload_diff import CatalogChanges, CatalogSwap, find_changes
from content.editing.requests import Request, run_requests
from content.loading.world_folder import SHIPPED_WORLD
from content.schema.values import TICKS_PER_SECOND
from server.accounts.staff import Staff
from server.building.worker import Worker
from server.game.background_tasks import Tasks
from server.game.player import Player
from server.game.roster import Roster
from server.game.zone_access import keep_in_bounds
from server.screen.view import View
from server.settings import Settings
from world.model.refusal import Refusal
from world.model.world import World
from world.runtime.reloading import apply_catalog

log = structlog.get_logger()

Result = TypeVar("Result")

SECONDS_PER_TURN = 0.002
MOST_UNDONE = 20
ROOMS_WORTH_PREPARING = 500
TICKS_AFTER_A_DEATH = 60 * TICKS_PER_SECOND

Review = tuple[str, ...] | None


async def paced(steps: Iterable[Result | None]) -> list[Result]:
    """Run the steps, giving way to play now and then. Returns what they gave, but for None."""
    found, until = [], time.perf_counter() + SECONDS_PER_TURN
    for step in steps:
        if step is not None:
            found.append(step)
        if time.perf_counter() > until:
            await asyncio.sleep(0)
            until = time.perf_counter() + SECONDS_PER_TURN
    return found


def authority_of(builder: Player, has_seen: Review = ()) -> Authority:
    account = builder.account
    zones = frozenset(account.zones) if account.is_confined else None
    return Authority(zones, account.role == "admin", has_seen)


class BuildService:
    def __init__(
        self,
        settings: Settings,
        world: World,
        roster: Roster,
        staff: Staff,
        tasks: Tasks,
    ) -> None:
        self._world = world
        self._roster = roster
        self._staff = staff
        self._tasks = tasks
        self.folder = settings.world or SHIPPED_WORLD
        self.worker = Worker()
        self.changing_world = False
        self.edited_at = 0.0
        """When an edit last changed the files, in seconds since 1970."""
        self._turn = asyncio.Lock()
        self.history: dict[str, deque[Undo]] = defaultdict(lambda: deque(maxlen=MOST_UNDONE))
        self._warms_again_at = 0

    def keep_warm(self) -> None:
        """While staff are online, a worker has read a large world, so that no edit waits for it."""
        world = self._world
        if len(world.catalog.rooms) < ROOMS_WORTH_PREPARING or world.tick < self._warms_again_at:
            return
        is_warm = self.worker.has_checked and self.worker.is_running
        if is_warm or self._turn.locked():
            return
        if any(map(attrgetter("character.is_staff"), self._roster.by_id.values())):
            self._tasks.start(self._warm())
        else:  # Looking through a crowd takes milliseconds, so the larger it is, the rarer.
            self._warms_again_at = world.tick + len(self._roster.by_id) // 100

    async def _warm(self) -> None:
        try:
            await self.query(warm_cache)
            self.worker.has_checked = True
        except Refusal:  # The worker has died, which it has logged.
            self._warms_again_at = self._world.tick + TICKS_AFTER_A_DEATH

    async def query(self, job: Callable[..., Result], *arguments: object) -> Result:
        """Run a job that changes nothing. It is given the running world's sources first."""
        async with self._turn:
            return await self.worker.run(job, self._world.catalog.packed_sources, *arguments)

    async def reload(
        self, builder: Player, has_seen: Review = (), preview: bool = False
    ) -> CatalogChanges:
        async with self._exclusive():
            authority = authority_of(builder, has_seen)
            changes = await self._on_the_files(find_changes, authority)
            if not (preview or changes.errors):
                await self._install(changes, builder.name)
                self.worker.has_checked = False
            return changes

    def forget(self, builder: str) -> None:
        self.history.pop(builder, None)

    async def catch_up(self) -> None:
        """Take up the files as a start would."""
        async with self._exclusive():
            authority = Authority(is_admin=True, confirmed_review=None)
            await self._install(await self._on_the_files(find_changes, authority), "(restart)")

    async def edit(
        self, builder: Player, requests: Sequence[Request], has_seen: Review
    ) -> CatalogChanges:
        async with self._exclusive():
            authority = authority_of(builder, has_seen)
            changes, undo = await self._on_the_files(run_requests, requests, authority)
            self.edited_at = time.time()
            if changes.sources:
                self.history[builder.name].append(undo)
            await self._install(changes, builder.name)
            return changes

    async def undo(self, builder: Player, has_seen: Review) -> CatalogChanges:
        async with self._exclusive():
            history = self.history[builder.name]
            if not history:
                raise Refusal("You have no edit to undo.")
            authority = authority_of(builder, has_seen)
            changes, _ = await self._on_the_files(undo_edit, history[-1], authority)
            self.edited_at = time.time()
            if not changes.review:
                history.pop()
            await self._install(changes, builder.name)
            return changes

    def clear_the_drafts(self) -> None:
        """Move out of each draft whoever does not build in it, and end a builder's walking
        unseen in a zone that is no longer theirs to build in."""
        for player in list(self._roster.by_id.values()):
            if player.character.room.is_draft or player.character.unseen:
                keep_in_bounds(player)
        self._world.publish()

    @asynccontextmanager
    async def _exclusive(self) -> AsyncIterator[None]:
        async with self._turn:
            self.changing_world = True
            try:
                with self._staff.uninterrupted():
                    yield
            finally:
                self.changing_world = False

    async def _on_the_files(self, job: Callable[..., Result], *arguments: object) -> Result:
        sources = self._world.catalog.packed_sources
        return await self.worker.run(job, self.folder, sources, *arguments)

    async def _install(self, changes: CatalogChanges, builder: str) -> None:
        if not changes.sources:
            return
        world, before = self._world, self._world.catalog

        def publish(step: None) -> None:
            world.publish()

        succession = CatalogSwap(before, changes)
        await paced(succession.build())
        await paced(map(publish, apply_catalog(world, succession.catalog)))
        if world.catalog.drafts != before.drafts:
            self.clear_the_drafts()
        # A map shows other rooms too, so an edit anywhere may change what any client draws.
        await paced(map(View.refresh, list(self._roster.views.values())))
        await paced(succession.release())
        log.info("world_changed", name=builder, files=len(changes.sources))
