"""What a newcomer is told: the way to things, a caster's start, and hints."""

import re

import pytest

from content.loading.loader import load_texts
from server.screen.text import COLOURS, Display, table
from tests.helpers import flowed
from tests.server import playground
from tests.server.harness import running
from tests.server.playground import ogre_of, shipped

stage = playground.stage


@pytest.fixture
async def town(tmp_path):
    async with running(tmp_path / "town", shipped()) as stage:
        yield stage


def street_of_shops(stock):
    """Return a world whose rooms run eastward, with one shop in each."""
    rooms = ", ".join(
        f"r{at}: {{name: Shop {at}, exits: {{east: r{(at + 1) % len(stock)}}}}}"
        for at in range(len(stock))
    )
    keepers = ", ".join(
        f"k{at}: {{name: a keeper, level: 1, shop: {{sells: [{goods}]}}}}"
        for at, goods in enumerate(stock)
    )
    spawns = ", ".join(f"{{creature: k{at}, room: r{at}}}" for at in range(len(stock)))
    zone = f"rooms: {{{rooms}}}\ncreatures: {{{keepers}}}\nspawns: [{spawns}]\n"
    zone += "items: {bun: {name: a bun}}"
    return load_texts({"world.yaml": "name: Street\nstart: r0", "zones/street.yaml": zone})


async def test_the_guide_leads_to_the_towns_gear(town):
    told = await (await town.sign_up("Ann")).type("guide shop")
    assert "Potions: east (The Late Arrival)." in told
    assert "Weapons: north, east (Dunna's Forge)." in told
    assert "Armor: north, west (" in told


async def test_the_guide_looks_past_the_nearest_shops_only_for_what_they_lack(tmp_path):
    gear = "base/worn-sword, base/felt-cap"
    async with running(tmp_path / "data", street_of_shops(["", *["bun"] * 4, gear, gear])) as stage:
        told = await (await stage.sign_up("Ann")).type("guide shops")
    assert told.split("\n")[1:-1] == [
        "Buys only: right here (Shop 0).",
        "Sundries: east (Shop 1).",
        "Sundries: 2 east (Shop 2).",
        "Sundries: 3 east (Shop 3).",
        "Weapons and armor: 5 east (Shop 5).",
    ]


async def test_a_bare_world_says_what_it_lacks(tmp_path):
    texts = {"world.yaml": "name: Bare\nstart: cell", "zones/a.yaml": "rooms: {cell: {name: Cell}}"}
    async with running(tmp_path / "data", load_texts(texts)) as stage:
        ann = await stage.sign_up("Ann")
        assert "guide-no-shop" in await ann.replies("guide shop")
        assert "tutorial-absent" in await ann.replies("tutorial")


async def test_the_guide_knows_a_zone_by_its_title(town):
    ann = await town.sign_up("Ann")
    for zone in shipped().zones.values():
        assert (await ann.type(f"guide {zone.name}")).startswith(zone.name)
    assert (await ann.type("guide mile")).startswith("The Last Mile")
    assert (await ann.type("guide del")).startswith("The Delving")
    assert "Which place: " in await ann.type("guide the")
    assert "There is no place" in await ann.type("guide ???")


@pytest.mark.parametrize("calling", ["priest", "mage"])
async def test_a_new_caster_fights_with_spells_and_is_told_so_once(town, calling):
    cal = await town.sign_up("Cal", calling)
    welcome = flowed("".join(output.text for output in cal.outputs))
    assert re.search("You start with tactics.*`tactic`.*`cast`.*Next:", welcome)
    await cal.type("east", "down", "kill rat")
    assert cal.character.meters["essence"] < cal.character.stats.max_meters["essence"]
    assert "aim-ignored-by-spells" in await cal.replies("aim head")
    while cal.character.combat.target:
        await town.pass_time(1)
    await cal.type("quit")
    cal = await town.log_in("Cal")
    assert "You start with" not in cal.read()
    assert cal.character.tactics == shipped().base.callings[calling].tactics


async def test_a_warrior_hears_nothing_of_spells(ann):
    await ann.type("aim head")
    assert not re.search("You start with|Spells", "".join(output.text for output in ann.outputs))


async def test_a_tactic_for_an_unlearned_spell_is_marked(stage):
    cal = await stage.sign_up("Cal", "mage")
    assert "essence (once you learn it)\n  2. cast spark\n" in await cal.type("tactic")


async def test_odds_give_a_spell_at_each_aggression_as_it_would_then_stand(stage):
    cal = await stage.sign_up("Cal", "mage")
    ogre = ogre_of(stage)
    ogre.stats.sheet = ogre.stats.sheet._replace(magic_resistance=70)
    rows = r"^ *(\d+)(?: \(now\))? +(\d+)% for ([\d.]+)"
    before = re.findall(rows, await cal.type("east", "odds ogre"), re.MULTILINE)
    assert [row[0] for row in before] == ["0", "25", "50", "75", "100"]
    assert int(before[0][1]) < int(before[-1][1])
    heard = flowed(await cal.type("aggression 100", "screenreader on", "odds ogre"))
    assert "At aggression 100 (now), spark lands {1}% for {2}".format(*before[-1]) in heard
    assert re.search(r"\nSpark lands \S+% for", await cal.type("west", "west", "odds ogre"))


async def test_a_mistyped_alias_gets_a_suggestion(ann):
    assert "Did you mean `attack`?" in await ann.type("atack rat")


def test_the_shipped_greeting_fits_a_narrow_screen_of_unknown_width():
    assert max(map(len, shipped().heading.greeting.split("\n"))) <= 40


def test_no_tone_is_black_white_or_grey_which_some_theme_has_as_its_background():
    codes = {code for colour in COLOURS.values() for code in re.findall(r"\d+", colour)}
    assert not codes & {"30", "37", "90", "97"}


def test_a_long_last_column_wraps_under_itself():
    rows = [(9, "a maul", "heavy " * 8 + "indeed"), (10, "a pin", "light")]
    assert table(("", "", ""), rows, Display(44, colour=False)).split("\r\n") == [
        " 9  a maul  heavy heavy heavy heavy heavy",
        "            heavy heavy heavy indeed",
        "10  a pin   light",
        "",
    ]
