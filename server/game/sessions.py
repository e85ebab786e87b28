"""Holds every open session, and delivers the gateway's messages to them."""

from collections.abc import Callable, Coroutine
from typing import Any

import structlog

from server.game.roster import Roster
from server.game.session import Session, SessionTools
from server.screen.gmcp.standard import encode_message
from server.screen.text import Tone, display_of
from server.wire import (
    Client,
    Closed,
    Described,
    InputEnded,
    Line,
    Opened,
    PageAddress,
    Readdressed,
    RequestPart,
    RestartEnded,
    ToGame,
    Warned,
)

log = structlog.get_logger()


class Sessions:
    """All of the game's sessions, by connection number."""

    def __init__(
        self,
        tools: SessionTools,
        roster: Roster,
        readdressed: Callable[[Session], None],
        tell_admins: Callable[[str, Tone], None],
    ) -> None:
        self._tools = tools
        self._roster = roster
        self.greet: Callable[[Session], Coroutine[Any, Any, None]]
        """The dialogue that a new connection begins with."""
        self._readdressed = readdressed
        self._tell_admins = tell_admins
        self.by_connection: dict[int, Session] = {}
        self.page_url = ""
        """Where the gateway serves the browser page, if it does."""

    def __len__(self) -> int:
        return len(self.by_connection)

    def still_open(self) -> list[Session]:
        return [session for session in self.by_connection.values() if not session.closed]

    def any_working(self) -> bool:
        """Return whether any session is waiting for slow work, such as a password check."""
        return any(session.working for session in self.by_connection.values() if session.busy)

    def open(self, connection: int, address: str) -> Session:
        session = self.by_connection[connection] = Session(self._tools, connection, address)
        return session

    def pause(self) -> None:
        """Make all typed lines wait until `unpause`."""
        self._tools.paused = True

    def unpause(self) -> None:
        self._tools.paused = False
        for session in self.by_connection.values():
            session.run_queued_soon()

    def receive(self, batch: list[ToGame]) -> None:
        """Handle a batch of the gateway's messages. A fault in one is logged and skipped."""
        for message in batch:
            try:
                if isinstance(message, Line) and (
                    session := self.by_connection.get(message.connection)
                ):
                    session.receive_line(message.text)
                elif isinstance(message, PageAddress):
                    self.page_url = message.url
                elif isinstance(message, RestartEnded):
                    self._tell_admins(message.text, "good" if message.succeeded else "danger")
                elif session := self.by_connection.get(message.connection):
                    self._handle(session, message)
                elif isinstance(message, Opened):
                    session = self.open(message.connection, message.address)
                    session.start_dialogue(self.greet(session))
            except Exception:
                log.exception("message_failed", kind=type(message).__name__)
        self._tools.outbox.send_replies_if_busy()

    def _handle(self, session: Session, message: ToGame) -> None:
        match message:
            case Described():
                self.describe(session, message.client)
            case RequestPart() if session.on_request and not (session.closed or self._tools.paused):
                session.on_request(message)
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
                task, session.task = session.task, None
                if task and not session.has_played:
                    task.cancel()  # Otherwise it would keep its place in the queue of logins.
                if player := self._roster.playing(session):
                    self._roster.lose_link(player)

    def describe(self, session: Session, client: Client) -> None:
        """Apply a client's new capabilities to its session, and resend its GMCP state."""
        reader = session.display.screen_reader
        session.set_client(client)
        session.display = display_of(client)
        if session.creating:  # Keep the answer that the new player gave about a screen reader.
            session.display = session.display._replace(screen_reader=reader)
        session.repeat_panels()
        if session.wants_echo:
            session.send_gmcp(encode_message("Echo.Start", {}))
        if player := self._roster.playing(session):
            player.view.fit_display()
            player.view.report_everything()
