"""Running the server: news, its health, its record, and stopping it."""

import time
from datetime import UTC, datetime

import psutil

from server.accounts.sanctions import because
from server.commands.admin import TOPIC
from server.commands.admin.arguments import leading_span
from server.commands.arguments import first_word, required
from server.commands.confirming import confirm
from server.commands.registry import command
from server.game.answers import whole_number
from server.game.player import Player
from server.screen.text import spoken_time, styled
from server.store.faults import StoreUnavailable
from world.refusal import Refusal

USUAL_ENTRIES = 20
MOST_ENTRIES = 100


@command(TOPIC, role="admin", in_full=True)
def announce(player: Player, text: str) -> None:
    """Tell everyone who is playing, whatever they ignore."""
    player.game.announce(f"[announcement] {player.name}: {required(text, 'Announce what?')}")


@command(TOPIC, role="admin", in_full=True)
async def motd(player: Player, text: str) -> None:
    """Read or set the message of the day, which everyone sees at login.

    motd
    motd The fen opens on Friday.
    motd clear
    """
    staff = player.game.staff
    if not text:
        player.write(staff.motd or "There is no message of the day.")
        return
    staff.set_motd(None if text.lower() in ("clear", "none", "off") else text)
    await confirm(player, f"The message of the day is {'set' if staff.motd else 'cleared'}.")


@command(TOPIC, role="admin", in_full=True)
async def shutdown(player: Player, text: str) -> None:
    """Save and stop the server. While the game cannot be saved, it keeps running.

    shutdown                   at once
    shutdown 5m a new release  after a countdown that everyone sees
    shutdown cancel
    shutdown unsaved           at once, even if that loses play
    """
    game = player.game
    word, reason = first_word(text)
    if word == "cancel":
        if not game.shutdown.cancel():
            raise Refusal("No shutdown is planned.")
        game.announce("The shutdown is called off.", "good")
    elif word in ("", "now", "unsaved"):
        if word != "unsaved" and not await game.roster.save():
            raise Refusal(
                f"The game cannot be saved: {game.roster.checkpointer.trouble}. It keeps running. "
                "`shutdown unsaved` stops it all the same, and loses what is not stored."
            )
        game.announce(f"{player.name} is stopping the server.{because(reason)}", "danger")
        game.stopping.set()
    else:
        seconds, reason = leading_span(text)
        if seconds is None:
            raise Refusal("Give `shutdown` alone, or with a time such as 5m, `now` or `cancel`.")
        game.shutdown.schedule(seconds, reason)


@command(TOPIC, role="admin", audited=False)
def status(player: Player, text: str) -> None:
    """See how the server is doing. Tick lateness is over the last minute."""
    game = player.game
    checkpointer = game.roster.checkpointer
    lateness = sorted(game.lateness) or [0.0]
    fights = sum(
        actor.target.target is not actor or actor.id < actor.target.id
        for actor in game.world.actors.values()
        if actor.target
    )
    facts = {
        "Players": len(game.roster.by_id),
        "Connections": len(game.sessions),
        "Fights": fights,
        "Tick lateness p99": f"{lateness[(len(lateness) * 99 - 1) // 100] * 1000:.1f} ms",
        "Tick lateness worst": f"{lateness[-1] * 1000:.1f} ms",
        "Checkpoint age": f"{time.monotonic() - checkpointer.landed_at:.1f} s",
        "Memory": f"{psutil.Process().memory_info().rss / 1e6:.0f} MB",
        "Uptime": spoken_time(game.now() - game.started_at),
        "Saving": f"failing: {checkpointer.trouble}" if checkpointer.trouble else "working",
    }
    player.write("\n".join(f"{name}: {value}" for name, value in facts.items()))
    if warning := game.shutdown.warning():
        player.write(warning, "danger")


@command(TOPIC, role="admin", audited=False)
async def audit(player: Player, text: str) -> None:
    """Read the record of staff commands, newest last. Times are UTC.

    audit
    audit 50        the last 50
    audit bob 50    Bob's last 50
    """
    count, staff = USUAL_ENTRIES, None
    for word in text.split():
        number = whole_number(word)
        count, staff = (count, word.lower()) if number is None else (number, staff)
    if not 1 <= count <= MOST_ENTRIES:
        raise Refusal(f"Ask for 1 to {MOST_ENTRIES} entries.")
    roster = player.game.roster
    first_id, entries = roster.checkpointer.unlanded_audit()
    entries += roster.pending.audit
    entries = [entry for entry in entries if staff in (None, entry.staff.lower())]
    try:
        entries = await roster.store.read_audit(count, staff, before=first_id) + entries
    except StoreUnavailable:
        player.write("The database can't be read, so these are only the latest.", "danger")
    for at, name, action in entries[-count:]:
        line = f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M:%S} {name}: {action}"
        player.send(styled(line, "plain", player.display, hang=2))
    if not entries:
        player.write("There are no such entries.")
