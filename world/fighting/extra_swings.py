"""Makes the further swings that a creature earns by fighting a party."""

from world.fight_state.engagement import fight_back
from world.fighting.swing import swing
from world.model.entities import Actor, Character, Creature
from world.model.world import World
from world.rules.encounters import further_swings_percent


def make_further_swings(world: World, creature: Creature) -> None:
    """Add this turn's share of further swings, and make each that is now whole."""
    encounter = creature.encounter
    if len(encounter.players) < 2:
        return
    due, encounter.swing_share = divmod(
        encounter.swing_share + further_swings_percent(creature), 100
    )
    for _ in range(due):
        target = creature.combat.target
        if target is None:
            return
        others = _other_foes(creature) or [target]
        victim = others[encounter.further_swings % len(others)]
        encounter.further_swings += 1
        fight_back(world, victim, creature)
        swing(world, creature, victim, "")


def _other_foes(creature: Creature) -> list[Actor]:
    """Return the players here, other than its target, who attack the creature or help its foes."""
    ids = dict.fromkeys((*creature.attackers, *creature.encounter.threat))
    present = map(creature.room.occupants.get, ids)
    return [
        foe for foe in present if isinstance(foe, Character) and foe is not creature.combat.target
    ]
