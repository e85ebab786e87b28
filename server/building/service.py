"""The one way in which builders change the world, whether by a command or from the browser.

Rights, checks, conflicts, undo and the audit trail are all dealt with here, one job at a time. The
worker process reads, checks and writes the files. Its results are put into play in small steps, so
that the game keeps running.
"""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal, TypeVar

import structlog

from content.editing import file_writer, publishing
from content.editing.editor import (
    EditResult,
    StoredDefinition,
    Undo,
    Versions,
    apply_edit,
    read_definition,
    undo_edit,
    warm_cache,
)
from content.editing.operations import Kind, Operation, describe
from content.editing.permissions import Authority
from content.editing.reload_diff import CatalogChanges, CatalogSwap, find_changes
from content.editing.review import Review
from content.editing.yaml_writer import inline
from content.loading.world_folder import SHIPPED_WORLD
from content.schema.values import TICKS_PER_SECOND
from content.text.errors import EditRefused, Fault
from content.text.messages import Message
from server.accounts.staff import Member, Staff
from server.building.work_status import status_of
from server.building.worker import EditRefusal, Worker
from server.game.background_tasks import BackgroundTasks
from server.game.roster import Roster
from server.game.zone_access import enforce_zone_access, leave_draft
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
LONGEST_AUDIT_ENTRY = 2000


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


def authority_of(builder: Member) -> Authority:
    """Return what a builder may change, as the worker checks it. Refuses a mere player."""
    account = builder.account
    if account.acts_as == "player":
        raise Refusal("build-not-a-builder")
    zones = account.zones if account.is_confined else None
    return Authority(zones, account.role == "admin")


def _undo_stacks() -> dict[str, deque[Undo]]:
    return defaultdict(lambda: deque(maxlen=UNDO_DEPTH))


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
        self.history, self._undone = _undo_stacks(), _undo_stacks()
        self.change_listeners: list[Callable[[CatalogChanges], None]] = []
        """Functions that are called after each change to the running world, whoever made it."""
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

    async def read(self, builder: Member, kind: Kind, full_id: str) -> StoredDefinition:
        """Return a definition as this builder would edit it, with its version. Raises Refusal."""
        return await self.query(read_definition, kind, full_id, authority_of(builder))

    async def apply(
        self,
        builder: Member,
        operations: Sequence[Operation],
        basis: Versions | None = None,
        *,
        dry_run: bool = False,
    ) -> EditResult:
        """Make an edit in the files and in the running world, or return its faults.

        `basis` holds the versions, from `read` or an earlier result, that the edit was made from.
        If one has changed, the edit is a conflict. A `dry_run` only finds the faults and warnings.
        """
        action = "" if dry_run else "; ".join(map(describe, operations))
        return await self._edit(builder, action, apply_edit, operations, basis, dry_run)

    async def undo(self, builder: Member) -> EditResult:
        return await self._undo_or_redo(builder, "undo", self.history, self._undone)

    async def redo(self, builder: Member) -> EditResult:
        return await self._undo_or_redo(builder, "redo", self._undone, self.history)

    async def review(self, builder: Member, zone: str) -> Review:
        """Return what publishing a zone's working copy or draft would do. Raises Refusal."""
        async with self._lock:
            authority_of(builder)
            return await self._run_on_files(publishing.review_zone, zone)

    async def open_copy(self, builder: Member, zone: str) -> EditResult:
        """Give an open zone a working copy, unless it has one."""
        async with self._exclusive():
            return await self._change(builder, "", publishing.open_copy, zone)

    async def discard(self, builder: Member, zone: str) -> EditResult:
        return await self._edit(builder, f"discard {zone}", publishing.discard_copy, zone)

    async def submit(self, builder: Member, zone: str) -> EditResult:
        """Ask the admins to review a zone's working copy or draft."""
        note = zone, "submitted", builder.name, ""
        async with self._exclusive():
            result = await self._change(builder, f"submit {zone}", publishing.leave_note, *note)
        if result.changes.sources:
            self.staff.tell_admins(status_of(self.world.catalog, zone), "notice")
        return result

    async def reject(self, admin: Member, zone: str, reason: str) -> EditResult:
        """Send a zone's work back to its builders. The work is kept."""
        action, note = f"reject {zone} {inline(reason)}", (zone, "rejected", admin.name, reason)
        async with self._exclusive():
            result = await self._change(admin, action, publishing.leave_note, *note)
        if not result.faults:
            self._tell_builders(zone, status_of(self.world.catalog, zone))
        return result

    async def publish(self, admin: Member, zone: str, revision: str) -> EditResult:
        """Put a zone's work into play, if `revision` is still that of its review."""
        action = f"publish {zone} {inline(revision)}"
        result = await self._edit(admin, action, publishing.publish_zone, zone, revision)
        if not result.faults:
            self._tell_builders(zone, Message("publish-notice", name=admin.name, zone=zone))
        return result

    async def reload(
        self, builder: Member, confirmed: Collection[str] = (), preview: bool = False
    ) -> CatalogChanges:
        """Compare the files with the running world, and put the changes into play.

        Nothing changes in a preview, if the files have errors, or if they open a draft whose
        review's revision is not among `confirmed`. Raises Refusal.
        """
        async with self._exclusive():
            changes = await self._run_on_files(
                find_changes, authority_of(builder), None if preview else confirmed
            )
            if not (preview or changes.errors):
                await self._install(changes, builder.name)
                self.worker.has_checked = False
            return changes

    async def reload_as_at_startup(self) -> None:
        """Reload the files with full rights and no review, as starting the server would."""
        async with self._exclusive():
            changes = await self._run_on_files(find_changes, Authority(is_admin=True), None)
            await self._install(changes, "(restart)")

    async def finish_interrupted_edit(self) -> None:
        """Make the files whole after a crash during an edit. The world was read as if they were."""
        async with self._lock:
            try:
                await asyncio.to_thread(file_writer.finish_interrupted_edit, self.folder)
            except (OSError, EditRefused) as error:
                log.warning("edit_left_unfinished", reason=str(error))

    def forget(self, builder: str) -> None:
        """Drop a builder's undo history, so that the name's next holder does not inherit it."""
        self.history.pop(builder, None)
        self._undone.pop(builder, None)

    def _tell_builders(self, zone: str, message: Message) -> None:
        for player in self.roster.by_id.values():
            if zone in player.account.zones:
                player.tell(message, tone="notice")

    async def _edit(
        self, builder: Member, action: str, job: Callable[..., EditResult], *arguments: object
    ) -> EditResult:
        """Make a change that the builder can undo."""
        async with self._exclusive():
            result = await self._change(builder, action, job, *arguments)
            if result.undo:
                self.history[builder.name].append(result.undo)
                self._undone.pop(builder.name, None)
            return result

    async def _undo_or_redo(
        self,
        builder: Member,
        action: Literal["undo", "redo"],
        source: dict[str, deque[Undo]],
        target: dict[str, deque[Undo]],
    ) -> EditResult:
        """Reverse the latest change on one of a builder's stacks, and put that on the other."""
        async with self._exclusive():
            if not (stack := source[builder.name]):
                text = self.world.base.message_text("nothing-to-undo", action=action)
                return EditResult([Fault(text)])
            files = ", ".join(stack[-1].digests_after)
            result = await self._change(builder, f"{action} {files}", undo_edit, stack[-1])
            if result.undo:
                stack.pop()
                target[builder.name].append(result.undo)
            return result

    async def _change(
        self, builder: Member, action: str, job: Callable[..., EditResult], *arguments: object
    ) -> EditResult:
        """Run a job with the builder's rights of this moment, and put its result into play.

        `action` is its entry in the audit log, if it has one. The caller holds `_exclusive`.
        """
        try:
            result = await self._run_on_files(job, *arguments, authority_of(builder))
        except EditRefusal as refusal:
            result = EditResult(refusal.faults)
        except Refusal as refusal:
            result = EditResult([Fault(self.world.base.message_text(refusal.message))])
        if action:
            entry = self.staff.record(builder, action[:LONGEST_AUDIT_ENTRY])
            if result.faults:
                self.staff.mark_refused(entry, str(result.faults[0]))
        if result.changes.sources:
            self.edited_at = time.time()
            await self._install(result.changes, builder.name)
        return result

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
        for player in list(self.roster.by_id.values()):
            if player.character.draft_visit and player.character.room.zone in swap.removed["zones"]:
                leave_draft(player)
        await paced(map(publish, apply_catalog(world, swap.catalog)))
        if changes.renaming:
            for player in self.roster.by_id.values():
                player.guided_to = changes.renaming("rooms", player.guided_to)
        if world.catalog.drafts != before.drafts:
            self.enforce_draft_access()
        # A map shows other rooms too, so an edit anywhere may change what any client draws.
        await paced(map(View.refresh, list(self.roster.views.values())))
        await paced(swap.release())
        for listener in self.change_listeners:
            listener(changes)
        log.info("world_changed", name=builder, files=len(changes.sources))
