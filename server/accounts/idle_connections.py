"""Closes connections that hold a place and do not play, so that those who do can get in."""

from collections import Counter

import structlog

from content.schema.values import TICKS_PER_SECOND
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
FULL = "The game is full. Please try again in a few minutes."


class IdleReaper:
    def __init__(
        self,
        settings: Settings,
        sessions: Sessions,
        login: Login,
        throttles: Throttles,
        time: GameTime,
    ) -> None:
        self._settings = settings
        self._sessions = sessions
        self._login = login
        self._throttles = throttles
        self._time = time

    async def greet(self, session: Session) -> None:
        """An address that was closed to make room cannot take the last places again at once."""
        free = self._settings.max_connections - len(self._sessions)
        if free < self._settings.connections_per_address and self._is_crowding(session):
            _give_up_on(session, FULL)
        else:
            await self._login.greet(session)

    def _is_crowding(self, session: Session) -> bool:
        return self._throttles.crowding.count(session.address, self._time.tick) > 1

    def close_the_idle(self) -> None:
        idle_ticks = self._settings.idle_minutes * 60 * TICKS_PER_SECOND
        last_heard, waiting = self._time.tick - idle_ticks, []
        for session in self._sessions.still_open():
            if session.has_played:
                if session.heard_at <= last_heard and session.prompter:
                    session.close("You have been idle a long while. Goodbye for now.")
            elif self._is_overdue(session):
                _give_up_on(session, "That took too long. Please connect again.")
            else:
                waiting.append(session)
        if len(self._sessions) >= self._settings.max_connections:
            self._make_room(waiting)

    def _is_overdue(self, session: Session) -> bool:
        """Making a character takes reading, so there each answer starts the time afresh."""
        allowed = self._settings.login_seconds * TICKS_PER_SECOND
        taken = self._time.tick - session.opened_at
        if session.creating:
            return session.silent_ticks >= allowed or taken >= CREATION_FACTOR * allowed
        return taken >= allowed

    def _make_room(self, waiting: list[Session]) -> None:
        """At the cost of the address that has the most connections still at the door."""
        opened_by = self._time.tick - CROWDED_LOGIN_TICKS
        slow = [session for session in waiting if session.opened_at <= opened_by]
        for source, _ in Counter(address_group(session.address) for session in slow).most_common(1):
            for session in slow:
                if address_group(session.address) == source:
                    self._throttles.crowding.add(session.address, self._time.tick)
                    _give_up_on(session, FULL)


def _give_up_on(session: Session, reason: str) -> None:
    log.info("login_abandoned", address=session.address, reason=reason)
    session.close(reason)
