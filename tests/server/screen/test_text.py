"""Tests of wrapping, colour, prompts, and the merging of output into one write."""

import re

import pytest
import wcwidth
from hypothesis import given
from hypothesis import strategies as some

from server.commands.framework.registry import command_table
from server.screen.text import RESET, Display, styled
from tests.server import playground
from tests.server.playground import TOUR, after, ogre_of
from world.fight_state.effects import apply_effects

stage = playground.stage
COLOUR = re.compile("\x1b\\[[0-9;]+m")


def test_the_tour_holds_every_command():
    commands = {
        command.name for command in command_table().open_to("player") if not command.in_full
    }
    assert commands - {line.split()[0] for line in TOUR} == set()


@pytest.mark.parametrize("colour", [True, False])
@pytest.mark.parametrize("width", [20, 40, 80])
async def test_every_reply_fits_and_each_line_closes_its_own_colour(stage, bob, width, colour):
    cal = await stage.sign_up("Cal", "mage", width=width, colour=colour)
    await bob.type("tell cal 漢字 " + "漢" * 50 + " e\u0301" * 50)
    for line in TOUR:
        assert await cal.type(line), line
        assert cal.outputs[-1].prompt
        assert cal.outputs[-1].text.endswith("> ")
        if cal.character.combat.target:
            cal.character.health = 300  # The prompt is coloured when health is low.
            await stage.pass_time(2)
    await cal.type("prompt %h of %H health, 漢字 %e of %E essence, %c coins and aim %t >")
    lines = [line for output in cal.outputs for line in output.text.split("\r\n")]
    for line in lines:
        codes, visible = COLOUR.findall(line), COLOUR.sub("", line).rstrip()
        assert wcwidth.width(visible) <= width or visible.startswith("Exits: "), line
        assert not codes or (len(codes) == 2 and codes[1] == RESET), line
        assert visible.isprintable()
    assert any(map(COLOUR.search, lines)) == colour


@given(some.text("ab 漢é\u0301", max_size=120), some.integers(20, 60), some.integers(0, 4))
def test_wrapping_fits_and_loses_nothing(text, width, hang):
    wrapped = styled(text, "plain", Display(width), hang)
    assert max(map(wcwidth.width, wrapped.split("\r\n"))) <= width
    assert "".join(wrapped.split()) == "".join(text.split())
    if all(wcwidth.width(word) <= 10 for word in text.split()):
        assert wrapped.split() == text.split()


async def test_the_odds_table_and_the_roll_line_hold_together_at_forty_columns(stage):
    cal = await stage.sign_up("Cal", width=40)
    ogre = ogre_of(stage)
    ogre.stats.sheet = ogre.stats.sheet._replace(armor_factor=350)
    assert "\nAggression You hit Dealt Get hit Taken\n" in await cal.type("east", "odds ogre")
    assert re.search(r"\[To hit .* d100 50\]\n", await cal.type("kill ogre"))


async def test_a_burst_is_one_write_with_one_prompt(stage, ann):
    writes = len(ann.outputs)
    assert (await ann.type("look", "score", "east", "east")).count("HP: ") == 1
    assert len(ann.outputs) == writes + 1
    await stage.pass_time(6)
    assert len(ann.outputs) > writes + 3
    for output in ann.outputs[writes + 1 :]:
        assert output.text.startswith("\r\n")
        assert output.text.count("HP: ") == 1
        assert output.prompt


async def test_a_quiet_room_sends_nothing_and_enter_earns_a_prompt(ann):
    assert await after(ann, 10) == ""
    assert (await ann.type("")).startswith("HP: ")


async def test_settings_override_the_client(stage):
    ann = await stage.sign_up("Ann", width=60)
    assert "Width: 20." in await ann.type("width 1")
    assert "Width: 250." in await ann.type("width 9999")
    assert "Width: 60." in await ann.type("width auto")
    assert "from 20 to 250" in await ann.type("width wide")
    assert COLOUR.search(await ann.type("color on", "look"))
    assert not COLOUR.search(await ann.type("colour", "look"))
    assert (await ann.type("prompt L%l %c coins, %a%% %t>")).endswith("L1 100 coins, 50% none> ")
    assert "%z stands for nothing" in await ann.type("prompt %z")
    assert "at most 120" in await ann.type("prompt " + "x" * 121)
    assert (await ann.type("prompt default")).endswith("Aggr: 50% > ")


async def test_the_blind_see_nothing_but_can_feel_for_the_exits(stage, ann):
    apply_effects(stage.game.world, ann.character, {"blinded": 100})
    reply = await ann.type("look")
    assert "can't see a thing" in reply and "\nExits: north" in reply
    assert "Stairs" not in reply
