from dataclasses import replace

import pytest

from content.loader import BrokenWorld, load_to_serve, load_world
from tests.server.commands.building.volunteers import win
from tests.server.workbench import WorkerAtHand, rewrite
from world.places.rehearsal import _as_it_stands


def standing(terminal):
    """Without the ids of its items, since one that was lost comes back as a new one."""
    state = _as_it_stands(terminal.character)
    items = sorted((item.type_id, item.slot or "") for item in state.items)
    return state._replace(zone="", health=0, essence=0, waypoints=(), ailments=(), items=items)


async def test_a_player_finds_no_way_in_and_no_word_of_it(cast):
    ann, vic, pat = cast
    seen = await pat.type("look", "exits", "map", "scan", "travel", "guide", "guide all", "down")
    seen += await pat.type("guide secret", "walk secret", "travel mouth", "follow vic")
    seen += await pat.type("look") + str(pat.gmcp("Room.Info"))
    await vic.type("goto lair", "up", "down")
    await ann.type("goto lair")
    assert "does not build in it" in await ann.type("summon pat")
    assert pat.character.room.id == "town/square"
    assert not any(word in seen for word in ("Lair", "lair", "Mouth", "other zone", "Down:", "'d'"))
    assert "names a draft only in an exit" in await ann.type(
        "set town/square reactions {when: enter, do: {send: lair/mouth}}"
    )
    assert "names a draft only" in await ann.type("set town/keeper shop.sells lair/crown")
    await ann.type("up")
    assert "nothing comes out" in await ann.type("spawn lair/crown")


async def test_closing_a_zone_turns_players_out_and_fades_its_items(cast):
    ann, vic, pat = cast
    await ann.type("goto moor/edge", "spawn dirk", "set zone levels 2-3")
    await pat.type("north", "get dirk")
    await vic.type("north")
    sleeper = await ann.stage.sign_up("Sam")
    await sleeper.type("north", "quit")
    await ann.type("set zone draft yes")
    await vic.type("set dirk value 1000000")
    assert (pat.character.room.id, vic.character.room.id) == ("town/square", "moor/edge")
    assert "faded relic" in await pat.type("inventory")
    assert (await ann.stage.log_in("Sam")).character.room.id == "town/square"
    await pat.type("quit")
    assert "faded relic" in await (await ann.stage.log_in("Pat")).type("inventory")


@pytest.mark.parametrize("way", ["walk", "recall", "death", "revoke", "crash", "publish", "erase"])
async def test_nothing_comes_out(cast, way):
    ann, vic, _ = cast
    before = standing(vic)
    await vic.type("goto lair", "get crown", "remove cap", "drop cap", "wear crown", "north")
    await vic.type("set here reactions {when: say, do: [{set: crowned}, {effects: {blessed: 9h}}]}")
    await win(vic, "imp")
    await vic.type("loot", "say hello", "south", "spawn crown", "get crown", "drop crown")
    assert vic.character.level == 20 and vic.character.flags and vic.character.coins > 9000
    match way:
        case "walk" | "recall":
            await vic.type("up" if way == "walk" else "recall")
        case "death":
            await ann.type("goto lair", "slay vic")
        case "revoke":
            await vic.type("quit")
            await ann.type("revoke vic lair")
            vic = await ann.stage.log_in("Vic")
        case "crash":
            await ann.stage.restart()
            await vic.type("save")
            catalog = vic.player.world.catalog
            rooms = {key: room for key, room in catalog.rooms.items() if "lair" not in key}
            await ann.stage.restart(replace(catalog, rooms=rooms), crash=True)
        case "publish":
            await ann.type("publish lair", "yes")
        case "erase":
            await ann.type("erase lair/mouth")
    assert standing(vic) == before and "blessed" not in vic.character.effects
    assert all(item.holder.is_draft for item in vic.player.world.decaying.values())
    assert vic.character.rehearsal is None


async def test_nothing_follows_anyone_out(cast):
    ann, _, _ = cast
    await ann.type("talk keeper", "goto lair", "spawn town/rat")
    await ann.type(
        "set town/rat reactions {when: death, do: {send: town/square}}",
        "set here reactions.1 {when: leave, do: {give: crown}}",
        "set here reactions.2 {when: enter, do: [{set: town/feast}, {wait: 30s}, {set: crowned}]}",
        "set here reactions.3 {when: say, do: [{send: town/square}, {give: crown}]}",
        "up",
    )
    before = standing(ann)
    await ann.type("goto lair", "say out", "goto lair", "up", "goto lair")
    await win(ann, "rat")
    await ann.stage.pass_time(31)
    assert ann.character.room.id == "town/square"
    assert standing(ann) == before and not ann.player.world.flags


async def test_only_an_admin_opens_it_and_reads_the_warnings_as_they_stand(cast):
    ann, vic, pat = cast
    bea = await ann.stage.sign_up("Bea", role="builder")
    assert "Only an admin opens" in await bea.type("unset zone lair draft")
    review = await ann.type("publish lair")
    assert "pays 200,000 experience" in review and "the value of `lair/crown`" in review
    assert "stays a draft" in await ann.type("no")
    await ann.type("set zone lair draft no")
    await vic.type("set lair/imp experience 300000")
    assert "pays 300,000" in await ann.type("yes")
    assert "can't go" in await pat.type("down")
    await ann.type("yes")
    assert "The Mouth" in await pat.type("down")


async def test_a_file_that_opens_a_draft_waits_for_an_admins_reload(cast):
    ann, _, _ = cast
    bea = await ann.stage.sign_up("Bea", role="builder")
    rewrite(ann, "draft: yes", "", "zones/lair.yaml")
    assert "only an admin opens" in await bea.type("reload")
    assert "pays 200,000" in await ann.type("reload")
    await ann.type("yes")
    assert not ann.player.world.catalog.drafts


@pytest.mark.parametrize("slip", [("The Hoard", "[oops"), ("room: hoard", "room: nowhere")])
async def test_a_broken_draft_blocks_no_reload_and_no_start(cast, slip):
    ann, vic, _ = cast
    rewrite(ann, *slip, "zones/lair.yaml")
    rewrite(ann, "The Vault", "The Crypt", "zones/town.yaml")
    reply = await ann.type("reload")
    assert "Changed 1 room: town/vault" in reply and "has errors, and stays as it was" in reply
    assert "The Hoard" in await vic.type("goto lair/hoard")
    folder = ann.stage.game.workshop.folder
    catalog, faults = load_to_serve(folder)
    assert catalog.drafts == {"lair"} and {fault.file for fault in faults} == {"zones/lair.yaml"}
    await ann.stage.restart(catalog)
    assert vic.character.room.id == "town/square"
    with pytest.raises(BrokenWorld):
        load_world(folder)
    rewrite(ann, "The Crypt", "[oops", "zones/town.yaml")
    with pytest.raises(BrokenWorld):
        load_to_serve(folder)


async def test_a_drafts_ids_never_clash_with_those_of_the_worlds_file(cast):
    _, vic, _ = cast
    assert "Added 1 room" in await vic.type("goto lair", "create room square")


async def test_an_exit_that_waits_for_a_draft_is_not_built_over(cast):
    ann, _, _ = cast
    assert not await ann.stage.restart()
    ann.stage.game.workshop.worker = WorkerAtHand()
    assert "lair/mouth, once that draft is opened" in await ann.type("stat")
    assert "already leads to lair/mouth" in await ann.type("dig down pit")
    assert "Changed 2 rooms" in await ann.type("goto lair", "erase exit up")
