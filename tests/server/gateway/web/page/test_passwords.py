"""However a password is typed, the page neither shows it nor keeps it."""

import pytest

from tests.helpers import PASSWORD

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def check_masked(seat, style="disc"):
    await seat.until(f"getComputedStyle(shown('#line')[0]).webkitTextSecurity === '{style}'")


async def check_kept_nowhere(seat):
    assert "sesame" not in await seat.all_that_is_kept()


@pytest.mark.parametrize(
    ("line", "reply"),
    [(f"password {PASSWORD} new", "is ignored"), (f"delete {PASSWORD}", "alone deletes")],
)
async def test_a_password_after_a_command(seat, line, reply):
    await seat.sign_up()
    await seat.press(*line)
    await check_masked(seat)
    await seat.press("Enter")
    await seat.reads(reply)
    await seat.reads(f"{line.split()[0]} ****")
    await check_kept_nowhere(seat)


async def test_a_password_after_a_mistyped_name(seat):
    await seat.type("anm")
    await seat.asked("Create this character?")
    await seat.press(*PASSWORD)
    await check_masked(seat)
    await seat.press("Enter")
    await seat.reads("Please answer yes or no.")
    await check_kept_nowhere(seat)
    await seat.type("no")
    await seat.reads("(yes/no) no")


async def test_a_name_then_tab_then_a_password_logs_in(seat):
    await seat.server.sign_up("Ann")
    await seat.press(*"ann")
    await seat.press("Tab")
    await seat.press(*PASSWORD)
    await check_masked(seat)
    await seat.press("Enter")
    await seat.reads("Exits:")
    await check_kept_nowhere(seat)


async def test_passwords_typed_ahead_of_their_questions(seat):
    await seat.sign_up()
    seat.server.game.sessions.pause()
    for line in ("password", PASSWORD, "new sesame"):
        await seat.type(line)
    await seat.press(*"new sesame")
    await check_masked(seat)
    await seat.press("Enter")
    seat.server.game.sessions.unpause()
    await seat.reads("Your password is changed.")
    await check_kept_nowhere(seat)
    await seat.press(*"look")
    await check_masked(seat, "none")
