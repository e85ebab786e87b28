"""What a character and the world have outlasts a stop, and the absence of its definition."""

from content.loading.loader import load_texts
from tests.helpers import flowed
from tests.server.harness import WORLD, running
from tests.server.workbench import building
from world.characters.training import points_left

RICHER = {
    "world.yaml": WORLD["world.yaml"]
    + "skills:\n  juggling: {kind: offense, description: Showy., statistic: coordination,"
    + " cost: 1, gives: 1, cap: {first: 5, per_level: 1}}\n",
    "zones/cellar.yaml": WORLD["zones/cellar.yaml"].replace("up: shop", "up: shop, east: loft/top"),
    "zones/loft.yaml": "rooms: {top: {name: The Loft, exits: {west: cellar/stairs}}}\n"
    "items: {hat: {name: a tall hat, armor: {slot: head, rating: 1}}}\n",
}


async def test_what_is_removed_and_comes_back_has_lost_nothing(tmp_path):
    async with running(tmp_path, load_texts(RICHER)) as stage:
        ann = await stage.sign_up("Ann", role="admin")
        await ann.type("up", "train juggling 2", "down", "east", "spawn hat", "get hat")
        await ann.type("remove cap", "wear hat", "drop cap", "quit")
    async with running(tmp_path) as stage:
        ann = await stage.log_in("Ann")
        points = points_left(stage.game.world, ann.character)
        assert ann.character.room.id == "cellar/stairs"
        assert "juggling has gone" in flowed(await ann.type("skills", "quit"))
    async with running(tmp_path, load_texts(RICHER)) as stage:
        ann = await stage.log_in("Ann")
        assert "The Loft" in (shown := ann.read()) and "cap" in shown
        assert ann.character.equipment["head"].name == "a tall hat"
        assert (points_left(stage.game.world, ann.character), points > 0) == (points, True)
        assert "can only forget" in await ann.type("train forget juggling", "quit")
    async with running(tmp_path) as stage:
        ann = await stage.log_in("Ann")
        assert f"have {points + 2} training" in await ann.type("train forget juggling")
        await ann.type("up", "quit")
        assert (await stage.store.read_character("Ann")).vitals.room == "cellar/shop"


async def test_a_reload_says_whom_a_removal_affects(tmp_path):
    async with building(tmp_path, RICHER) as root:
        ann = await root.stage.sign_up("Ann")
        await ann.type("up", "train juggling", "quit")
        (tmp_path / "world" / "world.yaml").write_text(WORLD["world.yaml"])
        for command in ("reload check", "reload"):
            assert "skill juggling affects 1 character: Ann." in flowed(await root.type(command))


async def test_dropped_items_do_not_decay_while_the_server_is_off(tmp_path, monkeypatch):
    async with running(tmp_path) as stage:
        ann = await stage.sign_up("Ann")
        await ann.type("remove sword", "drop sword", "save")
        stage.game.world.tick += 1000
        await ann.type("quit")
        [sword] = stage.game.world.places.decaying.values()
        ticks_left = sword.decays_at - stage.game.world.tick
    monkeypatch.setattr("tests.server.harness.EPOCH", 1_900_000_000)
    async with running(tmp_path) as stage:
        [sword] = stage.game.world.places.decaying.values()
        assert sword.decays_at == ticks_left


async def test_the_id_of_an_item_that_is_gone_is_not_used_again(tmp_path):
    async with running(tmp_path) as stage:
        ann = await stage.sign_up("Ann")
        await ann.type("up", "buy tonic", "save")
        highest = max(ann.character.items)
        await ann.type("sell tonic", "quit")
    async with running(tmp_path) as stage:
        assert stage.game.opening.last_item_id < highest < stage.game.world.next_id()


async def test_a_calling_is_kept_and_shown(stage):
    await (await stage.sign_up("Ann", "guardian")).type("quit")
    assert (await stage.store.read_character("Ann")).profile.calling == "guardian"
    shown = await (await stage.log_in("Ann")).type("score", "who")
    assert shown.count("Ann, level 1 human guardian") == 2
