"""Threat: the score that a creature keeps for each foe, which decides whom it attacks.

Threat is counted in hundredths of a point of damage.
"""

from combat.arithmetic import percent_of
from world.fight_state.party_scaling import count_in_party, count_or_end_blessings, own_health
from world.model.entities import Actor, Character, Creature
from world.model.world import World
from world.rules.sides import foes_of


def add_threat(creature: Actor, earner: Actor, damage: int, percent: int = 100) -> None:
    """Add `percent` of the damage to the creature's threat for the earner. Players keep none."""
    # Every turn runs this, and `type(x) is` instead of `isinstance` saves 1-2% of a swing in all.
    if type(creature) is not Creature or earner is creature:
        return
    if type(earner) is Creature and earner.combat.target is not creature:
        return  # A stray blow from a friendly creature earns no threat.
    if earner.effects:
        for active in earner.effects.values():
            if active.definition.threat != 100:
                percent = percent_of(percent, active.definition.threat)
    threat = creature.encounter.threat
    threat[earner.id] = threat.get(earner.id, 0) + damage * percent


def add_opening_threat(world: World, creature: Actor, foe: Actor) -> None:
    """Give a foe some threat as a fight begins, so that a scratch cannot draw the creature off."""
    if isinstance(creature, Creature):
        if creature.type.has_encounter:
            count_in_party(world, creature, foe)
            count_or_end_blessings(world, creature, foe)
        opening = own_health(creature) * world.tables.threat.opening_percent
        creature.encounter.threat.setdefault(foe.id, opening)


def add_healing_threat(
    world: World, helper: Actor, friend: Actor, healed: int, cost: int = 0
) -> None:
    """Add threat for healing or blessing a friend, divided among the creatures that fight it.

    The helper earns it even if it is in no fight itself.
    """
    if not (isinstance(helper, Character) and friend.combat.target and helper.room is friend.room):
        return
    tables, foes = world.tables.threat, foes_of(friend)
    hundredths = healed * tables.healing_percent or 100 * cost * tables.per_essence
    for foe in foes:
        count_in_party(world, foe, helper)
        add_threat(foe, helper, 1, hundredths // len(foes))


def top_threat(creature: Creature) -> Actor | None:
    """Return the actor in the creature's room that has the most threat, or None."""
    threat, present = creature.encounter.threat, creature.room.occupants
    candidates = [earner for earner in threat if earner in present]
    return present[max(candidates, key=lambda earner: threat[earner])] if candidates else None


def fade_threat(world: World, creature: Creature) -> None:
    """Shrink all of the creature's threat at its turn, so that recent damage counts most."""
    kept, present = 100 - world.tables.threat.fading_percent, creature.room.occupants
    left = {}
    for earner, threat in creature.encounter.threat.items():
        if threat and earner in present:
            left[earner] = threat * kept // 100
    creature.encounter.threat = left


def new_top_threat(world: World, creature: Creature) -> Actor | None:
    """Return the actor whose threat clearly exceeds that of the creature's target, or None."""
    target, threat = creature.combat.target, creature.encounter.threat
    if target is None or (len(threat) == 1 and target.id in threat):
        return None
    if creature.encounter.taunted_until > world.tick:
        return None
    rival = top_threat(creature)
    lead = world.tables.threat.lead_percent
    if rival and rival is not target and threat[rival.id] * 100 > threat.get(target.id, 0) * lead:
        return rival
    return None


def add_taunt_threat(world: World, creature: Creature, taunter: Actor, percent: int) -> None:
    """Multiply the taunter's threat, up to the highest, and hold the creature on it for a while.

    A taunter that has earned no threat therefore gains none.
    """
    threat = creature.encounter.threat
    earned = threat.get(taunter.id, 0)
    threat[taunter.id] = max(
        earned, min(percent_of(earned, percent), max(threat.values(), default=0))
    )
    creature.encounter.taunted_until = world.tick + world.tables.threat.taunt_holds
