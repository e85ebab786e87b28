"""What players and their clients are told when a builder changes the world under them."""

from tests.server.playground import hand
from tests.server.workbench import building, rewrite


async def test_a_renamed_item_is_a_relic_where_it_is_worn_and_its_holders_are_named(tmp_path):
    async with building(tmp_path) as bea:
        bea.player.update_account(role="admin")
        ann, bob, _ = [await bea.stage.sign_up(name) for name in ("Ann", "Bob", "Cal")]
        hand(ann, "cleaver")
        hand(bob, "cleaver")
        await ann.type("wield cleaver")
        await bob.type("wield cleaver", "quit")
        for old in ("  cleaver:", "[cleaver", "item: cleaver"):
            rewrite(bea, old, old.replace("cleaver", "chopper"))
        for line in ("reload check", "reload"):
            assert "item cellar/cleaver affects 2 characters: Ann, Bob." in await bea.type(line)
        for holder in (ann, await bea.stage.log_in("Bob")):
            assert "weapon a faded relic" in " ".join((await holder.type("equipment")).split())
            assert "a faded relic" in await holder.type("remove relic")
            assert "a faded relic" in await holder.type("inventory")


async def test_those_in_a_room_that_would_go_are_named(tmp_path):
    async with building(tmp_path) as bea:
        bea.player.update_account(role="admin")
        await (await bea.stage.sign_up("Ann")).type("up", "quit")
        for old in ("up: shop", "  shop: {name", "room: shop"):
            rewrite(bea, old, old.replace("shop", "stall"))
        assert "room cellar/shop affects 1 character: Ann." in await bea.type("reload check")


async def test_an_edit_reaches_a_client_that_types_nothing(tmp_path):
    async with building(tmp_path) as bea:
        bea.player.update_account(role="admin")
        cal = await bea.stage.sign_up("Cal", gmcp=True, modules=("panel",))
        await bea.type("unseen", "set here waypoint yes")
        assert cal.gmcp("Room.Info")[-1]["waypoint"]
        await bea.type("set room store name The Granary")
        assert "The Granary" in str(cal.gmcp("Panel.Map")[-1])
        rewrite(bea, "north: store,", "north: {to: store, door: a gate},")
        await bea.type("reload")
        assert cal.gmcp("Room.Info")[-1]["doors"] == {"n": "closed"}
        await bea.type("spawn tonic")
        assert "a red tonic" in str(cal.gmcp("Panel.Here")[-1])
        await bea.type("set item tonic name a blue tonic")
        assert "a blue tonic" in str(cal.gmcp("Panel.Here")[-1])
        await bea.type("purge")
        assert "tonic" not in str(cal.gmcp("Panel.Here")[-1])


async def test_erasing_an_item_names_its_holders(tmp_path):
    async with building(tmp_path) as bea:
        hand(await bea.stage.sign_up("Ann"), "tonic")
        assert "item cellar/tonic affects 1 character: Ann." in await bea.type("erase item tonic")
