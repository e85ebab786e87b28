"""What things are worth to an attentive player, in one unit: points of the foe's health.

Damage dealt is worth its amount, and damage taken costs a price for each point. An effect is worth
the difference that it makes to both for as long as it lasts. A point of an earned meter, such as
poise, is worth what it could buy later, and a broken part is worth what it takes from the foe.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import sqrt

from world.fight_state.effects import boss_scaled, disables
from world.fighting.move_execution import can_leave_opening
from world.model.entities import Actor, Character, Creature
from world.model.world import World
from world.rules.encounters import PartState, breakable_parts, clock_state, effect_of_breaking
from world.rules.meters import Cost
from world.simulation.players.meter_plan import LONGEST_PLAN, MeterPlan, PlanQuestion, plans_for
from world.simulation.players.odds_table import SituationOdds, drain_per_pulse
from world.simulation.players.player import is_paid_attack
from world.simulation.setup.plays import USUAL_CAUTION, Play

WOUND_WEIGHT = 1.5
"""A wound counts for more than its share of health, since a hurt fighter fights worse."""
AIMED_SHARE = 0.35
"""The share of its damage that comes from aimed swings, if it has paid attacks too."""
METER_WORTH = 0.3
"""The share of the foes' health that a full meter, such as essence, is taken to be worth."""
PACE = 0.8
"""The share of an all-out attack's damage that a whole fight is expected to keep up."""
SHIFT_WITH_LEAD = 0.6
"""The price of a wound follows the ratio of the two sides' health, raised to this power."""
PART_WORTH = 0.8
"""The share of a broken part's estimated worth that it counts on."""

Durations = Mapping[str, int]
"""Effects, each with its ticks."""


class Valuation:
    """The prices of one player in one fight."""

    def __init__(
        self,
        world: World,
        character: Character,
        play: Play,
        aggressions: Sequence[int],
        foes_health: int,
    ) -> None:
        self._world, self._character, self._play = world, character, play
        self._aggressions = aggressions
        self._foes_health = foes_health
        self._even_trade = foes_health / character.stats.max_health
        """How many points of the foes' health one of its own is worth, at the outset."""
        self._trade = self._even_trade
        """The same as the fight stands."""
        self._best_rates: dict[SituationOdds, float] = {}
        self._swing_weight = play.caution / 100
        self._blow_weight = WOUND_WEIGHT * sqrt(play.caution / USUAL_CAUTION)
        self.maneuvers = {
            name: move
            for name, move in character.stats.maneuvers.items()
            if name not in play.never_uses and is_paid_attack(world.base, name)
        }
        """The attacks that spend an earned meter, which the player times for itself."""

    def take_stock(self, foe: Actor, odds: SituationOdds) -> None:
        """Price health by how much of it each side has left, and by the foe's clock."""
        character = self._character
        foes_share = foe.health / foe.stats.max_health
        own_share = character.health / character.stats.max_health
        self._trade = self._even_trade * float((foes_share / own_share) ** SHIFT_WITH_LEAD)
        clock = clock_state(self._world, foe)
        if clock and clock.next_effect and clock.ticks_left < self.ticks_to_win(foe, odds):
            # Whatever is left undone now must be done against a foe that hits harder.
            self._trade /= 1 + max(0, clock.next_effect.damage_dealt) / 100

    # Damage.

    def cost_of_blow(self, chance: float, damage: float) -> float:
        """Price a move or a spell at the player."""
        return self._blow_weight * self._trade * damage + self._risk(chance, damage)

    def cost_of_swing(self, chance: float, damage: float) -> float:
        """Price a plain swing at the player. How often a foe finds time for one is a guess."""
        return self._swing_weight * self._trade * damage + self._risk(chance, damage)

    def _risk(self, chance: float, damage: float) -> float:
        """Price the risk that a blow is fatal, which would lose the whole fight."""
        if not chance:
            return 0
        character = self._character
        # Damage varies, so the risk is taken to grow from half of the health left to all of it.
        fatal = chance * min(1, max(0, 2 * damage / chance / character.health - 1))
        return WOUND_WEIGHT * self._even_trade * character.stats.max_health * fatal

    def counter_cost(self, odds: SituationOdds, aggression: int) -> float:
        """Price the counter that a swing would draw."""
        counter = odds.foe.effect_with("counters")
        if counter is None:
            return 0
        damage = odds.foes_swing(aggression).damage * counter.counters / 100
        return WOUND_WEIGHT * self._even_trade * damage

    def plain_turn(self, odds: SituationOdds, aggression: int) -> float:
        """Return the value of one plain turn, less that of the counter which it would draw."""
        aim = odds.best_aim(aggression) if self._play.aim is None else self._play.aim
        dealt = odds.damage_dealt(aggression, aim)
        return dealt if odds.situation.spell else dealt - self.counter_cost(odds, aggression)

    # Time and effects.

    def best_rate(self, odds: SituationOdds) -> float:
        """Return the value of each tick of trading swings with the foe, at the best aggression."""
        if odds not in self._best_rates:
            pinned = self._play.aggression
            # A pinned aggression is left only for a wind-up or an opening, and not for a counter.
            counters = odds.foe.effect_with("counters")
            aggressions = [pinned] if pinned is not None and counters else self._aggressions
            rate = max(self._rate(odds, aggression) for aggression in aggressions)
            price = WOUND_WEIGHT * self._even_trade
            drain = price * _drain_per_pulse(self._world, odds.own) - _drain_per_pulse(
                self._world, odds.foe
            )
            self._best_rates[odds] = rate - drain / self._world.tables.timing.pulse
        return self._best_rates[odds]

    def _rate(self, odds: SituationOdds, aggression: int) -> float:
        rate = self.plain_turn(odds, aggression) / odds.own.stats.swing_ticks
        if odds.swings_freely:
            price = self._swing_weight * self._even_trade
            rate -= price * odds.foes_swing(aggression).damage / odds.foe.stats.swing_ticks
        return rate

    def ticks_to_win(self, foe: Actor, odds: SituationOdds) -> float:
        """Return about how long the foe will last."""
        damage = PACE * self.plain_turn(odds.unaffected, self._aggressions[-1])
        return foe.health / max(1, damage) * odds.own.stats.swing_ticks

    def effects(self, foe: Actor, odds: SituationOdds, own: Durations, foes: Durations) -> float:
        """Return what it is worth that the player and the foe gain these effects."""
        if not (own or foes):
            return 0
        time_left = self.ticks_to_win(foe, odds)
        # Only openings are weighed as the fight stands, which spares asking for most of the odds.
        is_opening = foes is self._world.tables.moves.off_balance
        odds = odds.unaffected if is_opening else odds.at_outset
        now, value = self.best_rate(odds), 0.0
        for name, ticks in own.items():
            value += min(ticks, time_left) * (self.best_rate(odds.with_effects((name,), ())) - now)
        for name, ticks in foes.items():
            value += min(ticks, time_left) * (self.best_rate(odds.with_effects((), (name,))) - now)
        return value

    def effects_laid(self, foe: Actor, effects: Durations) -> Durations:
        """Return those of the player's effects that would take hold on the foe, and how long."""
        world = self._world
        is_braced = isinstance(foe, Creature) and foe.encounter.steadfast_until > world.tick
        return {
            name: boss_scaled(world, foe, ticks)
            for name, ticks in effects.items()
            if not (name in foe.effects or world.base.effects[name].sleeps)  # A blow ends sleep.
            if not (is_braced and disables(world.base.effects[name]))
        }

    def maneuver(self, foe: Actor, odds: SituationOdds, name: str, aggression: int) -> float:
        """Return the value of a turn spent on a maneuver, before its cost."""
        move, effects = self.maneuvers[name], self._world.base.effects
        value = odds.damage_of_maneuver(name, aggression, self.plain_turn(odds, aggression))
        if move.strikes:
            value -= move.swings * self.counter_cost(odds, aggression)
        laid = self.effects(foe, odds, {}, self.effects_laid(foe, move.effects))
        own = {key: ticks for key, ticks in move.own_effects.items() if not effects[key].empowers}
        return (
            value + odds.own_move(name, aggression).chance * laid + self.effects(foe, odds, own, {})
        )

    # Meters.

    def meter(self, foe: Actor, odds: SituationOdds, meter_id: str) -> MeterPlan:
        """Return what the points of an earned meter are worth, as the fight stands."""
        turns_left = int(self.ticks_to_win(foe, odds) / odds.own.stats.swing_ticks)
        question = self._question(foe, odds.unaffected, meter_id)
        return plans_for(question)[min(LONGEST_PLAN, turns_left)]

    def _question(self, foe: Actor, odds: SituationOdds, meter_id: str) -> PlanQuestion:
        """Describe the fight for a plan, with the foe's broken parts and the stage of its clock."""
        lasting: tuple[str, ...] = ()
        aggressions: tuple[int, ...] = (odds.foe.aggression,)
        if isinstance(foe, Creature):
            lasting, rhythm = foe.encounter.effects, foe.type.encounter.rhythm
            aggressions = (min(rhythm), max(rhythm)) if rhythm else aggressions
        return PlanQuestion(
            odds=odds.with_effects((), lasting),
            meter_id=meter_id,
            swing_price=self._swing_weight * self._even_trade,
            blow_price=self._blow_weight * self._even_trade,
            maneuvers=tuple(self.maneuvers),
            windups=tuple(self._blows_of(foe)),
            foe_aggressions=aggressions,
        )

    def cost_in_other_meters(self, cost: Cost) -> float:
        """Price the part of a cost that falls on meters which are not earned, such as essence."""
        most, earned = self._character.stats.max_meters, self._world.base.earned_meters
        shares = (n / max(1, most[key]) for key, n in cost.items() if key not in earned)
        return METER_WORTH * self._foes_health * sum(shares)

    def _blows_of(self, foe: Actor) -> Iterator[str]:
        """Yield the ids of the harmful wind-ups that the foe can still make."""
        if isinstance(foe, Creature):
            for move_id in foe.moves:
                move = self._world.catalog.moves[move_id]
                if can_leave_opening(move) and move.needed_part not in foe.encounter.broken:
                    yield move_id

    # Parts.

    def part_bonuses(self, foe: Actor, odds: SituationOdds) -> dict[str, float]:
        """Return what a point of damage to each unbroken part is worth, over the point itself."""
        bonuses: dict[str, float] = {}
        for part in breakable_parts(self._world, foe):
            health_spent = part.damage_left / (AIMED_SHARE if self.maneuvers else 1)
            if not part.is_broken and health_spent < foe.health:
                assert isinstance(foe, Creature)
                ticks_after = self.ticks_to_win(foe, odds) * (1 - health_spent / foe.health)
                rate = self._rate_of_breaking(foe, odds.at_outset, part)
                bonuses[part.kind] = PART_WORTH * rate * ticks_after / part.damage_left
        return bonuses

    def _rate_of_breaking(self, foe: Creature, odds: SituationOdds, part: PartState) -> float:
        """Return the value, for each tick that follows, of a part's effect and its lost wind-ups.

        It can be negative, since a wind-up gives free swings and an opening too.
        """
        whole = self._question(foe, odds, next(iter(self._world.base.earned_meters), ""))
        effect_id = effect_of_breaking(self._world, foe, part.kind)
        broken = whole._replace(
            odds=whole.odds.with_effects((), (effect_id,) if effect_id else ()),
            windups=tuple(key for key in whole.windups if key not in part.moves),
        )
        gain = plans_for(broken)[-1].usually[0] - plans_for(whole)[-1].usually[0]
        return gain / (LONGEST_PLAN * odds.own.stats.swing_ticks)


def _drain_per_pulse(world: World, actor: Actor) -> float:
    return sum(drain_per_pulse(world, actor, one.definition) for one in actor.effects.values())
