"""Wearing, comparing and giving gear, as players type it."""

from tests.server.commands.items.vaults import add_to_pack, reply
from tests.server.commands.items.vaults import stage as stage
from world.rules.item_holders import count_in, everything_in


async def test_wear_all_picks_the_best_for_each_place(ann):
    strength = ann.character.stats.sheet.bonuses["strength"]
    add_to_pack(ann, "cap", "band")
    await ann.type("wear all")
    add_to_pack(ann, "cap", "helm", "ring", "ring", "chain")
    await ann.type("wear all")
    worn = {place: item.type.id[6:] for place, item in ann.character.equipment.items()}
    assert worn == {"head": "helm", "ring": "ring", "ring 2": "ring", "neck": "chain"}
    assert ann.character.stats.sheet.bonuses["strength"] == strength + 4
    assert "equip-nothing-better" in await ann.replies("wear all")


async def test_gear_far_above_its_user_works_as_gear_a_few_levels_above(ann):
    add_to_pack(ann, "sword", "relic")
    await ann.type("wield plain")
    plain = ann.character.stats.sheet
    assert "the relic sword works as gear of level 4" in await reply(ann, "wield relic")
    relic = ann.character.stats.sheet
    assert relic.weapon_factor == plain.weapon_factor
    assert abs(relic.damage.high - plain.damage.high) <= 1
    assert "as level 4" in await reply(ann, "equipment")
    assert "gear of level 23. For you, now" in await reply(ann, "look relic")
    assert "Level 4 23, as 4" in await reply(ann, "compare plain")
    assert "You are using that." in await reply(ann, "compare relic")


async def test_compare_reaches_a_shops_wares(ann):
    add_to_pack(ann, "cap", "sword")
    await ann.type("wear cap", "north")
    assert "The steel helm has the higher numbers." in await reply(ann, "compare helm")
    assert "compare-weapon-with-other" in await ann.replies("compare plain sword with steel helm")


async def test_a_stranger_cannot_be_loaded_down(stage, ann, bob):
    add_to_pack(ann, "anvil", "anvil", "anvil")
    swing = bob.character.stats.swing_ticks
    assert "give-awaits-accept" in await ann.replies("give anvils bob")
    assert "`accept ann` takes it" in bob.read()
    assert (count_in(bob.character), bob.character.stats.swing_ticks) == (1, swing)
    await bob.type("accept")
    assert count_in(bob.character) == 3
    assert "slows your swings by" in await reply(bob, "score")
    await bob.type("group ann")
    await ann.type("group bob")
    await bob.type("give ann all")
    assert count_in(ann.character) == 3


async def test_an_offer_lapses_and_cannot_be_stuffed(stage, ann, bob):
    add_to_pack(bob, "anvil", "anvil")
    add_to_pack(ann, "sack", "anvil", "gem")
    await ann.type("give sack bob", "put anvil sack")
    assert "accept-no-offer" in await bob.replies("accept ann")
    await ann.type("give gem bob")
    await stage.pass_time(60)
    assert "accept-no-offer" in await bob.replies("accept")
    assert len(list(everything_in(ann.character))) == 3
