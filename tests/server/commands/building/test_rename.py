"""`rename` in a running game: players and creatures keep all that they have."""

import shutil
from contextlib import asynccontextmanager

import pytest

from content.loading.loader import load_world
from tests.server.commands.building.volunteers import files_of, win
from tests.server.playground import hand
from tests.server.workbench import building, rewrite
from world.rules.item_holders import everything_in

WORLD = {
    "world.yaml": "name: Test World\nstart: hall\n",
    "zones/cellar.yaml": """\
flags: {rung: forever, tolls: {lasts: 1h, shared: yes}}
rooms:
  hall:
    name: The Hall
    waypoint: yes
    exits: {north: {to: den, door: a gate}}
    reactions:
      - when: pull rope
        do: [{add: rung}, {add: tolls}]
      - {when: pull rope, if: not carrying bag, do: {give: sword}}
      - {when: say count, do: [{wait: 1s}, {tell: "Rung {flag rung}, tolled {flag tolls}."}]}
  den:
    name: The Den
    exits: {south: hall}
    reactions: {when: every 2s, do: {tell: Drip.}}
creatures:
  rat: {name: a rat, level: 1, health: 1, build: boss, armor: {rating: 0}, pdr: 0}
  ox: {name: an ox, level: 1, health: 9000, weapon: {damage: 1}, moves: stomp, tactics: use stomp}
moves:
  stomp: {windup: 4s, cooldown: 1m, warning: "{actor} [rear] up!"}
items:
  sword: {name: a sword, weapon: {style: long-blades}}
  bag: {name: a bag, container: {holds: 50}}
  chest: {name: a chest, fixed: yes, container: {holds: 50}}
quests:
  cull: {name: The Cull, giver: {room: hall}, goals: {kill: rat, count: 3}}
spawns:
  - {creature: rat, room: hall, respawn: 1h}
  - {creature: ox, room: den}
  - {item: chest, room: hall}
""",
}
IDS = ("hall", "den", "rat", "ox", "stomp", "sword", "bag", "chest", "cull", "rung", "tolls")
RENAMES = [f"rename {old} new-{old}" for old in IDS]
SCREENS = ("look", "look in chest", "equipment", "look in bag", "quests", "records", "travel")


async def make_history(stage):
    """Give Ann something of every kind, and leave swords on the floor and in the chest."""
    ann = await stage.sign_up("Ann")
    await ann.type("tutorial off", "pull rope", "pull rope", "wield sword")
    await win(ann, "rat")
    hand(ann, "bag")
    hand(ann, "sword", 3)
    await ann.type("put sword bag", "put sword chest", "drop sword", "get all corpse")
    await stage.pass_time(0.1)
    return ann


async def what_she_has(ann):
    """Return what Ann reads of all that she has, and check that her once-only gift stays used."""
    ann.read()
    lines = (await ann.type(*SCREENS, "say count")).splitlines()
    await ann.stage.pass_time(1)
    lines += ann.read().splitlines()
    return [line for line in lines if not any(word in line for word in ("HP:", "Bea", "corpse"))]


async def gift_is_used_up(ann):
    return "You receive" not in await ann.type("drop bag", "pull rope")


async def rename_all(bea):
    for line in RENAMES:
        assert "Renamed 1" in await bea.type(line)


@asynccontextmanager
async def started_again(folder, builder="Cal"):
    async with building(folder, {}, builder) as cal:
        await cal.type("quit")
        yield await cal.stage.log_in("Ann")


@pytest.mark.parametrize("is_online", [True, False])
async def test_a_player_keeps_everything_through_a_rename_and_its_undoing(tmp_path, is_online):
    async with building(tmp_path, WORLD) as bea:
        ann, files = await make_history(bea.stage), files_of(bea)
        before = await what_she_has(ann)
        for expected in ("a sword", "1 of 3", "Rung 2, tolled 2.", "Ann"):
            assert expected in "\n".join(before)
        for change in (RENAMES, ["undo"] * len(IDS), RENAMES):
            if not is_online:
                await ann.type("quit")
            assert (await bea.type(*change)).count("Renamed 1") == len(IDS)
            assert (files_of(bea) == files) == (change is not RENAMES)
            ann = ann if is_online else await bea.stage.log_in("Ann")
            assert await what_she_has(ann) == before
            assert not ann.character.lost_room
        assert await gift_is_used_up(ann)


@pytest.mark.parametrize("put_back", ["nothing", "data", "world"])
async def test_data_of_any_age_fits_files_of_any_age(tmp_path, put_back):
    """Older data is what a backup gives, or a crash between the files and the checkpoint."""
    async with building(tmp_path, WORLD) as bea:
        ann = await make_history(bea.stage)
        await ann.type("save")
    async with started_again(tmp_path, "Eve") as ann:
        before = await what_she_has(ann)
        assert "a sword" in " ".join(before) and "Rung 2, tolled 2." in before
    if put_back != "nothing":
        shutil.copytree(tmp_path / put_back, tmp_path / "backup")
    async with building(tmp_path, {}, "Dot") as dot:
        ann = await dot.stage.log_in("Ann")
        await rename_all(dot)
        await ann.type("get sword", "drop sword", "get sword chest", "put sword chest", "quit")
        await dot.type("save")
    if put_back != "nothing":
        shutil.rmtree(tmp_path / put_back)
        shutil.copytree(tmp_path / "backup", tmp_path / put_back)
    async with started_again(tmp_path) as ann:
        assert await what_she_has(ann) == before
        assert await gift_is_used_up(ann)


async def test_an_old_id_can_be_used_again_and_so_can_an_erased_one(tmp_path):
    async with building(tmp_path, WORLD) as bea:
        ann = await bea.stage.sign_up("Ann")
        await bea.type("create item blade a butter knife")
        hand(ann, "sword")
        hand(ann, "blade")
        await bea.type("erase item blade", "rename sword blade", "create item sword a toy")
        hand(ann, "sword")
        await bea.type("rename sword toy", "rename blade sword")
        await ann.type("save")
    async with started_again(tmp_path) as ann:
        held = [(item.name, item.type.id) for item in everything_in(ann.character)][-3:]
        assert [name for name, _ in held] == ["a sword", "a faded relic", "a toy"]
        assert (held[0][1], held[2][1]) == ("cellar/sword", "cellar/toy")


async def test_a_fight_a_wind_up_a_door_and_timers_go_on(tmp_path):
    async with building(tmp_path, WORLD) as bea:
        ann = await bea.stage.sign_up("Ann", gmcp=True)
        await ann.type("north", "kill ox")
        ox, number = ann.character.combat.target, ann.gmcp("Room.Info")[-1]["num"]
        while not ox.combat.windup:
            await bea.stage.pass_time(0.5)
        health = ox.health
        await rename_all(bea)
        assert (ann.character.combat.target, ox.health) == (ox, health)
        assert ox.combat.windup.move == "cellar/new-stomp"
        assert list(ann.character.room.occupants.values()) == [ox, ann.character]
        info = ann.gmcp("Room.Info")[-1]
        assert (info["num"], info["doors"]) == (number, {"s": "open"})
        ann.read()
        await bea.stage.pass_time(12)
        read = ann.read()
        assert "Drip." in read and "rears up" not in read and not ox.combat.windup


@pytest.mark.parametrize("by", ["reload", "restart"])
async def test_a_rename_by_hand_is_as_good_if_it_is_listed(tmp_path, by):
    async with building(tmp_path, WORLD) as bea:
        ann = await make_history(bea.stage)
        before = await what_she_has(ann)
        for old, new in ("sword}}\n", "blade}}\n"), ("  sword:", "  blade:"):
            rewrite(bea, old, new)
        rewrite(bea, "spawns:", "renamed: [{kind: item, from: sword, to: blade}]\nspawns:")
        if by == "reload":
            assert "affects" not in await bea.type("reload")
        else:
            await bea.stage.restart(load_world(tmp_path / "world"))
        assert await what_she_has(ann) == before


async def test_the_holders_are_named_if_the_list_is_deleted_or_the_item_erased(tmp_path):
    async with building(tmp_path, WORLD) as bea:
        hand(await bea.stage.sign_up("Ann"), "bag")
        assert "only `rename` changes it" in await bea.type("rename bag sack", "unset zone renamed")
        rewrite(bea, "  - {kind: item, from: bag, to: sack}", "#")
        assert "affects 1 character: Ann" in await bea.type("reload check")
        rewrite(bea, "renamed:\n#", "renamed:\n  - {kind: item, from: bag, to: sack}")
        assert "cellar/sack affects 1 character: Ann" in await bea.type("erase item sack")


async def test_a_granted_builder_renames_only_inside_their_draft(cast):
    vic, files = cast.vic, files_of(cast.vic)
    assert "You build only" in await vic.type("rename town/gem jewel")
    assert "would change `town`" in await vic.type("rename lair/mouth maw")
    assert "rename-across-zones" in await vic.replies("rename lair/crown town/crown")
    assert "rename-zone" in await vic.replies("rename zone lair den")
    assert "rename-usage" in await vic.replies("rename crown")
    assert files_of(vic) == files
    assert "Renamed 1 item" in await vic.type("goto lair/mouth", "get crown", "rename crown hat")
    assert "a crown" in await vic.type("inventory")


async def test_leaving_a_draft_puts_back_what_was_renamed_meanwhile(cast):
    await cast.ann.type("spawn gem", "get gem", "goto lair/hoard", "rename town/gem jewel", "quit")
    ann = await cast.ann.stage.log_in("Ann")
    assert "a green gem" in await ann.type("goto town/square", "inventory")
