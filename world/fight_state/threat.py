"""A creature's hatred, which decides whom it attacks. It is counted in hundredths of a damage."""

from combat.arithmetic import percent_of
from world.model.entities import Actor, Character, Creature
from world.model.world import World
from world.rules.sides import foes_of


def add_threat(creature: Actor, earner: Actor, damage: int, percent: int = 100) -> None:
    if type(creature) is not Creature or earner is creature:
        return
    if type(earner) is Creature and earner.target is not creature:
        return  # A friend's fumble is forgiven.
    for active in earner.effects.values():
        if active.definition.threat != 100:
            percent = percent_of(percent, active.definition.threat)
    creature.threat[earner.id] = creature.threat.get(earner.id, 0) + damage * percent


def open_threat(world: World, creature: Actor, foe: Actor) -> None:
    """So that the first in a fight is not left for whoever first scratches it."""
    if isinstance(creature, Creature):
        opening = creature.max_health * world.tables.threat.opening_percent
        creature.threat.setdefault(foe.id, opening)


def note_help(world: World, helper: Actor, friend: Actor, healed: int, essence: int = 0) -> None:
    """The creatures that fight the friend share the grudge, even if the helper is in no fight."""
    if not (isinstance(helper, Character) and friend.target and helper.room is friend.room):
        return
    tables, foes = world.tables.threat, foes_of(friend)
    hundredths = healed * tables.healing_percent or 100 * essence * tables.per_essence
    for foe in foes:
        add_threat(foe, helper, 1, hundredths // len(foes))


def most_hated(creature: Creature) -> Actor | None:
    present = creature.room.occupants
    candidates = [earner for earner in creature.threat if earner in present]
    return present[max(candidates, key=creature.threat.__getitem__)] if candidates else None


def fade_threat(world: World, creature: Creature) -> None:
    """At each of its turns, so that what was done lately counts for most."""
    kept, present = 100 - world.tables.threat.fading_percent, creature.room.occupants
    left = {}
    for earner, threat in creature.threat.items():
        if threat and earner in present:
            left[earner] = threat * kept // 100
    creature.threat = left


def new_top_threat(world: World, creature: Creature) -> Actor | None:
    """Whoever has a clear lead over the creature's target."""
    target, threat = creature.target, creature.threat
    if target is None or (len(threat) == 1 and target.id in threat):
        return None
    if creature.taunted_until > world.tick:
        return None
    rival = most_hated(creature)
    lead = world.tables.threat.lead_percent
    if rival and rival is not target and threat[rival.id] * 100 > threat.get(target.id, 0) * lead:
        return rival
    return None


def note_taunt(world: World, creature: Creature, taunter: Actor, percent: int) -> None:
    """A taunt multiplies what was earned, up to the lead. So one who did no harm gains nothing."""
    threat = creature.threat
    earned = threat.get(taunter.id, 0)
    threat[taunter.id] = max(
        earned, min(percent_of(earned, percent), max(threat.values(), default=0))
    )
    creature.taunted_until = world.tick + world.tables.threat.taunt_holds
