"""Takes over the connections that the gateway kept open through a restart or a crash.

A connection gets a character only if the gateway holds the ticket that was issued to it after its
password was checked. A dialogue, such as logging in, is never resumed: it starts again.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from server.accounts.login import Login
from server.game.player import Player
from server.game.roster import Roster
from server.game.session import Session
from server.game.sessions import Sessions
from server.handover.snapshot_format import SessionSnapshot
from server.wire import Attached, Start
from world.model.world import World


def snapshot_session(session: Session) -> SessionSnapshot:
    """Send a session's waiting output, and return what the next game needs to take it over."""
    session.flush()
    # True if the session's next line is an answer, such as a password or a builder's description.
    is_answering = (
        session.busy and session.listening
        if session.has_played
        else not (session.asking_name and session.listening)
    )
    return SessionSnapshot(
        [line for line in session.typed_ahead if isinstance(line, str)],
        session.input_ended,
        session.silent_ticks,
        session.at_prompt,
        session.busy,
        session.hidden or is_answering,
    )


@dataclass(frozen=True)
class SessionRestorer:
    """Gives each connection that survived a restart a session, and its player if it had one."""

    world: World
    roster: Roster
    sessions: Sessions
    login: Login

    def receive(
        self, start: Start, sessions: Mapping[int, SessionSnapshot], players: dict[int, Player]
    ) -> None:
        """Open a session for each connection, and attach its player or have it log in again.

        `players` are the snapshot's connected players, by connection. Any that is left over loses
        its link.
        """
        linked = []
        for attached in start.connections:
            snapshot = sessions.get(attached.connection, SessionSnapshot(at_prompt=True))
            snapshot.answer_next |= attached.hiding
            session = self._reopen(attached, snapshot)
            player = players.get(attached.connection)
            if player and player.ticket == attached.ticket:
                self.roster.attach(players.pop(attached.connection), session)
                linked.append(player)
                self.resume(session, snapshot)
            else:
                if start.cause == "crash" and not attached.ticket:
                    session.tell("game-is-back", tone="good")
                session.start_dialogue(self._log_in_again(session, attached.ticket, snapshot))
        for player in players.values():
            self.roster.lose_link(player)
        self.world.publish()
        for player in linked:
            player.view.report_everything()

    def resume(self, session: Session, snapshot: SessionSnapshot) -> None:
        """Let a session go on after a pause, first explaining anything that was interrupted."""
        if not session.has_played:
            session.start_dialogue(self._log_in_again(session, None, snapshot))
        elif snapshot.interrupted or snapshot.answer_next:
            session.start_dialogue(_explain_interruption(session, snapshot))
        else:
            session.run_queued_soon()

    def _reopen(self, attached: Attached, snapshot: SessionSnapshot) -> Session:
        session = self.sessions.open(attached.connection, attached.address)
        self.sessions.describe(session, attached.client)
        session.typed_ahead, session.input_ended = [*snapshot.typed_ahead], snapshot.input_ended
        session.last_line_tick -= snapshot.silent_ticks
        session.at_prompt, session.hidden = snapshot.at_prompt, attached.hiding
        return session

    async def _log_in_again(
        self, session: Session, ticket: str | None, snapshot: SessionSnapshot
    ) -> None:
        """Log a connection in by its ticket, or ask for a name if it has no valid one."""
        if ticket and session.wants_workshop:
            await self.login.enter_workshop(session, ticket.partition(" ")[0], ticket)
        if snapshot.answer_next or (ticket and snapshot.interrupted):
            await _explain_interruption(session, snapshot)
        if not (ticket and await self.login.resume_from_ticket(session, ticket)):
            # Commands typed for a character that is gone must not answer the login's questions.
            if ticket:
                session.typed_ahead.clear()
            await self.login.ask_for_name(session)


async def _explain_interruption(session: Session, snapshot: SessionSnapshot) -> None:
    """Tell a player that the restart cut a command or a dialogue short.

    After a dialogue, the next line is read unseen and discarded, since it may be a password.
    """
    if not snapshot.answer_next:
        session.tell("restart-interrupted-command", tone="notice")
        return
    session.tell("restart-interrupted-dialogue", tone="notice")
    await session.ask(session.message_text("restart-press-enter"), hidden=True)
    session.typed_ahead.clear()
