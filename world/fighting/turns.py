"""A fighter's turn: flee, drink, cast or swing, and wait for the next."""

from content.tactics import Tactic
from world.entities import Actor, Casting, Character, Creature
from world.fighting.blows import swing
from world.fighting.engaging import engage, withdraw
from world.fighting.spells import check_may_cast, is_helpful, release, worthwhile_casting
from world.fighting.tactics import aggression_under, aim_under, holding, order_for, review_orders
from world.items.inventory import pack_of, quaff, would_help
from world.nouns import find
from world.places.movement import can_flee, try_to_flee
from world.refusal import Refusal
from world.state import World


def turn_due(world: World, actor: Actor) -> None:
    actor.turn_pending = False
    if actor.target or actor.casting:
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
            phrase = "No blood is drawn. {actor} [break] off the fight with {target}."
            world.act(phrase, actor, target, "notice")
            withdraw(world, actor)
            return
        if actor.tactics:
            review_orders(world, actor)
    orders = actor.orders
    actor.guard = aggression_under(actor, orders) if orders else actor.aggression
    if actor.effects and actor.hindrance("sleeps"):
        return
    running = actor.fleeing or (orders and order_for(orders, "flee"))
    if running and actor.may_flee_at <= world.tick and can_flee(world, actor):
        try_to_flee(world, actor)
    elif actor.casting:
        casting, actor.casting = actor.casting, None
        _cast(world, actor, casting)
    elif target and not (orders and _carry_out(world, actor, orders)):
        swing(world, actor, target, aim_under(actor, orders) if orders else actor.aim)
    if isinstance(actor, Creature) and actor.essence:
        _begin_chant(world, actor)


def _cast(world: World, caster: Actor, casting: Casting) -> None:
    try:
        check_may_cast(world, caster, *casting)
    except Refusal as refusal:
        world.tell(caster, str(refusal), "notice")
        return
    if not is_helpful(world.base.spells[casting.spell]):
        engage(world, caster, casting.target)
    release(world, caster, casting)


def _carry_out(world: World, actor: Actor, orders: tuple[Tactic, ...]) -> bool:
    """Drink or cast by the first order that can be obeyed. Returns whether one was."""
    for order in orders:
        if order.action == "cast" and (casting := worthwhile_casting(world, actor, order.argument)):
            release(world, actor, casting)
            return True
        if order.action == "quaff" and isinstance(actor, Character):
            potions = [
                item
                for item in pack_of(actor)
                if (drink := item.type.definition.potion) and would_help(actor, drink)
            ]
            potion = find(order.argument, potions)
            if potion and actor.may_drink_at <= world.tick:
                actor.ready_at = world.tick  # The drink books the next turn itself.
                quaff(world, actor, potion)
                return True
    return False


def _begin_chant(world: World, creature: Creature) -> None:
    """A creature's spell is heard a turn ahead, which is the time to stun it."""
    if creature.target and world.dice.chance(world.stakes.cast_chance):
        spell = world.dice.pick(creature.type.definition.spells)
        creature.casting = worthwhile_casting(world, creature, spell)
        if creature.casting:
            world.act("{actor} [begin] to cast {spell}.", creature, tone="fight", spell=spell)


def react(world: World, actor: Actor) -> None:
    """An order to flee is obeyed the moment a wound calls for it, faster than anyone types."""
    order = order_for(holding(world, actor), "flee")
    if order and actor.target and actor.may_flee_at <= world.tick and can_flee(world, actor):
        world.tell(actor, f"Tactic: {order}.", "notice")
        try_to_flee(world, actor)
