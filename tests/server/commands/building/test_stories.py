"""Doors, chests, moves, reactions, quests and flags, made and unmade in the game."""

import pytest

from tests.server.workbench import building

WARREN = """\
create item key an iron key
create item crown
dig down throne The Throne {waypoint: yes}
create door down an iron door {key: key}
create item chest {fixed: yes, container: {holds: 100, key: key}}
create spawn chest {contents: [crown, {item: [key, tonic]}]}
create flag done 10m
create move bash {damage: 150%}
create creature king {loot: [key, tonic], moves: bash, tactics: bash when stalled}
create quest done {giver: keeper, goals: {kill: dummy}, reward: {items: [key, crown]}}
set king reactions.1 {when: death, do: [{give: key}, {say: Ugh.}]}
set king reactions.2 {when: give key, if: [not flag done, quest done done], do: {set: done}}
set king reactions.3 {when: talk, do: [{take: key}, {give: crown}]}
set king reactions.4 {when: fight, do: {give: key}}
set king variants.1 {if: carrying key, adds: He eyes your key.}"""


@pytest.fixture
async def bea(tmp_path):
    async with building(tmp_path) as builder:
        await builder.type("tutorial off")
        for line in WARREN.splitlines():
            assert (await builder.type(line)).startswith(("Added", "Changed")), line
        yield builder


async def test_each_is_listed_and_seen_and_can_be_set_line_by_line(bea):
    for line, shown in {
        "ids quests": "cellar/done",
        "ids bash": "cellar/bash",
        "ids doors": "down: an iron door",
        "ids keys": "cellar/chest",
        "ids waypoints": "The Throne",
        "ids reactions": "give cellar/key",
        "stat": "by an iron door: locked",
        "stat chest": "1 cellar/crown",
        "stat king": "death: give, say (once)",
        "stat quest done": "kill cellar/dummy",
        "stat flag done": "set by   cellar/king",
        "stat bash": "cellar/king",
        "stat zone": "open",
    }.items():
        assert shown in await bea.type(line), line
    await bea.type("set zone ambient", "Water, cold,", "drips.", "", "A rat.", ".")
    await bea.type("set king death", "{actor} [fall]", "over.", ".")
    catalog = bea.player.world.catalog
    assert catalog.zones["cellar"].ambient == ("Water, cold, drips.", "A rat.")
    assert catalog.creatures["cellar/king"].death == "{actor} [fall] over."


async def test_erasing_takes_out_what_names_it_and_frees_no_reward(bea):
    before = bea.player.world.catalog
    assert "Removed 1 item" in await bea.type("erase key")
    catalog = bea.player.world.catalog
    king = catalog.creatures["cellar/king"]
    assert [[step.action for step in one.do] for one in king.reactions] == [["say"]]
    assert [line.item for line in king.loot] == [("cellar/tonic",)] and not king.variants
    assert catalog.rooms["cellar/stairs"].doors["down"].key is None
    assert catalog.quests["cellar/done"].reward.items == ("cellar/crown",)
    contents = catalog.spawns["cellar/stairs"][0].contents
    assert [line.item for line in contents] == [("cellar/crown",), ("cellar/tonic",)]
    await bea.type("undo")
    assert bea.player.world.catalog == before
    for line in ("erase bash", "erase flag done", "erase quest done", "erase throne"):
        assert "Removed 1" in await bea.type(line), line
    await bea.type("undo", "undo")
    assert "Change or erase the quest first" in await bea.type("erase dummy")


async def test_a_copy_in_another_zone_means_the_same(bea):
    await bea.type("create zone moor", "copy king moor/king", "create creature moor/heir")
    await bea.type("copy cellar/king reactions.2 heir")
    creatures = bea.player.world.catalog.creatures
    king, copy = creatures["cellar/king"], creatures["moor/king"]
    assert (copy.reactions, copy.variants, copy.moves) == (
        king.reactions,
        king.variants,
        king.moves,
    )
    assert copy.tactics[0].move == "cellar/bash"
    assert creatures["moor/heir"].reactions == king.reactions[1:2]


async def test_a_door_is_changed_and_erased_from_either_side(bea):
    await bea.type("goto throne", "set exit up.starts open")
    assert bea.player.world.catalog.rooms["cellar/stairs"].doors["down"].starts == "open"
    await bea.type("erase door up")
    stairs = bea.player.world.catalog.rooms["cellar/stairs"]
    assert not stairs.doors and stairs.exits["down"] == "cellar/throne"
