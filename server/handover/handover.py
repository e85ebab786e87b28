"""Both ends of a hot restart: the old game's last steps, and the new game's first."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from zlib import crc32

import structlog
from msgspec import msgpack

from server.building.service import BuildService
from server.errors import OperatorError
from server.game.player import Player
from server.game.roster import Roster
from server.game.sessions import Sessions
from server.game.ticker import Ticker
from server.handover.game_snapshot import GameSnapshotter
from server.handover.reattach import SessionRestorer, snapshot_session
from server.handover.snapshot_format import VERSION, GameSnapshot
from server.handover.unpacking import UnreadableSnapshot
from server.store.checkpointer import Checkpointer
from server.wire import Start

log = structlog.get_logger()

COMMAND_WAIT_SECONDS = 0.2
"""How long a command that waits on the database or a password gets before it is interrupted."""
EDIT_WAIT_SECONDS = 3.0
BEING_EDITED = "A builder's change is going into play. Try again in a moment."


@dataclass(frozen=True)
class Handover:
    """Stops the old game and takes its snapshot, or starts the new game from that snapshot."""

    roster: Roster
    sessions: Sessions
    ticker: Ticker
    checkpointer: Checkpointer
    build_service: BuildService
    snapshotter: GameSnapshotter
    session_restorer: SessionRestorer

    async def give(self) -> bytes:
        """Stop play, save, and return the snapshot. If it raises OperatorError, play goes on."""
        if not await _wait_until(EDIT_WAIT_SECONDS, lambda: not self.build_service.changing_world):
            raise OperatorError(BEING_EDITED)
        self.ticker.paused = True
        self.sessions.pause()
        try:
            await _wait_until(COMMAND_WAIT_SECONDS, lambda: not self.sessions.any_working())
            if self.build_service.changing_world:
                raise OperatorError(BEING_EDITED)
            await self._save()
        except BaseException:
            self.ticker.paused = False
            self.sessions.unpause()
            raise
        try:
            game = self.snapshotter.pack()
        except Exception:
            # The restart goes on without the live state, since the new code may fix this fault.
            log.exception("snapshot_failed")
            game = b""
        sessions = {each.connection: snapshot_session(each) for each in self.sessions.still_open()}
        return msgpack.encode(GameSnapshot(VERSION, sessions, game, crc32(game)))

    async def _save(self) -> None:
        """Interrupt the commands that are still running, and then save the game.

        A command that ran on after the checkpoint could change the game without being saved.
        """
        working = [session for session in self.sessions.still_open() if session.working]
        await asyncio.gather(*(session.interrupt() for session in working))
        saved = await self.roster.save()
        for session in working:
            if session.has_played and not self.roster.playing(session):
                session.close(session.message_text("quit-saved" if saved else "session-goodbye"))
            elif not saved:
                self.session_restorer.resume(session, snapshot_session(session))
        if not saved:
            raise OperatorError(f"The game cannot be saved: {self.checkpointer.failure}.")

    def receive(self, start: Start) -> str:
        """Restore the game and its sessions, falling back on the saved state if the snapshot is
        unusable.

        Returns a note for admins about such a fallback, or an empty string.
        """
        snapshot, note = GameSnapshot(VERSION, {}, b""), ""
        connections: dict[int, Player] = {}
        if start.snapshot is not None:
            try:
                snapshot = msgpack.decode(start.snapshot, type=GameSnapshot)
                if snapshot.version != VERSION:
                    raise UnreadableSnapshot(f"it is of version {snapshot.version}, not {VERSION}")
                if not snapshot.game:
                    raise UnreadableSnapshot("the old game could not write it")
                if snapshot.checksum != crc32(snapshot.game):
                    raise UnreadableSnapshot("it is damaged")
                restored = self.snapshotter.unpack(snapshot.game)
            except Exception as error:
                log.warning("snapshot_unreadable", exc_info=error)
                note = (
                    f"The snapshot could not be used ({error}). Characters and dropped items are "
                    "as saved; fights, creatures, corpses and groups start afresh."
                )
            else:
                connections = self.snapshotter.install(restored)
        self.session_restorer.receive(start, snapshot.sessions, connections)
        return note


async def _wait_until(seconds: float, condition: Callable[[], bool]) -> bool:
    """Wait for a condition to become true. Return False if the time runs out first."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(0.002)
    return True
