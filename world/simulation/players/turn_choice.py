"""An attentive player's choice for its next turn: the aggression, and what to do with the turn.

Each option is worth what the turn deals, less what it exposes the player to until the turn after,
plus the change in the worth of its meters. `world.simulation.players.valuation` sets the prices.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from content.schema.conditions import Condition
from world.fighting.move_choice import maneuver_id, tactic_move_id, ticks_until_ready
from world.fighting.move_execution import can_leave_opening, stance_answer_of
from world.fighting.spells import is_helpful
from world.fighting.windup_answer_odds import cost_of_response, stance_of_response
from world.fighting.windup_responses import WindUpResponse
from world.model.entities import Actor, Casting, Character, Creature, PlannedMove, WindUp
from world.model.world import World
from world.rules.meters import Cost, points_in, unaffordable
from world.rules.recent_settings import has_habit
from world.simulation.players.meter_plan import MeterPlan, worth_of
from world.simulation.players.odds_table import SituationOdds
from world.simulation.players.player import Danger, Decision
from world.simulation.players.valuation import Valuation

LEAST_FOR_PAID_ATTACK = 75
"""The lowest aggression at which an attack that costs points is weighed at all."""
SWINGS_REGAINED = 0.7
"""About how many more plain swings a foe makes if its wind-up is stopped."""

Option = tuple[float, Decision]


@dataclass(frozen=True)
class Attacker:
    """A foe whose plain swings the player must expect before its turn after next."""

    odds: SituationOdds
    swings: float


@dataclass(frozen=True)
class Threat:
    """A danger, with the odds against its maker and the replies that may be given to it."""

    danger: Danger
    odds: SituationOdds
    replies: Sequence[WindUpResponse]
    may_ignore: bool


@dataclass
class TurnChoice:
    """Weighs the options for one turn."""

    world: World
    character: Character
    value: Valuation
    target: Actor
    odds: SituationOdds
    """Against the target, as it is expected to be when the turn comes."""
    attackers: Sequence[Attacker]
    aim: str | None
    """The aim to keep, or None to choose one."""

    def options(self, aggression: int, threat: Threat | None) -> Iterator[Option]:
        """Yield each thing that the turn could be spent on at this aggression, with its value."""
        aim, plain = self._best_aim(aggression)
        exposure = self._exposure(aggression) + self._cost_of_habits(aggression)
        if threat and threat.danger.answer == "hold" and self._is_after_landing(threat):
            plain = plain if self.odds.situation.spell else 0  # The foe will be shut by then.
        if threat:
            for reply in threat.replies:
                cost = cost_of_response(self.world.base, reply)
                is_paid = not unaffordable(self.character, cost)
                value = self._reply_value(threat, reply, aggression, is_paid)
                value += self._meters_value(aggression, cost if is_paid else {})
                yield value - exposure, Decision(aggression, aim, reply)
            if not threat.may_ignore:
                return
        unanswered = self._value_of_taking(threat, aggression, {}) if threat else 0
        if self._queued not in self.value.maneuvers:
            value = plain + self._meters_value(aggression, {})
            yield value + unanswered - exposure, Decision(aggression, aim)
        for name in self._ready_maneuvers:
            move = self.value.maneuvers[name]
            if move.strikes and self._is_holding_back(aggression) and name != self._queued:
                continue
            value = self.value.maneuver(self.target, self.odds, name, aggression)
            value += self._meters_value(aggression, move.cost)
            value += self._value_of_taking(threat, aggression, move.cost) if threat else 0
            if threat and move.own_effects:
                after = threat.odds.with_effects(tuple(move.own_effects), ())
                value += self._harm(threat, aggression) - self._harm(threat, aggression, after)
            yield value - exposure, Decision(aggression, aim, attack=name)

    def _is_holding_back(self, aggression: int) -> bool:
        """Return whether the aggression is too low for a paid attack to be worth weighing."""
        return (
            aggression < LEAST_FOR_PAID_ATTACK and self.character.room.rules.uses_aggression_and_aim
        )

    def _is_after_landing(self, threat: Threat) -> bool:
        """Return whether the player's next turn comes only when the wind-up has landed."""
        coming = threat.danger.coming
        return isinstance(coming, WindUp) and self.character.readiness.ready_at >= coming.lands_at

    @cached_property
    def _queued(self) -> str:
        """The name of the maneuver that the player has already ordered, or ""."""
        intent = self.character.intent
        return intent.move.partition("/")[2] if isinstance(intent, PlannedMove) else ""

    @cached_property
    def _ready_maneuvers(self) -> list[str]:
        """The paid attacks that it could order now, with any that it has ordered already."""
        character = self.character

        def is_ready(name: str, cost: Cost) -> bool:
            is_waiting = ticks_until_ready(self.world, character, maneuver_id(name))
            is_known = name in character.stats.maneuvers
            return is_known and not (is_waiting or unaffordable(character, cost))

        attacks = self.value.maneuvers.items()
        return [name for name, move in attacks if name == self._queued or is_ready(name, move.cost)]

    # Aim and aggression.

    @cached_property
    def _part_bonuses(self) -> dict[str, float]:
        if self.odds.situation.spell:
            return {}
        return self.value.part_bonuses(self.target, self.odds)

    def _best_aim(self, aggression: int) -> tuple[str, float]:
        """Return the best aim for a plain turn, and the turn's value with it."""
        odds, bonuses = self.odds, self._part_bonuses
        aim = odds.best_aim(aggression) if self.aim is None else self.aim
        plain = self.value.plain_turn(odds, aggression)
        if self.aim is not None or not (bonuses or self._invited):
            return aim, plain

        def value_of(each: str) -> float:
            value = odds.damage_dealt(aggression, each) * (1 + bonuses.get(each, 0))
            is_staying = self._cost_of_keeping_aim and each == self.character.combat.habits[0].aim
            return value - self._cost_of_keeping_aim if is_staying else value

        # A part will break in the swings that are made anyway, so it is no reason to swing more.
        return max((aim, "", *bonuses), key=value_of), plain

    def _exposure(self, aggression: int) -> float:
        """Return the cost of the plain swings that this aggression must meet."""
        return sum(
            attacker.swings * self.value.cost_of_swing(*attacker.odds.foes_swing(aggression))
            for attacker in self.attackers
        )

    @cached_property
    def _invited(self) -> list[tuple[str, Condition]]:
        """The target's moves that one more turn at the same aggression or aim would allow."""
        world, foe, character = self.world, self.target, self.character
        if not (isinstance(foe, Creature) and self.attackers):
            return []
        until = character.readiness.ready_at + character.stats.swing_ticks
        ordered = (tactic_move_id(world, foe, one) for one in foe.tactics if one.action == "use")
        return [
            (move_id, condition)
            for move_id in (*foe.moves, *ordered)
            for condition in world.catalog.moves[move_id].when
            if condition.subject in ("target aggression", "target aiming") and not condition.negated
            if world.tick + ticks_until_ready(world, foe, move_id) <= until
            if has_habit(character, foe, condition, until)
        ]

    def _cost_of_inviting(self, move_id: str, aggression: int) -> float:
        """Return how much worse one of the target's moves is than its plain swing."""
        odds, swings = self.attackers[0].odds, self.attackers[0].swings
        move = self.world.catalog.moves[move_id]
        cost = -self.value.effects(self.target, odds, {}, move.own_effects)
        if move.strikes:
            cost += self.value.cost_of_swing(*odds.foes_move(move_id, aggression, None, True))
            cost -= self.value.cost_of_swing(*odds.foes_swing(aggression))
        return swings * max(0, cost)

    @cached_property
    def _cost_of_keeping_aim(self) -> float:
        invited = (key for key, when in self._invited if when.subject == "target aiming")
        return sum(self._cost_of_inviting(key, self.character.aggression) for key in invited)

    def _cost_of_habits(self, aggression: int) -> float:
        """Return the cost of the moves that staying at this aggression would invite."""
        return sum(
            self._cost_of_inviting(move_id, aggression)
            for move_id, when in self._invited
            if when.subject == "target aggression"
            if (aggression < when.number if when.below else aggression > when.number)
        )

    # Meters.

    @cached_property
    def _meters(self) -> dict[str, MeterPlan]:
        earned = self.world.base.earned_meters
        return {key: self.value.meter(self.target, self.odds, key) for key in earned}

    def _meters_value(self, aggression: int, cost: Cost) -> float:
        """Return the worth of the earned meters after a turn at this aggression with this cost."""
        worths = (
            worth_of(plan.usually, self._points_after(meter_id, aggression, cost))
            for meter_id, plan in self._meters.items()
        )
        return sum(worths) - self.value.cost_in_other_meters(cost)

    def _points_after(self, meter_id: str, aggression: int, cost: Cost) -> float:
        """Return the points to expect in an earned meter when the turn after comes."""
        earnings = self.world.base.earned_meters[meter_id]
        points: float = points_in(self.character, meter_id) - cost.get(meter_id, 0)
        is_careful = aggression <= earnings.careful_up_to and meter_id not in cost
        if is_careful and self.character.room.rules.uses_aggression_and_aim:
            points += earnings.careful_turn
        for attacker in self.attackers[:1]:
            misses = attacker.swings * (1 - attacker.odds.foes_swing(aggression).chance)
            points += earnings.foe_miss * misses
        return points

    # Dangers.

    def _value_of_taking(self, threat: Threat, aggression: int, cost: Cost) -> float:
        """Return the value of giving no further answer, in whatever stance the player has."""
        coming, character = threat.danger.coming, self.character
        if isinstance(coming, Casting):
            return -self._harm(threat, aggression)
        opening = self._opening_if_taken(threat, aggression, cost)
        # Lowering aggression against a heavy blow earns an early turn. Other changes wait.
        is_lowered = coming.answer == "guard" and aggression < character.readiness.held_aggression
        if self._is_after_landing(threat) and not is_lowered:
            aggression = character.readiness.held_aggression
        if coming.stance and stance_answer_of(character) == coming.stance:
            for name, move in character.stats.maneuvers.items():
                is_paid = not move.own_effects.keys().isdisjoint(character.effects)
                if is_paid or not move.unpaid_effects.keys().isdisjoint(character.effects):
                    return self._stance_value(threat, name, aggression, is_paid)
        return opening - self._harm(threat, aggression)

    def _opening(self, threat: Threat, aggression: int, cost: Cost) -> float:
        """Return the value of the foe's being off balance after a turn with this cost."""
        off_balance = self.world.tables.moves.off_balance
        value = self.value.effects(threat.danger.foe, threat.odds, {}, off_balance)
        return value + self._meters_in_opening(threat, aggression, cost)

    def _meters_in_opening(self, threat: Threat, aggression: int, cost: Cost) -> float:
        """Return how much more the meters will be worth for an opening that follows the turn."""
        total = 0.0
        if self._is_after_landing(threat):
            return 0  # The turn is weighed as one in the opening already.
        for meter_id, (usually, in_opening) in self._meters.items():
            points = self._points_after(meter_id, aggression, cost)
            total += worth_of(in_opening, points) - worth_of(usually, points)
            total -= in_opening[0] - usually[0]
        return total

    def _opening_if_taken(self, threat: Threat, aggression: int, cost: Cost) -> float:
        coming = threat.danger.coming
        if isinstance(coming, Casting) or not self.world.tables.moves.answers_compete:
            return 0
        return (
            self._opening(threat, aggression, cost)
            if can_leave_opening(self.world.catalog.moves[coming.move])
            else 0
        )

    def _harm(self, threat: Threat, aggression: int, odds: SituationOdds | None = None) -> float:
        """Return what the danger would cost if it went unanswered."""
        foe, coming, odds = threat.danger.foe, threat.danger.coming, odds or threat.odds
        if isinstance(coming, Casting):
            spell = self.world.base.spells[coming.spell]
            blow = odds.foes_spell(coming.spell)
            if is_helpful(spell):
                return blow.damage - blow.chance * self.value.effects(foe, odds, {}, spell.effects)
            on_player, on_foe = spell.effects, {}
        else:
            move = self.world.catalog.moves[coming.move]
            blow = odds.foes_move(coming.move, aggression, None, True)
            on_player = move.effects if move.is_hostile else {}
            on_foe = move.own_effects if move.is_hostile else move.own_effects | move.effects
        harm = self.value.cost_of_blow(*blow)
        harm -= blow.chance * self.value.effects(foe, odds, on_player, {})
        return harm - self.value.effects(foe, odds, {}, on_foe)

    def _reply_value(
        self, threat: Threat, reply: WindUpResponse, aggression: int, is_paid: bool
    ) -> float:
        """Return the value of the reply, less that of whatever still comes of the danger."""
        base, foe = self.world.base, threat.danger.foe
        if stance_of_response(base, reply):
            return self._stance_value(threat, reply.name, aggression, is_paid)
        attempt = threat.odds.attempt_to_stop(reply, aggression)
        ability = (base.spells if reply.is_spell else base.moves)[reply.name]
        laid = self.value.effects_laid(foe, ability.effects)
        if_stopped = self.value.effects(foe, threat.odds, {}, laid)
        if foe.combat.target is self.character:
            # A foe that is stopped goes back to its plain swings at once.
            if_stopped -= SWINGS_REGAINED * self.value.cost_of_swing(
                *threat.odds.foes_swing(aggression)
            )
        if_not = self._opening_if_taken(threat, aggression, ability.cost) - self._harm(
            threat, aggression
        )
        return attempt.damage + attempt.chance * if_stopped + (1 - attempt.chance) * if_not

    def _stance_value(self, threat: Threat, name: str, aggression: int, is_paid: bool) -> float:
        """Return the value of meeting a wind-up in the stance that a maneuver takes."""
        foe, coming, odds = threat.danger.foe, threat.danger.coming, threat.odds
        assert not isinstance(coming, Casting)
        move = self.world.catalog.moves[coming.move]
        if coming.answer == "hold":
            # While it holds back, a fighter neither swings nor is countered. Spells go on.
            if odds.situation.spell:
                return -self._harm(threat, aggression)
            ticks = min(
                max(move.own_effects.values(), default=0), self.value.ticks_to_win(foe, odds)
            )
            return -ticks * self.value.best_rate(odds.at_outset)
        blow = odds.foes_move(coming.move, aggression, name, is_paid)
        value = self.value.effects(foe, odds, {}, move.own_effects) - self.value.cost_of_blow(*blow)
        if not is_paid:
            value += blow.chance * self.value.effects(foe, odds, move.effects, {})
        elif coming.answer == "guard" and not self.world.tables.moves.answers_compete:
            value += self._opening(threat, aggression, self.world.base.moves[name].cost)
        return value
