"""A world's `terms` reach all that players read and type, and help leaves out what it lacks."""

import json
import re
from contextlib import asynccontextmanager

import pytest

from content.loading.loader import load_base, load_texts
from content.text.terms import COMMANDS
from server.commands.building.command_checks import clashing_command_names
from server.commands.framework.registry import command_table
from tests.server import playground
from tests.server.harness import PASSWORD, running
from tests.worlds import ScriptedDice
from world.runtime.reloading import apply_catalog

TERMS = """\
terms:
  coin: credit
  race: species
  calling: role
  spell: program
  school: protocol
  potion: ampoule
  pound: kilo
  lb: kg
  piety: nerve
  essence: charge
  health: hull
  magic: software
  magic resistance: firewall
  experience: merit
  cast: run
  quaff: inject
  kill: engage
help:
  ship: A coin, a spell and a potion are all the builder's own words.
  elf: ~
  loot: ~
messages:
  look-not-seen: "No coin can buy a sight of {text}."
  now-sitting: ~
  kill-what: ~
"""
REPLACED = re.compile(
    r"(?i)\b(coins?|races?|callings?|spells?|schools?|potions?|lb|piety|essence|health|hp"
    r"|magic|experience|cast|casts|casting|caster|quaff|drinks?)\b|(?-i:Pounds)|`kill\b"
)
STATION = {
    "world.yaml": "name: Halcyon\nbase: core\nstart: deck/bay\n",
    "zones/deck.yaml": """\
rooms:
  bay: {name: The Bay}
creatures:
  drone: {name: a scrap drone, level: 1}
spawns:
  - {creature: drone, room: bay}
""",
}
FANTASY = re.compile(
    r"(?i)\b(spells?|magic|essence|piety|potions?|quaff|cast|casting|priests?|mages?|divine|swords?"
    r"|axe|mace|bow|sling|rat|wolf|shaman|chants?|enchant\w+|lycadican|inn|king|crown|cellar)\b"
)


@asynccontextmanager
async def playing(folder, texts):
    async with running(folder / "data", load_texts(texts)) as stage:
        stage.game.world.dice = ScriptedDice()
        yield stage


@pytest.fixture
async def stage(tmp_path):
    texts = playground.TEXTS | {"world.yaml": playground.TEXTS["world.yaml"] + TERMS}
    async with playing(tmp_path, texts) as stage:
        yield stage


def flowed(text):
    return " ".join(text.split())


async def all_help(terminal):
    """Return the index of `help`, and the page of each command and topic."""
    game = terminal.stage.game
    topics = {
        *game.commands.in_world(game.world.base).names_open_to("player"),
        *game.manuals.of(game.world.catalog).pages,
    }
    lines = ["help", *(f"help {topic}" for topic in sorted(topics - {"ship", "loot"}))]
    pages = {line: flowed(await terminal.type(line)) for line in lines}
    assert len(pages) > 100
    assert [line for line, page in pages.items() if "There is no help" in page] == []
    return pages


def uses_of(words, texts):
    return {line: found[0] for line, text in texts.items() if (found := words.search(text))}


async def test_no_replaced_word_is_left_in_any_command_or_page(stage):
    ann = await stage.connect()
    read = {"creation": await ann.type("Ann", "yes", PASSWORD, PASSWORD, "", "", "mage", "")}
    await stage.sign_up("Bob")
    for number, line in enumerate(playground.TOUR):
        read[f"{number} {line}"] = await ann.type(line) + await playground.after(ann, 0.5)
    read |= await all_help(ann)
    read["help report"] = read["help report"].replace("calling me names", "")
    assert uses_of(REPLACED, read) == {}
    assert "Which species?" in read["creation"]
    assert "Inject an ampoule" in read["help inject"]
    assert "`tactic run spark` runs without typing" in read["help run"]
    assert "at half strength, but cannot run" in read["help statuses"]


async def test_players_type_the_worlds_words(stage):
    ann = await stage.connect()
    await ann.type("Ann", "yes", PASSWORD, PASSWORD, "", "", "mage", "ner 30", "")
    bob = await stage.sign_up("Bob")
    assert ann.character.progress.statistics["piety"] == 30
    assert "You give 5 credits to Bob." in await ann.type("give 5 credits bob")
    assert "Ann gives 1 credit to you." in await ann.type("give 1 credit bob") + bob.read()
    playground.hand(ann, "tonic")
    assert "no need of" in await ann.type("inject ampoule")
    await ann.type("tactic clear", "n;engage rat")
    await stage.pass_time(5)
    assert "7 credits" in await ann.type("get credits")
    assert "spark" in await ann.type("prog")


async def test_a_tactic_is_typed_and_shown_in_the_worlds_words_and_stored_in_ours(stage):
    ann = await stage.sign_up("Ann", "mage")
    await ann.type("tactic clear", "tactic run spark above 50% charge")
    await ann.type("tactic inject healing below 30% hull")
    shown = flowed(await ann.type("tactic aim head when target running"))
    assert "1. run spark above 50% charge 2. inject healing below 30% hull" in shown
    assert "3. aim head when target running" in shown
    assert str(ann.character.tactics[0]) == "cast spark above 50% essence"


async def test_what_builders_and_players_wrote_is_never_reworded(stage):
    ann = await stage.sign_up("Ann")
    assert "A coin, a spell and a potion" in await ann.type("help ship")
    assert "No coin can buy a sight of potion." in await ann.type("look potion")
    assert "cast a coin" in await ann.type("say cast a coin")


async def test_a_removed_message_leaves_no_line(stage):
    ann = await stage.sign_up("Ann")
    for line in ("sit", "engage"):
        assert (await ann.type(line)).startswith("Hull: ")


async def test_a_commands_help_and_a_generated_page_can_be_removed(stage):
    ann = await stage.sign_up("Ann")
    for topic in ("loot", "elf"):
        assert "There is no help" in await ann.type(f"help {topic}")


async def test_the_game_plays_on_with_every_message_removed(tmp_path):
    removals = "".join(f"  {name}: ~\n" for name in load_base().messages if name != "verbatim")
    world = f"{playground.TEXTS['world.yaml']}messages:\n{removals}"
    async with playing(tmp_path, playground.TEXTS | {"world.yaml": world}) as stage:
        ann, _ = await stage.sign_up("Ann", "mage"), await stage.sign_up("Bob")
        for line in playground.TOUR:  # The `logs` fixture fails the test if a command raises.
            await ann.type(line)
            await stage.pass_time(0.5)
        assert ann.character.progress.experience > 0


async def test_a_reload_brings_new_terms_into_play(stage):
    ann = await stage.sign_up("Ann")
    await ann.type("help engage", "inventory")
    world = playground.TEXTS["world.yaml"] + "terms: {coin: chit, kill: zap}"
    list(apply_catalog(stage.game.world, load_texts(playground.TEXTS | {"world.yaml": world})))
    assert "Chits: 100" in await ann.type("inventory")
    assert "zap rat" in await ann.type("help zap")
    assert "There is no command" in await ann.type("engage rat")


def test_check_warns_of_a_name_that_another_command_answers_to():
    world = STATION["world.yaml"] + "terms: {kill: take, odds: heal}"
    warnings = clashing_command_names(load_texts(STATION | {"world.yaml": world}))
    assert {warning.location: warning.message for warning in warnings} == {
        ("terms", "kill"): "`take` now runs `kill`, and is no longer a word for `get`",
        (
            "terms",
            "odds",
        ): "`heal` is another command for staff, so it takes `odds` to run this one",
    }


async def test_gmcp_keeps_its_keys_and_gains_labels(stage):
    ann = await stage.sign_up("Ann", gmcp=True, modules=("panel",))
    status, words = ann.gmcp("Char.Status")[-1], ann.gmcp("Panel.Words")[-1]
    assert status["gold"] == 100
    assert status["labels"] == {"race": "species", "xp": "merit", "gold": "credits"}
    assert words["names"]["cast"] == "run"
    assert not REPLACED.search(json.dumps(words["commands"]))


async def test_core_asks_and_shows_only_what_it_uses(tmp_path):
    async with playing(tmp_path, STATION) as stage:
        ann = await stage.connect()
        read = {"creation": await ann.type("Ann", "yes", PASSWORD, PASSWORD, "", "")}
        assert "Which" not in read["creation"]
        for line in ("score", "skills", "odds", "odds drone", "kill drone", "why", "tactic x"):
            read[line] = await ann.type(line) + await playground.after(ann, 1)
        read |= await all_help(ann)
        read["help socials"] = read["help socials"].replace("bow bob", "")
        del read["help bow"]
        assert uses_of(FANTASY, read) == {}
        assert "Try `odds drone`" in read["odds"]
        assert "esistance" not in read["score"]
        for line in ("cast", "activate", "spells", "c hello"):
            assert "There is no command" in await ann.type(line)


def test_every_command_that_can_be_renamed_exists():
    assert set(COMMANDS) <= set(command_table().names_open_to("player"))
