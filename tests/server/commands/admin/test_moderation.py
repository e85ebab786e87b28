import pytest

from server.commands.admin.arguments import parse_leading_duration
from tests.helpers import flowed, refused
from tests.server.admins import impatient  # noqa: F401
from tests.server.harness import running


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", (None, "")),
        ("rude words", (None, "rude words")),
        ("forever rude", (None, "rude")),
        ("30M rude", (1800, "rude")),
        ("2 hours rude", (7200, "rude")),
        ("1w", (604_800, "")),
    ],
)
def test_spans_of_time(text, expected):
    assert parse_leading_duration(text) == expected


@pytest.mark.parametrize("text", ["7", "7 rude", "0m", "-5m", "1.5h", "1h30m", "2 months", "9999d"])
def test_a_slip_in_the_time_is_refused(text):
    with refused("admin-duration-invalid"):
        parse_leading_duration(text)


@pytest.mark.parametrize("order", ["kick ann", "ban ann", "ban 127.0.0.1"])
async def test_being_thrown_out_is_no_escape_from_a_fight(stage, root, ann, order):
    character = ann.character
    await ann.type("north", "kill dummy")
    await root.type(order)
    await stage.pass_time(8)
    assert ann.closed
    assert character.combat.target
    await root.type("north", "peace")
    await stage.pass_time(5)
    assert stage.game.roster.online("Ann") is None


async def test_a_kicked_player_reads_why_and_may_return(stage, root, ann):
    await root.type("kick ann cool off")
    assert "Reason: cool off" in ann.read()
    await stage.pass_time(5)
    assert "No one called Ann" in await root.type("kick ann")
    assert "Exits:" in (await stage.log_in("Ann")).read()


async def test_a_mute_covers_every_channel_and_ends(stage, root, ann, bob):
    await ann.type("group bob")
    await bob.type("group ann", "tell ann hello")
    assert "muted for 10 seconds. Reason: noise" in await root.type("mute ann 10s noise")
    for line in ("say boo", "'boo", "emote boo", "tell bob boo", "reply boo", "chat boo", "gt boo"):
        assert "you-are-muted" in await ann.replies(line)
    assert "boo" not in bob.read()
    await stage.pass_time(10)
    assert "You say" in await ann.type("say boo")
    await root.type("mute ann", "unmute ann")
    assert "You say" in await ann.type("say boo")
    assert "unmute-not-muted" in await root.replies("unmute ann")


async def test_bans_and_mutes_outlast_a_crash_until_they_end(tmp_path):
    async with running(tmp_path) as stage:
        admin = await stage.sign_up("Root", role="admin")
        ann, _ = await stage.sign_up("Ann"), await stage.sign_up("Bob")
        await admin.type("ban ann 20s cheating", "ban 192.0.2.9/24", "mute bob")
        assert ann.closed
        assert "banned for 20 seconds. Reason: cheating" in ann.read()
    async with running(tmp_path) as stage:
        ann = await stage.log_in("Ann")
        assert ann.closed
        assert "cheating" in ann.read()
        assert (await stage.connect("192.0.2.200")).closed
        assert "muted" in await (await stage.log_in("Bob")).type("say hi")
        await stage.pass_time(20)
        assert not (await stage.log_in("Ann")).closed
        admin = await stage.log_in("Root")
        listing = await admin.type("bans")
        assert "192.0.2.0/24: ban by Root, until further notice" in listing
        assert "Ann:" not in listing
        assert "192.0.2.0/24 overlaps" in await admin.type("unban 192.0.2.200")
        await admin.type("unban 192.0.2.0/24")
        assert not (await stage.connect("192.0.2.200")).closed
    async with running(tmp_path) as stage:
        assert [each.subject for each in stage.game.opening.sanctions] == ["Bob"]


@pytest.mark.parametrize(
    ("typed", "inside", "outside"),
    [
        ("192.0.2.7", "192.0.2.7", "192.0.2.8"),
        ("192.0.2.128/25", "192.0.2.255", "192.0.2.127"),
        ("::ffff:192.0.2.7", "192.0.2.7", "192.0.2.8"),
        ("2001:DB8::1", "2001:db8::ffff", "2001:db8:0:1::1"),
        ("::/0", "2001:db8::1", "192.0.2.7"),
    ],
)
async def test_a_range_is_enforced_on_those_online_and_at_connect(
    stage, root, typed, inside, outside
):
    playing, prompted = await stage.sign_up("Ann", address=inside), await stage.connect(inside)
    assert "2 connections closed" in await root.type(f"ban {typed}")
    late = await stage.connect(inside)
    assert [playing.closed, prompted.closed, late.closed] == [True] * 3
    assert "Name:" not in late.read()
    assert not (await stage.connect(outside)).closed


async def test_a_ban_reaches_one_who_is_at_the_password_prompt(stage, root, ann):
    await ann.type("quit")
    again = await stage.connect()
    await again.type("ann")
    await root.type("ban ann")
    assert "you-are-banned" in await again.replies("open sesame")
    assert stage.game.roster.online("Ann") is None


async def test_no_admin_is_banned_and_no_slip_bans_anyone(stage, root):
    await stage.sign_up("Eve", role="admin", address="192.0.2.7")
    for line, refusal in {
        "ban root": "to yourself",
        "ban me": "to yourself",
        "ban 0.0.0.0/0": "shut you out",
        "ban 198.51.100.0/24": "shut you out",
        "ban eve": "Eve is an admin",
        "ban 192.0.2.7": "shut Eve, an admin, out",
        "ban 192.0.2": "Give an address",
        "ban 192.0.2.*": "Give an address",
        "ban zed": "No one is called Zed",
        "ban": "Give a name",
    }.items():
        assert refusal in flowed(await root.type(line)), line
    assert stage.game.sanctions.in_force() == []
