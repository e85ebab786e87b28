"""The exact chances of a fight, worked out from the inputs that the fight itself would roll.

To ask about something that has not happened yet, such as a stance or a wind-up, we make it true of
a copy of the fighter and build the inputs from that copy.
"""

from collections.abc import Mapping
from fractions import Fraction

from combat.fighter import Aim
from combat.record import Record
from combat.system import Odds
from content.schema.base import Base
from content.schema.fighting import Body
from content.schema.moves import Move
from content.schema.tactics import NO_AIM
from world.fight_state.swing_inputs import MoveInUse, SwingInputs, swing_inputs, would_stop_windup
from world.fight_state.tactics import active_tactics, aggression_under, aim_under
from world.fighting.spells import spell_inputs
from world.fighting.windup_responses import WindUpResponse
from world.model.copying import shallow_copy
from world.model.entities import ActiveEffect, Actor, WindUp
from world.model.world import World
from world.rules.sheets import set_effects

AGGRESSIONS = (0, 25, 50, 75, 100)
"""The aggressions that a table of odds or of simulated fights compares."""


def aims_at(body: Body) -> list[str]:
    """Return the aims that a table of odds or of simulated fights compares."""
    return [NO_AIM, *body.kinds]


def aggression_and_aim(world: World, actor: Actor, foe: Actor) -> tuple[int, str]:
    """Return the aggression and aim that the actor would swing with, its tactics included."""
    orders = active_tactics(world, actor, foe, ("aggression", "aim")) if actor.tactics else ()
    if not orders:
        return actor.aggression, actor.aim
    return aggression_under(actor, orders), aim_under(actor, orders)


class SwingPair(Record, frozen=True, gc=False):
    """A fighter's plain swing at a foe, and the foe's swing back."""

    outgoing: SwingInputs
    incoming: SwingInputs

    def at(self, aggression: int) -> "SwingPair":
        """Return both swings as they would be with the fighter at this aggression."""
        return SwingPair(self.outgoing.at(aggression), self.incoming.at(aggression, of_target=True))

    def odds_at(self, aggression: int) -> tuple[Odds, Odds]:
        """Return the odds of hitting and of being hit, were the fighter at this aggression."""
        swings = self.at(aggression)
        return swings.outgoing.odds(), swings.incoming.odds()


def swings_between(world: World, actor: Actor, foe: Actor) -> SwingPair:
    """Build the inputs of both sides' next plain swings."""
    return SwingPair(
        swing_inputs(actor, foe, *aggression_and_aim(world, actor, foe)),
        swing_inputs(foe, actor, *aggression_and_aim(world, foe, actor)),
    )


def swings_by_aim(
    swing: SwingInputs, body: Body, aimable: Mapping[str, Aim]
) -> dict[str, SwingInputs]:
    """Return a plain swing with each aim that a table compares, given its `aimable_parts`."""
    return {aim: swing.aimed(aimable.get(aim, ())) for aim in aims_at(body)}


def _with_own_effects(
    base: Base, actor: Actor, move: Move | None, keep_stance: bool = True
) -> Actor:
    """Copy the actor as it would be on making the move, which lays `own_effects` before it swings.

    A new stance replaces the old one, as it does in a fight.
    """
    added = {name: base.effects[name] for name in move.own_effects} if move else {}
    keep_stance = keep_stance and not any(effect.answers for effect in added.values())
    if keep_stance and not added:
        return actor
    effects = {
        name: active
        for name, active in actor.effects.items()
        if keep_stance or not active.definition.answers
    }
    effects |= {name: ActiveEffect(effect, 0, actor.id) for name, effect in added.items()}
    return _with_effects(base, actor, effects)


def _with_effects(base: Base, actor: Actor, effects: Mapping[str, ActiveEffect]) -> Actor:
    """Copy the actor, with these effects in place of its own."""
    changed = shallow_copy(actor)
    changed.stats = shallow_copy(actor.stats)  # `set_effects` rewrites them.
    set_effects(base, changed, effects)
    return changed


def _move_inputs(
    base: Base, maker: Actor, target: Actor, move: Move, aggression: int, part: str
) -> SwingInputs:
    maker = _with_own_effects(base, maker, move)
    return swing_inputs(maker, target, aggression, part, MoveInUse(move, base))


def odds_of_hitting(attacker: Actor, target: Actor, aggression: int, aim: str = "") -> Odds:
    """Return the odds of the attacker's plain swing."""
    return swing_inputs(attacker, target, aggression, aim).odds()


def odds_of_being_hit(world: World, defender: Actor, foe: Actor, aggression: int) -> Odds:
    """Return the odds of the foe's plain swing, were the defender at this aggression."""
    return swings_between(world, defender, foe).incoming.at(aggression, of_target=True).odds()


def odds_of_being_countered(
    world: World, defender: Actor, foe: Actor, move: Move, aggression: int
) -> Odds:
    """Return the odds of each counter, once the foe has made a move that lets it counter."""
    foes_aggression, _ = aggression_and_aim(world, foe, defender)
    foe = _with_own_effects(world.base, foe, move)
    counter = swing_inputs(
        foe, defender, foes_aggression, percent=foe.stats.qualities["counters"].counters
    )
    return counter.at(aggression, of_target=True).odds()


def odds_of_move(
    world: World, maker: Actor, target: Actor, move: Move, aggression: int, part: str = ""
) -> Odds:
    """Return the odds of each swing of the maker's move."""
    return _move_inputs(world.base, maker, target, move, aggression, part).odds()


def odds_against_move(
    world: World,
    defender: Actor,
    foe: Actor,
    move: Move,
    aggression: int,
    answer: Move | None = None,
    part: str = "",
) -> Odds:
    """Return the odds of each swing of the foe's move, were the defender at this aggression."""
    swing = swing_against(world, defender, foe, move, answer, part)
    return swing.at(aggression, of_target=True).odds()


def swing_against(
    world: World, defender: Actor, foe: Actor, move: Move, answer: Move | None, part: str = ""
) -> SwingInputs:
    """Build the inputs of each swing of the foe's move.

    The defender is in the stance that the maneuver `answer` takes or, without one, in no stance.
    """
    foes_aggression, _ = aggression_and_aim(world, foe, defender)
    defender = _with_own_effects(world.base, defender, answer, keep_stance=False)
    return _move_inputs(world.base, foe, defender, move, foes_aggression, part)


def odds_in_opening(world: World, attacker: Actor, foe: Actor) -> tuple[Odds, Odds]:
    """Return the odds of the attacker's plain swing while the foe is off balance, and while not."""
    opening = world.tables.moves.off_balance
    steady = {name: active for name, active in foe.effects.items() if name not in opening}
    opened = steady | {name: ActiveEffect(world.base.effects[name], 0, foe.id) for name in opening}
    aggression, aim = aggression_and_aim(world, attacker, foe)
    return (
        odds_of_hitting(attacker, _with_effects(world.base, foe, opened), aggression, aim),
        odds_of_hitting(attacker, _with_effects(world.base, foe, steady), aggression, aim),
    )


def chance_of_stopping(
    base: Base, actor: Actor, foe: Actor, move: Move, aggression: int, part: str
) -> Fraction:
    """Return the chance that a maneuver stops a wind-up which exposes `part`, begun or not."""
    exposed = foe.stats.body.aims[part][0].kind if part in foe.stats.body.aims else None
    windup = WindUp("", "stop", exposed, "", (actor,), 0)
    foe = shallow_copy(foe)
    foe.combat = shallow_copy(foe.combat)
    foe.combat.windup = windup
    swing = _move_inputs(base, actor, foe, move, aggression, part)
    if not would_stop_windup(base, move, foe, swing.aim):
        return Fraction(0)
    chance = swing.odds().hit_chance if move.strikes else Fraction(1)
    return chance if move.swings == 1 else 1 - (1 - chance) ** move.swings


def odds_of_casting(
    world: World, caster: Actor, target: Actor, spell: str, aggression: int
) -> Odds:
    return spell_inputs(world.base, caster, target, world.base.spells[spell], aggression).odds()


def chance_of_response(
    base: Base, actor: Actor, foe: Actor, response: WindUpResponse, aggression: int
) -> Fraction:
    """Return the chance that a maneuver or a spell stops a wind-up."""
    if response.is_spell:
        spell = base.spells[response.name]
        return spell_inputs(base, actor, foe, spell, aggression).odds().hit_chance
    move = base.moves[response.name]
    return chance_of_stopping(base, actor, foe, move, aggression, response.part)
