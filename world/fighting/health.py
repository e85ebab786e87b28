"""Damage, healing, and the regeneration and bleeding that happen every few seconds."""

from combat.arithmetic import percent_of
from content.schema.fighting import Effect
from world.fight_state.effects import boss_scaled, end_effects
from world.fight_state.encounters import end_encounter
from world.fight_state.swing_inputs import force_for_level_gap
from world.fight_state.tactics import first_tactic_for
from world.fight_state.threat import add_healing_threat, add_threat
from world.fighting.death import defeat
from world.model.entities import ActiveEffect, Actor, Character, Creature
from world.model.facts.fighting import Drained, Healed, Recovered, Rested
from world.model.world import World
from world.rules.expeditions import mendable_health, run_member
from world.rules.meters import change_meter, fill_meters, is_full, meters_of, schedule_meters


def hurt(world: World, victim: Actor, damage: int, source: Actor | None) -> bool:
    """Take health from the victim, and defeat it if none is left. Return whether it is still up."""
    # Every turn runs this, and `type(x) is` instead of `isinstance` saves 1-2% of a swing in all.
    health, combat = victim.health, victim.combat
    damage = damage if damage < health else health
    victim.health, combat.last_blood = health - damage, world.tick
    if source is not None:
        source.combat.last_blood = world.tick
        if type(victim) is Creature:
            add_threat(victim, source, damage)
            if type(source) is Character:
                hurt_by = victim.encounter.hurt_by
                hurt_by[source.id] = hurt_by.get(source.id, 0) + damage
    if damage == health:
        defeat(world, victim, source)
        return False
    if "sleeps" in victim.stats.qualities:
        end_effects(world, victim, "sleeps")
    if combat.target is None:
        world.start_pulse(victim)
    elif type(victim) is Character and victim.tactics and first_tactic_for(victim.tactics, "flee"):
        world.timers.start(world.tick + 1, "react", victim.id)
    return True


def nonlethal(victim: Actor, damage: int) -> int:
    """Return the damage, capped so that it leaves the victim at least 1 health."""
    return min(damage, victim.health - 1)


def heal(actor: Actor, health: int) -> None:
    """Add health, up to the actor's maximum, with no announcement."""
    actor.health = min(actor.stats.max_health, actor.health + health)


def heal_by(world: World, healer: Actor | None, patient: Actor, health: int) -> None:
    """Heal the patient and report it. The healer earns threat with the patient's foes."""
    if healed := min(health, mendable_health(patient)):
        if member := run_member(patient):
            member.mendable_to -= healed
        heal(patient, healed)
        world.emit(Healed(patient, healer, healed))
        if healer:
            add_healing_threat(world, healer, patient, healed)


def heal_fully(world: World, actor: Actor) -> None:
    """End the actor's harmful effects, and give it full health and meters."""
    end_effects(world, actor, "harmful")
    heal(actor, actor.stats.max_health)
    fill_meters(actor)
    schedule_meters(world, actor)


def _meters_to_rest(world: World, actor: Actor) -> list[str]:
    """Return the actor's meters that rest restores and that are not full."""
    return [
        meter_id
        for meter_id, meter in meters_of(world.base, actor)
        if meter.regains_by_rest and not is_full(actor, meter_id)
    ]


def _is_fully_recovered(world: World, actor: Actor) -> bool:
    """Return whether rest can do no more for the actor, as is always so on an expedition."""
    if actor.room.instance and run_member(actor):
        return True
    if actor.health < actor.stats.max_health:
        return False
    return actor.meters == actor.stats.max_meters or not _meters_to_rest(world, actor)


def _is_dying_of_empty_meter(world: World, actor: Actor) -> bool:
    meters = meters_of(world.base, actor)
    return any(meter.can_kill and not actor.meters[meter_id] for meter_id, meter in meters)


def _percent_at_least_one(whole: int, percent: int) -> int:
    return max(1, percent_of(whole, percent))


def _periodic_effects(actor: Actor) -> list[ActiveEffect]:
    """Return the actor's effects that heal or drain it at each regeneration tick."""
    return [active for active in actor.effects.values() if active.definition.health_per_pulse]


def schedule_regeneration(world: World, actor: Actor) -> None:
    """Schedule a regeneration tick if the actor can recover, or an effect heals or drains it."""
    if not (actor.combat.target or _is_fully_recovered(world, actor)) or _periodic_effects(actor):
        world.start_pulse(actor)


def regeneration_tick(world: World, actor: Actor) -> None:
    """Apply one step of bleeding, healing over time and resting to the actor.

    The next tick is scheduled only while there is more to do.
    """
    periodic = _periodic_effects(actor)
    schedule_regeneration(world, actor)
    if actor.meters != actor.stats.max_meters:
        schedule_meters(world, actor)  # A maximum may have grown.
    for active in periodic:
        effect, source_id = active.definition, active.source
        amount = _percent_at_least_one(actor.stats.max_health, abs(effect.health_per_pulse))
        if effect.health_per_pulse > 0:
            heal_by(world, world.actors.get(source_id or 0), actor, amount)
        elif not _drain(world, actor, boss_scaled(world, actor, amount), effect, source_id):
            return
    if actor.combat.target is None and all(
        active.definition.health_per_pulse > 0 for active in periodic
    ):
        _rest(world, actor)
    if isinstance(actor, Character):
        world.emit(Recovered(actor, actor.health))
    elif (
        isinstance(actor, Creature)
        and actor.combat.target is None
        and _is_fully_recovered(world, actor)
    ):
        end_encounter(world, actor)


def _drain(world: World, actor: Actor, damage: int, effect: Effect, source_id: int | None) -> bool:
    """Deal one tick of damage from an effect such as bleeding.

    Return whether the actor is still up.
    """
    # A wound drains a share of health, so without a cap it would kill a giant as fast as a rat.
    if isinstance(actor, Creature):
        if actor.type.protected:
            return True
        most = world.base.defaults.creature.health.at(actor.level, world.tables.stakes.most_drained)
        damage = min(damage, _percent_at_least_one(most, -effect.health_per_pulse))
    source = world.actors.get(source_id or 0)
    if source:
        damage = percent_of(damage, force_for_level_gap(source, actor).outmatched)
    if isinstance(actor, Character) and actor.combat.target is None:
        damage = nonlethal(actor, damage)  # A player who is out of the fight never bleeds to death.
    if not damage:
        return True
    world.emit(Drained(actor, effect, min(damage, actor.health), source))
    return hurt(world, actor, damage, source)


def _rest(world: World, actor: Actor) -> None:
    """Give an idle actor one tick's recovery, according to its posture and its room."""
    if _is_fully_recovered(world, actor):
        return
    percent = world.tables.postures[actor.posture].recovery
    if actor.room.definition.restful:
        percent = percent_of(percent, world.tables.stakes.restful_percent)
    if isinstance(actor, Creature) and actor.type.boss:
        percent = max(percent, world.tables.bosses.recovery)
    if not _is_dying_of_empty_meter(world, actor):
        heal(actor, _percent_at_least_one(actor.stats.max_health, percent))
    for meter_id in _meters_to_rest(world, actor):
        if meter_id not in actor.readiness.drained:
            points = _percent_at_least_one(actor.stats.max_meters[meter_id], percent)
            change_meter(world, actor, meter_id, points)
    if _is_fully_recovered(world, actor):
        world.emit(Rested(actor))
