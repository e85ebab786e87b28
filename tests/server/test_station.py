"""The shipped station is played to its end by typed commands, and never speaks of fantasy."""

import re
from functools import cache

from content.checks.checker import check_world
from content.tools.new_world import STATION_WORLD
from tests.helpers import PASSWORD, flowed
from tests.server.harness import running
from tests.server.playground import TOUR
from tests.station import station
from world.places.movement import transport
from world.places.spawns import open_room

FANTASY = re.compile(
    r"(?i)\b(spells?|magic\w*|essence|piety|pray\w*|potions?|quaff\w*|casts?|casting|casters?"
    r"|priests?|mages?|warriors?|guardians?|divine|holy|swords?|axes?|maces?|bows|slings?|arrows?"
    r"|el(?:f|ves)|dwar\w+|orcs?|halflings?|goblins?|ogres?|dragons?|rats?|wol(?:f|ves)|shamans?"
    r"|chants?|enchant\w+|lycadican|inns?|taverns?|shrines?|kings?|crowns?|cellars?|gems?|tonics?"
    r"|coins?|gold|purses?|races?|callings?(?! me)|quests?|lb|\d pounds)\b"
)
# What a player of the fantasy playground types, and the same on the station.
RENAMED = {
    **{"rat": "drone", "ogre": "loader", "cleaver": "wrench", "tonic": "trauma", "elf": "tardi"},
    **{"quaff": "inject", "quests": "jobs", "lycadican": "oxygen", "spells": "moves"},
    "cast": "jet",
}
ANSWERS = {"[heavy blow]": "guard", "[sweep]": "evade", "[wind-up]": "strike arm"}


@cache
def report():
    return check_world(STATION_WORLD)


def fantasy_in(text):
    return [line for line in text.splitlines() if FANTASY.search(line)]


def everything_read(terminal):
    return "".join(output.text for output in terminal.outputs)


async def arrive(stage, name, species="", role=""):
    terminal = await stage.connect(width=250)
    await terminal.type(name, "yes", PASSWORD, PASSWORD, "", species, role, "")
    return terminal


async def wait(terminal, seconds):
    await terminal.stage.pass_time(seconds)
    return terminal.read()


async def rest(terminal, seconds=60):
    await terminal.type("sit")
    await wait(terminal, seconds)
    await terminal.type("stand")


async def fight(terminal, foe, jets_above=100):
    """Fight to the end, answering each wind-up that the prompt shows, and pressing each opening."""
    character = terminal.character
    seen = fresh = await terminal.type(f"kill {foe}")
    while character.combat.target:
        if wanted := [answer for hint, answer in ANSWERS.items() if hint in fresh]:
            seen += await terminal.type(*wanted)
        elif "wide open" in fresh and character.meters["oxygen"] > jets_above:
            seen += await terminal.type("jet")
        fresh = await wait(terminal, 1)
        seen += fresh
    while character.effect_with("pins") or character.effect_with("floors"):
        await wait(terminal, 1)
    return seen + await terminal.type("loot")


def test_check_finds_nothing():
    assert report().errors == report().warnings == []


async def test_a_newcomer_plays_it_to_the_end(tmp_path):
    async with running(tmp_path, report().catalog) as stage:
        ann = await arrive(stage, "Ann")
        assert "New job: Three Vents" in await ann.type("north", "talk okoro")
        await ann.type("east", "train attack", "train feint", "west", "down")
        seen = await fight(ann, "drone")
        assert "something on the wreck" in seen and "from the wreck of a cleaning drone" in seen
        await ann.type("east")
        assert "You raise your guard" in await fight(ann, "loader", jets_above=0)

        await ann.type("west", "up", "up", "get suit", "up")
        assert "The cold bites" in await wait(ann, 7)
        assert "That ends the opening" in await ann.type("wear suit", "help air")
        assert "The cold bites" not in await wait(ann, 7)
        await ann.type("aggression 80")
        for number, way in enumerate(["north", "east", "west"], 1):
            await ann.type("down")
            await rest(ann)
            assert "sitting on it" in await ann.type("up", way, "turn valve")
            await fight(ann, "limpet")
            left = ann.character.meters["oxygen"]
            assert f"{number} of 3, with {left} oxygen" in await ann.type("turn valve")
            assert left < 100 and "of 3" not in await ann.type("turn valve")
            await ann.type({"north": "south", "east": "west", "west": "east"}[way])
        assert "locked" in await ann.type("down", "down", "north", "north")
        assert "You receive a keycard" in await ann.type("south", "talk okoro")
        await ann.type("talk okoro", "east", "buy wrench", "wield wrench", "west", "2w")
        await ann.type("aggression 25")
        for _ in range(9):
            await rest(ann)
            await fight(ann, "bean", jets_above=0)
        assert ann.character.level == 4
        await ann.type("3e", "buy vest", "wear vest", "aggression 70")
        await ann.type(*(f"train {skill}" for skill in ("attack", "feint", "dodge") * 4))
        await ann.type("tactic inject trauma below 55%", "tactic inject oxygen below 10% oxygen")
        await ann.type("west")
        for _ in range(5):  # Such a player wins about three times in four.
            await ann.type("east", "buy 2 trauma", "buy oxygen", "west")
            await rest(ann, 180)
            await ann.type("north", "north")
            seen = await fight(ann, "auditor", jets_above=30)
            if "last receipt" in seen:
                break
        first, second = seen.split("now be closed")
        assert "shredder" not in first and "shredder" in second and "inks" not in second
        if ann.character.room.id == "plant/pumps":  # Wounds or want of air can kill a winner too.
            await ann.type("2s")
        assert "Job finished: The Final Audit" in await ann.type("talk okoro")
        assert "fans are roaring" in await ann.type("look")
        assert fantasy_in(everything_read(ann)) == []


async def test_one_who_stays_outside_dies_and_wakes_with_air(tmp_path):
    async with running(tmp_path, report().catalog) as stage:
        ann = await arrive(stage, "Ann")
        await ann.type("north", "up", "get suit", "wear suit", "up")
        assert "empty mask" not in await wait(ann, 56)
        assert "empty mask" in await wait(ann, 17)
        assert ann.character.room.id == "hub/concourse"
        assert ann.character.meters["oxygen"] == 100
        assert fantasy_in(everything_read(ann)) == []


async def test_no_help_page_or_reply_has_a_fantasy_word(tmp_path):
    async with running(tmp_path, report().catalog) as stage:
        ann, _ = await arrive(stage, "Ann", "tardi", "rigger"), await arrive(stage, "Bob")
        game = stage.game
        commands = {*game.commands.in_world(game.world.base).names_open_to("player")}
        topics = commands | {*game.manuals.of(game.world.catalog).pages}
        assert len(topics) > 100
        for topic in sorted(topics):
            assert "There is no help" not in await ann.type(f"help {topic}"), topic
        assert "You are in The Hub.\n" in await ann.type("guide")
        assert "Damage taken: cold -50%" in flowed(await ann.type("help tardi"))

        tour = [" ".join(RENAMED.get(word, word) for word in line.split()) for line in TOUR]
        bare = sorted(commands - {"quit", "password", "delete"})
        for room in ("hub/stores", "hold/floor"):
            for line in (*tour, *bare):
                if ann.character.room.id != room:
                    transport(game.world, ann.character, open_room(game.world, room), "teleport")
                await ann.type(line)
        for line in ("password", "wrong", "delete", "no", "quit"):
            await ann.type(line)
        assert fantasy_in(everything_read(ann)) == []


async def test_a_meter_with_no_description_still_has_help(tmp_path):
    async with running(tmp_path, station()) as stage:
        page = flowed(await (await stage.sign_up("Ann")).type("help oxygen"))
        assert "regain 25 every 3 seconds" in page and "lose 50% health" in page
