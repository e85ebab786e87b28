"""Starts and ends effects on actors: statuses, wounds, stances and the effects of spells."""

from collections.abc import Mapping

from combat.arithmetic import percent_of
from content.catalog.defaults import SHIELD_SLOT, WEAPON_SLOT
from content.schema.fighting import Effect, Quality
from content.schema.values import TICKS_PER_SECOND
from world.fight_state.alerts import alert_creature
from world.fight_state.interrupts import interrupt
from world.items.placement import set_slot
from world.model.entities import ActiveEffect, Actor, Character, Creature
from world.model.facts.fighting import EffectApplied, EffectEnded, ShruggedOff
from world.model.world import World
from world.rules.meters import schedule_meters
from world.rules.sheets import set_effects

LONGER_THAN_ANY_FIGHT = 24 * 60 * 60 * TICKS_PER_SECOND


def boss_scaled(world: World, actor: Actor, amount: int) -> int:
    """Reduce a harmful effect's duration or damage if the actor is a boss."""
    if isinstance(actor, Creature) and actor.type.boss:
        return max(1, percent_of(amount, world.tables.stakes.boss_effect_percent))
    return amount


def apply_effects(
    world: World,
    actor: Actor,
    effects: Mapping[str, int],
    source: Actor | None = None,
    *,
    by_chance: bool = False,
) -> None:
    """Put effects on an actor, each for its number of ticks.

    An effect that is already on it keeps the later of the two ends. A boss shortens harmful effects
    and may be immune to disabling ones, unless it is their source. `by_chance` marks the effects of
    criticals and fumbles, which no player counted on, so a boss resists them silently.
    """
    for effect_id, ticks in effects.items():
        effect = world.base.effects[effect_id]
        if effect_id in actor.stats.body.immune_to:
            continue
        if effect.disarms and not actor.effect_with("disarms") and not _can_be_disarmed(actor):
            continue
        boss_resists = source is not actor and isinstance(actor, Creature) and actor.type.boss
        if boss_resists and effect.sleeps and _is_past_stopping(world, actor):
            world.emit(ShruggedOff(actor, effect))
            continue
        if boss_resists and effect.harmful:
            ticks = boss_scaled(world, actor, ticks)
        earlier = actor.effects.get(effect_id)
        is_longer = earlier is None or earlier.ends_at < world.tick + ticks
        if is_longer and boss_resists and _check_boss_immunity(world, actor, effect, ticks):
            if not by_chance:
                world.emit(ShruggedOff(actor, effect))
        elif is_longer:
            if effect.answers and earlier is None:
                end_effects(world, actor, "answers")
            start_effect(world, actor, effect_id, ticks, source)
            if earlier is None:
                _on_effect_started(world, actor, effect_id, effect)
        if actor.combat.windup or actor.intent:
            interrupt(world, actor, effect, source)


def _is_past_stopping(world: World, boss: Actor) -> bool:
    """Return whether a boss is in a wind-up that only an interrupt can stop."""
    windup = boss.combat.windup
    return bool(windup and windup.answer != "stop" and world.tables.moves.answers_compete)


def disables(effect: Effect) -> bool:
    return effect.interrupts or effect.floors or effect.disarms or effect.blinds or effect.sleeps


def _check_boss_immunity(world: World, actor: Actor, effect: Effect, ticks: int) -> bool:
    """Return whether a boss is now immune to this disabling effect.

    If it is not, this starts an immunity that lasts for the effect and for a while after it.
    """
    if not (disables(effect) and isinstance(actor, Creature)):
        return False
    if actor.encounter.steadfast_until > world.tick:
        return True
    actor.encounter.steadfast_until = world.tick + ticks + world.tables.moves.boss_respite
    return False


def start_effect(
    world: World, actor: Actor, effect_id: str, ticks: int, source: Actor | None = None
) -> None:
    """Put one effect on an actor and start its timer, with no checks and no announcement."""
    effect = world.base.effects[effect_id]
    active = ActiveEffect(effect, world.tick + ticks, source.id if source else None)
    set_effects(world.base, actor, {**actor.effects, effect_id: active})
    world.timers.set(active.ends_at, "effect", (actor.id, effect_id))
    if effect.health_per_pulse:
        world.start_pulse(actor)
    if effect.drains:
        schedule_meters(world, actor)


def _can_be_disarmed(actor: Actor) -> bool:
    if isinstance(actor, Character):
        return WEAPON_SLOT in actor.equipment
    return "arm" in actor.stats.body.aims


def _on_effect_started(world: World, actor: Actor, effect_id: str, effect: Effect) -> None:
    """Announce a new effect and, if it disarms, take the weapon out of a character's hand."""
    world.emit(EffectApplied(actor, effect_id, effect))
    if effect.disarms and isinstance(actor, Character) and WEAPON_SLOT in actor.equipment:
        actor.lost_weapon = actor.equipment[WEAPON_SLOT]
        set_slot(world, actor, actor.lost_weapon, None)


def end_effect(world: World, actor: Actor, effect_id: str, quietly: bool = False) -> None:
    """End one effect on an actor, giving back a disarmed weapon or waking a sleeper as it does."""
    effects = dict(actor.effects)
    ended = effects.pop(effect_id)
    effect = ended.definition
    if isinstance(actor, Creature) and ended.source != actor.id and disables(effect):
        # A boss's immunity counts from the effect's real end, which may come early.
        immunity_ends = world.tick + world.tables.moves.boss_respite
        actor.encounter.steadfast_until = min(actor.encounter.steadfast_until, immunity_ends)
    set_effects(world.base, actor, effects)
    world.timers.cancel("effect", (actor.id, effect_id))
    if not quietly:
        world.emit(EffectEnded(actor, effect_id, effect, actor.combat.target is not None))
    if effect.disarms and isinstance(actor, Character) and not actor.effect_with("disarms"):
        _wield_lost_weapon(world, actor)
    if effect.sleeps and isinstance(actor, Creature):
        alert_creature(world, actor)


def _wield_lost_weapon(world: World, character: Character) -> None:
    """Wield again the weapon that a disarm knocked away, if the character's hands are free.

    It is automatic so that typing speed does not decide the fight.
    """
    weapon, character.lost_weapon = character.lost_weapon, None
    if weapon is None or weapon.holder is not character or WEAPON_SLOT in character.equipment:
        return
    if not (weapon.type.two_handed and SHIELD_SLOT in character.equipment):
        set_slot(world, character, weapon, WEAPON_SLOT)


def end_effects(world: World, actor: Actor, quality: Quality, quietly: bool = False) -> None:
    """End every effect on the actor that has the quality, such as `harmful` or `wound`."""
    if quality not in actor.stats.qualities:
        return
    lasting = actor.encounter.effects if isinstance(actor, Creature) else ()
    for effect_id, active in list(actor.effects.items()):
        if getattr(active.definition, quality) and effect_id not in lasting:
            end_effect(world, actor, effect_id, quietly)


def effects_from_other_players(world: World, character: Character) -> dict[str, Actor | None]:
    """Return the giver of each helpful effect from another player, or None if it has logged out."""
    givers = {
        effect_id: world.actors.get(active.source)
        for effect_id, active in character.effects.items()
        if active.source and active.source != character.id and not active.definition.harmful
    }
    return {key: giver for key, giver in givers.items() if not isinstance(giver, Creature)}


def expire_effects(world: World, actor_id: int, _: str) -> None:
    """End all of an actor's effects that have run out, whichever one's timer fired."""
    if actor := world.actors.get(actor_id):
        # Ending an effect replaces this mapping, so it is safe to loop over.
        for effect_id, active in actor.effects.items():
            if active.ends_at <= world.tick:
                end_effect(world, actor, effect_id)
