"""The running game: it hears the socket side's messages, and is stepped tick by tick.

A fault in one command, dialogue or timer is logged and stops nothing else.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any

import structlog

from combat.dice import Dice
from content.catalog import Catalog
from content.schema.values import TICKS_PER_SECOND
from server.accounts.login import Login
from server.accounts.passwords import Passwords
from server.accounts.sanctions import Sanctions
from server.accounts.staff import Staff, trouble_news
from server.building.jobs import Workshop
from server.game import lessons, saving
from server.game.dispatch import FAULT, CommandTable, run_line
from server.game.roster import Roster
from server.game.session import Disconnected, Outbox, Session
from server.game.shutdown import Shutdown
from server.screen.narrator import Narrator
from server.screen.text import Display, Tone
from server.settings import Settings
from server.store.store import Store
from server.wire import (
    Client,
    Closed,
    Described,
    InputEnded,
    Line,
    Listing,
    Opened,
    ToGame,
    ToGateway,
    Warned,
)
from world.characters.facts import Rewarded, SafeToLeave
from world.characters.links import lose_link
from world.clock import run_next
from world.facts import Fact, Scene
from world.state import World

log = structlog.get_logger()


def _log_fault(fault: Exception) -> None:
    log.error("listener_failed", exc_info=fault)


class Game:
    def __init__(
        self,
        settings: Settings,
        catalog: Catalog,
        store: Store,
        commands: CommandTable,
        passwords: Passwords | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.settings = settings
        self.commands = commands
        self.passwords = passwords or Passwords()
        self._clock = clock
        self.started_at = self.now()
        self.opening = store.opening()
        self.roster = Roster(self, store)
        self.world = World(catalog, Dice(settings.seed), self.opening.last_item_id, _log_fault)
        self.narrator = Narrator(self.world, self.roster.by_id, Dice(settings.seed))
        self.world.listeners += (self.narrator, self._note)
        saving.restore_dropped(self.world, self.opening.dropped, self.now())
        self.sessions: dict[int, Session] = {}
        self.login = Login(self)
        self.sanctions = Sanctions(self)
        self.staff = Staff(self)
        self.shutdown = Shutdown(self)
        self.workshop = Workshop(self)
        self.stopping = asyncio.Event()
        self.tasks: set[asyncio.Task[None]] = set()
        self.lateness: deque[float] = deque(maxlen=60 * TICKS_PER_SECOND)
        """How late each tick of the last minute began, in seconds."""
        self._alarms: dict[int, asyncio.Event] = {}

    def connect(self, deliver: Callable[[list[ToGateway]], None]) -> None:
        self.outbox = Outbox(deliver)
        self._listed: dict[str, str] = {}
        self._send_listing()

    async def halt(self) -> None:
        """Take no more input, and end all work in hand."""
        self.stopping.set()
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)
        self.passwords.close()
        self.workshop.worker.close()

    def now(self) -> int:
        return int(self._clock())

    # What the socket side tells the game.

    def receive(self, batch: list[ToGame]) -> None:
        for message in batch:
            try:
                self._hear(message)
            except Exception:
                log.exception("message_failed", kind=type(message).__name__)

    def _hear(self, message: ToGame) -> None:
        match message:
            case Line(connection, text):
                self.line(connection, text)
            case Opened(connection, address):
                self.opened(connection, address)
            case Described(connection, client):
                self.described(connection, client)
            case Warned(connection, reason):
                self.warned(connection, reason)
            case InputEnded(connection) if session := self.sessions.get(connection):
                session.input_ended = True
                self._run_typed_ahead_soon(session)
            case Closed(connection):
                self.closed(connection)

    def opened(self, connection: int, address: str) -> None:
        session = Session(
            self.outbox, connection, address, self.world.tick, self._run_typed_ahead_soon
        )
        self.sessions[connection] = session
        self.converse(session, self.login.greet(session))

    def described(self, connection: int, client: Client) -> None:
        if session := self.sessions.get(connection):
            session.client = client
            session.display = Display(client.width, client.colour, client.screen_reader)
            if session.player:
                session.player.fit_display()
                session.player.report_everything()

    def line(self, connection: int, text: str) -> None:
        session = self.sessions.get(connection)
        if session is None or session.closed or self.stopping.is_set():
            return
        if session.listening and not session.typed_ahead:
            self._run(session, text)
        elif len(session.typed_ahead) < (most := self.settings.queued_lines):
            session.typed_ahead.append(text)
        elif not session.overflowed:
            session.overflowed = True
            session.write(
                f"Too many commands at once: {most} wait, the rest were dropped.", "notice"
            )

    def _run(self, session: Session, text: str) -> None:
        if not session.hear(text, self.world.tick) and session.player:
            run_line(session.player, text)

    def _run_typed_ahead_soon(self, session: Session) -> None:
        if session.typed_ahead or session.input_ended:
            asyncio.get_running_loop().call_soon(self._run_typed_ahead, session)

    def _run_typed_ahead(self, session: Session) -> None:
        """One line to a turn of the loop, so that a long queue holds up no one else."""
        if not session.listening or self.stopping.is_set():
            return
        if session.typed_ahead:
            self._run(session, session.typed_ahead.pop(0))
            self._run_typed_ahead_soon(session)
            session.overflowed &= bool(session.typed_ahead)
        elif session.input_ended:
            session.hang_up()

    def warned(self, connection: int, message: str) -> None:
        if session := self.sessions.get(connection):
            session.write(message, "notice")

    def closed(self, connection: int) -> None:
        if session := self.sessions.pop(connection, None):
            session.end()
            if player := session.player:
                session.player = player.session = None
                lose_link(self.world, player.character)
                log.info("link_lost", name=player.name)

    def _send_listing(self) -> None:
        catalog = self.world.catalog
        facts = {
            "NAME": catalog.heading.name,
            "PLAYERS": len(self.roster.by_id),
            "UPTIME": self.started_at,
            "CODEBASE": "Losttrail",
            "AREAS": len(catalog.zones),
            "ROOMS": len(catalog.rooms),
            "MOBILES": len(catalog.creatures),
            "OBJECTS": len(catalog.items),
            "LEVELS": catalog.base.growth.highest_level,
            "RACES": len(catalog.base.races),
            **dict.fromkeys(("ANSI", "GMCP", "MCCP", "UTF-8"), 1),
        }
        listing = {name: str(value) for name, value in facts.items()}
        if listing != self._listed:
            self._listed = listing
            self.outbox.post(Listing(listing))

    # Work that takes longer than one turn of the loop.

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        if not task.cancelled() and task.exception():
            log.error("task_failed", exc_info=task.exception())

    def converse(self, session: Session, dialogue: Coroutine[Any, Any, None]) -> None:
        """Give the session to a dialogue or a slow command; other lines wait until it ends."""
        session.busy = True
        session.task = self.start(self._conversation(session, dialogue))

    async def _conversation(self, session: Session, dialogue: Coroutine[Any, Any, None]) -> None:
        try:
            await dialogue
        except Disconnected:
            pass
        except Exception:
            log.exception("dialogue_failed")
            session.write(FAULT, "danger")
        if session.closed:
            return
        if session.player is None:
            session.close("Goodbye.")
            return
        session.busy, session.task = False, None
        session.send("")
        self._run_typed_ahead_soon(session)

    async def wait(self, seconds: int) -> None:
        """By the game's own ticks, which tests step."""
        due = self.world.tick + max(1, seconds * TICKS_PER_SECOND)
        await self._alarms.setdefault(due, asyncio.Event()).wait()

    # Time.

    def begin_tick(self) -> None:
        self.world.publish()
        self.world.tick += 1
        if alarm := self._alarms.pop(self.world.tick, None):
            alarm.set()
        self.narrator.summaries.close_the_overdue(self.world.tick)
        if self.world.tick % TICKS_PER_SECOND == 0:
            self._send_listing()
        if self.world.tick % (5 * TICKS_PER_SECOND) == 0:
            self._close_the_idle()

    def run_timers(self, most: int) -> bool:
        """Returns whether more may be due."""
        for _ in range(most):
            try:
                if not run_next(self.world):
                    return False
            except Exception:
                log.exception("timer_failed")
        return True

    def _note(self, fact: Fact, scene: Scene) -> None:
        if isinstance(fact, Rewarded | SafeToLeave) and (
            player := self.roster.by_id.get(fact.actor.id)
        ):
            if isinstance(fact, Rewarded):
                lessons.note(player, lessons.VICTORY)
            else:
                self.roster.log_out(player)
                log.info("logged_out", name=player.name)

    def _close_the_idle(self) -> None:
        login_began = self.world.tick - self.settings.login_seconds * TICKS_PER_SECOND
        last_heard = self.world.tick - self.settings.idle_minutes * 60 * TICKS_PER_SECOND
        for session in list(self.sessions.values()):
            if session.closed:
                continue
            if session.player and session.heard_at <= last_heard:
                session.close("You have been idle a long while. Goodbye for now.")
            elif not session.has_played and session.login_timed_from() <= login_began:
                session.close("That took too long. Please connect again.")

    # Telling many.

    def announce(self, text: str, tone: Tone = "notice") -> None:
        for player in self.roster.by_id.values():
            player.write(text, tone)

    def store_trouble(self, reason: str | None) -> None:
        if reason:
            log.error("saving_failed", reason=reason)
            news = trouble_news(reason)
        else:
            log.info("saving_resumed")
            news = "The game is being saved again, and nothing was lost."
        self.staff.tell_admins(news, "danger" if reason else "good")
