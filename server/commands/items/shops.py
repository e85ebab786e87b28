"""Commands for shops: `list`, `buy`, `sell` and `value`."""

from functools import partial

from content.text.messages import Message
from server.commands.framework.arguments import first_word, required
from server.commands.framework.item_arguments import for_each, items_in_pack, without_quest_items
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.word_matching import whole_number
from server.screen.descriptions.gear import item_figures
from server.screen.descriptions.look_at import describe_type
from server.screen.gmcp.offers import Choice
from server.screen.typed_names import exact_name
from world.items import shops
from world.items.bulk_actions import as_bulk_action
from world.model.refusal import Refusal
from world.rules.item_holders import can_hold
from world.rules.noun_phrases import find, is_named, parse_noun_phrase
from world.rules.unit_messages import coins_amount

MOST_BOUGHT_AT_ONCE = 20


def _ware_named(player: Player, text: str) -> shops.Ware:
    """Return the ware that the text gives by name or by its number in `list`, or refuse."""
    wares = shops.wares(player.world, player.character)
    number = whole_number(text.removeprefix("#")) or 0
    found = wares[number - 1] if 1 <= number <= len(wares) else find(text, wares)
    if found is None:
        raise Refusal("shop-no-such-ware", text=text)
    return found


def _offer_wares(player: Player) -> None:
    """Offer what the shop sells as choices, each named as `buy` will find it."""
    if not player.view.takes_offers:
        return
    world, character, text = player.world, player.character, player.message_text
    coins, choices = character.progress.coins, []
    for ware in shops.wares(world, character):
        name, price = exact_name(ware), ware.type.value
        more = [Choice(text("offer-look"), f"list {name}")]
        if ware.type.slot:
            more.append(Choice(text("offer-compare"), f"compare {name}"))
        figures = item_figures(world.base, ware.type, character)
        note = text(coins_amount(price))
        choices.append(
            Choice(ware.name, f"buy {name}", figures, note, available=price <= coins, more=more)
        )
    player.offer(text("offer-wares", coins=coins_amount(coins)), choices, stays=True)


@command("Things", "shop", chainable=True, works_unseen=True)
def list_(player: Player, text: str) -> None:
    """See what a shop sells.

    list
    list sword    a closer look
    """
    base = player.world.base
    if text:
        player.write(describe_type(base, _ware_named(player, text).type, player.character))
        return
    wares = shops.wares(player.world, player.character)
    rows = [
        (number, kind.definition.name, kind.value, item_figures(base, kind, player.character))
        for number, (kind, _) in enumerate(wares, 1)
    ]
    if rows:
        player.table(("", "", Message("heading-price"), ""), rows)
    else:
        player.tell("shop-nothing-for-sale")
    player.tell("shop-your-coins", coins=coins_amount(player.character.progress.coins))
    _offer_wares(player)


@command("Things", chainable=True)
def buy(player: Player, text: str) -> None:
    """Buy from a shop.

    buy sword
    buy 4           the fourth on the list
    buy 3 potion    three of them
    """
    world, character = player.world, player.character
    text = required(text, "shop-buy-what")
    phrase, count = parse_noun_phrase(text), 1
    if phrase.number is not None and not is_named(text, shops.wares(world, character)):
        count, text = phrase.number, first_word(text)[1]
    if not 1 <= count <= MOST_BOUGHT_AT_ONCE:
        raise Refusal("shop-buy-count", most=MOST_BOUGHT_AT_ONCE)
    first = _ware_named(player, text)
    with as_bulk_action(world, character):
        shops.buy(world, character, first)
        for _ in range(count - 1):
            # Buying a second-hand item renumbers the list, so the rest are found by their type.
            alike = [ware for ware in shops.wares(world, character) if ware.type is first.type]
            if not alike:
                raise Refusal("shop-sold-last")
            shops.buy(world, character, alike[0])
    _offer_wares(player)


@command("Things", chainable=True)
def sell(player: Player, text: str) -> None:
    """Sell to a shop, for part of the price. `value` asks first.

    sell pelt
    sell all    all in your pack but potions, bags and what a quest needs
    """
    shops.shopkeepers(player.character)
    items = items_in_pack(player, required(text, "shop-sell-what"), lambda item: not item.items)
    if not parse_noun_phrase(text).words:
        items = [item for item in items if not (item.type.definition.potion or can_hold(item))]
        if not items:
            raise Refusal("shop-sell-by-name")
    items = without_quest_items(player, text, items)
    for_each(player, items, partial(shops.sell, player.world, player.character))
    _offer_wares(player)


@command("Things", chainable=True)
def value(player: Player, text: str) -> None:
    """Find out what a shop would pay for something."""
    for item in items_in_pack(player, required(text, "shop-value-what")):
        offer = coins_amount(shops.sale_price(player.world, item))
        player.tell("shop-value", item=item.name, offer=offer)
