"""The GMCP modules `Panel`, `Links` and `Reflow`."""

import re
from urllib.parse import unquote

import pytest
from msgspec import json

from content.loading.loader import load_texts
from server import wire
from server.screen.fights.chances import round_to_tenth
from server.screen.gmcp.panels import odds
from server.screen.typed_names import without_ids
from tests.server.harness import WORLD, running
from world.fighting.odds import odds_of_casting, odds_of_hitting, swings_between
from world.model.entities import ActiveEffect
from world.rules.sheets import set_effects

PAGE = {"gmcp": True, "modules": ("char", "room", "panel", "links", "reflow")}
ZONE = "zones/cellar.yaml"
ERRAND = """\
quests:
  rats: {name: Two Rats, giver: keeper, offer: Go., goals: [{kill: cellar-rat, count: 2}]}
"""


@pytest.fixture
async def ann(stage):
    return await stage.sign_up("Ann", **PAGE)


def latest(terminal, name):
    return terminal.gmcp(f"Panel.{name}")[-1]


def commands_for(terminal, name):
    things = latest(terminal, "Here")["things"] + latest(terminal, "Pack")["items"]
    return next(thing["commands"] for thing in things if thing["name"] == name)


def labels_for(terminal, name):
    return [without_ids(command) for command in commands_for(terminal, name)]


def links_in(text):
    return [
        without_ids(unquote(command)) for command in re.findall("\x1b]8;;send:([^\x1b]*)", text)
    ]


@pytest.mark.parametrize("modules", [(), ("char", "room", "char.items")])
async def test_a_client_that_does_not_ask_gets_none_of_it(stage, modules):
    bob = await stage.sign_up("Bob", gmcp=True, modules=modules)
    await bob.type("north", "help", "map", "kill rat")
    assert not [name for output in bob.outputs for name, _ in output.gmcp if "Panel" in name]
    assert not any("\x1b" in output.text for output in bob.outputs)


async def test_a_client_may_ask_for_one_panel(stage):
    bob = await stage.sign_up("Bob", gmcp=True, modules=("panel.map",))
    names = {name for output in bob.outputs for name, _ in output.gmcp if "Panel" in name}
    assert names == {"Panel.Map"}


async def test_panels_come_when_they_change_and_again_with_the_full_state(stage, ann):
    def counts():
        names = ("Here", "Pack", "Odds", "Map", "Journal", "Words")
        return [len(ann.gmcp(f"Panel.{name}")) for name in names]

    await ann.type("look", "score")
    assert counts() == [1, 1, 1, 1, 1, 1]
    await ann.type("north")
    assert counts() == [2, 1, 2, 2, 1, 1]
    stage.tell_game(wire.Described(ann.connection, wire.Client(**PAGE)))
    await stage.settle()
    assert counts() == [3, 2, 3, 3, 2, 2]
    await stage.restart()
    assert counts() == [4, 3, 4, 4, 3, 3]


async def test_the_odds_are_those_of_the_odds_command_all_through_a_fight(stage, ann):
    await ann.type("north", "aim head", "aggression 63", "kill rat")
    for _ in range(3):
        table, panel = await ann.type("odds rat"), latest(ann, "Odds")
        assert len(panel["aggressions"]) == 22
        for row in panel["aggressions"]:
            if row["aggression"] in (0, 63, 100):
                figures = "{aggression}( .now.)? +{hit:g}% +{dealt} +{hurt:g}% +{taken}"
                assert re.search(figures.format(**row), table)
        for row in panel["aims"]:
            assert re.search(r"{aim} +-?\d+ +{hit:g}% +{dealt}".format(**row), table)
        ann.character.health //= 2
        await stage.pass_time(1)
        await ann.type("")
        afresh = odds.odds_table(stage.game.world, ann.character)
        assert latest(ann, "Odds") == json.decode(json.encode(afresh))


@pytest.mark.parametrize("calling", ["warrior", "mage"])
async def test_every_row_has_the_odds_of_its_own_swings_whatever_the_effects(stage, calling):
    ann = await stage.sign_up("Ann", calling=calling, **PAGE)
    await ann.type("north", "aim head", "aggression 63", "kill rat")
    world, character, rat = stage.game.world, ann.character, ann.character.combat.target
    for actor in (character, rat):
        for name, effect in world.base.effects.items():
            set_effects(world.base, actor, {name: ActiveEffect(effect, 10**6, None)})
            panel, swings = odds.odds_table(world, character), swings_between(world, character, rat)
            for row in panel["aggressions"][::7]:
                each = [*swings.odds_at(row.aggression)]
                if panel["spell"]:
                    each += [odds_of_casting(world, character, rat, panel["spell"], row.aggression)]
                figures = [
                    figure
                    for one in each
                    for figure in (100 * one.hit_chance, round_to_tenth(one.expected_damage))
                ]
                assert [figure for figure in row if figure is not None][1:] == figures


async def test_a_casters_odds_are_also_those_of_the_spell_that_its_tactics_cast(stage):
    priest = await stage.sign_up("Pia", calling="priest", **PAGE)
    table, panel = await priest.type("north", "odds rat"), latest(priest, "Odds")
    assert panel["spell"] == "smite"
    assert "{spell_hit:g}% for {spell_dealt}".format(**panel["aggressions"][-1]) in table


async def test_the_odds_name_a_spell_only_while_it_would_be_cast(stage):
    priest = await stage.sign_up("Pia", calling="priest", **PAGE)
    await priest.type("north")
    priest.character.meters = {"essence": 0}
    await priest.type("look")
    assert latest(priest, "Odds")["spell"] == ""


async def test_the_odds_key_changes_with_health_only_where_the_odds_do(stage, ann):
    await ann.type("north")
    world, character, keys = stage.game.world, ann.character, []
    rat = next(iter(character.room.occupants.values()))
    for health in range(1, character.stats.max_health + 1):
        character.health = health
        shown = odds.odds_table(world, character)["aggressions"][-1].hit
        assert shown == 100 * odds_of_hitting(character, rat, 100).hit_chance
        if (key := odds.odds_key(world, character)) not in keys:
            keys.append(key)
    assert len(keys) == len(world.tables.losttrail.health_bands)


async def test_the_map_and_the_coordinates_agree_and_a_room_can_be_walked_to(ann):
    here, store = latest(ann, "Map")["rooms"]
    assert (here["exits"], store["x"], store["y"]) == (["n", "u"], 0, 1)
    await ann.type(f"walk {store['num']}", "south", "up")
    places = [tuple(room["coords"].values()) for room in ann.gmcp("Room.Info")]
    assert places == [(0, 0, 0), (0, 1, 0), (0, 0, 0), (0, 0, 1)]


async def test_the_commands_offered_for_things_work(ann):
    await ann.type("north")
    assert labels_for(ann, "a cellar rat") == ["kill rat", "odds rat", "look rat"]
    assert latest(ann, "Here")["things"][0]["count"] == 2
    await ann.type(commands_for(ann, "a notched cleaver")[0])
    assert "sell cleaver" not in labels_for(ann, "a notched cleaver")
    await ann.type(commands_for(ann, "a notched cleaver")[0])
    assert ann.character.equipment["weapon"].name == "a notched cleaver"
    await ann.type(commands_for(ann, "a notched cleaver")[0], "south", "up")
    assert labels_for(ann, "the keeper") == ["list", "train", "look keeper"]
    assert "sell cleaver" in labels_for(ann, "a notched cleaver")


async def test_words_follow_the_role_and_the_training(stage, ann):
    mage = await stage.sign_up("Mia", calling="mage", role="admin", **PAGE)
    await mage.type("")
    assert "shutdown" in latest(mage, "Words")["commands"]
    assert "shutdown" not in latest(ann, "Words")["commands"]
    assert "spark" in [spell["name"] for spell in latest(mage, "Words")["spells"]]
    assert ["yes", "no"] in [body["choices"] for body in ann.gmcp("Panel.Choices")]


async def test_the_journal_follows_a_quest(tmp_path):
    async with running(tmp_path, load_texts({**WORLD, ZONE: WORLD[ZONE] + ERRAND})) as stage:
        ann = await stage.sign_up("Ann", **PAGE)
        await ann.type("up")
        await ann.type(commands_for(ann, "the keeper")[0], "down", "north", "kill rat")
        await stage.pass_time(60)
        (entry,) = latest(ann, "Journal")["entries"]
        assert (entry["name"], entry["place"]) == ("Two Rats", "The Storeroom")
        assert "(1 of 2)" in entry["goals"][0]["text"]


async def test_a_room_links_its_exits_creatures_and_items(ann):
    assert links_in(await ann.type("north")) == [
        *("south", "look rat", "look dummy", "look cleaver")
    ]
    await ann.type("kill 2.rat")
    assert f"send:look%20rat%23{ann.character.combat.target.id}\x1b" in await ann.type("look")
    assert "help kill" in links_in(await ann.type("help"))
    assert "odds" in links_in(await ann.type("help aim"))


async def test_nothing_that_a_player_or_a_builder_writes_becomes_a_command(tmp_path):
    zone = WORLD[ZONE].replace("a straw dummy", "a `quit` e;d north dummy")
    zone = zone.replace("Split sacks", "Just `drop all` south sacks")
    heading = WORLD["world.yaml"] + "help: {aim: Try `quit`., lore: Try `quit`.}\n"
    async with running(tmp_path, load_texts({"world.yaml": heading, ZONE: zone})) as stage:
        ann = await stage.sign_up("Ann", **PAGE)
        assert set(links_in(await ann.type("north"))) == {
            *("south", "look rat", "look dummy", "look cleaver")
        }
        for line in ("say `quit`", "`quit`", "look `quit`", "help aim", "help lore", "odds dummy"):
            reply = await ann.type(line)
            assert "`quit`" in reply
            assert not links_in(reply)


async def test_prose_is_left_to_reflow_and_tables_are_marked(stage):
    ann = await stage.sign_up("Ann", width=60, **PAGE)
    assert "word " * 40 in await ann.type("say " + "word " * 41)
    await ann.type("north")
    rows = [line for line in (await ann.type("odds rat")).split("\n") if re.search("%  ", line)]
    assert rows
    assert all(row.startswith("\x1b[11m") and row.endswith("\x1b[10m") for row in rows)
