from tests.helpers import refused
from world.fighting.actions import attack
from world.items import shops
from world.rules.unit_messages import coins_amount


def test_buying_and_selling(stage, world, ann):
    with refused("shop-none-here"):
        shops.wares(world, ann)
    keeper = stage.creature(shop={"sells": "potion"})
    with refused("attack-protected"):
        attack(world, ann, keeper)
    shops.sell(world, ann, ann.equipment["weapon"])
    potion, sword = shops.wares(world, ann)
    shops.buy(world, ann, potion)
    with refused("buy-too-few-coins", price=coins_amount(100), coins="30"):
        shops.buy(world, ann, sword)
    with refused("sell-worthless"):
        shops.sell(world, ann, stage.item("boulder", ann))
    ann.progress.coins = 100
    shops.buy(world, ann, sword)
    assert sword.second_hand.holder is ann and shops.wares(world, ann) == [potion]


def test_a_shelf_keeps_only_the_latest(stage, world, ann):
    keeper = stage.creature(shop={})
    sold = [stage.item("potion", ann) for _ in range(shops.SHELF_LENGTH + 1)]
    for item in sold:
        shops.sell(world, ann, item)
    assert list(keeper.items.values()) == sold[1:] and sold[0].holder is None
