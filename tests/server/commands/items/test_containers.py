"""Chests, corpses and bags, as players type them."""

from tests.server.commands.items.vaults import (
    WORLD,
    ZONE,
    add_to_pack,
    catalog,
    item_tree,
    kill_vole,
    reply,
    spawn_creature,
    unread_lines,
    vaults,
)
from tests.server.commands.items.vaults import stage as stage
from world.rules.item_holders import count_in


async def test_a_chest_gives_up_its_contents_and_refills_by_itself(stage, ann):
    assert await reply(ann, "look in chest") == "The oak chest holds a dented crown and 12 coins."
    assert await reply(ann, "get crown chest") == "You take a dented crown from an oak chest."
    assert await reply(ann, "get all from the oak chest") == "You take 12 coins from an oak chest."
    await ann.type("put crown in chest")
    await stage.pass_time(20)
    assert "a dented crown (x2) and 12 coins" in await reply(ann, "look chest")
    await stage.pass_time(40)
    assert "holds a dented crown and 12" in await reply(ann, "look chest")


async def test_a_locked_chest_yields_to_nothing_but_its_key_and_locks_when_refilled(stage, ann):
    add_to_pack(ann, "fang")
    for line in ("get all safe", "get gem safe", "loot safe", "put fang safe", "look in safe"):
        assert await reply(ann, line) == "The safe is locked.", line
    for line in ("get gem", "look gem", "compare gem"):
        assert "no 'gem'" in await reply(ann, line), line
    add_to_pack(ann, "key")
    assert (await reply(ann, "get gems safe")).count("You take a green gem") == 2
    await stage.pass_time(20)
    assert await reply(ann, "look in safe") == "The safe is locked."


async def test_bags_bound_weight_and_nesting(ann):
    add_to_pack(ann, "anvil", "bag", "sack", "sack", "sack", "gem")
    assert "no room for the anvil in the leather bag" in await reply(ann, "put anvil bag")
    assert "put-inside-itself" in await ann.replies("put bag bag")
    await ann.type("put gem bag", "put bag sack")
    assert "put-inside-itself" in await ann.replies("put 1.sack bag")
    await ann.type("put 1.sack 2.sack")
    assert "no more than 3 deep" in await reply(ann, "put 1.sack 2.sack")
    assert "in the leather bag. `get` it first" in await reply(ann, "drop gem")
    assert "Load: 25 of" in await reply(ann, "inventory")
    assert await reply(ann, "get gem bag") == "You take a green gem from a leather bag."


async def test_things_in_bags_count_toward_the_most_carried(ann):
    add_to_pack(ann, "sack", *["ring"] * 99)
    await ann.type("put all sack")
    assert item_tree(ann.character) == [("sack", [("ring", [])] * 99)]
    assert "more than 100 things" in await reply(ann, "get crown chest")
    assert "Empty the sack first" in await reply(ann, "north", "sell sack")


async def test_contents_outlast_a_crash_wherever_they_are(tmp_path):
    async with vaults(tmp_path) as stage:
        ann = await stage.sign_up("Ann")
        add_to_pack(ann, "sack", "bag", "gem", "fang", "bag", "cap", "key", "ring", "ring", "chain")
        await ann.type("put gem bag", "put bag sack", "close sack", "put fang bag", "put bag chest")
        add_to_pack(ann, "bag")
        await ann.type("put cap bag", "drop bag", "wear all")
        ann.character.health = health = ann.character.stats.max_health
        before = item_tree(ann.character), item_tree(ann.character.room)
        assert "saved" in await ann.replies("save")
    async with vaults(tmp_path) as stage:
        ann = await stage.log_in("Ann")
        assert (item_tree(ann.character), item_tree(ann.character.room)) == before
        assert set(ann.character.equipment) == {"ring", "ring 2", "neck"}
        assert ann.character.health == health
        assert await reply(ann, "look in sack") == "The sack is closed."
        await ann.type("get bag", "get bag chest", "save")
        carried = item_tree(ann.character)
        await stage.pass_time(61)
        assert item_tree(ann.character) == carried
    async with vaults(tmp_path) as stage:
        ann = await stage.log_in("Ann")
        assert item_tree(ann.character) == carried and count_in(ann.character.room) == 5


async def test_what_was_left_in_a_chest_that_is_gone_lies_on_the_ground(tmp_path):
    async with vaults(tmp_path) as stage:
        ann = await stage.sign_up("Ann")
        add_to_pack(ann, "fang", "cap", "bag")
        await ann.type("put fang chest", "put cap bag", "save")
    changed = ZONE.replace("item: chest,", "item: sack,").replace("  bag:", "  other:")
    async with vaults(tmp_path, changed) as stage:
        ann = await stage.log_in("Ann")
        assert await reply(ann, "get fang") == "You take a vole fang."
        assert await reply(ann, "get cap relic") == "You take a felt cap from a faded relic."


async def test_a_purged_chest_spills_what_players_left(ann, root):
    add_to_pack(ann, "fang")
    await ann.type("put fang chest")
    await root.type("purge")
    assert item_tree(ann.character.room) == [("fang", [])]


async def test_a_corpse_answers_to_its_name_and_the_full_one_comes_first(ann):
    kill_vole((ann, 100))
    await ann.type("loot")
    kill_vole((ann, 100))
    assert "holds a vole fang and 7 coins" in await reply(ann, "look corpse")
    assert "holds nothing" in await reply(ann, "look 1.corpse")
    assert "You take a vole fang" in await reply(ann, "get fang from the corpse of a vole")


async def test_a_corpse_is_its_killers_for_a_minute(stage, ann, bob):
    kill_vole((ann, 90), (bob, 5000))
    for line in ("loot", "get all", "get fang", "get coins", "get all corpse", "get fang corpse"):
        assert "belongs to Ann for another 60 seconds" in await reply(bob, line), line
    assert (bob.character.progress.coins, item_tree(bob.character)) == (100, [])
    await stage.pass_time(60)
    assert "You take a vole fang" in await reply(bob, "loot")


async def test_a_fair_share_or_a_group_makes_a_killer_even_after_a_logout(stage, ann, bob):
    kill_vole((ann, 70), (bob, 30))
    assert "You take a vole fang" in await reply(bob, "loot")
    await ann.type("group bob")
    await bob.type("group ann")
    kill_vole((ann, 100))
    await bob.type("quit")
    assert "You take a vole fang" in await reply(await stage.log_in("Bob"), "loot")


async def test_onlookers_read_one_line_of_a_bulk_command(ann, bob):
    add_to_pack(ann, "sack", "gem", "gem", "gem", "cap", "ring", "fang", "fang")
    kill_vole((ann, 100))
    kill_vole((ann, 100))
    await bob.type("look")
    lines = {
        "put all sack": "Ann puts a green gem (x3), a felt cap, a gold ring and 2 other things in",
        "get all sack": "Ann takes a green gem (x3), a felt cap, a gold ring and 2 other things",
        "wear all": "Ann puts on a felt cap and a gold ring.",
        "remove all": "Ann takes off a felt cap and a gold ring.",
        "give 2 gems to bob": "Ann gives a green gem (x2) to you.",
        "drop all.fangs": "Ann drops a vole fang (x2).",
        "loot": "Ann takes 14 coins and a vole fang (x2).",
    }
    for typed, line in lines.items():
        await ann.type(typed)
        told = " ".join(unread_lines(bob))
        assert told.startswith(line) and told.count("Ann") == 1, typed
    await bob.type("north")
    await ann.type("north")
    bob.read()
    await ann.type("buy 3 potions")
    assert unread_lines(bob) == ["Ann buys a red potion (x3) for 15 coins."]


async def test_a_room_stacks_like_things_and_agrees_with_their_names(ann):
    for creature in ("vole", "cat", "vole", "bees", "vole"):
        spawn_creature(ann, creature)
    assert "Some bees appear." in await ann.type("look")
    seen = await reply(ann, "look")
    assert "A vole is here. (x3) A cat dozes on the sill. Some bees are here." in seen
    assert await reply(ann, "look at the old mural") == "Faded."
    assert "Some driving gloves cost 500 coins" in await reply(ann, "north", "buy gloves")


async def test_a_whole_name_and_what_a_command_is_for_come_first(stage):
    await stage.sign_up("Anna")
    await stage.sign_up("Rat")
    ann = await stage.sign_up("Ann", "priest")
    assert "Anna" not in await reply(ann, "cast mend ann")
    spawn_creature(ann, "snake")
    assert "You smile at Rat." in await reply(ann, "smile rat")
    assert "You attack the rattlesnake" in await reply(ann, "kill rat")


async def test_a_world_can_have_the_old_rules_back(tmp_path):
    old = "tables: {fairness: {gear_levels_above: 100, corpse_claim: 0.1s, unasked_load: 100%}, "
    async with vaults(tmp_path, world=WORLD.replace("tables: {", old)) as stage:
        ann, bob = await stage.sign_up("Ann"), await stage.sign_up("Bob")
        add_to_pack(ann, "relic", "anvil", "anvil", "anvil")
        await ann.type("wield relic", "give all bob")
        assert ann.character.stats.armament == ann.character.equipment["weapon"].type.armament
        assert count_in(bob.character) == 3
        kill_vole((ann, 100))
        await stage.pass_time(0.1)
        assert "You take a vole fang" in await reply(bob, "loot")


def test_dice_are_read_as_dice_and_written_back_so():
    assert str(catalog().items["vault/potion"].potion.heals) == "2d6"


async def test_bags_are_listed_as_they_are_counted_and_an_empty_one_is_sold_first(stage, ann):
    add_to_pack(ann, "bag", "gem", "bag", "fang")
    await ann.type("put gem in bag", "north")
    pack = "  a leather bag, holding:\n    a green gem\n  a leather bag\n  a vole fang\n"
    assert pack in await ann.type("inventory")
    assert "You sell a leather bag" in await ann.type("sell bag")
    assert "a green gem" in await ann.type("inventory")


async def test_a_potion_in_a_shut_bag_is_drunk_by_hand_and_by_a_tactic(ann):
    add_to_pack(ann, "bag", "potion", "potion")
    await ann.type("put all.potion bag", "close bag", "tactic quaff potion below 90% health")
    ann.character.health = 40
    assert "You open the leather bag. You drink" in await reply(ann, "quaff potion")
    assert item_tree(ann.character) == [("bag", [("potion", [])])]
    spawn_creature(ann, "vole")
    await ann.type("close bag", "kill vole")
    await ann.stage.pass_time(5)
    assert item_tree(ann.character) == [("bag", [])]
