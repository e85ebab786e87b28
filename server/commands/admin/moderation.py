"""Admin commands to kick, mute and ban. They only end a connection, so none escapes a fight."""

from ipaddress import ip_address

from content.text.messages import Message
from content.text.phrases import counted
from server.accounts.sanctions import AddressRange, Sanctions, address_range
from server.commands.admin.arguments import parse_leading_duration, parse_name, record_of
from server.commands.framework.arguments import first_word, player_online, required
from server.commands.framework.registry import command
from server.commands.framework.save_confirmation import confirm
from server.game.player import Player
from server.game.roster import Roster
from server.game.session import Session
from server.game.sessions import Sessions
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
    subject = player_online(player, parse_name(player, word), roster)
    if subject is player:
        raise Refusal("kick-self")
    if subject.session is None:
        raise Refusal("kick-link-down", name=subject.name)
    notice = Message("kick-notice")
    if reason:
        notice = Message("notice-with-reason", notice=notice, reason=reason)
    subject.session.close(subject.message_text(notice))
    if subject.character.combat.target:
        player.tell("kick-done-in-fight", name=subject.name)
    else:
        player.tell("kick-done", name=subject.name)


def _parse_ban_subject(player: Player, word: str) -> str | AddressRange:
    if not any(mark in required(word, "ban-whom") for mark in ".:/"):
        return parse_name(player, word)
    found = address_range(word)
    if found is None:
        raise Refusal("ban-address-invalid")
    return found


async def _check_not_admin(player: Player, name: str, roster: Roster) -> None:
    if name == player.name:
        raise Refusal("sanction-self")
    try:
        record = await record_of(name, roster)
    except DamagedRecord:
        return
    if record.profile.role == "admin":
        raise Refusal("sanction-admin", name=name)


@command("Admin", role="admin", in_full=True)
async def mute(player: Player, text: str, roster: Roster, sanctions: Sanctions) -> None:
    """Silence a character on every channel, online or not. With no time, until `unmute`.

    mute bob
    mute bob 30m shouting
    """
    word, rest = first_word(text)
    name, (seconds, reason) = parse_name(player, word), parse_leading_duration(rest)
    await _check_not_admin(player, name, roster)
    terms = sanctions.terms(sanctions.impose("mute", name, seconds, reason, player.name))
    if subject := roster.online(name):
        subject.tell("you-are-muted", terms=terms, tone="danger")
    await confirm(player, Message("mute-done", name=name, terms=terms), roster)


@command("Admin", role="admin", in_full=True)
async def unmute(player: Player, text: str, roster: Roster, sanctions: Sanctions) -> None:
    """Let a muted character speak again."""
    name = parse_name(player, text)
    if not sanctions.find("mute", name):
        raise Refusal("unmute-not-muted", name=name)
    sanctions.lift("mute", name)
    if subject := roster.online(name):
        subject.tell("unmute-notice", tone="notice")
    await confirm(player, Message("unmute-done", name=name), roster)


def _sessions_to_close(
    player: Player, banned: AddressRange, roster: Roster, sessions: Sessions
) -> list[Session]:
    """Return the sessions in a range about to be banned. Refuses if one is an admin's."""
    caught = [each for each in sessions.still_open() if ip_address(each.address) in banned]
    for session in caught:
        if (other := roster.playing(session)) and other.account.role == "admin":
            if other is player:
                raise Refusal("ban-covers-self", address=session.address, range=banned)
            raise Refusal(
                "ban-covers-admin", name=other.name, address=session.address, range=banned
            )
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
    subject, (seconds, reason) = _parse_ban_subject(player, word), parse_leading_duration(rest)
    if isinstance(subject, str):
        await _check_not_admin(player, subject, roster)
        online = roster.online(subject)
        caught = [online.session] if online and online.session else []
    else:
        player.waiting_session()
        caught = _sessions_to_close(player, subject, roster, sessions)
    terms = sanctions.terms(sanctions.impose("ban", str(subject), seconds, reason, player.name))
    for session in caught:
        session.close(session.message_text("you-are-banned", terms=terms))
    done = Message("ban-done", subject=subject, terms=terms)
    if caught:
        closed = player.message_text(
            "ban-closed-connections", connections=counted(len(caught), "connection")
        )
        done = Message("verbatim", text=f"{player.message_text(done)}\n{closed}")
    await confirm(player, done, roster)


@command("Admin", role="admin", in_full=True)
async def unban(player: Player, text: str, sanctions: Sanctions, roster: Roster) -> None:
    """Lift a ban on a name or a range, as `bans` shows it."""
    subject = _parse_ban_subject(player, text)
    lifted = sanctions.find("ban", str(subject))
    if lifted:
        sanctions.lift("ban", lifted.subject)
    other = None if isinstance(subject, str) else sanctions.ban_on_address(str(subject[0]))
    if lifted:
        outcome = Message("unban-done", subject=subject)
    else:
        outcome = Message("unban-not-banned", subject=subject)
    if other:
        outcome = Message("unban-overlap", outcome=outcome, other=other.subject)
    if not lifted:
        raise Refusal(outcome)
    await confirm(player, outcome, roster)


@command("Admin", "mutes", role="admin", audited=False)
def bans(player: Player, text: str, sanctions: Sanctions) -> None:
    """List the bans and mutes in force.

    bans
    bans 192.0    only those that start so
    """
    found = [each for each in sanctions.in_force() if each.subject.lower().startswith(text.lower())]
    for each in found[:MOST_LISTED]:
        player.tell(
            "bans-line",
            subject=each.subject,
            kind=each.kind,
            admin=each.imposed_by,
            terms=sanctions.terms(each),
        )
    if len(found) > MOST_LISTED:
        player.tell("bans-more", count=f"{len(found) - MOST_LISTED:,}")
    elif not found:
        player.tell("bans-none")
