"""What `look` hides, nothing else gives away.

Each sweep plays every command in two games that differ only in something hidden from the player.
All that the player is sent, as text and as GMCP, must be the same in both.
"""

import pytest

from content.loading.loader import load_texts
from server.commands.framework.registry import command_table
from server.screen.fights import onlookers
from tests.server import playground
from tests.server.harness import running
from tests.server.playground import afflict, after
from tests.worlds import ScriptedDice
from world.items.placement import make_item
from world.places.movement import transport
from world.places.spawns import open_room

stage = playground.stage

ZONE = """\
name: {zone}
rooms:
  hall:
    name: {hall}
    description: It is {hall}.
    details: {{mural: It shows {hall}.}}
    exits: {{north: {{to: vault, door: an iron gate, key: key}}}}
  vault: {{name: {vault}, exits: {{south: hall{onward}}}}}
  crypt: {{name: The Crypt, exits: {{west: vault}}}}
creatures:
  rat: {{name: a cellar rat, level: 1}}
  keeper:
    name: the keeper
    level: 1
    trainer: yes
    shop: {{sells: [sword]}}
    talk: {{hello: Good day.}}
items:
  key: {{name: a brass key}}
  pin: {{name: a silver pin}}
  sword: {{name: a long sword, weapon: {{style: long-blades}}}}
  chest: {{name: an oak chest, fixed: yes, container: {{holds: 1, key: key}}}}
  lever:
    name: a rusty lever
    fixed: yes
    reactions: [{{when: verb pull lever, do: {{say: Clank.}}}}]
spawns: [{spawns}]
"""
PLAIN = {"zone": "The Keep", "hall": "The Hall", "vault": "The Vault", "onward": "", "spawns": ""}
NAMES = ("", "all", "rat", "keeper", "bob", "sword", "chest", "gate", "mural", "lever", "north")
PHRASES = (
    *("get sword chest", "get all chest", "put pin chest", "look in chest", "give pin bob"),
    *("give pin keeper", "cast spark rat", "cast mend bob", "shoot rat north", "tell bob hello"),
    *("ask keeper about rats", "train attack", "guide all", "guide shop", "strike arm of rat"),
    *("smile bob", "pull lever", "screenreader on", "map", "look", "exits", "scan"),
)
# These end the session, wait for an answer or for the store, or change how the rest is shown.
LEFT_OUT = {"quit", "password", "delete", "save", "report", "prompt", "alias", "help"}


def every_line():
    commands = [each.name for each in command_table().open_to("player")]
    lines = [f"{word} {name}" for word in commands if word not in LEFT_OUT for name in NAMES]
    return [*lines, *PHRASES]


def spawns(*things, room="hall"):
    kinds = {"rat": "creature", "keeper": "creature"}
    return ", ".join(f"{{{kinds.get(one, 'item')}: {one}, room: {room}}}" for one in things)


def keep(**differences):
    texts = {
        "world.yaml": "name: Test\nstart: keep/hall\n",
        "zones/keep.yaml": ZONE.format(**PLAIN | differences),
    }
    return load_texts(texts)


async def sweep(folder, prepare, **differences):
    """What Ann is sent at login and for each line."""
    async with running(folder, keep(**differences), commands_per_second=100_000) as stage:
        stage.game.world.dice = ScriptedDice()
        ann = await stage.sign_up("Ann")
        stage.game.world.last_id = 1000  # The pin gets one id, however many things the room has.
        make_item(stage.game.world, "keep/pin", ann.character, "kit")
        bystander = await prepare(stage, ann)
        ann = await stage.log_in("Ann", gmcp=True, modules=("panel",))
        if bystander:
            await bystander.type("sit", "stand", "smile", "emote waves.", "kill rat", "drop all")
        sent = {"login": [(output.text, output.gmcp) for output in ann.outputs]}
        for line in every_line():
            ann.outputs.clear()
            await ann.type(line)
            sent[line] = [(output.text, output.gmcp) for output in ann.outputs]
        return sent


def differing(one, other):
    return {line: (one[line], other[line]) for line in one if one[line] != other[line]}


async def nothing(stage, ann):
    pass


@pytest.mark.parametrize("effect", ["blinded", "asleep"])
async def test_one_who_cannot_see_learns_nothing_of_the_room(tmp_path, effect):
    async def with_bob_elsewhere(stage, ann):
        afflict(ann, effect, 1000)
        bob = await stage.sign_up("Bob")
        transport(
            stage.game.world, bob.character, open_room(stage.game.world, "keep/crypt"), "teleport"
        )

    async def with_bob_here(stage, ann):
        afflict(ann, effect, 1000)
        return await stage.sign_up("Bob")

    bare = await sweep(tmp_path / "bare", with_bob_elsewhere, spawns=spawns("keeper", room="crypt"))
    full = await sweep(
        tmp_path / "full",
        with_bob_here,
        hall="The Gallery",
        vault="The Treasury",
        spawns=spawns("rat", "keeper", "sword", "chest", "lever"),
    )
    assert differing(bare, full) == {}


async def test_a_locked_door_and_a_locked_chest_hide_what_is_behind_them(tmp_path):
    async def fill_the_chest(stage, ann):
        (chest,) = ann.character.room.items.values()
        make_item(stage.game.world, "keep/sword", chest, "kit")

    bare = await sweep(tmp_path / "bare", nothing, spawns=spawns("chest"))
    behind = spawns("rat", "sword", room="vault")
    full = await sweep(
        tmp_path / "full",
        fill_the_chest,
        vault="The Treasury",
        onward=", east: crypt",
        spawns=f"{spawns('chest')}, {behind}",
    )
    assert differing(bare, full) == {}


async def test_unseen_staff_are_as_good_as_absent(tmp_path):
    async def with_bob_unseen(stage, ann):
        bob = await stage.sign_up("Bob", role="admin")
        await bob.type("unseen")
        return bob

    absent = await sweep(tmp_path / "absent", nothing)
    assert differing(absent, await sweep(tmp_path / "unseen", with_bob_unseen)) == {}


async def test_the_sweep_does_notice_what_is_in_plain_sight(tmp_path):
    bare = await sweep(tmp_path / "bare", nothing)
    full = await sweep(tmp_path / "full", nothing, spawns=spawns("sword"))
    assert {"login", "look sword"} <= differing(bare, full).keys()


async def test_the_blind_fight_on_beside_their_group(stage, ann, bob):
    await ann.type("group bob")
    await bob.type("group ann", "east", "assist off")
    await ann.type("east", "kill ogre")
    afflict(bob, "blinded", 100)
    assert "The cave ogre" in await after(bob, 3)
    reply = await bob.type("look", "look ogre", "group")
    assert "A cave ogre is here, fighting Ann." in reply and "(level 1) is" in reply
    assert "Den" not in reply
    assert "You attack" in await bob.type("kill ogre")


async def test_the_blind_are_told_that_their_foe_has_fled(stage, ann, bob):
    await ann.type("duel bob")
    await bob.type("duel ann")
    afflict(ann, "blinded", 100)
    await bob.type("flee north")
    assert "Bob flees north." in await after(ann, 4)


async def test_the_blind_hear_words(stage, ann, bob):
    afflict(ann, "blinded", 100)
    await bob.type("say Over here.")
    assert 'Bob says, "Over here."' in ann.read()


async def test_a_client_loses_the_room_with_sight_and_gets_it_back(stage):
    cal = await stage.sign_up("Cal", gmcp=True, modules=("panel",))
    afflict(cal, "blinded", 2)
    await cal.type("north")
    assert cal.gmcp("Room.Info")[-1]["exits"] == {"s": -1}
    assert cal.gmcp("Panel.Map")[-1] == {"rooms": []}
    await stage.pass_time(3)
    assert cal.gmcp("Room.Info")[-1]["name"] == "The Storeroom"
    assert cal.gmcp("Panel.Map")[-1]["rooms"] and cal.gmcp("Panel.Here")[-1]["things"]


async def test_in_a_crowd_the_blind_are_shown_only_their_own_groups_fight(stage, monkeypatch):
    monkeypatch.setattr(onlookers, "CROWD", 2)
    ann, friend, stranger = [await stage.sign_up(name, gmcp=True) for name in ("Ann", "Bob", "Cal")]
    await ann.type("group bob")
    await friend.type("group ann", "assist off")
    for each in (friend, stranger, ann):
        await each.type("east")
    for each in (friend, stranger):
        afflict(each, "blinded", 100)
    await ann.type("kill ogre")
    await stage.pass_time(4)
    assert len(friend.gmcp("Combat.Swing")) == len(ann.gmcp("Combat.Swing")) > 0
    assert not stranger.gmcp("Combat.Swing")


async def test_the_map_grows_when_a_door_opens(tmp_path):
    async with running(tmp_path, keep()) as stage:
        cal = await stage.sign_up("Cal", gmcp=True, modules=("panel",))
        make_item(stage.game.world, "keep/key", cal.character, "kit")
        assert len(cal.gmcp("Panel.Map")[-1]["rooms"]) == 1
        await cal.type("open north")
        assert "The Vault" in str(cal.gmcp("Panel.Map")[-1])
