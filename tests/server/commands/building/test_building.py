import os
import re
from pathlib import Path

import pytest

from content.loading.loader import load_world
from content.loading.world_folder import SHIPPED_WORLD
from content.tools.new_world import write_new_world
from server.building.worker import Worker
from tests.helpers import refused, write_world
from tests.processes import serving
from tests.server.harness import WORLD, running
from tests.server.workbench import WorkerAtHand, building, rewrite

GUIDE = Path(__file__).parents[4] / "docs/builders/in-the-game.md"
CELLAR = WORLD["zones/cellar.yaml"]


@pytest.fixture
async def bea(tmp_path):
    async with building(tmp_path) as terminal:
        yield terminal


def on_disk(builder):
    return (builder.stage.game.build_service.folder / "zones/cellar.yaml").read_text()


async def test_an_edit_is_one_line_of_the_file_and_live_at_once(bea):
    await bea.type("goto store")
    assert "Changed 1 creature: cellar/cellar-rat" in await bea.type("set rat name a sewer rat")
    assert on_disk(bea) == CELLAR.replace("name: a cellar rat", "name: a sewer rat")
    assert "sewer rat" in await bea.type("look")


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("create creature old-owl", "name: an old owl"),
        ("create item pelt A Pelt: {torn} #2", '"A Pelt: {torn} #2"'),
        ("create spawn item tonic 3", "{item: tonic, room: stairs, count: 3}"),
        ("create exit east store", "west: stairs"),
        ("dig down pit", "name: Pit"),
        ("copy base/worn-sword blade", "blade:"),
        ("copy spawn cleaver", "{item: cleaver, room: stairs, respawn: 10m}"),
        ("SET Dummy LOOT tonic, worn-sword", "{item: base/worn-sword}"),
        ("set spawn cellar-rat count 3", "count: 3"),
        ("set spawn 2 respawn 1h", "respawn: 1h"),
        ("set exit w shop", "west: shop"),
        ("set room safe yes", "safe: yes"),
        ("set zone levels 2-4", "levels: 2-4"),
        ("unset exit up", "exits: {north: store}"),
        ("unset dummy weapon.damage", "armor: {rating: 0}\n  keeper:"),
        ("erase exit north", "exits: {up: shop}"),
        ("erase store", "spawns:\n  - {creature: keeper, room: shop}\n"),
        ("erase cellar-rat", "spawns:\n  - {creature: dummy"),
    ],
)
async def test_each_edit_is_written_played_and_undone(bea, line, written):
    world, folder = bea.player.world, bea.stage.game.build_service.folder
    reply = await bea.type(line)
    assert written in on_disk(bea), reply
    assert world.catalog == load_world(folder)
    assert "undo-done" in await bea.replies("undo")
    assert on_disk(bea) == CELLAR and world.catalog == load_world(folder)


async def test_refusals_name_the_cause_and_write_nothing(bea):
    for line, cause in {
        "set dummy levle 3": "did you mean `level`",
        "set dumy level 3": "Did you mean `dummy`",
        "set dummy level high": "zones/cellar.yaml:",
        "set dummy weapon 3": "`weapon.damage`",
        "set dummy": "Set what",
        "create room ../../outside": "is not an id",
        "create zone ../outside": "is not an id",
        "create creature dummy": "already exists",
        "dig north pit": "already leads to cellar/store",
        "erase here": "world.yaml:2",
        "erase dummy level": "`unset`",
        "set spawn tonic count 2": "has no spawn",
        "set worn-sword value 1": "Copy the item",
        "undo": "no edit to undo",
        "spawn dummy 51": "from 1 to 50",
        "goto nowhere": "no room or zone",
    }.items():
        assert cause in await bea.type(line), line
    assert on_disk(bea) == CELLAR


async def test_a_file_changed_on_disk_is_not_overwritten(bea):
    rewrite(bea, "a straw dummy", "a hay dummy")
    assert "changed on disk" in await bea.type("set dummy level 2")
    await bea.type("reload", "set dummy level 2")
    assert "name: a hay dummy\n    level: 2" in on_disk(bea)


async def test_a_bare_id_is_this_zones_and_else_must_be_unique(bea):
    await bea.type("create zone moor", "create zone fen", "copy dummy moor/dummy", "goto fen")
    assert "`cellar/dummy` or `moor/dummy`" in await bea.type("stat dummy")
    assert "cellar/keeper" in await bea.type("stat keeper")
    assert "moor/dummy" in await bea.type("goto moor", "stat dummy")
    assert re.search(r"cellar/dummy.*\n.*moor/dummy", await bea.type("ids straw"))


async def test_purge_spares_players_and_their_things_and_spawns_refill(bea):
    bob = await bea.stage.sign_up("Bob")
    await bob.type("north", "remove sword", "drop sword")
    await bea.type("goto bob", "spawn tonic 2", "spawn keeper", "purge")
    room = bob.character.room
    assert list(room.occupants.values()) == [bob.character, bea.character]
    assert [item.type.id for item in room.items.values()] == ["base/worn-sword"]
    await bea.stage.pass_time(45)
    assert len(room.occupants) == 4
    assert "no command" in await bob.type("purge")


async def test_a_broken_file_or_a_preview_changes_nothing(bea):
    catalog = bea.player.world.catalog
    rewrite(bea, ", up: shop", "")
    reply = await bea.type("reload check")
    assert "Changed 1 room: cellar/stairs" in reply and "warning: one-way exit" in reply
    rewrite(bea, "aggression: 60", "agression: 60")
    assert "zones/cellar.yaml:22: unknown key `agression`" in await bea.type("reload")
    assert bea.player.world.catalog is catalog
    rewrite(bea, "agression", "aggression")
    await bea.type("reload")
    assert list(bea.gmcp("Room.Info")[-1]["exits"]) == ["n"]


async def test_an_item_changed_while_its_owner_was_away_is_put_in_the_pack(bea):
    bob = await bea.stage.sign_up("Bob")
    await bob.type("north", "get cleaver", "wield cleaver", "quit")
    await bea.type("unset cleaver weapon")
    bob = await bea.stage.log_in("Bob")
    assert "no longer use the notched cleaver" in bob.read()
    assert "weapon" not in bob.character.equipment


async def test_the_shipped_world_reloads_but_is_never_edited(tmp_path):
    async with running(tmp_path, load_world(SHIPPED_WORLD)) as stage:
        stage.game.build_service.worker = WorkerAtHand()
        bea = await stage.sign_up("Bea", role="builder", width=300)
        assert "Nothing has changed." in await bea.type("reload")
        assert "`losttrail new DIR`" in await bea.type("set here name Mine")


async def test_the_guide_plays_as_written(tmp_path):
    """Figures follow the tuning of the base, so only the words are compared."""

    def words(text):
        return " ".join(re.sub(r"[\d#.,%-]+|best|tied", " ", text).split())

    write_new_world(tmp_path / "world")
    guide = GUIDE.read_text("utf-8")
    steps = re.findall(r"^> (.*)\n((?:(?!> |```).*\n)*)", guide, re.MULTILINE)
    assert len(steps) > 8
    async with building(tmp_path, {}) as bea:
        await bea.type("tutorial off")
        for line, shown in steps:
            reply = words(await bea.type(line))
            assert all(words(part) in reply for part in shown.split("...\n")), line


async def test_a_worker_that_dies_is_replaced():
    worker = Worker()
    try:
        first = await worker.run(os.getpid)
        with refused("worker-died"):
            await worker.run(os._exit, 1)
        assert await worker.run(os.getpid) not in (first, os.getpid())
    finally:
        worker.close()


async def test_the_real_worker_holds_nothing_of_the_servers_and_dies_with_it(tmp_path):
    world = write_world(tmp_path / "world", WORLD)
    async with running(tmp_path / "data") as stage:
        await (await stage.sign_up("Bea", role="builder")).type("save")
    async with serving(tmp_path, world=world) as server:
        bea = await server.log_in("Bea")
        await bea.type("set here name The Landing", until="Changed 1 room")
        children = server.game.children()
        assert any(child.nice() > 0 for child in children)
        assert not any(child.net_connections() or child.open_files()[1:] for child in children)
        server.process.kill()
        await server.ended()  # Its output ends only when every process that shares it has.
