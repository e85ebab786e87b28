"""The commands `save`, `quit`, `password` and `delete`."""

import structlog

from content.text.messages import Message
from server.accounts.password_checks import PasswordChecks
from server.accounts.passwords import Passwords, ask_for_password, why_wrong
from server.accounts.staff import Staff
from server.commands.framework.registry import command
from server.commands.framework.save_confirmation import confirm, save_and_report
from server.game.player import Player
from server.game.roster import Roster
from server.game.session import Session
from world.model.refusal import Refusal

log = structlog.get_logger()


@command("Account", works_unseen=True)
async def save(player: Player, text: str, roster: Roster) -> None:
    """Make sure that everything so far is stored. The game also does so every second."""
    player.tell("saved" if await roster.save() else "not-saved")


@command("Account", in_full=True, works_unseen=True)
async def quit_(player: Player, text: str, roster: Roster) -> None:
    """Leave the game. You come back where you left, with all that you have."""
    session = player.waiting_session()
    if player.character.combat.target:
        raise Refusal("quit-in-fight")
    roster.log_out(player)
    if await roster.save():
        session.close(player.message_text("quit-saved"))
    else:
        session.close(player.message_text("quit-not-saved", warning=Message("not-saved")))


async def _check_password(player: Player, question: Message, checks: PasswordChecks) -> Session:
    """Ask for the player's password, and refuse if it is wrong. Return their session."""
    session = player.waiting_session()
    player.tell("back-cancels", tone="quiet")
    typed = await ask_for_password(session, question)
    if not await checks.is_right(session, player.account.password_hash, typed):
        raise Refusal("wrong-password-no-change", reason=why_wrong(typed))
    return player.waiting_session()


def _check_not_fighting(player: Player) -> None:
    if player.character.combat.target:
        raise Refusal("account-change-in-fight")


def _check_may_delete(player: Player, staff: Staff) -> None:
    _check_not_fighting(player)
    staff.check_may_step_down(player)


@command("Account", in_full=True, works_unseen=True, words_before_password=1)
async def password(
    player: Player, text: str, passwords: Passwords, roster: Roster, checks: PasswordChecks
) -> None:
    """Change your password. You are asked for the old one and the new, and neither is shown."""
    _check_not_fighting(player)
    if text:
        player.tell("password-argument-ignored", tone="notice")
    session = await _check_password(player, Message("password-ask-current"), checks)
    password_hash = await passwords.choose(session)
    player.waiting_session()
    player.update_account(password_hash=password_hash)
    await confirm(player, "own-password-changed", roster)


@command("Account", in_full=True, works_unseen=True, words_before_password=1)
async def delete(
    player: Player, text: str, roster: Roster, staff: Staff, checks: PasswordChecks
) -> None:
    """Delete your character and all that it owns, for ever. You are asked for your password."""
    if text.lower() not in ("", "me", "character", player.name.lower()):
        raise Refusal("delete-only-self")
    _check_may_delete(player, staff)
    player.tell("delete-warning", name=player.name, tone="danger")
    session = await _check_password(player, Message("delete-ask-password"), checks)
    _check_may_delete(player, staff)
    roster.delete(player)
    log.info("deleted", name=player.name, address=session.address)
    farewell = await save_and_report(Message("character-deleted-goodbye", name=player.name), roster)
    session.close(player.message_text(farewell))
