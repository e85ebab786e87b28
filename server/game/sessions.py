"""Every open connection, and what the gateway says of each."""

from collections.abc import Callable, Coroutine
from typing import Any

import structlog

from content.schema.values import TICKS_PER_SECOND
from server.game.roster import Roster
from server.game.session import Session, SessionTools
from server.screen.text import Tone, display_of
from server.settings import Settings
from server.wire import (
    Client,
    Closed,
    Described,
    InputEnded,
    Line,
    Opened,
    Readdressed,
    RestartEnded,
    ToGame,
    Warned,
)

log = structlog.get_logger()


class Sessions:
    def __init__(
        self,
        settings: Settings,
        tools: SessionTools,
        roster: Roster,
        greet: Callable[[Session], Coroutine[Any, Any, None]],
        readdressed: Callable[[Session], None],
        tell_admins: Callable[[str, Tone], None],
    ) -> None:
        self._settings = settings
        self._tools = tools
        self._roster = roster
        self._greet = greet
        self._readdressed = readdressed
        self._tell_admins = tell_admins
        self.by_connection: dict[int, Session] = {}

    def __len__(self) -> int:
        return len(self.by_connection)

    def still_open(self) -> list[Session]:
        return [session for session in self.by_connection.values() if not session.closed]

    def any_working(self) -> bool:
        return any(session.working for session in self.by_connection.values() if session.busy)

    def open(self, connection: int, address: str) -> Session:
        session = self.by_connection[connection] = Session(self._tools, connection, address)
        return session

    def pause(self) -> None:
        self._tools.paused = True

    def unpause(self) -> None:
        self._tools.paused = False
        for session in self.by_connection.values():
            session.catch_up_soon()

    def receive(self, batch: list[ToGame]) -> None:
        """A fault in one message is logged, and stops no other."""
        for message in batch:
            try:
                if isinstance(message, RestartEnded):
                    self._tell_admins(message.text, "good" if message.succeeded else "danger")
                elif session := self.by_connection.get(message.connection):
                    self._tell(session, message)
                elif isinstance(message, Opened):
                    session = self.open(message.connection, message.address)
                    session.converse(self._greet(session))
            except Exception:
                log.exception("message_failed", kind=type(message).__name__)

    def _tell(self, session: Session, message: ToGame) -> None:
        match message:
            case Line():
                session.hear(message.text)
            case Described():
                self.describe(session, message.client)
            case Warned():
                session.write(message.reason, "notice")
            case Readdressed():
                session.address = message.address
                self._readdressed(session)
            case InputEnded():
                session.end_input()
            case Closed():
                del self.by_connection[session.connection]
                session.end()
                if player := self._roster.playing(session):
                    self._roster.lose_link(player)

    def describe(self, session: Session, client: Client) -> None:
        session.client = client
        session.display = display_of(client)
        session.repeat_panels()
        if player := self._roster.playing(session):
            player.view.fit_display()
            player.view.report_everything()

    def close_the_idle(self) -> None:
        tick = self._tools.time.tick
        login_began = tick - self._settings.login_seconds * TICKS_PER_SECOND
        last_heard = tick - self._settings.idle_minutes * 60 * TICKS_PER_SECOND
        for session in self.still_open():
            if session.heard_at <= last_heard and self._roster.playing(session):
                session.close("You have been idle a long while. Goodbye for now.")
            elif not session.has_played and session.login_timed_from() <= login_began:
                session.close("That took too long. Please connect again.")
