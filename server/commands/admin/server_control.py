"""Admin commands for announcements, status, backups, and stopping or restarting the server."""

from content.text.messages import Message
from server.accounts.staff import Staff
from server.commands.admin.arguments import parse_leading_duration
from server.commands.framework.arguments import first_word, required
from server.commands.framework.registry import command
from server.commands.framework.save_confirmation import confirm
from server.errors import OperatorError
from server.game.checkpoints import Checkpoints
from server.game.player import Player
from server.game.roster import Roster
from server.game.shutdown import Shutdown
from server.operations.backups import Backups
from server.operations.status import StatusReporter
from server.screen.outbox import Outbox
from server.wire import RestartWanted
from world.model.refusal import Refusal

MOST_MOTD_LINES = 20


@command("Admin", role="admin", in_full=True)
def announce(player: Player, text: str, roster: Roster) -> None:
    """Tell everyone who is playing, whatever they ignore."""
    required(text, "announce-what")
    roster.announce(f"[announcement] {player.name}: {text}")


@command("Admin", role="admin", in_full=True)
async def motd(player: Player, text: str, staff: Staff, roster: Roster) -> None:
    """Read or set the message of the day, which everyone sees at login.

    motd
    motd The fen opens on Friday.
    motd + Bring a rope.    adds a line; `motd +` alone, an empty one
    motd clear
    """
    if not text:
        player.write(staff.motd or player.message_text("motd-none"))
        return
    word, line = first_word(text)
    if word == "+":
        lines = staff.motd.split("\n") if staff.motd else []
        if len(lines) >= MOST_MOTD_LINES:
            raise Refusal("motd-too-long", most=MOST_MOTD_LINES)
        staff.set_motd("\n".join((*lines, line)) or None)
    else:
        staff.set_motd(None if text.lower() in ("clear", "none", "off") else text)
    await confirm(player, Message("motd-set") if staff.motd else Message("motd-cleared"), roster)


@command("Admin", role="admin", in_full=True)
async def shutdown_(
    player: Player, text: str, roster: Roster, shutdown: Shutdown, checkpoints: Checkpoints
) -> None:
    """Save and stop the server. While the game cannot be saved, it keeps running.

    shutdown                   at once
    shutdown 5m a new release  after a countdown that everyone sees
    shutdown cancel
    shutdown unsaved           at once; what the database lacks goes to a rescue file
    """
    word, reason = first_word(text)
    if word == "cancel":
        if not shutdown.cancel():
            raise Refusal("shutdown-not-planned")
        roster.announce(player.message_text("shutdown-cancelled"), "good")
    elif word in ("", "now", "unsaved"):
        if word != "unsaved" and not await roster.save():
            raise Refusal("shutdown-cannot-save", reason=checkpoints.checkpointer.failure)
        notice = Message("shutdown-now", admin=player.name)
        if reason:
            notice = Message("notice-with-reason", notice=notice, reason=reason)
        roster.announce(player.message_text(notice), "danger")
        shutdown.stopping.set()
    else:
        seconds, reason = parse_leading_duration(text)
        if seconds is None:
            raise Refusal("shutdown-usage")
        shutdown.schedule(seconds, reason)


@command("Admin", role="admin", audited=False)
def status_(player: Player, text: str, shutdown: Shutdown, status: StatusReporter) -> None:
    """See how the server is doing. Tick lateness is over the last minute."""
    player.write("\n".join(f"{label}: {figure}" for label, figure in status.rows()))
    if warning := shutdown.warning():
        player.write(warning, "danger")


@command("Admin", role="admin", in_full=True)
async def backup(player: Player, text: str, backups: Backups) -> None:
    """Back the game up now, into the folder of the daily backups."""
    if text:
        raise Refusal("backup-usage")
    try:
        file = await backups.make()
    except OperatorError as error:
        raise Refusal("backup-failed", reason=str(error)) from None
    player.tell("backup-done", file=file)


@command("Admin", role="admin", in_full=True)
def restart(player: Player, text: str, outbox: Outbox) -> None:
    """Start the code that is installed now, with the world's files as they are now, and hand the
    game over to it. No one is disconnected, and fights go on. If the new code or the world fails
    to load, this game plays on, and you read why."""
    if text:
        raise Refusal("restart-usage")
    outbox.post(RestartWanted(player.session.connection if player.session else 0))
    player.tell("restart-begun")
