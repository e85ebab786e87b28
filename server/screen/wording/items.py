"""Items and coins."""

from content.defaults import WEAPON_SLOT
from content.phrases import counted
from server.screen.wording.lines import Lines, Messages, lines_for
from world.items import facts


@lines_for.register
def _took(fact: facts.Took, say: Messages) -> Lines:
    if fact.source:
        yield say.room("took-from", item=fact.item.name, source=fact.source.name)
    else:
        yield say.room("took", item=fact.item.name)


@lines_for.register
def _took_coins(fact: facts.TookCoins, say: Messages) -> Lines:
    yield say.room("took-from", item=counted(fact.coins, "coin"), source=fact.source.name)


@lines_for.register
def _got_share(fact: facts.GotShare, say: Messages) -> Lines:
    yield say.to(fact.actor, "got-share", "good", coins=counted(fact.coins, "coin"))


@lines_for.register
def _dropped(fact: facts.Dropped, say: Messages) -> Lines:
    yield say.room("dropped", item=fact.item.name)


@lines_for.register
def _gave(fact: facts.Gave, say: Messages) -> Lines:
    yield say.room("gave", item=fact.item.name)


@lines_for.register
def _gave_coins(fact: facts.GaveCoins, say: Messages) -> Lines:
    yield say.room("gave", item=counted(fact.coins, "coin"))


@lines_for.register
def _equipped(fact: facts.Equipped, say: Messages) -> Lines:
    yield say.room("wielded" if fact.slot == WEAPON_SLOT else "put-on", item=fact.item.name)


@lines_for.register
def _unequipped(fact: facts.Unequipped, say: Messages) -> Lines:
    yield say.room("put-away" if fact.slot == WEAPON_SLOT else "took-off", item=fact.item.name)


@lines_for.register
def _put_away_misfit(fact: facts.PutAwayMisfit, say: Messages) -> Lines:
    yield say.to(fact.actor, "put-away-misfit", "notice", item=fact.item.definite_name)


@lines_for.register
def _drank(fact: facts.Drank, say: Messages) -> Lines:
    yield say.room("drank", item=fact.item.name)
    if fact.health is not None:
        yield say.to(fact.actor, "regained-health", "good", amount=fact.health)
    if fact.essence is not None:
        yield say.to(fact.actor, "regained-essence", "good", amount=fact.essence)


@lines_for.register
def _bought(fact: facts.Bought, say: Messages) -> Lines:
    yield say.room("bought", item=fact.item.name, coins=counted(fact.coins, "coin"))


@lines_for.register
def _sold(fact: facts.Sold, say: Messages) -> Lines:
    yield say.room("sold", item=fact.item.name, coins=counted(fact.coins, "coin"))


@lines_for.register
def _conjured(fact: facts.Conjured, say: Messages) -> Lines:
    number = f" ({fact.number})" if fact.number > 1 else ""
    yield say.room("conjured", item=fact.item.name + number)
