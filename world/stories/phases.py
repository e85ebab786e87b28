"""Switches a creature between phases, each of which has its own tactics, moves and effects.

A phase is set by name and never counted up, so reactions cannot advance it without end.
"""

from content.catalog.defaults import CreatureType
from world.fight_state.effects import LONGER_THAN_ANY_FIGHT, apply_effects, end_effect
from world.model.entities import Creature
from world.model.world import World


def set_phase(
    world: World, creature: Creature, name: str, former: CreatureType | None = None
) -> None:
    """Put the creature in the named phase or, with an empty name, back to how it began.

    `former` is the creature's type from before a builder changed it.
    """
    old = (former or creature.type).definition.phases.get(creature.phase)
    new = creature.type.definition.phases.get(name)
    creature.phase = name if new else ""
    kind = creature.type
    creature.tactics = new.tactics if new and new.tactics is not None else kind.tactics
    creature.moves = new.moves if new and new.moves is not None else kind.definition.moves
    creature.combat.orders = tuple(
        order for order in creature.combat.orders if order in creature.tactics
    )
    effects = new.effects if new else ()
    old_effects = old.effects if old else ()
    for effect_id in old_effects:
        if effect_id in creature.effects and effect_id not in (
            *effects,
            *creature.encounter.effects,
        ):
            end_effect(world, creature, effect_id)
    # The creature is the effects' source, so a boss neither resists them nor becomes immune.
    apply_effects(world, creature, dict.fromkeys(effects, LONGER_THAN_ANY_FIGHT), creature)
