"""A creature's phases. One is set outright and never counted up, so none can run away."""

from content.catalog.defaults import CreatureType
from content.schema.values import TICKS_PER_SECOND
from world.fight_state.effects import end_effect, lay_effects
from world.model.entities import Creature
from world.model.world import World

_LONGER_THAN_ANY_FIGHT = 24 * 60 * 60 * TICKS_PER_SECOND


def set_phase(
    world: World, creature: Creature, name: str, former: CreatureType | None = None
) -> None:
    """With no name, it fights as it began. `former` is its type before a builder changed it."""
    old = (former or creature.type).definition.phases.get(creature.phase)
    new = creature.type.definition.phases.get(name)
    creature.phase = name if new else ""
    kind = creature.type
    creature.tactics = new.tactics if new and new.tactics is not None else kind.tactics
    creature.moves = new.moves if new and new.moves is not None else kind.definition.moves
    creature.orders = tuple(order for order in creature.orders if order in creature.tactics)
    effects = new.effects if new else ()
    for effect_id in old.effects if old else ():
        if effect_id in creature.effects and effect_id not in effects:
            end_effect(world, creature, effect_id)
    # The creature is their source, so a boss neither resists them nor earns a respite by them.
    lay_effects(world, creature, dict.fromkeys(effects, _LONGER_THAN_ANY_FIGHT), creature)
