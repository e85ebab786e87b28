"""Kicks, mutes and bans. They only end a connection, so none is a way out of a fight."""

from ipaddress import ip_address

from content.text.phrases import counted
from server.accounts.sanctions import AddressRange, Sanctions, address_range
from server.commands.admin.arguments import leading_span, name_in, record_of
from server.commands.framework.arguments import first_word, player_online, required
from server.commands.framework.registry import command
from server.commands.framework.save_confirmation import confirm
from server.game.player import Player
from server.game.roster import Roster
from server.game.session import Session
from server.game.sessions import Sessions
from server.screen.text import because
from server.store.errors import DamagedRecord
from world.model.refusal import Refusal

MOST_LISTED = 100


@command("Admin", role="admin", in_full=True)
def kick(player: Player, text: str, roster: Roster) -> None:
    """Disconnect a player, who may come back. Their character finishes any fight first.

    kick bob
    kick bob cool off
    """
    word, reason = first_word(text)
    subject = player_online(player, name_in(player, word), roster)
    if subject is player:
        raise Refusal("`quit` takes you out.")
    if subject.session is None:
        raise Refusal(f"{subject.name}'s link is down already.")
    subject.session.close(f"An admin has disconnected you.{because(reason)}")
    fighting = " The character fights on until it is safe." if subject.character.target else ""
    player.write(f"{subject.name} is disconnected.{fighting}")


def _subject_in(player: Player, word: str) -> str | AddressRange:
    if not any(mark in required(word, "Give a name or an address range.") for mark in ".:/"):
        return name_in(player, word)
    found = address_range(word)
    if found is None:
        raise Refusal("Give an address or a range, such as 192.0.2.7 or 192.0.2.0/24.")
    return found


async def _check_not_admin(player: Player, name: str, roster: Roster) -> None:
    if name == player.name:
        raise Refusal("You can't do that to yourself.")
    try:
        record = await record_of(name, roster)
    except DamagedRecord:
        return
    if record.profile.role == "admin":
        raise Refusal(f"{name} is an admin. Change their `role` first.")


@command("Admin", role="admin", in_full=True)
async def mute(player: Player, text: str, roster: Roster, sanctions: Sanctions) -> None:
    """Silence a character on every channel, online or not. With no time, until `unmute`.

    mute bob
    mute bob 30m shouting
    """
    word, rest = first_word(text)
    name, (seconds, reason) = name_in(player, word), leading_span(rest)
    await _check_not_admin(player, name, roster)
    terms = player.message_text(
        sanctions.terms(sanctions.impose("mute", name, seconds, reason, player.name))
    )
    if subject := roster.online(name):
        subject.write(f"You are muted {terms}", "danger")
    await confirm(player, f"{name} is muted {terms}", roster)


@command("Admin", role="admin", in_full=True)
async def unmute(player: Player, text: str, roster: Roster, sanctions: Sanctions) -> None:
    """Let a muted character speak again."""
    name = name_in(player, text)
    if not sanctions.find("mute", name):
        raise Refusal(f"{name} is not muted.")
    sanctions.lift("mute", name)
    if subject := roster.online(name):
        subject.write("You may speak again.", "notice")
    await confirm(player, f"{name} may speak again.", roster)


def _sessions_within(
    player: Player, banned: AddressRange, roster: Roster, sessions: Sessions
) -> list[Session]:
    caught = [each for each in sessions.still_open() if ip_address(each.address) in banned]
    for session in caught:
        if (other := roster.playing(session)) and other.account.role == "admin":
            who = "you" if other is player else f"{other.name}, an admin,"
            raise Refusal(f"That would shut {who} out: {session.address} is in {banned}.")
    return caught


@command("Admin", role="admin", in_full=True)
async def ban(
    player: Player, text: str, roster: Roster, sanctions: Sanctions, sessions: Sessions
) -> None:
    """Keep out a character, an address or a range. With no time, until `unban`. Those who are
    banned read the reason.

        ban bob 7d cheating
        ban 192.0.2.7
        ban 192.0.2.0/24 12h a flood of sign-ups
    """
    word, rest = first_word(text)
    subject, (seconds, reason) = _subject_in(player, word), leading_span(rest)
    if isinstance(subject, str):
        await _check_not_admin(player, subject, roster)
        online = roster.online(subject)
        caught = [online.session] if online and online.session else []
    else:
        player.waiting_session()
        caught = _sessions_within(player, subject, roster, sessions)
    terms = player.message_text(
        sanctions.terms(sanctions.impose("ban", str(subject), seconds, reason, player.name))
    )
    for session in caught:
        session.close(f"You are banned {terms}")
    closed = f"\n{counted(len(caught), 'connection')} closed." if caught else ""
    await confirm(player, f"{subject} is banned {terms}{closed}", roster)


@command("Admin", role="admin", in_full=True)
async def unban(player: Player, text: str, sanctions: Sanctions, roster: Roster) -> None:
    """Lift a ban on a name or a range, as `bans` shows it."""
    subject = _subject_in(player, text)
    lifted = sanctions.find("ban", str(subject))
    if lifted:
        sanctions.lift("ban", lifted.subject)
    other = None if isinstance(subject, str) else sanctions.ban_on_address(str(subject[0]))
    overlap = f" The ban on {other.subject} overlaps it." if other else ""
    if not lifted:
        raise Refusal(f"There is no ban on {subject}.{overlap}")
    await confirm(player, f"The ban on {subject} is lifted.{overlap}", roster)


@command("Admin", "mutes", role="admin", audited=False)
def bans(player: Player, text: str, sanctions: Sanctions) -> None:
    """List the bans and mutes in force.

    bans
    bans 192.0    only those that start so
    """
    found = [each for each in sanctions.in_force() if each.subject.lower().startswith(text.lower())]
    lines = [
        f"{each.subject}: {each.kind} by {each.imposed_by}, "
        + player.message_text(sanctions.terms(each))
        for each in found[:MOST_LISTED]
    ]
    if len(found) > len(lines):
        lines.append(f"And {len(found) - len(lines):,} more; `bans LETTERS` narrows the list.")
    player.write("\n".join(lines) or "There are no such bans or mutes.")
