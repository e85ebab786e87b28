"""Where the running world is changed: one content job at a time, each to its end.

The worker process reads, checks and writes. What it finds is put into play here in steps, between
which the loop is free.
"""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

import structlog

from content.changes import Changes, Succession, find_changes
from content.editing.editor import Undo, read_ahead, undo_edit
from content.editing.requests import Request, run_requests
from content.folder import SHIPPED_WORLD
from server.accounts.staff import Staff
from server.building.worker import Worker
from server.screen.view import View
from server.settings import Settings
from world.entities import Character
from world.refusal import Refusal
from world.reloading import take_over
from world.state import World

log = structlog.get_logger()

Result = TypeVar("Result")

SECONDS_PER_TURN = 0.002
MOST_UNDONE = 20
ROOMS_WORTH_PREPARING = 500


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


class Workshop:
    def __init__(
        self, settings: Settings, world: World, views: Mapping[int, View], staff: Staff
    ) -> None:
        self._world = world
        self._views = views
        self._staff = staff
        self.folder = settings.world or SHIPPED_WORLD
        self.worker = Worker()
        self.changing_world = False
        self.edited_at = 0.0
        """When an edit last changed the files, in seconds since 1970."""
        self._turn = asyncio.Lock()
        self.history: dict[str, deque[Undo]] = defaultdict(lambda: deque(maxlen=MOST_UNDONE))
        self._preparing: asyncio.Task[None] | None = None
        staff.on_arrival.append(self.prepare)

    def prepare(self) -> None:
        """Have the worker read a large world now, so that the first edit need not wait for it."""
        if self._preparing is None and len(self._world.catalog.rooms) >= ROOMS_WORTH_PREPARING:
            self._preparing = asyncio.create_task(self._prepare())

    async def _prepare(self) -> None:
        with suppress(Refusal):  # The worker has died, which it has logged.
            await self.consult(read_ahead)

    async def consult(self, job: Callable[..., Result], *arguments: object) -> Result:
        """Run a job that changes nothing. It is given the running world's sources first."""
        async with self._turn:
            return await self.worker.run(job, self._world.catalog.packed_sources, *arguments)

    async def reload(self, builder: str, preview: bool = False) -> Changes:
        async with self._whole_turn():
            changes = await self._on_the_files(find_changes)
            if not (preview or changes.faults):
                await self._install(changes, builder)
            return changes

    def forget(self, builder: str) -> None:
        self.history.pop(builder, None)

    async def catch_up(self) -> None:
        await self.reload("(restart)")

    async def edit(self, builder: str, requests: Sequence[Request]) -> Changes:
        async with self._whole_turn():
            changes, undo = await self._on_the_files(run_requests, requests)
            self.edited_at = time.time()
            if changes.sources:
                self.history[builder].append(undo)
            await self._install(changes, builder)
            return changes

    async def undo(self, builder: str) -> Changes:
        async with self._whole_turn():
            history = self.history[builder]
            if not history:
                raise Refusal("You have no edit to undo.")
            changes, _ = await self._on_the_files(undo_edit, history[-1])
            self.edited_at = time.time()
            history.pop()
            await self._install(changes, builder)
            return changes

    @asynccontextmanager
    async def _whole_turn(self) -> AsyncIterator[None]:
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

    async def _install(self, changes: Changes, builder: str) -> None:
        if not changes.sources:
            return
        world = self._world

        def redraw(character: Character | None) -> None:
            world.publish()
            if character and (view := self._views.get(character.id)):
                view.report_room()

        succession = Succession(world.catalog, changes)
        await paced(succession.build())
        await paced(map(redraw, take_over(world, succession.catalog)))
        await paced(succession.release())
        log.info("world_changed", name=builder, files=len(changes.sources))
