"""From a line to a command: abbreviations, suggestions, aliases, and help."""

import re
from pathlib import Path

import pytest

from content.loading.loader import load_world
from content.schema.directions import SHORT_DIRECTIONS
from content.schema.world_heading import VICTORY
from content.tools.new_world import RING_WORLD
from server.commands.framework.registry import command_table
from tests.helpers import flowed
from tests.server import playground
from tests.server.harness import running
from tests.server.playground import shipped

stage = playground.stage
IDEAS, SYNONYMS = shipped().base.help_pages, shipped().base.help_synonyms
TABLE = command_table()
COMMANDS = TABLE.open_to("player")
DOCS = Path(__file__).parents[3] / "docs"
GUIDE = "".join(
    (DOCS / page).read_text().partition("## For builders")[0]
    for page in (
        "players/tutorial.md",
        "players/fighting.md",
        "players/exploring.md",
        "reference/commands.md",
    )
)


def help_of(stage, command):
    """Return a command's help as the stage's world has it."""
    return stage.game.manuals.of(stage.game.world.catalog).command_page(command).text


def examples_of(stage, command):
    """Return the example lines in a command's help, without their explanations."""
    lines = (line.strip() for line in help_of(stage, command).split("\n")[1:])
    return [re.split("  +", line)[0] for line in lines if line.split(" ")[0] == command.name]


def test_short_forms_mean_the_same_for_every_role():
    fixed = {short: way for way, short in SHORT_DIRECTIONS.items()}
    fixed |= {"l": "look", "i": "inventory", "k": "kill", "a": "aggression", "ai": "aim"}
    fixed |= {"f": "flee", "g": "get", "c": "cast", "sa": "say", "sc": "score", "eq": "equipment"}
    for words in TABLE.words.values():
        assert {word: words[word].name for word in fixed} == fixed
        assert all(
            words[word] is command
            for word, command in TABLE.words["player"].items()
            if word == command.name
        )


async def test_what_cannot_be_undone_is_typed_in_full(ann):
    for word, name in (("qui", "quit"), ("del", "delete"), ("passw", "password")):
        assert f"Type `{name}` in full" in await ann.type(word)
    assert "drink-what" in await ann.replies("q")


async def test_a_mistyped_word_gets_a_suggestion_that_the_player_may_use(ann):
    assert "Did you mean `kill`?" in await ann.type("kil1 rat")
    assert "Did you mean `smile`?" in await ann.type("smil")
    assert "Did you mean `cleave`?" in await ann.type("cleve rat")
    assert "command-unknown-see-help" in await ann.replies("zzzzzz")
    assert "`shutdown`" not in await ann.type("shutdwn", "shutd", "help shutdwn")
    assert len(await ann.type("z" * 2000)) < 200
    assert "Did you mean `criticals`?" in await ann.type("help critcals")


async def test_case_and_stray_spaces_do_not_matter(ann):
    assert "The Storeroom" in await ann.type("  NORTH  ")
    assert "dies" in await ann.type("K   The Cellar RAT")


async def test_an_ordinal_picks_among_those_of_one_name(ann):
    await ann.type("n")
    first, second, _ = ann.character.room.occupants.values()
    assert "no one called '3.rat'" in await ann.type("kill 3.rat")
    await ann.type("kill 2.rat")
    assert (first.health, second.health) == (1, 0)


async def test_a_player_named_for_a_creature_is_not_in_the_way(stage, ann):
    namesake = await stage.sign_up("Rat")
    await namesake.type("n")
    occupants = namesake.character.room.occupants
    for key in [key for key in occupants if key != namesake.character.id]:
        occupants[key] = occupants.pop(key)  # As after a respawn.
    await ann.type("n")
    assert "You give 1 coin to Rat." in await ann.type("give 1 coin rat")
    assert "The cellar rat (level 1)" in await ann.type("look rat")
    assert "You attack the cellar rat!" in await ann.type("kill rat")


async def test_a_lone_bang_repeats(ann):
    assert "repeat-nothing" in await ann.replies("!")
    assert (await ann.type("say hi", "", "!", "!")).count('You say, "hi"') == 3


async def test_aliases_take_words_and_run_in_order(ann):
    await ann.type("alias both say 1 $*; say 2 $*", "alias hi say hello")
    assert 'You say, "1 x;quit"\nYou say, "2 x;quit"' in await ann.type("BOTH x;quit")
    assert 'You say, "hello you"' in await ann.type("hi you")
    assert "hi: say hello" in await ann.type("alias")
    assert "command-unknown-see-help" in await ann.replies(
        "unalias hi", "alias zz say", "unalias zz", "zz"
    )


async def test_aliases_are_bounded(ann):
    assert (await ann.type("alias zz zz; zz", "zz")).count("no command 'zz'") == 2
    assert "at most 8 commands" in await ann.type("alias big " + "look;" * 9)
    assert "at most 8 commands" in await ann.type("alias big say " + "x" * 300)
    assert "alias-expansion-too-long" in await ann.replies(
        "alias big say " + "$*" * 100, "big " + "x" * 100
    )
    assert "alias-stopped-by-wait" in await ann.replies("alias big save; look", "big")
    for name in ("n", "k", "alias", "!", "x" * 21):
        assert "alias-invalid-name" in await ann.replies(f"alias {name} look")
    assert "You can keep 50" in await ann.type(*(f"alias a{number} look" for number in range(50)))


async def test_an_alias_is_no_way_round_the_rate_of_commands(stage, ann):
    await ann.type("alias many " + ";".join(["say hi"] * 8))
    reply = await ann.type(*["many"] * 20)
    assert reply.count("You say") == 40
    assert "too many commands at once" in reply
    await stage.pass_time(1)
    assert (await ann.type("many")).count("You say") == 8


@pytest.fixture
async def campaign(tmp_path):
    async with running(tmp_path / "campaign", shipped()) as stage:
        yield stage


async def test_there_is_help_on_every_command_idea_spell_skill_and_race(campaign):
    stage, ann = campaign, await campaign.sign_up("Ann")
    index, base = await ann.type("help"), stage.game.world.base
    for command in COMMANDS:
        page = await ann.type(f"help {command.name}")
        assert page.startswith(command.name)
        assert command.help.split("\n")[0].partition("<")[0] in flowed(page)
        assert "<" not in page
        assert all(f"\n  {example}" in page for example in examples_of(stage, command))
    assert all(re.search(rf"\b{word}\b", index) for word in (*IDEAS, "kill", "delete"))
    for word in (*IDEAS, *base.spells, *base.skills, *base.races, *base.callings, "races"):
        assert (await ann.type(f"help {word}")).startswith(f"{word}\n")
    assert "no help" not in await ann.type(*(f"help {word}" for word in SYNONYMS))


async def test_every_example_in_help_is_understood(stage, bob):
    """What it names may be absent, but its form is never the trouble."""
    misread = (
        "no command|no help|no (spell|skill|place|choice)|not a tactic|Nothing has|whole number"
    )
    misread += r"|stands for nothing|Give a|can't be an alias|Which|what\?|whom\?"
    cal = await stage.sign_up("Cal", "mage")
    await cal.type("up", "tactic flee", "tactic aim head")
    examples = [example for command in COMMANDS for example in examples_of(stage, command)]
    assert len(examples) > 60
    needing_a_foe = ("cast spark", "assist", "odds")
    for example in examples:
        reply = (await cal.type(example)).split("\n")[0]
        assert example in needing_a_foe or not re.search(misread, reply), example


def test_every_command_that_help_lessons_or_the_guide_names_exists():
    prose = re.sub("```.*?```", "", GUIDE, flags=re.DOTALL)
    lessons = shipped().heading.lessons.values()
    texts = [prose, *IDEAS.values(), *(command.help for command in COMMANDS)]
    texts += [lesson.says for lesson in lessons]
    named = {quoted.split()[0] for text in texts for quoted in re.findall("`([^`]+)`", text)}
    parts_of_tactics = {"below", "above", "when", "not"}
    words = {word for word in named if word.isalpha() and word.islower()} - parts_of_tactics
    ways_to_name = {"rat", "cel", "the", "second", "two", "all", "arrows"}
    of_the_world = {*shipped().verbs, *shipped().base.socials}
    typed = TABLE.in_world(shipped().base).words["player"].keys()
    of_the_world |= load_world(RING_WORLD).base.maneuvers.keys()
    assert words - ways_to_name - of_the_world - typed == set()
    ends = {lesson.until or lesson.goal.command for lesson in lessons} - {None}
    assert ends <= {VICTORY, *(each.name for each in COMMANDS)}
