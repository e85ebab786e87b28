"""The exact chances of a fight, from the same rules and sheets that the fight itself uses."""

from combat.system import Odds
from content.schema.fighting import Body
from content.tactics import NO_AIM
from world.entities import Actor
from world.fighting.spells import magic_of
from world.fighting.strokes import aim_at
from world.fighting.tactics import aggression_under, aim_under, holding
from world.state import World

AGGRESSIONS = (0, 25, 50, 75, 100)
"""Those that a table of odds or of simulated fights compares."""


def aims_at(body: Body) -> list[str]:
    """The aims that such a table compares."""
    return [NO_AIM, *body.kinds]


def odds_of_hitting(attacker: Actor, target: Actor, aggression: int, aim: str = "") -> Odds:
    return attacker.room.rules.swing_odds(
        attacker.fighter(aggression), target.defender(), aim_at(attacker, target, aim)
    )


def odds_of_being_hit(world: World, defender: Actor, foe: Actor, aggression: int) -> Odds:
    orders = holding(world, foe, defender)
    return defender.room.rules.swing_odds(
        foe.fighter(aggression_under(foe, orders)),
        defender.fighter(aggression),
        aim_at(foe, defender, aim_under(foe, orders)),
    )


def odds_of_casting(
    world: World, caster: Actor, target: Actor, spell: str, aggression: int
) -> Odds:
    magic = magic_of(world.base, caster, world.base.spells[spell])
    return caster.room.rules.cast_odds(caster.fighter(aggression), target.defender(), magic)
