import re

import pytest

from tests.helpers import PASSWORD, flowed
from tests.server import playground
from tests.server.playground import TOUR, afflict, after, ogre_of
from world.fight_state.effects import apply_effects

stage = playground.stage
NOISE = re.compile(r"[\[\]|*^@\x1b]|--|\S  +\S")


@pytest.fixture
async def reader(stage):
    return await stage.sign_up("Cal", screen_reader=True, colour=True)


def damage_heard(text):
    return sum(map(int, re.findall(r"You take (\d+)", text)))


async def test_it_is_switched_on_by_the_client_a_question_or_a_command(stage, reader, ann):
    asked = await stage.connect()
    await asked.type("dan", "yes", PASSWORD, PASSWORD, "yes", "", "", "", "quit")
    await ann.type("screenreader on")
    for terminal in (reader, await stage.log_in("dan"), ann):
        assert "You are at Foot of the Stairs." in await terminal.type("map")
    assert (await reader.type("screenreader off")).endswith("> ")


async def test_nothing_is_drawn_from_the_first_question_to_the_last_command(stage, bob):
    cal = await stage.sign_up("Cal", "mage", screen_reader=True)
    await cal.type("rolls on")
    await bob.type("group cal")
    for line in TOUR:
        await cal.type(line)
        assert cal.outputs[-1].prompt
        if cal.character.combat.target:
            await stage.pass_time(2)
    heard = "".join(output.text for output in cal.outputs)
    assert [line for line in heard.split("\r\n") if NOISE.search(line)] == []
    assert "To hit " in heard
    assert re.search(r"At aggression 0, you hit \d+% for", heard)
    assert " for 0.0" not in "".join(re.findall(".* lands .*", heard))
    assert "Chat, Cal: hello" in heard


async def test_exits_and_threats_come_before_the_scenery(reader):
    await reader.type("east")
    lines = (await reader.type("east")).splitlines()
    assert lines[:3] == ["The Lair", "Exits: west", "Danger: A grey wolf is here. (x3)"]
    assert lines[-1] == "Bones lie about."


async def test_the_prompt_is_silent_unless_something_changed(reader):
    assert await reader.type("") == ""
    assert await reader.type("brief on") == "Brief rooms: on.\n"
    reader.character.health = 500
    assert (await reader.type("")).startswith("Health 500 of ")
    assert (await reader.type("prompt %h left")).endswith("500 left ")
    assert await reader.type("") == ""


@pytest.mark.parametrize("calling", ["warrior", "mage"])
async def test_a_round_is_one_sentence_with_danger_first_and_no_prompt(stage, calling):
    cal = await stage.sign_up("Cal", calling, screen_reader=True)
    await cal.type("east", "kill ogre")
    lines = (await after(cal, cal.character.stats.swing_ticks * 5 / 10)).splitlines()
    assert len(lines) == 5
    for line in lines:
        assert re.fullmatch(r"You take \d+, down to \d+; you hit the cave ogre for \d+\.", line)
    assert f"down to {cal.character.health};" in lines[-1]


@pytest.mark.parametrize("state", ["stunned", "healing", "held up", "outnumbered"])
async def test_damage_is_heard_within_a_round_whatever_the_player_is_doing(stage, state):
    cal = await stage.sign_up("Cal", "priest", screen_reader=True)
    character = cal.character
    await cal.type("tactic clear", "east", "east" if state == "outnumbered" else "kill ogre")
    if state == "stunned":
        afflict(cal, "stunned", 60)
    elif state == "healing":
        await cal.type("tactic cast mend")
    elif state == "held up":
        character.readiness.ready_at += 600
    heard, dealt = "", []

    def count(fact, scene):
        if getattr(fact, "outcome", None) and fact.actor is not character:
            dealt.append(fact.outcome.amount)

    stage.game.world.events.listen_to_all(count)
    for _ in range(5):
        owed = sum(dealt)
        heard += await after(cal, (character.stats.swing_ticks + 1) / 10)
        assert owed <= damage_heard(heard) <= sum(dealt)
    assert owed
    assert heard.count("You take") <= 6


async def test_a_dangerous_blow_is_told_at_once(stage, reader):
    await reader.type("east", "kill ogre")
    reader.character.health = 30
    world = stage.game.world
    heard = await after(reader, (ogre_of(stage).readiness.ready_at - world.tick) / 10)
    left = reader.character.health
    assert heard == f"You take {30 - left}, down to {left}.\n"


async def test_a_foes_lesser_troubles_wait_in_the_history(stage, reader):
    await reader.type("east", "kill ogre")
    apply_effects(stage.game.world, ogre_of(stage), {"bleeding": 50, "stunned": 50})
    heard = await after(reader, 6)
    assert "is stunned!" in heard
    assert "bleeding" not in heard
    assert "is bleeding" in flowed(await reader.type("history fight"))


async def test_a_summary_needs_no_screen_reader(ann):
    await ann.type("combat summary", "east", "kill ogre")
    seen = await after(ann, ann.character.stats.swing_ticks / 10)
    assert re.fullmatch(r"\nYou take \d+; you hit the cave ogre for \d+\.\nHP: .*> ", seen)
