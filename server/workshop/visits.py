"""Builders' visits to the workshop: logging in, keeping their rights current, and each request.

A visit never brings its character into the world, so the play page can be open beside it.
"""

import asyncio
from dataclasses import dataclass

import msgspec
import structlog

from content.editing.reload_diff import CatalogChanges
from content.loading.interrupted_edit import digest
from content.schema.values import TICKS_PER_SECOND
from content.text.errors import Fault
from server.accounts.sanctions import Sanctions
from server.building.service import BuildService
from server.building.worker import EditRefusal
from server.game.account import Account
from server.game.character_rows import account_from
from server.game.game_time import GameTime
from server.game.player import Player
from server.game.session import Disconnected, Session
from server.screen.gmcp.standard import encode_message
from server.screen.screen import SentPanel
from server.wire import Playing, RequestPart
from server.workshop.answers import Answers, Visit
from server.workshop.charts import FightCharts
from server.workshop.protocol import LONGEST_REQUEST, PageRequest
from world.model.refusal import Refusal

log = structlog.get_logger()

MOST_REQUESTS_AT_ONCE = 20


def _ticket(name: str, account: Account) -> str:
    """Return a string that holds only while this character has this password."""
    return f"{name} {account.created_at} {digest(account.password_hash.encode())}"


@dataclass
class Workshop:
    """Holds the open visits, and answers their requests."""

    service: BuildService
    sanctions: Sanctions
    time: GameTime

    def __post_init__(self) -> None:
        self.visits: list[Visit] = []
        self.charts = FightCharts()
        self.service.change_listeners.append(self._announce_change)
        self.service.staff.role_listeners.append(self._change_role)

    async def enter(self, session: Session, name: str, ticket: str = "") -> None:
        """Serve a session until it ends. It gave the password or, after a restart, `ticket`."""
        account = await self._account(name)
        session.check_open()
        if account is None or ticket not in ("", _ticket(name, account)):
            session.close(session.message_text("workshop-login-ended"))
            raise Disconnected
        visit = Visit(session, name, account, _ticket(name, account))
        self._set_account(visit, account)
        session.check_open()
        log.info("workshop_entered", name=name, address=session.address)
        session.has_played = True
        session.outbox.post(Playing(session.connection, visit.ticket))
        session.on_request = lambda part: self._receive(visit, part)
        self.visits.append(visit)
        self.service.tasks.start(self.charts.start())
        try:
            while True:  # Waiting at a question keeps typed lines from running as commands.
                await session.ask("")
        finally:
            self.visits.remove(visit)
            visit.stop_simulating()

    def close_idle_visits(self) -> None:
        most_ticks = self.service.settings.idle_minutes * 60 * TICKS_PER_SECOND
        for session in (visit.session for visit in self.visits):
            if session.silent_ticks >= most_ticks and not session.closed:
                session.close(session.message_text("idle-too-long"))

    async def _account(self, name: str) -> Account | None:
        """Return a character's account as it is now, or None if it is gone or banned."""
        if player := self.service.roster.online(name):
            account = player.account
        elif record := await self.service.roster.record(name):
            account = account_from(record.profile)
        else:
            return None
        return None if account.role != "admin" and self.sanctions.find("ban", name) else account

    def _set_account(self, visit: Visit, account: Account) -> None:
        """Give a visit its rights and tell the page, or end the visit if it has none."""
        visit.account, session = account, visit.session
        if account.acts_as == "player":
            session.close(session.message_text("build-not-a-builder"))
            return
        body = {"name": visit.name, "role": account.role}
        # As a panel, it is sent again whenever the page resumes its session.
        session.panels["Workshop.Ready"] = ready = SentPanel(encode_message("Workshop.Ready", body))
        session.send_gmcp(ready.message)

    def _change_role(self, player: Player) -> None:
        for visit in self.visits:
            if visit.name == player.name and not visit.session.closed:
                visit.stop_simulating()
                self._set_account(visit, player.account)

    def _announce_change(self, changes: CatalogChanges) -> None:
        for visit in self.visits:
            visit.session.send_gmcp(encode_message("Workshop.Changed", {}))

    def _receive(self, visit: Visit, part: RequestPart) -> None:
        session = visit.session
        session.last_line_tick = self.time.tick
        text = (visit.unfinished if part.index else "") + part.text
        visit.unfinished = text[: LONGEST_REQUEST + 1] if part.more else ""
        if part.more:
            return
        try:
            if len(text) > LONGEST_REQUEST:
                raise Refusal("workshop-too-long", most=f"{LONGEST_REQUEST:,}")
            if len(visit.requests) >= MOST_REQUESTS_AT_ONCE:
                raise Refusal("workshop-too-many", most=MOST_REQUESTS_AT_ONCE)
            try:
                request = msgspec.json.decode(text, type=PageRequest)
            except (msgspec.DecodeError, RecursionError) as error:
                raise Refusal("workshop-bad-request", reason=str(error)) from None
        except Refusal as refusal:
            visit.reply(part.number, faults=[Fault(session.message_text(refusal.message))])
            return
        task = self.service.tasks.start(self._answer(visit, part.number, request))
        visit.requests.add(task)
        task.add_done_callback(visit.requests.discard)

    async def _answer(self, visit: Visit, number: int, request: PageRequest) -> None:
        session = visit.session
        try:
            account = await self._account(visit.name)
            if account is None or _ticket(visit.name, account) != visit.ticket:
                session.close(session.message_text("workshop-login-ended"))
            if not session.closed:
                answers = Answers(self.service, self.charts, self.time, visit, number, request)
                visit.reply(number, await answers.answer())
        except EditRefusal as refusal:
            visit.reply(number, faults=refusal.faults)
        except Refusal as refusal:
            visit.reply(number, faults=[Fault(session.message_text(refusal.message))])
        except asyncio.CancelledError:
            visit.reply(number)
            raise
        except Exception:
            log.exception("workshop_request_failed", name=visit.name)
            visit.reply(number, faults=[Fault(session.message_text("server-fault"))])
