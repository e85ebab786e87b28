"""Runs the rules of perks that act on an event in a fight, such as a hit or a broken part."""

from combat.fighter import Aim
from combat.system import Outcome
from content.schema.conditions import SETTING_SUBJECTS
from content.schema.perks import BlowKind, PerkEvent, PerkRule
from content.text.messages import Message
from world.fight_state.effects import apply_effects
from world.fighting.health import heal_by
from world.model.entities import Actor
from world.model.facts import Notice
from world.model.world import World
from world.rules.fight_conditions import held_aggressions, setting_holds, state_holds
from world.rules.meters import change_meters


def trigger_by_blow(
    world: World, attacker: Actor, target: Actor, outcome: Outcome, blow: BlowKind, aim: Aim = ()
) -> None:
    """Run both sides' rules for a blow whose damage has been dealt."""
    trigger_perks(world, attacker, target, "hit" if outcome.landed else "miss", blow, aim)
    if not target.health:
        trigger_perks(world, attacker, target, "kill", blow, aim)
    elif target.combat.target:
        trigger_perks(world, target, attacker, "hurt" if outcome.landed else "missed", blow)


def trigger_perks(
    world: World,
    holder: Actor,
    foe: Actor,
    event: PerkEvent,
    blow: BlowKind | None = None,
    aim: Aim = (),
) -> None:
    """Run each of the holder's rules for an event that is ready, and whose conditions hold."""
    perks = holder.stats.perks
    if perks is None or event not in perks.triggers:
        return
    for name, key, rule in perks.triggers[event]:
        cooldowns = holder.readiness.cooldowns
        if cooldowns.get(key, 0) > world.tick or (rule.blows and blow not in rule.blows):
            continue
        if _holds(rule, holder, foe, aim):
            if rule.cooldown:
                holder.readiness.cooldowns = {**cooldowns, key: world.tick + rule.cooldown}
            _act(world, holder, foe, name, rule)


def _holds(rule: PerkRule, holder: Actor, foe: Actor, aim: Aim) -> bool:
    return all(
        setting_holds(held_aggressions(holder, foe), aim, condition)
        if condition.subject in SETTING_SUBJECTS
        else state_holds(holder, foe, condition)
        for condition in rule.when
    )


def _act(world: World, holder: Actor, foe: Actor, name: str, rule: PerkRule) -> None:
    """Apply a rule. A meter such as poise is not carried out of a fight that has just ended."""
    before, is_fighting = holder.meters, holder.combat.target is not None
    lost = {} if is_fighting else world.base.fight_meters
    change_meters(world, holder, {key: one for key, one in rule.meters.items() if key not in lost})
    for meter_id in rule.meters:
        if change := holder.meters.get(meter_id, 0) - before.get(meter_id, 0):
            meter = world.base.meter_name(meter_id)
            message = Message("perk-changed-meter", perk=name, change=f"{change:+}", meter=meter)
            world.emit(Notice(holder, message, "fight"))
    if rule.heals:
        heal_by(world, None, holder, rule.heals.of(holder.stats.max_health))
    apply_effects(world, holder, rule.own_effects, holder)
    if foe.combat.target:
        apply_effects(world, foe, rule.effects, holder, by_chance=True)
