import re

import pytest

from server.wire import Client, Described
from tests.server import playground
from tests.server.playground import after, ogre_of

stage = playground.stage
FULL_STATE = {"Char.Name", "Char.Status", "Char.Vitals", "Char.Meters", "Room.Info"}
FULL_STATE |= {"Char.Effects", "Char.Moves", "Combat.Foes", "Combat.Windups", "Group.Members"}
GAUGES = {"hp", "maxhp", "mp", "maxmp", "nl"}
SENTENCE = {"role", "rules", "attacker", "target", "result", "amount", "part"}


@pytest.fixture
async def cal(stage):
    return await stage.sign_up("Cal", gmcp=True)


def packages(terminal):
    return {name for output in terminal.outputs for name, _ in output.gmcp}


async def test_the_full_state_comes_at_login_on_late_agreement_and_on_takeover(stage, cal, ann):
    assert packages(cal) == FULL_STATE
    await ann.type("east", "kill ogre")
    assert not packages(ann)
    stage.tell_game(Described(ann.connection, Client(gmcp=True, colour=False)))
    await stage.settle()
    assert not ann.outputs[-1].prompt
    for terminal in (ann, await stage.log_in("ann", gmcp=True)):
        assert packages(terminal) == FULL_STATE
        assert terminal.gmcp("Char.Name") == [{"name": "Ann", "fullname": "Ann"}]
        assert terminal.gmcp("Room.Info")[0]["name"] == "The Den"
        assert "enemypct" in terminal.gmcp("Char.Vitals")[0]


async def test_vitals_come_whole_and_only_on_change(stage, cal):
    await cal.type("look", "east", "aggression 51")
    assert [set(body) for body in cal.gmcp("Char.Vitals")] == [GAUGES]
    ogre_of(stage).health = 50_900
    await cal.type("combat summary", "kill ogre")
    await stage.pass_time(1.5)
    fighting = cal.gmcp("Char.Vitals")[-1]
    assert set(fighting) == {*GAUGES, "enemypct"}
    assert fighting["enemypct"] == 50
    assert fighting["hp"] == cal.character.health < fighting["maxhp"]
    await cal.type("flee")
    assert set(cal.gmcp("Char.Vitals")[-1]) == GAUGES
    cal.character.health = 100
    assert await after(cal, 6) == ""
    assert cal.gmcp("Char.Vitals")[-1]["hp"] == cal.character.health > 100


async def test_status_follows_experience_coins_and_orders(cal):
    await cal.type("north", "kill rat", "loot", "aggression 70", "aim head")
    expected = {"level": 1, "race": "human", "xp": 10, "gold": 107, "aggression": 70, "aim": "head"}
    assert cal.gmcp("Char.Status")[-1] == expected
    assert 0 < cal.gmcp("Char.Vitals")[-1]["nl"] < 100


async def test_rooms_are_numbered_alike_from_either_side(cal):
    await cal.type("north", "recall")
    stairs, store, shop = cal.gmcp("Room.Info")
    assert (stairs["name"], stairs["area"]) == ("Foot of the Stairs", "The Inn Cellar")
    assert (stairs["exits"]["n"], stairs["exits"]["u"]) == (store["num"], shop["num"])
    assert store["exits"] == {"s": stairs["num"]}
    assert stairs["num"] == 273425199  # Players' maps depend on it.


@pytest.mark.parametrize(
    ("way", "figures"),
    [("east", ["to_hit", "tpd", "tpo", "d100"]), ("west", ["score", "dr", "degree"])],
)
async def test_a_swing_carries_only_what_its_reader_may_see(stage, cal, way, figures):
    watcher = await stage.sign_up("Dan", gmcp=True)
    await watcher.type(way)
    seen = await cal.type(way, "kill ogre") + await after(cal, 1.5)
    swings = cal.gmcp("Combat.Swing")
    assert [swing["role"] for swing in swings] == ["attacker", "target"]
    for swing, line in zip(swings, re.findall(r"\[.*\]", seen), strict=True):
        assert set(swing) == {*SENTENCE, *figures}
        assert [swing[name] for name in figures] == list(map(int, re.findall(r" (-?\d+)", line)))
    assert [set(swing) for swing in watcher.gmcp("Combat.Swing")] == [SENTENCE] * 2
