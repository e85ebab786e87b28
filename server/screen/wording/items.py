"""Wording for facts about items and coins."""

from collections import Counter

from content.catalog.defaults import WEAPON_SLOT
from content.schema.base import Base
from content.schema.meters import ESSENCE
from content.text.messages import Message
from content.text.phrases import listed, stacked
from server.screen.wording.lines import LineMaker, Lines, NarratedLine, lines_for, register_line
from world.model.facts import items as facts
from world.rules.gear_levels import effective_level
from world.rules.unit_messages import coins_amount

MAX_NAMED = 3
register_line(
    "room",
    facts.TookCoins,
    lambda it: Message("took-from", item=coins_amount(it.coins), source=it.source.name),
)
register_line(
    "actor", facts.GotShare, lambda it: Message("got-share", coins=coins_amount(it.coins)), "good"
)
register_line("room", facts.Dropped, lambda it: Message("dropped", item=it.item.name))
register_line(
    "room",
    facts.Stowed,
    lambda it: Message("stowed", item=it.item.name, container=it.container.name),
)
register_line("room", facts.Offered, lambda it: Message("offered", item=it.item.name))
register_line("room", facts.Gave, lambda it: Message("gave", item=it.item.name))
register_line("room", facts.GaveCoins, lambda it: Message("gave", item=coins_amount(it.coins)))
register_line(
    "room",
    facts.Bought,
    lambda it: Message("bought", item=it.item.name, coins=coins_amount(it.coins)),
)
register_line(
    "room", facts.Sold, lambda it: Message("sold", item=it.item.name, coins=coins_amount(it.coins))
)
register_line(
    "room",
    facts.SpawnedItems,
    lambda it: Message("conjured", item=stacked([it.item.name] * it.number)[0]),
)


@lines_for.register
def _took(fact: facts.Took, say: LineMaker) -> Lines:
    if fact.source:
        yield say.room("took-from", item=fact.item.name, source=fact.source.name)
    else:
        yield say.room("took", item=fact.item.name)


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
    for meter, points in fact.meters.items():
        name = say.base.meter_name(meter)
        yield say.to(
            fact.actor,
            "regained-essence" if meter == ESSENCE else "regained-meter",
            "good",
            amount=points,
            meter=name,
        )


def _list_handled(base: Base, actions: list[facts.ItemHandling]) -> str:
    """List what was handled, as in `12 coins, a pelt (x3), a fang, a cap and 5 other things`."""
    names = [each.item.name for each in actions if not isinstance(each, facts.TookCoins)]
    kinds = stacked(names)[:MAX_NAMED]
    if others := sum(list(Counter(names).values())[MAX_NAMED:]):
        kinds.append(
            base.message_text(
                "handled-other-thing" if others == 1 else "handled-other-things",
                count=f"{others:,}",
            )
        )
    if coins := sum(each.coins for each in actions if isinstance(each, facts.TookCoins)):
        kinds.insert(0, base.message_text(coins_amount(coins)))
    return listed(kinds)


def _is_same_action(one: facts.ItemHandling, other: facts.ItemHandling) -> bool:
    takings = (facts.Took, facts.TookCoins)
    return type(one) is type(other) or (isinstance(one, takings) and isinstance(other, takings))


@lines_for.register
def _handled_many(fact: facts.HandledMany, say: LineMaker) -> Lines:
    """Tell onlookers of a bulk action in the sentence for one item, with all the items in it."""
    gifts = {
        type(each): each for each in fact.deeds if isinstance(each, facts.Gave | facts.Offered)
    }
    for last in gifts.values() or fact.deeds[-1:]:
        actions = [each for each in fact.deeds if _is_same_action(each, last)]
        line = next(iter(lines_for(last, say)))
        words = {**line.words, "item": _list_handled(say.base, actions)}
        if isinstance(last, facts.Bought | facts.Sold):
            total = sum(getattr(each, "coins", 0) for each in actions)
            words["coins"] = say.base.message_text(coins_amount(total))
        has_several_sources = len({getattr(each, "source", None) for each in actions}) > 1
        phrase = say.phrases["took"] if has_several_sources else line.phrase
        yield NarratedLine(phrase, words, "others", target=getattr(last, "target", None))
