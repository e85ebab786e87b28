"""Decides what a fighter does with its turn: flee, do what it chose, obey a tactic, or swing."""

from combat.record import Record
from content.catalog.defaults import ItemType
from content.schema.items import Potion
from content.schema.tactics import Tactic
from content.schema.values import Answer
from content.text.messages import Message
from world.fight_state.tactics import aggression_under, aim_under, first_tactic_for
from world.fighting.fleeing import can_flee
from world.fighting.move_choice import (
    check_may_make_move,
    random_move,
    tactic_move_id,
    worthwhile_move,
)
from world.fighting.move_execution import stance_among, stance_answer_of
from world.fighting.potions import cost_of_drinking, would_refill
from world.fighting.spells import check_may_cast, ordered_casting
from world.fighting.windup_responses import will_try_to_stop
from world.items.containers import reachable_in
from world.model.entities import Actor, Casting, Character, Creature, Item, PlannedMove
from world.model.facts import Notice
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.expeditions import may_drink
from world.rules.meters import unaffordable
from world.rules.noun_phrases import find


class Swing(Record, frozen=True, gc=False):
    """The intent to make a plain swing."""

    target: Actor
    aim: str


class Drink(Record, frozen=True):
    """The intent to drink a potion."""

    potion: Item | str
    """A character's item or, for a creature, the type id of a potion in its gear."""


class Flee(Record, frozen=True):
    """The intent to flee."""

    pass


Intent = Swing | Casting | PlannedMove | Drink | Flee


def next_intent(world: World, actor: Actor) -> Intent | None:
    """Return what the actor does this turn, and clear any spell or move that it had chosen.

    A chosen spell that is now refused wastes the turn. A refused move does not.
    """
    # Every turn runs this, and `type(x) is` instead of `isinstance` saves 1-2% of a swing in all.
    combat = actor.combat
    orders = combat.orders
    if (combat.fleeing or (orders and first_tactic_for(orders, "flee"))) and can_flee(world, actor):
        return Flee()
    if chosen := actor.intent:
        actor.intent = None
        try:
            if isinstance(chosen, PlannedMove):
                check_may_make_move(world, actor, chosen)
            else:
                check_may_cast(world, actor, chosen.spell, chosen.target, chosen.granted)
            return chosen
        except Refusal as refusal:
            world.emit(Notice(actor, Message("verbatim", text=refusal.message), "notice"))
            if isinstance(chosen, Casting):
                return None
    target = combat.target
    if target is None:
        return None
    for order in orders:
        if intent := _intent_from_tactic(world, actor, order):
            return intent
    if actor.stats.qualities and _holds_attack(actor, target):
        return None
    if type(actor) is Creature and actor.moves and (plan := random_move(world, actor)):
        return plan
    return Swing(target, aim_under(actor, orders) if orders else actor.aim)


def _holds_attack(actor: Actor, target: Actor) -> bool:
    """Return whether the actor skips its swing because of a countering stance.

    It does if it is countering itself, or is holding back from a target that counters.
    """
    holding_back = "counters" in target.stats.qualities and stance_answer_of(actor) == "hold"
    return holding_back or "counters" in actor.stats.qualities


def _intent_from_tactic(world: World, actor: Actor, order: Tactic) -> Intent | None:
    """Return the intent that a tactic calls for, or None if it takes no turn or would not help."""
    match order.action:
        # A creature's spells are chosen in `turns`, since they are announced a turn ahead.
        case "cast" if isinstance(actor, Character):
            return ordered_casting(world, actor, order)
        case "use":
            plan = worthwhile_move(world, actor, tactic_move_id(world, actor, order), order.part)
            strikes = plan is not None and world.catalog.moves[plan.move].strikes
            return None if plan and strikes and _holds_attack(actor, plan.target) else plan
        case "quaff" if actor.readiness.may_drink_at <= world.tick:
            return _drink_intent(world, actor, order.argument)
    return None


def _is_worth_drinking(actor: Actor, potion: Potion) -> bool:
    """True if the potion would do something that the last one like it is not still doing.

    A player may drink by hand to make an effect last longer. A tactic is obeyed on every turn, so
    it waits for the effect to end, and does not cure the potion's own side effects either.
    """
    harmful = {name for name, active in actor.effects.items() if active.definition.harmful}
    return bool(
        potion.effects.keys() - actor.effects.keys()
        or (potion.cures and harmful - potion.effects.keys())
        or would_refill(actor, potion)
    )


def _drink_intent(world: World, actor: Actor, name: str) -> Drink | None:
    def helps(kind: ItemType) -> bool:
        potion = kind.definition.potion
        if potion is None or unaffordable(actor, cost_of_drinking(world, actor, potion)):
            return False
        return _is_worth_drinking(actor, potion)

    if isinstance(actor, Creature):
        kind = find(name, filter(helps, map(world.item_type, actor.gear)))
        return Drink(kind.id) if kind else None
    assert isinstance(actor, Character)
    within_reach = reachable_in(world, actor, actor)
    potion = find(name, [one for one in within_reach if helps(one.type) and may_drink(actor, one)])
    return Drink(potion) if potion else None


def will_answer_windup(world: World, actor: Character, foe: Actor, needed: Answer) -> bool:
    """Return whether the character's next turn counters the foe's wind-up or spell.

    Only such a turn may be taken early. Otherwise, extra foes would grant extra swings.
    """
    chosen, base = actor.intent, world.base
    if will_try_to_stop(base, actor, foe, needed):
        return True
    if isinstance(chosen, Casting):
        return False
    move = world.catalog.moves.get(chosen.move) if isinstance(chosen, PlannedMove) else None
    if move and (move.taunts or stance_among(base, move.own_effects)):
        return True
    warned = foe.combat.windup is not None and actor in foe.combat.windup.targets
    is_lowering_aggression = (
        aggression_under(actor, actor.combat.orders) < actor.readiness.held_aggression
    )
    took_turn_early = actor.readiness.ready_at > world.tick + actor.stats.swing_ticks
    return needed == "guard" and warned and is_lowering_aggression and not took_turn_early
