"""Running the game: the first admin, roles, the audit log, and what is said at login.

Once a game has an admin, nothing done inside it leaves it with none.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

import structlog

from server.game.account import Role, outranks
from server.game.checkpoints import Checkpoints
from server.game.game_time import GameTime
from server.game.player import Player
from server.game.roster import Roster
from server.game.shutdown import Shutdown
from server.game.zone_access import UNSEEN, keep_in_bounds
from server.screen.text import Tone
from server.store.checkpoint_records import StartupState
from server.store.tables import AuditEntry
from world.model.refusal import Refusal

log = structlog.get_logger()

MOTD = "motd"
DEMOTED = "Your role has changed, so that command stops here."


class Staff:
    def __init__(
        self,
        opening: StartupState,
        roster: Roster,
        checkpoints: Checkpoints,
        shutdown: Shutdown,
        time: GameTime,
    ) -> None:
        self._roster = roster
        self._checkpoints = checkpoints
        self._shutdown = shutdown
        self._time = time
        self.claim_code = None if opening.has_admin else _new_code()
        """Shown on the console alone, and gone once it is used."""
        self.motd = opening.notices.get(MOTD)
        self.admin_briefings: list[Callable[[Player], None]] = []
        """Each tells an admin who has just logged in of what needs attention."""
        self._errands: dict[asyncio.Task[Any], tuple[str, Role]] = {}
        """Slow staff commands in hand, each with who gave it and the role that it takes."""
        self._uninterruptible: set[asyncio.Task[Any] | None] = set()

    def redeem(self, typed: str) -> bool:
        code = self.claim_code
        if code is None or not secrets.compare_digest(_bare(typed), _bare(code)):
            return False
        self.claim_code = None
        return True

    def record(self, player: Player, action: str) -> None:
        entry = AuditEntry(at=self._time.now(), staff=player.name, action=action)
        self._checkpoints.pending.entries.append(entry)

    def set_role(self, player: Player, role: Role, zones: tuple[str, ...] = ()) -> None:
        player.amend(role=role, zones=zones)
        keep_in_bounds(player)
        for task, (name, needed) in list(self._errands.items()):
            mine = task is asyncio.current_task()
            if name == player.name and not mine and outranks(needed, player.account.acts_as):
                del self._errands[task]
                if task not in self._uninterruptible:
                    task.cancel()

    @contextmanager
    def uninterrupted(self) -> Iterator[None]:
        """For a step that must not be left half done: a demotion ends the command after it."""
        task = asyncio.current_task()
        was_errand = task in self._errands
        self._uninterruptible.add(task)
        try:
            yield
        finally:
            self._uninterruptible.discard(task)
        if was_errand and task not in self._errands:
            raise Refusal(DEMOTED)

    async def run_while_role_held(
        self, player: Player, needed: Role, work: Awaitable[None]
    ) -> None:
        """Do a slow command's work, which ends wherever it is if the player loses the role."""
        task = asyncio.current_task()
        assert task is not None
        if outranks(needed, player.account.acts_as):
            if isinstance(work, Coroutine):
                work.close()
            raise Refusal(DEMOTED)
        self._errands[task] = (player.name, needed)
        try:
            await work
        except asyncio.CancelledError:
            if task in self._errands or task.uncancel():
                raise
            raise Refusal(DEMOTED) from None
        finally:
            self._errands.pop(task, None)

    def admins_online(self) -> list[Player]:
        everyone = self._roster.by_id.values()
        return [player for player in everyone if player.account.role == "admin"]

    def check_may_step_down(self, player: Player) -> None:
        if self.admins_online() == [player]:
            raise Refusal(
                "That could leave the game with no admin. Another admin must be online first."
            )

    def tell_admins(self, text: str, tone: Tone) -> None:
        for admin in self.admins_online():
            admin.write(text, tone)

    def tell_of_store(self, trouble: str | None) -> None:
        if trouble:
            log.error("saving_failed", reason=trouble)
            self.tell_admins(self._trouble_news(trouble), "danger")
        else:
            log.info("saving_resumed")
            self.tell_admins("The game is being saved again, and nothing was lost.", "good")

    def set_motd(self, text: str | None) -> None:
        self.motd = self._checkpoints.pending.notices[MOTD] = text

    def brief(self, player: Player) -> None:
        """What one who has just logged in has missed."""
        if player.character.unseen and player.is_staff:
            player.write(f"{UNSEEN}\n", "notice")
        if self.motd:
            gap = "\n" if "\n" in self.motd else " "
            player.write(f"Message of the day:{gap}{self.motd}\n", "notice")
        if warning := self._shutdown.warning():
            player.write(f"{warning}\n", "danger")
        self.brief_if_admin(player)

    def brief_if_admin(self, player: Player) -> None:
        """Tell an admin of what needs attention."""
        if player.account.role == "admin":
            if trouble := self._checkpoints.checkpointer.failure:
                player.write(f"{self._trouble_news(trouble)}\n", "danger")
            for briefing in self.admin_briefings:
                briefing(player)

    def _trouble_news(self, reason: str) -> str:
        news = f"The game cannot be saved: {reason}. Play goes on, and saving is tried again."
        if self._checkpoints.checkpointer.moved:
            news += " The database is still open: `backup` writes it out, and so does stopping."
        return news


def _new_code() -> str:
    return "-".join(secrets.token_hex(2) for _ in range(4))


def _bare(code: str) -> bytes:
    return "".join(filter(str.isalnum, code.lower())).encode()
