"""Closes connections that take up a place without playing, so that real players can get in."""

from collections import Counter
from dataclasses import dataclass

import structlog

from content.schema.values import TICKS_PER_SECOND
from content.text.messages import Message
from server.accounts.login import Login
from server.accounts.throttles import Throttles
from server.addresses import address_group
from server.game.game_time import GameTime
from server.game.session import Session
from server.game.sessions import Sessions
from server.settings import Settings

log = structlog.get_logger()

CREATION_FACTOR = 4
"""Making a character may take this many times as long as logging in."""
CROWDED_LOGIN_TICKS = 10 * TICKS_PER_SECOND
"""When the game is full, a login that has taken this long may be closed to make room."""


@dataclass
class IdleReaper:
    """Closes idle connections and slow logins, so that they cannot fill the game."""

    settings: Settings
    sessions: Sessions
    login: Login
    throttles: Throttles
    time: GameTime

    async def greet(self, session: Session) -> None:
        """Start the login of a new connection, unless its address is crowding a nearly full game.

        An address whose logins were closed to make room cannot take the last places again at once.
        """
        free = self.settings.max_connections - len(self.sessions)
        if free < self.settings.connections_per_address and self._is_crowding(session):
            _abandon_login(session, Message("game-full"))
        else:
            await self.login.greet(session)

    def _is_crowding(self, session: Session) -> bool:
        return self.throttles.crowding.count(session.address, self.time.tick) > 1

    def close_idle_connections(self) -> None:
        """Close idle players and overdue logins, and make room if the game is full."""
        idle_ticks = self.settings.idle_minutes * 60 * TICKS_PER_SECOND
        idle_since = self.time.tick - idle_ticks
        waiting = []
        for session in self.sessions.still_open():
            if session.has_played:
                if session.last_line_tick <= idle_since and session.prompter:
                    session.close(session.message_text("idle-too-long"))
            elif self._is_overdue(session):
                _abandon_login(session, Message("login-too-slow"))
            else:
                waiting.append(session)
        if len(self.sessions) >= self.settings.max_connections:
            self._make_room(waiting)

    def _is_overdue(self, session: Session) -> bool:
        """Return whether a connection has taken too long to log in.

        Character creation takes reading, so each answer there restarts the time, up to a limit.
        """
        allowed = self.settings.login_seconds * TICKS_PER_SECOND
        taken = self.time.tick - session.opened_at
        if session.creating:
            return session.silent_ticks >= allowed or taken >= CREATION_FACTOR * allowed
        return taken >= allowed

    def _make_room(self, waiting: list[Session]) -> None:
        """Close the slow logins of the address group that has the most of them."""
        opened_by = self.time.tick - CROWDED_LOGIN_TICKS
        slow = [session for session in waiting if session.opened_at <= opened_by]
        if not slow:
            return
        [(busiest, _)] = Counter(address_group(each.address) for each in slow).most_common(1)
        for session in slow:
            if address_group(session.address) == busiest:
                self.throttles.crowding.add(session.address, self.time.tick)
                _abandon_login(session, Message("game-full"))


def _abandon_login(session: Session, message: Message) -> None:
    reason = session.message_text(message)
    log.info("login_abandoned", address=session.address, reason=reason)
    session.close(reason)
