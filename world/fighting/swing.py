"""Rolls a swing under the room's rules, and applies its damage, critical or fumble."""

from combat.fighter import PartKind
from combat.resistance import stray_damage
from combat.system import Outcome
from combat.tables import Fumble
from content.schema.fighting import Critical
from world.fight_state.effects import apply_effects
from world.fight_state.encounters import damage_part
from world.fight_state.engagement import engage
from world.fight_state.interrupts import interrupt_windup
from world.fight_state.swing_inputs import MoveInUse, aims_at_exposed_part, blow_kind, swing_inputs
from world.fight_state.threat import add_threat
from world.fighting.health import hurt, nonlethal
from world.fighting.perk_triggers import trigger_by_blow, trigger_perks
from world.model.entities import Actor, Character, Creature
from world.model.facts.fighting import Countered, HitByMistake, KilledOutright, Swung
from world.model.world import World
from world.rules.fight_meters import earn_by_miss
from world.rules.restrictions import blocking_effect


def swing(
    world: World,
    attacker: Actor,
    target: Actor,
    aim: str,
    move_id: str | None = None,
    counter_percent: int = 0,
) -> Outcome:
    """Make one swing: plain, as part of a move, or as a counter with a percent of its damage.

    The target may answer it with a counter, unless it is one itself.
    """
    armament, using = attacker.stats.armament, None
    if move_id is not None:
        move = world.catalog.moves[move_id]
        using = MoveInUse(move, world.base)
        if move.type or move.verb:
            armament = armament._replace(
                damage_type=move.type or armament.damage_type, verb=move.verb
            )
    aggression = attacker.readiness.held_aggression
    inputs = swing_inputs(attacker, target, aggression, aim, using, counter_percent)
    parts, force = inputs.aim, inputs.force
    outcome = inputs.rules.swing(inputs.attacker, inputs.target, parts, world.dice)
    if force.guarded:  # The right answer is never undone by a lucky critical.
        outcome = outcome._replace(critical_rank=0)
    swung = Swung(attacker, target, outcome, armament, target.health, None, move_id, force)
    world.events.emit(swung, target.room)
    if outcome.landed:
        if using is not None and using.move.threat != 100:
            add_threat(target, attacker, outcome.amount, using.move.threat - 100)
        if parts and aims_at_exposed_part(target, parts):
            interrupt_windup(world, target, attacker)
        is_up = apply_hit(world, attacker, target, outcome, armament.damage_type)
        if parts and is_up and isinstance(target, Creature) and target.type.has_encounter:
            broken = target.encounter.broken
            damage_part(world, attacker, target, parts[0].kind, outcome.amount)
            if target.encounter.broken != broken:
                trigger_perks(world, attacker, target, "break", blow_kind(using), parts)
    else:
        if world.has_earned_meters:
            earn_by_miss(world, target, attacker)
        if outcome.fumble:
            _fumble(world, attacker, target, outcome.fumble)
    if attacker.stats.perks or target.stats.perks:
        blow = blow_kind(using, is_counter=counter_percent != 0)
        trigger_by_blow(world, attacker, target, outcome, blow, parts)
    if "counters" in target.stats.qualities and not counter_percent:
        _counter(world, target, attacker, target.stats.qualities["counters"].counters)
    return outcome


def _counter(world: World, actor: Actor, foe: Actor, percent: int) -> None:
    """Strike back at the foe with a percent of the usual damage, if both are still fighting."""
    if (
        actor.combat.target
        and foe.combat.target
        and foe.room is actor.room
        and not blocking_effect(actor, "acting")
    ):
        world.emit(Countered(actor, foe))
        swing(world, actor, foe, "", counter_percent=percent)


def critical_at_rank(table: tuple[Critical, ...], rank: int) -> Critical | None:
    """Return the entry of a table of criticals that applies at this rank, or None."""
    found = None
    for line in table:
        if line.from_rank <= rank and (found is None or line.from_rank > found.from_rank):
            found = line
    return found


def apply_hit(
    world: World, attacker: Actor, target: Actor, outcome: Outcome, damage_type: str
) -> bool:
    """Deal a landed blow's damage and its critical. Return whether the target is still up."""
    rank, part = outcome.critical_rank, outcome.part
    if not rank or part is None:
        return hurt(world, target, outcome.amount, attacker)
    by_part = critical_at_rank(world.base.criticals.get(part.kind, ()), rank)
    by_type = critical_at_rank(world.base.damage_types[damage_type].criticals, rank)
    kills = (by_part and by_part.kills) or (by_type and by_type.kills)
    if kills and _can_be_killed_outright(world, target, part.kind):
        world.emit(
            KilledOutright(attacker, target, max(0, target.health - outcome.amount)), target.room
        )
        return hurt(world, target, target.health, attacker)
    if not hurt(world, target, outcome.amount, attacker):
        return False
    for line in (by_part, by_type):
        if line and line.effects:
            apply_effects(world, target, line.effects, attacker, by_chance=True)
    return True


def _can_be_killed_outright(world: World, target: Actor, struck: PartKind) -> bool:
    """Return whether a killing critical on this kind of part kills the target, as it now is."""
    if not isinstance(target, Creature):
        percent = world.tables.encounters.characters.killing_health
    elif target.type.boss:
        return False
    else:
        percent = 100 if struck in target.encounter.broken else target.type.encounter.killing_health
    return target.health * 100 <= percent * target.stats.max_health


def _fumble(world: World, attacker: Actor, target: Actor, fumble: Fumble) -> None:
    if fumble == "self":
        _hit_by_mistake(world, attacker, attacker)
    elif fumble == "bystander":
        bystanders = [
            actor
            for actor in attacker.room.occupants.values()
            if actor not in (attacker, target)
            and not (isinstance(actor, Creature) and actor.type.protected)
        ]
        if bystanders:
            _hit_by_mistake(world, attacker, world.dice.pick(bystanders))
    apply_effects(
        world, attacker, world.tables.stakes.fumble_effects.get(fumble, {}), by_chance=True
    )


def _hit_by_mistake(world: World, attacker: Actor, victim: Actor) -> None:
    """Deal a fumbled blow to the attacker itself or to a bystander.

    Only a creature that a player hit can die of it or fight back.
    """
    damage = stray_damage(world.tables.harm, attacker.stats.sheet, victim.stats.sheet, world.dice)
    player_hit_creature = isinstance(attacker, Character) and isinstance(victim, Creature)
    if not player_hit_creature:
        damage = nonlethal(victim, damage)
    if not damage:
        return
    world.emit(HitByMistake(attacker, victim, damage))
    if (
        hurt(world, victim, damage, attacker)
        and player_hit_creature
        and victim.combat.target is None
    ):
        engage(world, victim, attacker)
