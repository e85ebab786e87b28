"""A swing: asking the rules, and applying what they answer."""

from combat.fighter import Aim
from combat.harm import stray_damage
from combat.system import Outcome
from combat.tables import Fumble
from content.schema.fighting import Critical
from world.abilities import obstacle
from world.entities import Actor, Character, Creature
from world.fighting.effects import lay_effects
from world.fighting.engaging import engage
from world.fighting.facts import HitByMistake, KilledOutright, Swung
from world.fighting.health import hurt, spared
from world.state import World


def aim_at(attacker: Actor, target: Actor, aim: str) -> Aim:
    """Nothing, where the target lacks the part or the attacker cannot aim."""
    if not aim or not attacker.sheet.targeting_ranks or obstacle(attacker, "seeing"):
        return ()
    return target.body.aims.get(aim, ())


def swing(world: World, attacker: Actor, target: Actor, aim: str) -> None:
    outcome = attacker.room.rules.swing(
        attacker.fighter(attacker.held_aggression),
        target.defender(),
        aim_at(attacker, target, aim),
        world.dice,
    )
    world.emit(Swung(attacker, target, outcome, attacker.armament, target.health), target.room)
    if outcome.landed:
        wound(world, attacker, target, outcome, attacker.sheet.damage_type)
    elif outcome.fumble:
        _fumble(world, attacker, target, outcome.fumble)


def _line_for(table: tuple[Critical, ...], rank: int) -> Critical | None:
    found = None
    for line in table:
        if line.from_rank <= rank and (found is None or line.from_rank > found.from_rank):
            found = line
    return found


def wound(world: World, attacker: Actor, target: Actor, outcome: Outcome, damage_type: str) -> bool:
    """Deal a landed blow's damage and its critical. Returns whether the target is still up."""
    rank, part = outcome.critical_rank, outcome.part
    if not rank or part is None:
        return hurt(world, target, outcome.amount, attacker)
    by_part = _line_for(world.base.criticals.get(part.kind, ()), rank)
    by_type = _line_for(world.base.damage_types[damage_type].criticals, rank)
    kills = (by_part and by_part.kills) or (by_type and by_type.kills)
    if kills and not (isinstance(target, Creature) and target.type.boss):
        world.emit(KilledOutright(attacker, target), target.room)
        return hurt(world, target, target.health, attacker)
    if not hurt(world, target, outcome.amount, attacker):
        return False
    for line in (by_part, by_type):
        if line:
            lay_effects(world, target, line.effects, attacker)
    return True


def _fumble(world: World, attacker: Actor, target: Actor, fumble: Fumble) -> None:
    if fumble == "self":
        _stray(world, attacker, attacker)
    elif fumble == "bystander":
        bystanders = [
            actor
            for actor in attacker.room.occupants.values()
            if actor not in (attacker, target)
            and not (isinstance(actor, Creature) and actor.type.protected)
        ]
        if bystanders:
            _stray(world, attacker, world.dice.pick(bystanders))
    lay_effects(world, attacker, world.stakes.fumble_effects.get(fumble, {}))


def _stray(world: World, attacker: Actor, victim: Actor) -> None:
    """Only a creature struck by a player can die of it, or takes offense."""
    damage = stray_damage(world.base.tables.harm, attacker.sheet, victim.sheet, world.dice)
    in_earnest = isinstance(attacker, Character) and isinstance(victim, Creature)
    if not in_earnest:
        damage = spared(victim, damage)
    if not damage:
        return
    world.emit(HitByMistake(attacker, victim, damage))
    if hurt(world, victim, damage, attacker) and in_earnest and victim.target is None:
        engage(world, victim, attacker)
