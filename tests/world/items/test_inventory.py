from tests.helpers import refused
from world.fight_state.effects import apply_effects
from world.fighting.actions import attack
from world.fighting.potions import quaff
from world.items import inventory
from world.items.gifts import give, give_coins
from world.items.inventory import drop, equip, take, take_coins
from world.items.placement import is_durable
from world.rules.noun_phrases import find, select
from world.rules.unit_messages import coins_amount


def names(holder):
    return [item.name for item in holder.items.values()]


def test_two_hands_hold_a_maul_or_a_shield(stage, world):
    player = stage.player(gear=["sword", "shield"])
    shield, maul = player.equipment["shield"], stage.item("maul", player)
    equip(world, player, maul)
    assert (player.equipment, player.stats.sheet.armor_factor) == ({"weapon": maul}, 0)
    equip(world, player, shield)
    assert (player.equipment, player.stats.sheet.armor_factor) == ({"shield": shield}, 8)


def test_a_gift_leaves_the_givers_hand(world, ann, bob):
    give(world, ann, ann.equipment["weapon"], bob)
    assert (names(ann), ann.equipment, names(bob)) == ([], {}, ["a sword", "a sword"])
    assert ann.stats.armament.style == "brawling"


def test_what_cannot_be_handled(stage, world, ann, bob):
    sword, ann.progress.coins = ann.equipment["weapon"], 5
    for _ in range(inventory.MOST_CARRIED - 1):
        stage.item("potion", bob)
    for action, arguments, message_id, words in [
        (take, [stage.item("statue", ann.room)], "take-fixed", {"item": "the statue"}),
        (equip, [stage.item("potion", ann)], "equip-no-slot", {}),
        (quaff, [sword], "drink-not-potion", {"item": "the sword"}),
        (give, [sword, bob], "give-too-many", {"name": "Bob"}),
        (give, [sword, ann], "give-to-self", {}),
        (give_coins, [1, ann], "give-to-self", {}),
        (give_coins, [6, bob], "give-coins-too-few", {"coins": coins_amount(5)}),
        (give_coins, [-1, bob], "give-coins-too-few", {"coins": coins_amount(5)}),
    ]:
        with refused(message_id, **words):
            action(world, ann, *arguments)


def test_a_fighter_is_handed_only_potions_and_hands_over_no_coins(stage, world, ann, bob, rat):
    ann.progress.coins = 50
    attack(world, ann, rat)
    with refused("give-receiver-fighting"):
        give(world, bob, stage.item("boulder", bob), ann)
    with refused("give-coins-in-fight"):
        give_coins(world, ann, 50, bob)
    give(world, bob, stage.item("potion", bob), ann)
    assert names(ann) == ["a sword", "a red potion"]


def test_potions_heal_restore_cure_and_ward(stage, world, ann):
    ann.health, ann.meters = 80, {"essence": 0}
    apply_effects(world, ann, {"poisoned": 99})
    quaff(world, ann, stage.item("potion", ann))
    quaff(world, ann, stage.item("tonic", ann))
    assert (ann.health, ann.meters["essence"], list(ann.effects)) == (100, 20, ["warded"])
    assert "You regain 20 health." in stage.seen_by(ann) and names(ann) == ["a sword"]


def test_a_potion_that_would_do_nothing_is_kept(stage, world, ann):
    potion = stage.item("potion", ann)
    with refused("drink-no-need"):
        quaff(world, ann, potion)
    assert potion.holder is ann


def test_a_drink_in_a_fight_costs_a_swing(stage, world, ann, rat):
    ann.health = 20
    attack(world, ann, rat)
    quaff(world, ann, stage.item("potion", ann))
    with refused("drink-too-soon"):
        quaff(world, ann, stage.item("potion", ann))
    stage.wait(5)
    assert stage.swing_times(ann) == [0, 4]


def test_a_dropped_item_is_durable_and_decays_from_its_last_drop(stage, world, ann):
    sword = ann.equipment["weapon"]
    drop(world, ann, sword)
    stage.wait(300)
    take(world, ann, sword)
    drop(world, ann, sword)
    stage.wait(599)
    assert sword.holder is ann.room and is_durable(sword)
    stage.wait(1)
    assert sword.holder is None


def test_a_corpse_holds_coins_and_loot_until_it_decays(stage, world, ann):
    loot = [{"item": "knife", "chance": 50}, {"item": "maul", "chance": 49}, {"item": "potion"}]
    attack(world, ann, stage.creature(health=1, coins=7, loot=loot))
    corpse = find("corpse", ann.room.items.values())
    assert (corpse.name, names(corpse)) == ("the corpse of a rat", ["a knife", "a red potion"])
    knife, potion = corpse.items.values()
    take(world, ann, knife)
    take_coins(world, ann, corpse)
    take_coins(world, ann, corpse)
    stage.wait(180)
    assert (ann.progress.coins, knife.holder, potion.holder, ann.room.items) == (7, ann, None, {})


def test_things_are_found_as_players_name_them(stage):
    ratter, cellar, sewer = things = [
        stage.creature(name=name) for name in ("a ratter", "a cellar rat", "a sewer rat")
    ]
    found = [find(text, things) for text in ("RAT", "2.rat", "3.rat", "ra", "the sew rat", "")]
    assert found == [cellar, sewer, None, ratter, sewer, None]
    assert (select("all", things), select("all.rat", things)) == (things, [cellar, sewer])
