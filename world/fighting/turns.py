"""A fighter's turn: it carries out one intent, and waits for the next."""

from world.abilities import obstacle
from world.entities import Actor, Casting, Character, Creature
from world.fighting.blows import swing
from world.fighting.engaging import engage, withdraw
from world.fighting.facts import BeganCasting, BrokeOff, TacticBegan
from world.fighting.fleeing import can_flee, try_to_flee
from world.fighting.intents import Drink, Flight, Intent, Swing, next_intent
from world.fighting.spells import is_helpful, release, worthwhile_casting
from world.fighting.tactics import aggression_under, holding, order_for, review_orders
from world.items.inventory import quaff
from world.state import World


def turn_due(world: World, actor: Actor) -> None:
    if actor.target or actor.intent:
        take_turn_if_ready(world, actor)


def take_turn_if_ready(world: World, actor: Actor) -> None:
    if actor.ready_at > world.tick:
        world.await_turn(actor)
        return
    # Booked first, so that a fault in this turn does not cost the next.
    actor.ready_at = world.tick + actor.swing_ticks
    world.await_turn(actor)
    target = actor.target
    if target:
        if world.tick - max(actor.last_blood, target.last_blood) >= world.timing.stalemate:
            world.emit(BrokeOff(actor, target))
            withdraw(world, actor)
            return
        if actor.tactics:
            review_orders(world, actor)
    orders = actor.orders
    actor.held_aggression = aggression_under(actor, orders) if orders else actor.aggression
    if obstacle(actor, "acting"):
        return
    if intent := next_intent(world, actor):
        _carry_out(world, actor, intent)
    if isinstance(actor, Creature) and actor.essence:
        _begin_chant(world, actor)


def _carry_out(world: World, actor: Actor, intent: Intent) -> None:
    match intent:
        case Swing():
            swing(world, actor, intent.target, intent.aim)
        case Casting():
            if not is_helpful(world.base.spells[intent.spell]):
                engage(world, actor, intent.target)
            release(world, actor, intent)
        case Drink() if isinstance(actor, Character):
            actor.ready_at = world.tick  # The drink books the next turn itself.
            quaff(world, actor, intent.potion)
        case Flight():
            try_to_flee(world, actor)


def _begin_chant(world: World, creature: Creature) -> None:
    """A creature's spell is heard a turn ahead, which is the time to stun it."""
    if creature.target and world.dice.chance(world.stakes.cast_chance):
        spell = world.dice.pick(creature.type.definition.spells)
        creature.intent = worthwhile_casting(world, creature, spell)
        if creature.intent:
            world.emit(BeganCasting(creature, spell))


def react(world: World, actor: Actor) -> None:
    """An order to flee is obeyed the moment a wound calls for it, faster than anyone types."""
    order = order_for(holding(world, actor), "flee")
    if order and actor.target and can_flee(world, actor):
        world.emit(TacticBegan(actor, order))
        try_to_flee(world, actor)
