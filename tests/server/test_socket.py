"""The game and its network in this process, played over a real socket while the test steps time."""

import pytest

from tests.helpers import PASSWORD
from tests.processes import GO_AHEAD
from tests.server.listening import listening

HIDE_TYPING, SHOW_TYPING = b"\xff\xfb\x01", b"\xff\xfc\x01"


@pytest.fixture
async def server(tmp_path):
    async with listening(tmp_path) as server:
        yield server


async def start_fight(server, foe):
    ann = await server.sign_up("Ann")
    await ann.type("north", until="The Storeroom")
    await ann.type(f"kill {foe}")
    assert server.character("Ann").combat.target
    return ann


async def test_a_new_character_wins_a_fight_and_is_the_same_after_a_restart(tmp_path):
    async with listening(tmp_path) as server:
        ann = await start_fight(server, "rat")
        await server.pass_time_until(lambda: not server.character("Ann").combat.target)
        fight = await ann.type("get cleaver", until="notched cleaver")
        assert "[To hit " in fight
        assert server.character("Ann").progress.experience > 0
        for line in ("get all corpse", "wield cleaver", "aggression 70", "sit"):
            await ann.type(line)
        await ann.type("save", until="Saved")
        before = [await ann.type(line) for line in ("score", "inventory", "equipment")]
        assert "notched cleaver" in before[2]
        assert "Aggr: 70%" in before[2]

    async with listening(tmp_path) as server:
        ann = await server.log_in("ann")
        assert b"The Storeroom" in ann.received
        assert [await ann.type(line) for line in ("score", "inventory", "equipment")] == before


async def test_every_question_and_prompt_ends_in_one_go_ahead(server):
    link = await server.connect()
    assert (await link.reply()).endswith("\nName: ")
    for line, ending in [
        ("x", "\nName: "),
        ("ann", "No one is called Ann. Create this character? (yes/no) "),
        ("yes", "Choose a password: "),
        (PASSWORD, "Repeat the password: "),
        (PASSWORD, "[no] "),
        ("", "[human] "),
        ("", "[warrior] "),
        ("", "[accept] "),
        *((line, "% > ") for line in ("", "", "look", "xyzzy", "west", "help", "save")),
    ]:
        assert (await link.type(line)).endswith(ending), line
    link.send("quit")
    asked = link.received.count(GO_AHEAD)
    assert await link.rest() == "Saved. Goodbye.\n"
    assert link.received.count(GO_AHEAD) == asked


async def test_swings_that_come_unasked_end_in_a_prompt_too(server):
    ann = await start_fight(server, "dummy")
    dummy = server.character("Ann").combat.target
    health = dummy.health
    await server.pass_time_until(lambda: dummy.health < health)
    reply = await ann.reply()
    assert reply.startswith("\n")
    assert reply.endswith("> ")
    assert reply.count("HP: ") == 1


@pytest.mark.parametrize("line_end", ["\r\n", "\n", "\r\0"])
async def test_name_and_password_may_come_before_any_prompt(server, line_end):
    first = await server.sign_up("Ann")
    first.send("quit")
    await first.rest()
    link = await server.connect()
    link.writer.write(line_end.join(["ANN", PASSWORD, "say here", ""]).encode())
    text = await link.until('You say, "here"')
    assert "Foot of the Stairs" in text
    assert PASSWORD not in text


async def test_typing_is_hidden_for_passwords_alone(server):
    await server.sign_up("Ann")
    link = await server.connect()
    await link.reply()
    assert HIDE_TYPING not in link.received
    await link.type("ann")
    assert "Wrong password" in await link.type("not the one")
    assert (link.received.count(HIDE_TYPING), link.received.count(SHOW_TYPING)) == (1, 0)
    await link.type(PASSWORD, until="Exits")
    assert (link.received.count(HIDE_TYPING), link.received.count(SHOW_TYPING)) == (1, 1)


async def test_a_second_login_takes_over_the_fight(server):
    first = await start_fight(server, "dummy")
    character = server.character("Ann")
    second = await server.log_in("Ann")
    assert "logged in as you from elsewhere" in await first.rest()
    assert server.character("Ann") is character
    assert character.combat.target
    assert "fight" in await second.type("quit")


async def test_a_dropped_link_leaves_the_body_until_its_fight_is_over(server):
    ann = await start_fight(server, "rat")
    character = server.character("Ann")
    ann.hang_up()
    await server.pass_time_until(lambda: not server.game.sessions)
    assert character.combat.target
    await server.pass_time_until(lambda: not server.game.roster.online("Ann"))
    assert character.progress.experience > 0
