"""Staff matters: the first admin's claim code, roles, the audit log and notices at login.

Once a game has an admin, nothing done inside the game leaves it with none.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import InitVar, dataclass
from typing import Any, Protocol

import structlog

from content.text.messages import Message
from server.game.account import Account, Role, outranks
from server.game.checkpoints import Checkpoints
from server.game.game_time import GameTime
from server.game.player import Player
from server.game.roster import Roster
from server.game.shutdown import Shutdown
from server.game.zone_access import enforce_zone_access
from server.screen.text import Tone
from server.store.checkpoint_records import StartupState
from server.store.tables import AuditEntry
from world.model.refusal import Refusal

log = structlog.get_logger()

MOTD = "motd"


class Member(Protocol):
    """A staff member, who need not be in the world: one may be building from the browser."""

    name: str
    account: Account


@dataclass
class Staff:
    """Keeps the roles, the audit log and the message of the day, and sends notices to admins."""

    startup: InitVar[StartupState]
    roster: Roster
    checkpoints: Checkpoints
    shutdown: Shutdown
    time: GameTime

    def __post_init__(self, startup: StartupState) -> None:
        self.claim_code = None if startup.has_admin else _new_claim_code()
        """The code that makes the first admin. Only the console shows it; None once it is used."""
        self.motd = startup.notices.get(MOTD)
        self.admin_notices: list[Callable[[Player], None]] = []
        """Functions that tell an admin who has just logged in about something needing attention."""
        self.role_listeners: list[Callable[[Player], None]] = []
        """Functions that are called with each player, online or not, whose role has changed."""
        self._slow_commands: dict[asyncio.Task[Any], tuple[str, Role]] = {}
        """The slow staff commands now running, each with its player's name and required role."""
        self._uninterruptible: set[asyncio.Task[Any] | None] = set()

    def redeem_claim_code(self, typed: str) -> bool:
        """Use up the claim code if the typed text matches it, and return whether it did."""
        code = self.claim_code
        if code is None or not secrets.compare_digest(
            _normalized_code(typed), _normalized_code(code)
        ):
            return False
        self.claim_code = None
        return True

    def record(self, member: Member, action: str) -> AuditEntry:
        """Add a staff member's action to the audit log."""
        entry = AuditEntry(at=self.time.now(), staff=member.name, action=action)
        self.checkpoints.pending.entries.append(entry)
        return entry

    def mark_refused(self, entry: AuditEntry, reason: str = "") -> None:
        """Mark an entry's action as refused. If it is stored already, a second entry says so."""
        entries = self.checkpoints.pending.entries
        action = f"[refused] {entry.action}" + (f" ({reason})" if reason else "")
        entries[:] = [one for one in entries if one is not entry]
        entries.append(AuditEntry(at=self.time.now(), staff=entry.staff, action=action))

    def set_role(self, player: Player, role: Role, zones: tuple[str, ...] = ()) -> None:
        """Change a player's role and zones, and cancel their running commands that need more."""
        player.update_account(role=role, zones=zones)
        enforce_zone_access(player)
        for listener in self.role_listeners:
            listener(player)
        for task, (name, needed) in list(self._slow_commands.items()):
            is_current = task is asyncio.current_task()
            if name == player.name and not is_current and outranks(needed, player.account.acts_as):
                del self._slow_commands[task]
                if task not in self._uninterruptible:
                    task.cancel()

    @contextmanager
    def uninterrupted(self) -> Iterator[None]:
        """Protect a step from being left half done: a demotion ends the command only after it."""
        task = asyncio.current_task()
        was_slow_command = task in self._slow_commands
        self._uninterruptible.add(task)
        try:
            yield
        finally:
            self._uninterruptible.discard(task)
        if was_slow_command and task not in self._slow_commands:
            raise Refusal("command-stopped-by-demotion")

    async def run_while_role_held(
        self, player: Player, needed: Role, work: Awaitable[None]
    ) -> None:
        """Await a slow staff command, and cancel it if the player loses the role that it needs."""
        task = asyncio.current_task()
        assert task is not None
        if outranks(needed, player.account.acts_as):
            if isinstance(work, Coroutine):
                work.close()
            raise Refusal("command-stopped-by-demotion")
        self._slow_commands[task] = (player.name, needed)
        try:
            await work
        except asyncio.CancelledError:
            if task in self._slow_commands or task.uncancel():
                raise
            raise Refusal("command-stopped-by-demotion") from None
        finally:
            self._slow_commands.pop(task, None)

    def admins_online(self) -> list[Player]:
        everyone = self.roster.by_id.values()
        return [player for player in everyone if player.account.role == "admin"]

    def check_may_step_down(self, player: Player) -> None:
        """Raise Refusal if this player is the only admin online."""
        if self.admins_online() == [player]:
            raise Refusal("last-admin")

    def tell_admins(self, message: Message, tone: Tone) -> None:
        for admin in self.admins_online():
            admin.tell(message, tone=tone)

    def write_to_admins(self, text: str, tone: Tone) -> None:
        """Show the admins text that is already in words, such as a notice from the gateway."""
        self.tell_admins(Message("verbatim", text=text), tone)

    def report_saving_state(self, trouble: str | None) -> None:
        """Log and tell the admins that saving has failed or, given None, that it works again."""
        if trouble:
            log.error("saving_failed", reason=trouble)
            self.tell_admins(self._saving_failed_message(trouble), "danger")
        else:
            log.info("saving_resumed")
            self.tell_admins(Message("saving-resumed"), "good")

    def set_motd(self, text: str | None) -> None:
        self.motd = self.checkpoints.pending.notices[MOTD] = text

    def show_login_notices(self, player: Player) -> None:
        """Show a player who has just logged in the message of the day and any other notices."""
        if player.character.unseen and player.is_staff:
            player.write(player.message_text("you-are-unseen") + "\n", "notice")
        if self.motd:
            heading = player.message_text("motd-heading")
            gap = "\n" if "\n" in self.motd else " "
            player.write(f"{heading}{gap}{self.motd}\n", "notice")
        if warning := self.shutdown.warning():
            player.write(f"{warning}\n", "danger")
        self.show_admin_notices(player)

    def show_admin_notices(self, player: Player) -> None:
        """If the player is an admin, tell them about anything that needs attention."""
        if player.account.role == "admin":
            if trouble := self.checkpoints.checkpointer.failure:
                player.write(
                    f"{player.message_text(self._saving_failed_message(trouble))}\n", "danger"
                )
            for briefing in self.admin_notices:
                briefing(player)

    def _saving_failed_message(self, reason: str) -> Message:
        failure = Message("saving-failed", reason=reason)
        if self.checkpoints.checkpointer.moved:
            return Message("saving-failed-database-moved", failure=failure)
        return failure


def _new_claim_code() -> str:
    return "-".join(secrets.token_hex(2) for _ in range(4))


def _normalized_code(code: str) -> bytes:
    return "".join(filter(str.isalnum, code.lower())).encode()
