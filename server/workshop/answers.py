"""The answer to each request of the workshop page. Every change goes through the edit service."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, field

from content.catalog.catalog import in_copy, published_id, zone_of
from content.editing.editor import EditResult
from content.editing.working_copies import review_note, work_zone
from content.text.errors import Fault
from server.building.service import BuildService, authority_of
from server.building.simulations import balance_of, run_simulation
from server.building.work_status import status_of
from server.building.worker import EditRefusal
from server.game.account import Account
from server.game.game_time import GameTime
from server.game.session import Session
from server.screen.gmcp.standard import encode_message
from server.simulation.tasks import TaskResult
from server.workshop import fight_plans, forms, reading
from server.workshop.charts import FightCharts
from server.workshop.playtests import enter_playtest
from server.workshop.protocol import PageRequest
from world.model.refusal import Refusal

SECONDS_TO_LOG_IN = 300


@dataclass(eq=False)
class Visit:
    """One builder's connection from the workshop page."""

    session: Session
    name: str
    account: Account
    ticket: str
    unfinished: str = ""
    """The parts so far of a long request."""
    requests: set[asyncio.Task[None]] = field(default_factory=set)
    chart: int | None = None
    """The number of the request whose chart is still wanted."""
    simulation: asyncio.Task[object] | None = None
    """The request that is tuning a creature or judging a review."""
    playtest: int | None = None
    """The number of the request whose playtest is still wanted."""

    def reply(
        self, number: int, result: object = None, faults: Sequence[Fault] = (), more: bool = False
    ) -> None:
        body = {"number": number, "result": result, "faults": faults, "more": more}
        if not self.session.closed:
            self.session.send_gmcp(encode_message("Workshop.Reply", body))

    def stop_simulating(self) -> None:
        self.chart = None
        if self.simulation:
            self.simulation.cancel()


@dataclass(frozen=True)
class Answers:
    """Answers one request, with the method named `ask_` and then the request's `ask`."""

    service: BuildService
    charts: FightCharts
    time: GameTime
    visit: Visit
    number: int
    request: PageRequest

    async def answer(self) -> object:
        zone, granted = self.request.zone, authority_of(self.visit).zones
        if zone and granted is not None and published_id(zone) not in granted:
            raise Refusal("workshop-not-granted", zone=zone)
        if (method := getattr(self, f"ask_{self.request.ask}", None)) is None:
            raise Refusal("workshop-bad-request", reason=self.request.ask)
        return await method()

    @property
    def zone(self) -> str:
        """The zone that the builder's edits go to: for a granted builder, its working copy."""
        zone, zones = self.request.zone, self.service.world.catalog.zones
        if zone not in zones:
            raise Refusal("workshop-no-such", kind="zone", id=zone)
        return in_copy(zone) if self.visit.account.is_confined and in_copy(zone) in zones else zone

    def _existing(self, kind: str, own_id: str) -> str:
        full_id = f"{self.zone}/{own_id}"
        if full_id not in getattr(self.service.world.catalog, f"{kind}s"):
            raise Refusal("workshop-no-such", kind=kind, id=own_id)
        return full_id

    # Reading.

    async def ask_forms(self) -> object:
        return await self.service.query(forms.describe_forms)

    async def ask_zones(self) -> object:
        catalog, granted = self.service.world.catalog, authority_of(self.visit).zones
        return [
            {"id": zone, "name": catalog.zone_name(zone), "draft": zone in catalog.drafts}
            | {"note": zone in catalog.drafts and review_note(catalog, published_id(zone))}
            for zone in sorted(catalog.zones, key=lambda one: one != zone_of(catalog.heading.start))
            if granted is None or zone in granted
        ]

    async def ask_zone(self) -> object:
        if self.zone != self.request.zone:  # A copy with no work in it catches up with its zone.
            await self.service.open_copy(self.visit, self.request.zone)
        return await self.service.query(reading.zone_overview, self.zone)

    async def ask_search(self) -> object:
        granted = authority_of(self.visit).zones
        return await self.service.query(reading.search, self.request.text, granted)

    async def ask_read(self) -> object:
        kind = self.request.kind
        stored = await self.service.read(self.visit, kind, self.request.full_id)
        preview = await self.service.query(reading.preview, kind, stored.id)
        return {"fields": stored.fields, "version": stored.version, "preview": preview}

    async def ask_to_yaml(self) -> object:
        return await self.service.query(reading.to_yaml, self.request.kind, self.request.fields)

    async def ask_from_yaml(self) -> object:
        return await self.service.query(reading.from_yaml, self.request.kind, self.request.text)

    # Editing and reviewing.

    async def ask_edit(self) -> object:
        request, version = self.request, self.request.version
        basis = None if version is None else {(request.kind, request.full_id): version}
        operations = request.edit_operations()
        return await _made(
            self.service.apply(self.visit, operations, basis, dry_run=request.dry_run)
        )

    async def ask_undo(self) -> object:
        return await _made(self.service.undo(self.visit))

    async def ask_redo(self) -> object:
        return await _made(self.service.redo(self.visit))

    async def ask_review(self) -> object:
        zone, catalog = published_id(self.zone), self.service.world.catalog
        status, work = catalog.base.message_text(status_of(catalog, zone)), work_zone(catalog, zone)
        review = work and await self.service.review(self.visit, zone)
        note = work and review_note(catalog, zone)
        is_waiting = bool(note and note.state == "submitted" and not note.is_outdated)
        return {"status": status, "work": work, "review": review, "is_waiting": is_waiting}

    async def ask_submit(self) -> object:
        return await _made(self.service.submit(self.visit, published_id(self.zone)))

    async def ask_discard(self) -> object:
        return await _made(self.service.discard(self.visit, published_id(self.zone)))

    async def ask_reject(self) -> object:
        reason = " ".join("".join(filter(str.isprintable, self.request.text)).split())
        if not reason:
            raise Refusal("reject-usage")
        return await _made(self.service.reject(self.visit, published_id(self.zone), reason))

    async def ask_publish(self) -> object:
        revision = self.request.version or "none"
        return await _made(self.service.publish(self.visit, published_id(self.zone), revision))

    # Simulating and playing.

    async def ask_fight(self) -> None:
        await self._chart(
            fight_plans.plan_fight, self._existing("creature", self.request.id), self.request.play
        )

    async def ask_balance(self) -> None:
        await self._chart(fight_plans.plan_zone, self.zone)

    async def _chart(self, plan: fight_plans.Planner, *arguments: object) -> None:
        """Reply with ever sharper figures, until they are sharp or another chart is asked for."""
        self.visit.chart = self.number
        async for figures in self.charts.measure(await self.service.query(plan, *arguments)):
            if self.visit.chart != self.number:
                break
            self.visit.reply(self.number, figures, more=True)

    async def ask_tune(self) -> object:
        request = self.request
        self.visit.chart = None
        tuned = (
            self._existing("creature", self.request.id),
            request.play,
            request.text,
            request.is_searched,
        )
        progress = self._report_progress
        return await self._simulate(
            run_simulation(self.service, progress, fight_plans.tuning_task, *tuned)
        )

    async def ask_judge(self) -> object:
        review = await self.service.review(self.visit, published_id(self.zone))
        if not review.creatures:
            return TaskResult([])
        return await self._simulate(balance_of(self.service, review, self._report_progress))

    async def _simulate(self, simulation: Awaitable[TaskResult]) -> object:
        visit, task = self.visit, asyncio.current_task()
        visit.simulation = visit.simulation or task
        try:
            result = await simulation
            return {"blocks": result.blocks, "edits": result.edits}
        finally:
            if visit.simulation is task:
                visit.simulation = None

    def _report_progress(self, stage: str, done: int, total: int) -> None:
        self.visit.reply(self.number, {"stage": stage}, more=True)

    async def ask_stop_chart(self) -> None:
        self.visit.chart = None

    async def ask_stop(self) -> None:
        self.visit.stop_simulating()

    async def ask_playtest(self) -> None:
        """Take the builder's character to a room, at the level in `text`, once it is online."""
        room, visit, foe = self._existing("room", self.request.id), self.visit, self.request.foe
        build = None
        if foe:
            build = await self.service.query(
                fight_plans.hero_build, self._existing("creature", foe)
            )
        visit.playtest = self.number
        for second in range(SECONDS_TO_LOG_IN):
            player = self.service.roster.online(visit.name)
            session = player.session if player else None
            if visit.playtest != self.number or visit.session.closed:
                return
            if not second:
                visit.reply(self.number, {"is_playing": session is not None}, more=True)
            if player and session and not session.busy:
                session.start_dialogue(
                    enter_playtest(self.service, player, room, self.request.text, build)
                )
                return
            await self.time.wait(1)


async def _made(edit: Awaitable[EditResult]) -> object:
    result = await edit
    if result.faults:
        raise EditRefusal.of(result.faults)
    return {"warnings": result.warnings}
