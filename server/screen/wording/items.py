"""Items and coins."""

from collections import Counter

from content.catalog.defaults import WEAPON_SLOT
from content.text.phrases import counted, listed, stacked
from server.screen.wording.lines import LineMaker, Lines, NarratedLine, lines_for
from world.model.facts import items as facts
from world.rules.gear_levels import effective_level

MOST_NAMED = 3


@lines_for.register
def _took(fact: facts.Took, say: LineMaker) -> Lines:
    if fact.source:
        yield say.room("took-from", item=fact.item.name, source=fact.source.name)
    else:
        yield say.room("took", item=fact.item.name)


@lines_for.register
def _took_coins(fact: facts.TookCoins, say: LineMaker) -> Lines:
    yield say.room("took-from", item=counted(fact.coins, "coin"), source=fact.source.name)


@lines_for.register
def _got_share(fact: facts.GotShare, say: LineMaker) -> Lines:
    yield say.to(fact.actor, "got-share", "good", coins=counted(fact.coins, "coin"))


@lines_for.register
def _dropped(fact: facts.Dropped, say: LineMaker) -> Lines:
    yield say.room("dropped", item=fact.item.name)


@lines_for.register
def _stowed(fact: facts.Stowed, say: LineMaker) -> Lines:
    yield say.room("stowed", item=fact.item.name, container=fact.container.name)


@lines_for.register
def _offered(fact: facts.Offered, say: LineMaker) -> Lines:
    yield say.room("offered", item=fact.item.name)


@lines_for.register
def _gave(fact: facts.Gave, say: LineMaker) -> Lines:
    yield say.room("gave", item=fact.item.name)


@lines_for.register
def _gave_coins(fact: facts.GaveCoins, say: LineMaker) -> Lines:
    yield say.room("gave", item=counted(fact.coins, "coin"))


@lines_for.register
def _equipped(fact: facts.Equipped, say: LineMaker) -> Lines:
    yield say.room("wielded" if fact.slot == WEAPON_SLOT else "put-on", item=fact.item.name)
    level = effective_level(say.base, fact.item.type, fact.actor.level)
    if level < fact.item.type.definition.level:
        yield say.to(
            fact.actor, "gear-too-high", "notice", item=fact.item.definite_name, level=level
        )


@lines_for.register
def _unequipped(fact: facts.Unequipped, say: LineMaker) -> Lines:
    yield say.room("put-away" if fact.slot == WEAPON_SLOT else "took-off", item=fact.item.name)


@lines_for.register
def _drank(fact: facts.Drank, say: LineMaker) -> Lines:
    yield say.room("drank", item=fact.item.name)
    if fact.health is not None:
        yield say.to(fact.actor, "regained-health", "good", amount=fact.health)
    if fact.essence is not None:
        yield say.to(fact.actor, "regained-essence", "good", amount=fact.essence)


@lines_for.register
def _bought(fact: facts.Bought, say: LineMaker) -> Lines:
    yield say.room("bought", item=fact.item.name, coins=counted(fact.coins, "coin"))


@lines_for.register
def _sold(fact: facts.Sold, say: LineMaker) -> Lines:
    yield say.room("sold", item=fact.item.name, coins=counted(fact.coins, "coin"))


@lines_for.register
def _conjured(fact: facts.SpawnedItems, say: LineMaker) -> Lines:
    yield say.room("conjured", item=stacked([fact.item.name] * fact.number)[0])


def _summed_up(deeds: list[facts.ItemHandling]) -> str:
    """Such as `12 coins, a pelt (x3), a fang, a cap and 5 other things`."""
    names = [deed.item.name for deed in deeds if not isinstance(deed, facts.TookCoins)]
    kinds = stacked(names)[:MOST_NAMED]
    if others := sum(list(Counter(names).values())[MOST_NAMED:]):
        kinds.append(counted(others, "other thing"))
    coins = sum(deed.coins for deed in deeds if isinstance(deed, facts.TookCoins))
    return listed([counted(coins, "coin"), *kinds] if coins else kinds)


def _is_of_a_kind(deed: facts.ItemHandling, last: facts.ItemHandling) -> bool:
    takings = (facts.Took, facts.TookCoins)
    return type(deed) is type(last) or (isinstance(deed, takings) and isinstance(last, takings))


@lines_for.register
def _handled_many(fact: facts.HandledMany, say: LineMaker) -> Lines:
    """The sentence for one such deed, with all of the things in it."""
    gifts = {
        type(deed): deed for deed in fact.deeds if isinstance(deed, facts.Gave | facts.Offered)
    }
    for last in gifts.values() or fact.deeds[-1:]:
        deeds = [deed for deed in fact.deeds if _is_of_a_kind(deed, last)]
        line = next(iter(lines_for(last, say)))
        words = {**line.words, "item": _summed_up(deeds)}
        if isinstance(last, facts.Bought | facts.Sold):
            words["coins"] = counted(sum(getattr(deed, "coins", 0) for deed in deeds), "coin")
        several_sources = len({getattr(deed, "source", None) for deed in deeds}) > 1
        phrase = say.phrases["took"] if several_sources else line.phrase
        yield NarratedLine(phrase, words, "others", target=getattr(last, "target", None))
