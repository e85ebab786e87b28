"""What a fighter will do with its turn: run, do as it chose, obey a tactic, or else swing."""

from typing import NamedTuple

from content.tactics import Tactic
from world.entities import Actor, Casting, Character, Item
from world.fighting.facts import Balked
from world.fighting.fleeing import can_flee
from world.fighting.spells import check_may_cast, worthwhile_casting
from world.fighting.tactics import aim_under, order_for
from world.items.inventory import pack_of, would_help
from world.nouns import find
from world.refusal import Refusal
from world.state import World


class Swing(NamedTuple):
    target: Actor
    aim: str


class Drink(NamedTuple):
    potion: Item


class Flight:
    pass


Intent = Swing | Casting | Drink | Flight


def next_intent(world: World, actor: Actor) -> Intent | None:
    """What the actor chose is used up by this, and the turn with it, even if it is refused."""
    orders = actor.orders
    if (actor.fleeing or (orders and order_for(orders, "flee"))) and can_flee(world, actor):
        return Flight()
    if chosen := actor.intent:
        actor.intent = None
        try:
            check_may_cast(world, actor, *chosen)
        except Refusal as refusal:
            world.emit(Balked(actor, str(refusal)))
            return None
        return chosen
    if actor.target is None:
        return None
    for order in orders:
        if intent := _obeying(world, actor, order):
            return intent
    return Swing(actor.target, aim_under(actor, orders) if orders else actor.aim)


def _obeying(world: World, actor: Actor, order: Tactic) -> Intent | None:
    """None for an order that takes no turn, or that would do no good now."""
    if order.action == "cast":
        return worthwhile_casting(world, actor, order.argument)
    if order.action == "quaff" and isinstance(actor, Character):
        potions = [
            item
            for item in pack_of(actor)
            if (drink := item.type.definition.potion) and would_help(actor, drink)
        ]
        potion = find(order.argument, potions)
        if potion and actor.may_drink_at <= world.tick:
            return Drink(potion)
    return None
