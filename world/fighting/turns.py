"""Runs fighters' turns. Each turn carries out one intent and schedules the next turn."""

from collections.abc import Mapping

from content.schema.values import Answer
from content.text.messages import Message
from world.fight_state.creature_aggression import follow_rhythm, show_bearing
from world.fight_state.engagement import engage, leave_fight
from world.fight_state.tactics import (
    active_tactics,
    aggression_under,
    first_tactic_for,
    update_active_tactics,
)
from world.fight_state.threat import fade_threat, new_top_threat
from world.fighting.extra_swings import make_further_swings
from world.fighting.fleeing import can_flee, try_to_flee
from world.fighting.intents import Drink, Flee, Intent, Swing, next_intent, will_answer_windup
from world.fighting.move_execution import begin_move, land_windup, stance_answer_of
from world.fighting.perk_triggers import trigger_perks
from world.fighting.potions import quaff
from world.fighting.spells import is_helpful, ordered_castings, resolve_spell, worthwhile_casting
from world.fighting.swing import swing
from world.items.placement import make_item
from world.model.entities import Actor, Casting, Character, Creature, Item, PlannedMove
from world.model.facts import Notice
from world.model.facts.fighting import BeganCasting
from world.model.world import World
from world.rules.fight_meters import earn_by_turn
from world.rules.recent_settings import note_habit
from world.rules.restrictions import blocking_effect, blocking_effect_among
from world.rules.sides import actors_facing


def take_turn_if_ready(world: World, actor: Actor) -> None:
    """Run the actor's turn if it is due, or else schedule it. An idle actor has no turns."""
    # Every turn runs this, and `type(x) is` instead of `isinstance` saves 1-2% of a swing in all.
    readiness = actor.readiness
    if (
        type(actor.intent) is Casting
        and type(actor) is Creature
        and readiness.ready_at <= world.tick
    ):
        _take_answering_turns(world, actor, "stop")
    if actor.combat.target is None and actor.intent is None:
        return
    if readiness.ready_at > world.tick:
        world.await_turn(actor)
    else:
        _take_turn(world, actor)


def _take_turn(world: World, actor: Actor) -> None:
    """Run one combat turn. An early turn does not move the following one forward."""
    # Every turn runs this, and `type(x) is` instead of `isinstance` saves 1-2% of a swing in all.
    combat, readiness, stats = actor.combat, actor.readiness, actor.stats
    # The next turn is scheduled first, so that an exception in this one does not lose it.
    now, ready_at, target = world.tick, readiness.ready_at, combat.target
    readiness.ready_at = ready_at = (now if ready_at < now else ready_at) + stats.swing_ticks
    world.timers.start(ready_at, "turn", actor.id)
    if target is not None:
        stale = now - world.tables.timing.stalemate
        if combat.last_blood <= stale and target.combat.last_blood <= stale:
            world.emit(Notice(actor, Message("broke-off"), "notice", target=target, readers="room"))
            leave_fight(world, actor)
            return
        if type(actor) is Creature:
            if (rival := new_top_threat(world, actor)) and not blocking_effect(actor, "acting"):
                engage(world, actor, rival)
            fade_threat(world, actor)
        if actor.tactics:
            update_active_tactics(world, actor)
    orders = combat.orders
    aggression = aggression_under(actor, orders) if orders else actor.aggression
    readiness.held_aggression = aggression
    if stats.qualities and blocking_effect_among(stats.qualities, "acting"):
        return
    intent = next_intent(world, actor)
    habit = combat.habits[0] if combat.habits else None
    meters_before = actor.meters if world.has_earned_meters else None
    faced_windup = stats.perks and target and target.combat.windup
    if type(intent) is Swing:
        aim = intent.aim
        if habit is None or habit.aggression != aggression or habit.aim != aim:
            note_habit(combat, now, aggression, aim)
        swing(world, actor, intent.target, aim)
    else:
        # A turn with no swing keeps the earlier aim, unless it is an aimed move.
        aim = (type(intent) is PlannedMove and intent.aim) or (habit.aim if habit else "")
        if combat.target and (habit is None or habit.aggression != aggression or habit.aim != aim):
            note_habit(combat, now, aggression, aim)
        if intent is not None:
            _carry_out(world, actor, intent)
    if faced_windup and target and target.combat.target and not target.combat.windup:
        trigger_perks(world, actor, target, "interrupt")
    if meters_before:
        _earn_for_turn(world, actor, intent, meters_before)
    if type(actor) is Creature:
        if actor.type.has_encounter:
            if intent is not None:
                make_further_swings(world, actor)
            _keep_rhythm(world, actor)
        if actor.type.definition.spells:
            _begin_creature_spell(world, actor)


def _keep_rhythm(world: World, creature: Creature) -> None:
    """Move a creature on to its next turn's aggression, and show that a turn ahead.

    A wind-up holds the rhythm back, so that the creature looks as it will when the blow lands.
    """
    has_rhythm = creature.type.encounter.rhythm and creature.room.rules.uses_aggression_and_aim
    if has_rhythm and creature.combat.target and not creature.combat.windup:
        follow_rhythm(creature)
        show_bearing(world, creature, aggression_under(creature, creature.combat.orders))


def _earn_for_turn(
    world: World, actor: Actor, intent: Intent | None, meters_before: Mapping[str, int]
) -> None:
    """Pay for a turn spent fighting, if it was a careful one. Drinking and running earn nothing."""
    if actor.combat.target is None or type(intent) is Drink or type(intent) is Flee:
        return
    holds_back = False
    if intent is None or (type(intent) is PlannedMove and intent.target is actor):
        holds_back = stance_answer_of(actor) == "hold"
    earn_by_turn(world, actor, meters_before, holds_back)


def _carry_out(world: World, actor: Actor, intent: Intent) -> None:
    """Carry out a move, a spell, a drink or an attempt to flee."""
    if isinstance(intent, Casting):
        target, foe = intent.target, actor.combat.target
        if target is not foe and not is_helpful(world.base.spells[intent.spell]):
            # A creature's spell hits whoever it was begun at, without changing its own target.
            keeps_target = isinstance(actor, Creature) and foe and target.combat.target
            if not keeps_target:
                engage(world, actor, target)
        resolve_spell(world, actor, intent)
    elif isinstance(intent, PlannedMove):
        begin_move(world, actor, intent)
    elif isinstance(intent, Drink):
        # Drinking schedules the next turn itself.
        actor.readiness.ready_at -= actor.stats.swing_ticks
        quaff(world, actor, _potion_item(world, actor, intent.potion))
    elif isinstance(intent, Flee):
        try_to_flee(world, actor)


def _potion_item(world: World, actor: Actor, potion: Item | str) -> Item:
    """Return the potion as an item, creating it first if it comes from a creature's gear."""
    if isinstance(potion, Item):
        return potion
    assert isinstance(actor, Creature)
    actor.drunk += (potion,)
    return make_item(world, potion, actor, "loot")


def _begin_creature_spell(world: World, creature: Creature) -> None:
    """Let a creature choose a spell, and announce it a turn ahead so that it can be interrupted."""
    is_free = creature.combat.target and not (creature.combat.windup or creature.intent)
    if is_free and not _is_spent(world, creature) and (casting := _next_spell(world, creature)):
        announce_spell(world, creature, casting)


def _is_spent(world: World, creature: Creature) -> bool:
    """Return whether each of the creature's spells draws on a meter that is empty."""
    for spell_id in creature.type.definition.spells:
        if all(map(creature.meters.get, world.base.spells[spell_id].cost)):
            return False
    return True


def _next_spell(world: World, creature: Creature) -> Casting | None:
    """Return the spell that a creature's tactics order or, by chance, one that it knows."""
    if casting := next(ordered_castings(world, creature, creature.combat.orders), None):
        return casting
    if not world.dice.chance(world.tables.stakes.cast_chance):
        return None
    spell = world.dice.pick(creature.type.definition.spells)
    return worthwhile_casting(world, creature, spell, for_ally=True)


def announce_spell(world: World, creature: Creature, casting: Casting) -> None:
    """Make a spell the creature's next action, late enough for players to respond."""
    creature.intent = casting
    warned_until = world.tick + world.tables.moves.least_warning
    creature.readiness.ready_at = max(creature.readiness.ready_at, warned_until)
    world.await_turn(creature)
    world.emit(BeganCasting(creature, casting.spell))


def windup_due(world: World, actor: Actor) -> None:
    """Land the actor's wind-up, after letting players give the answers that they have chosen."""
    if actor.combat.windup:
        _take_answering_turns(world, actor, actor.combat.windup.answer)
        land_windup(world, actor)


def _take_answering_turns(world: World, foe: Actor, needed: Answer) -> None:
    """Give an early turn to each player whose chosen action counters the foe's wind-up or spell.

    An answer that was typed in time therefore counts, however slow the player's weapon is.
    """
    for actor in actors_facing(foe, foe.combat.windup):
        is_due = foe.combat.windup or foe.intent  # An earlier answer may have stopped it.
        is_free = is_due and actor.combat.target and not actor.combat.windup
        if (
            is_free
            and isinstance(actor, Character)
            and will_answer_windup(world, actor, foe, needed)
        ):
            _take_turn(world, actor)


def flee_by_tactic(world: World, actor: Actor) -> None:
    """Try to flee if a tactic now says to. This runs right after a wound, not at the next turn."""
    order = first_tactic_for(active_tactics(world, actor), "flee")
    if order and actor.combat.target and can_flee(world, actor):
        world.emit(
            Notice(
                actor, Message("tactic-began", tactic=order.worded(world.base.own_words)), "notice"
            )
        )
        try_to_flee(world, actor)
