import re

import pytest

from content.schema.tactics import parse_tactic
from tests.helpers import flowed
from tests.server import playground
from tests.server.playground import after, hand, ogre_of

stage = playground.stage
ROLL = r"  \[To hit (-?\d+) \| TPD (-?\d+) \| TPO (-?\d+) \| d100 (\d+)\]"
SCORE = r"  \[Score (-?\d+) \| DR (-?\d+) \| Degree (-?\d+)\]"
OGRE_TERMS = {"777", "333", "413", "97", "211", "619", "300"}


def numbers_in(text):
    return set(re.findall(r"\d+", text.rpartition("\n")[0]))


async def test_the_spellings_that_triggers_match(ann):
    reply = await ann.type("north")
    assert re.fullmatch(
        "The Storeroom\nSplit sacks spill grain.\nExits: south\nA cellar rat is here. \\(x2\\)\n"
        r"You see a notched cleaver.\nHP: (\d+)/\1 Essence: (\d+)/\2 Aggr: 50% > ",
        reply,
    )
    assert (await ann.type("west")).startswith("You can't go that way.\n")
    assert "Exits: north, east, west, up\n" in await ann.type("width 20", "south")
    assert (await ann.type("save")).startswith("Saved.\n")


@pytest.mark.parametrize(("way", "line"), [("east", ROLL), ("west", SCORE)])
async def test_only_the_two_sides_see_the_roll_line(stage, ann, bob, way, line):
    await bob.type(way)
    await ann.type(way)
    stage.game.world.dice.rolls.append(1)
    seen = await ann.type("kill ogre") + await after(ann, 20)
    swings = re.findall(rf"^(.*)\n{line}$", seen, re.MULTILINE)
    own = [swing for swing in swings if not swing[0].startswith("The cave ogre")]
    assert 5 < len(own) < len(swings)
    assert all(re.match("You ?r? ", swing[0]) for swing in own)
    for swing in swings:
        first, second, third = map(int, swing[1:4])
        assert (first == second - third) if line == ROLL else (third == first - second)
    watched = bob.read()
    assert "Ann's" in watched
    assert "[" not in watched


async def test_odds_are_what_the_swings_then_show(stage, ann):
    await ann.type("east")
    ogre = ogre_of(stage)
    ogre.stats.sheet = ogre.stats.sheet._replace(armor_factor=350, weapon_factor=-420)
    table = await ann.type("odds ogre")
    rows = re.findall(r"^ *(\d+)(?: \(now\))? +(\d+)% +\S+ +(\d+)%", table, re.MULTILINE)
    assert len({row[1] for row in rows}) == len({row[2] for row in rows}) == 5
    await ann.type("kill ogre")
    for aggression, hitting, being_hit in rows:
        await ann.type(f"aggression {aggression}")
        await stage.pass_time(4)
        ann.read()
        swings = re.findall(rf"^(You|The).*\n{ROLL}", await after(ann, 4), re.MULTILINE)
        chances = {swing[0]: str(101 - int(swing[1])) for swing in swings}
        assert chances == {"You": hitting, "The": being_hit}
    to_hit = re.search(r"^head +(\d+)", await ann.type("odds"), re.MULTILINE)[1]
    await ann.type("aim head")
    assert f"[To hit {to_hit} |" in await after(ann, 4)


async def test_odds_count_the_tactics_that_the_first_swing_would_obey(ann):
    reply = await ann.type("east", "tactic aggression 85", "tactic aim head", "odds ogre")
    assert "85 (now)" in reply
    assert "aiming at the head" in reply


async def test_odds_count_the_foes_tactics_before_the_first_blow(stage, ann):
    ogre = ogre_of(stage)
    ogre.stats.sheet = ogre.stats.sheet._replace(weapon_factor=-420, targeting_ranks=1)
    ogre.tactics = (parse_tactic("aim head when target above 50%"),)
    promised = re.search(r"now\) +\S+ +\S+ +(\d+)%", await ann.type("east", "odds ogre"))[1]
    assert ogre.combat.orders == ()
    await ann.type("kill ogre")
    assert int(re.search(ROLL, await after(ann, 1.5))[1]) == 101 - int(promised)


async def test_odds_need_someone_to_fight(ann):
    assert "odds-against-what" in await ann.replies("odds")
    assert "odds-against-what" in await ann.replies("odds me")
    assert "can't be attacked" in await ann.type("up", "odds keeper")
    assert "why-no-swing" in await ann.replies("why")


async def test_a_player_never_learns_the_other_sides_terms_and_staff_do(ann):
    await ann.type("east", "kill ogre")
    await after(ann, 3)
    why = await ann.type("why")
    assert not OGRE_TERMS & (numbers_in(why) | numbers_in(await ann.type("odds")))
    assert f"50% of rating {ann.character.stats.sheet.offense_rating}" in flowed(why)
    assert re.search(r"the cave ogre's weapon skill, less your weapon skill of \d", flowed(why))
    ann.player.update_account(role="builder")
    for line in ("why", "odds"):
        assert numbers_in(await ann.type(line)) >= OGRE_TERMS


async def test_lycadican_keeps_the_other_sides_terms_too(ann):
    await ann.type("west", "kill ogre")
    await after(ann, 3)
    why = flowed(await ann.type("why"))
    assert why.count("from skill") == 2
    assert "ogre's fixed damage plus" in why
    assert "absorbs its share" in why
    for line in ("odds", "aggression 80", "aim head"):
        assert "no effect" in flowed(await ann.type(line))
    ann.player.update_account(role="admin")
    why = flowed(await ann.type("why"))
    assert why.count("from skill") == 4
    assert "fixed damage of 17" in why


@pytest.mark.parametrize("way", ["east", "west"])
async def test_why_explains_a_helpful_spell(stage, way):
    priest = await stage.sign_up("Ann", "priest")
    await priest.type(way, "cast me")
    why = flowed(await priest.type("why"))
    assert why.startswith("Your last mend on yourself: a success")
    assert "the spell's difficulty" in why
    assert "yourself's" not in why


async def test_a_known_spell_wins_a_short_name(stage):
    mage = await stage.sign_up("Ann", "mage")
    assert "Cast spark at what?" in await mage.type("cast sp")
    assert "Cast spark at what?" in await mage.type("cast s")
    assert "in divine" in await mage.type("cast smite")
    assert "You fling a spark" in await mage.type("east", "cast 'spark' at ogre")


async def test_aim_and_aggression_as_people_type_them(ann):
    for line, aim in (("head", "head"), ("right eye", "right eye"), ("at the EYES", "eye")):
        assert f"You will aim at the {aim}." in await ann.type(f"aim {line}")
    assert "You stop aiming." in await ann.type("aim none")
    assert "Nothing has a part called 'tail feather'" in await ann.type("aim tail feather")
    offered = re.search("aim at its (.*)[.]", flowed(await ann.type("n", "look rat")))[1]
    for part in re.split(", | or ", offered):
        assert "You will aim" in await ann.type(f"aim {part}")
    assert "Aggr: 60% > " in await ann.type("aggression 60%")
    for wrong in ("101", "-1", "high", "1.5"):
        assert "0 " in (await ann.type(f"aggression {wrong}")).partition("HP")[0]
    assert ann.character.aggression == 60


async def test_tactics_are_listed_obeyed_and_removed(ann):
    hand(ann, "tonic")
    await ann.type("tactic aggression 20 below 40% health", "tactic quaff healing below 30%")
    assert "tactic-invalid" in await ann.replies("tactic dance")
    assert "tactic-remove-which" in await ann.replies("tactic remove 3")
    await ann.type("east", "kill ogre")
    ann.character.health = ann.character.stats.max_health // 4
    seen = await after(ann, 4)
    assert "Tactic: aggression 20 below 40% health." in seen
    assert "You drink a red tonic." in seen
    assert "Aggr: 20%" in seen
    assert "  1. quaff healing below 30% health\nHP" in await ann.type("tactic remove 1")
    assert "tactic-none" in await ann.replies("tactic clear")


async def test_death_is_told_and_ends_at_the_place_of_recall(ann):
    await ann.type("east", "kill ogre")
    ann.character.health = 1
    assert re.search(r"You .*die\. You wake.*The Shop", flowed(await after(ann, 3)))


async def test_players_fight_only_by_consent(ann, bob):
    assert "Try `duel bob`" in await ann.type("kill bob")
    await ann.type("duel bob")
    assert "`duel ann` accepts" in bob.read()
    assert re.search(ROLL, await bob.type("duel ann"))
    assert re.search(ROLL, ann.read())


async def test_a_shot_brings_the_creature_from_next_door(ann):
    assert "shoot-needs-weapon" in await ann.replies("shoot ogre east")
    hand(ann, "sling")
    assert "charges in" in await ann.type("wield sling", "shoot at ogre e")


async def test_brief_detail_leaves_out_misses_and_the_fights_of_others(stage, ann, bob):
    await bob.type("combat brief", "east")
    await ann.type("combat b", "rolls off", "east", "kill ogre")
    bob.read()
    seen = await after(ann, 5)
    assert "your" in seen
    assert "[" not in seen
    assert not bob.read()
    ogre = ogre_of(stage)
    ogre.stats.sheet = ogre.stats.sheet._replace(weapon_factor=-900)
    assert "The cave ogre" not in await after(ann, 5)
    assert "misses" in await ann.type("history fight")
