"""Changes a creature for the rest of an encounter, as its parts break and its clock runs.

An encounter lasts until the creature is out of the fight and at full health.
"""

from combat.fighter import PartKind
from content.text.messages import Message
from world.fight_state.effects import LONGER_THAN_ANY_FIGHT, apply_effects, end_effect
from world.fight_state.interrupts import stop_windup
from world.fight_state.party_scaling import own_health
from world.model.entities import Actor, Creature, Encounter
from world.model.facts import Notice
from world.model.facts.fighting import BrokePart, ClockAdvanced, ClockAnnounced
from world.model.world import World
from world.rules.encounters import clock_state, damage_to_break, effect_of_breaking, part_state


def damage_part(
    world: World, attacker: Actor, creature: Creature, kind: PartKind, damage: int
) -> None:
    """Add an aimed hit's damage to a part, and break the part if that is enough."""
    encounter, needed = creature.encounter, damage_to_break(creature, kind)
    if not needed or kind in encounter.broken:
        return
    before = encounter.part_damage.get(kind, 0)
    encounter.part_damage[kind] = total = before + damage
    if total >= needed:
        _break_part(world, attacker, creature, kind)
    elif 2 * before < needed <= 2 * total:
        message = Message("part-weakening", part=kind, percent=total * 100 // needed)
        readers = tuple(creature.attackers.values())
        world.emit(Notice(attacker, message, "notice", target=creature, readers=readers))


def _break_part(world: World, attacker: Actor, creature: Creature, kind: PartKind) -> None:
    creature.encounter.broken += (kind,)
    state = part_state(world, creature, kind)
    world.emit(BrokePart(attacker, creature, kind, state.effect, state.moves), creature.room)
    windup = creature.combat.windup
    move = world.catalog.moves.get(windup.move) if windup else None
    if move and move.needed_part == kind:
        stop_windup(world, creature, attacker)
    if effect_id := effect_of_breaking(world, creature, kind):
        _apply_for_encounter(world, creature, effect_id)


def run_clock(world: World, creature: Actor) -> None:
    """Begin each stage of a fighting creature's clock that is due, and announce the next."""
    assert isinstance(creature, Creature)
    while (clock := clock_state(world, creature)) and clock.next_effect:
        if clock.ticks_left:
            world.timers.set(world.tick + clock.ticks_left, "clock", creature.id)
            world.emit(ClockAnnounced(creature, clock.next_effect, clock.ticks_left))
            return
        creature.encounter.clock_stage += 1
        world.emit(ClockAdvanced(creature, clock.next_effect))
        _apply_for_encounter(world, creature, creature.type.encounter.clock[clock.stage].effect)


def _apply_for_encounter(world: World, creature: Creature, effect_id: str) -> None:
    # The creature is the effect's source, so a boss neither shortens it nor shrugs it off.
    creature.encounter.effects += (effect_id,)
    apply_effects(world, creature, {effect_id: LONGER_THAN_ANY_FIGHT}, creature)


def end_encounter(world: World, creature: Creature) -> None:
    """Make a recovered creature forget its foes, and undo what the encounter did to it."""
    effect_ids = creature.encounter.effects
    creature.health = creature.stats.max_health = own_health(creature)
    creature.encounter = Encounter()
    for effect_id in effect_ids:
        if effect_id in creature.effects:
            end_effect(world, creature, effect_id)
