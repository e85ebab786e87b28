"""Admin commands for roles and passwords: `claim`, `role` and `resetpassword`."""

import structlog

from content.text.messages import Message
from server.accounts.passwords import Passwords
from server.accounts.staff import Staff
from server.commands.admin.arguments import parse_name, record_of
from server.commands.framework.arguments import first_word, required
from server.commands.framework.registry import command
from server.commands.framework.save_confirmation import confirm
from server.commands.framework.table import CommandTable
from server.game.account import ROLES
from server.game.game_time import GameTime
from server.game.player import Player
from server.game.roster import Roster
from server.game.word_matching import choose
from world.model.refusal import Refusal

log = structlog.get_logger()

WRONG_CODE_SECONDS = 3


@command("Admin", unlisted=True, works_unseen=True)
async def claim(
    player: Player, text: str, staff: Staff, time: GameTime, commands: CommandTable, roster: Roster
) -> None:
    """Become the first admin, with the code from the server's console."""
    session = player.waiting_session()
    if staff.claim_code is None:
        raise Refusal(commands.unknown("claim", player.account.acts_as))
    if not staff.redeem_claim_code(text):
        log.warning("wrong_claim", name=player.name, address=session.address)
        await time.wait(WRONG_CODE_SECONDS)
        raise Refusal("claim-wrong-code")
    staff.set_role(player, "admin")
    staff.record(player, "claim")
    log.info("claimed", name=player.name, address=session.address)
    await confirm(player, Message("claim-done"), roster)


@command("Admin", role="admin", in_full=True)
async def role(player: Player, text: str, roster: Roster, staff: Staff) -> None:
    """Make someone a player, a builder or an admin, online or not. It holds at once.

    role bob builder
    """
    word, rest = first_word(text)
    chosen = choose(required(rest, "role-usage"), ROLES, "role")
    async with roster.editing(parse_name(player, word)) as subject:
        earlier = subject.account.title
        if earlier == chosen:
            raise Refusal("role-unchanged", name=subject.name, role=chosen)
        if subject.name == player.name:
            player.waiting_session()
            staff.check_may_step_down(player)
        else:
            subject.tell("role-changed-notice", admin=player.name, role=chosen, tone="notice")
        staff.set_role(subject, chosen)
    await confirm(
        player, Message("role-changed", name=subject.name, role=chosen, earlier=earlier), roster
    )


# It writes its own audit entry, and only once the password has been changed.
@command("Admin", role="admin", in_full=True, audited=False, words_before_password=2)
async def resetpassword(
    player: Player, text: str, roster: Roster, staff: Staff, passwords: Passwords
) -> None:
    """Give someone a new password. You are asked for it, and it is not shown. Whoever is playing
    that character is disconnected.

        resetpassword bob
    """
    word, rest = first_word(text)
    if rest:
        raise Refusal("resetpassword-name-only")
    name = parse_name(player, word)
    if name == player.name:
        raise Refusal("resetpassword-self")
    created_at = (await record_of(name, roster)).profile.created_at
    password_hash = await passwords.choose(player.waiting_session())
    async with roster.editing(name) as subject:
        if subject.account.created_at != created_at:
            raise Refusal("resetpassword-name-reused", name=name)
        subject.update_account(password_hash=password_hash)
        staff.record(player, f"resetpassword {name}")
        if subject.session:
            subject.session.close(subject.message_text("resetpassword-notice"))
    await confirm(player, Message("resetpassword-done", name=name), roster)
