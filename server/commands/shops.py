"""Shops."""

from functools import partial

from content.phrases import capitalised, counted
from server.commands.arguments import first_word, for_each, required
from server.commands.items import carried
from server.commands.registry import command
from server.game.answers import whole_number
from server.game.player import Player
from server.screen.things import describe_type, item_figures
from world.items import shops
from world.nouns import find
from world.refusal import Refusal

TOPIC = "Things"
MOST_BOUGHT_AT_ONCE = 20


def _ware(player: Player, text: str) -> shops.Ware:
    wares = shops.wares(player.world, player.character)
    number = whole_number(text.removeprefix("#")) or 0
    found = wares[number - 1] if 1 <= number <= len(wares) else find(text, wares)
    if found is None:
        raise Refusal(f"There is no '{text}' for sale here. `list` shows what there is.")
    return found


@command(TOPIC, "shop")
def list_(player: Player, text: str) -> None:
    """See what a shop sells.

    list
    list sword    a closer look
    """
    base = player.world.base
    if text:
        player.write(describe_type(base, _ware(player, text).type))
        return
    wares = shops.wares(player.world, player.character)
    rows = [
        (number, kind.definition.name, kind.value, item_figures(base, kind))
        for number, (kind, _) in enumerate(wares, 1)
    ]
    if rows:
        player.table(("", "", "Price", ""), rows)
    else:
        player.write("Nothing is for sale, but you can `sell`.")
    player.write(f"You have {counted(player.character.coins, 'coin')}.")


@command(TOPIC)
def buy(player: Player, text: str) -> None:
    """Buy from a shop.

    buy sword
    buy 4           the fourth on the list
    buy 3 potion    three of them
    """
    word, rest = first_word(required(text, "Buy what? `list` shows what there is."))
    count = whole_number(word) if rest else None
    if count is not None and not 1 <= count <= MOST_BOUGHT_AT_ONCE:
        raise Refusal(f"You can buy from 1 to {MOST_BOUGHT_AT_ONCE} at a time.")
    kind = (first := _ware(player, rest if count else text)).type
    shops.buy(player.world, player.character, first)
    for _ in range((count or 1) - 1):
        # Each sale of a second-hand thing moves the list, so the rest go by their kind.
        alike = [ware for ware in shops.wares(player.world, player.character) if ware.type is kind]
        if not alike:
            raise Refusal("That was the last one.")
        shops.buy(player.world, player.character, alike[0])


@command(TOPIC)
def sell(player: Player, text: str) -> None:
    """Sell to a shop, for part of the price. `value` asks first.

    sell pelt
    sell all    all in your pack but potions
    """
    shops.shopkeepers(player.character)
    items = carried(player, required(text, "Sell what?"))
    if text.lower() == "all":
        items = [item for item in items if not item.type.definition.potion]
        if not items:
            raise Refusal("You have only potions. Sell them by name.")
    for_each(items, partial(shops.sell, player.world, player.character))


@command(TOPIC)
def value(player: Player, text: str) -> None:
    """Find out what a shop would pay for something."""
    for item in carried(player, required(text, "Value what?")):
        offer = counted(shops.offer_for(player.world, item), "coin")
        player.write(f"{capitalised(item.name)} would fetch {offer}.")
