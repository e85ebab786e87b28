"""Lists the ways in which an attentive player can spend a turn, and what comes of each.

Values are in points of the foe's health. Damage dealt is worth its amount, and each point of damage
taken costs one fixed price. An effect is worth the difference that it makes to both while it lasts.
A list depends only on the remembered odds, so it is made once and serves many fights.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product

from combat.record import Record
from content.schema.meters import Earnings
from world.fight_state.effects import boss_scaled, disables
from world.fighting.move_execution import can_leave_opening, stance_among
from world.fighting.odds import AGGRESSIONS
from world.fighting.spells import is_helpful
from world.fighting.windup_answer_odds import cost_of_response, stance_of_response
from world.fighting.windup_responses import WindUpResponse, responses_to, responses_to_move
from world.model.entities import Character, Creature
from world.rules.meters import Cost
from world.simulation.players.odds_table import BlowOdds, SituationOdds, drain_per_pulse
from world.simulation.players.player import is_paid_attack

LEAST_FOR_PAID_ATTACK = 75
"""The lowest aggression at which a blow that costs points is weighed at all."""
LEAST_PAID_GAIN = 1.1
"""A paid attack is weighed only if it can be worth this many plain turns."""
USED_SHARE = 0.6
"""The share of a brief effect on the foe that falls while both sides are trading swings."""
SWINGS_REGAINED = 0.7
"""About how many more plain swings a foe makes if its wind-up is stopped."""
METER_WORTH = 0.2
"""The share of the foe's health that a full meter, such as essence, is taken to be worth."""
VITAL_METER_WORTH = 0.4
"""The same for a meter that it is harmful to run out of, such as oxygen."""
NO_BLOW = BlowOdds(0, 0)
_ANY_POINTS = 1_000_000

Durations = Mapping[str, int]
"""Effects, each with its ticks."""


class Threat(Record, frozen=True, gc=False):
    """A wind-up or a spell that is coming, with the odds against the foe who makes it."""

    odds: SituationOdds
    name: str
    """The id of the move or of the spell."""
    is_spell: bool = False
    stance: str | None = None
    """The maneuver whose stance the player has already taken against it."""
    is_paid: bool = True


class TurnOption(Record, frozen=True, gc=False):
    """One way to spend a turn. The foes' plain swings are left for its reader to add."""

    aggression: int
    dealt: float = 0
    later: float = 0
    """The value of the effects that follow, on either side."""
    suffered: float = 0
    """The damage to expect from counters."""
    time: float = 1
    """The share of a turn that it takes."""
    attack: str = ""
    """The maneuver to make, if it is no reply to a threat."""
    reply: WindUpResponse | None = None
    points: range = range(_ANY_POINTS)
    """The amounts of the earned meter with which the option is open."""
    change: int = 0
    """What it adds to the earned meter."""
    blow: BlowOdds = NO_BLOW
    """What still comes of the threat."""
    opening_chance: float = 0


class TurnOptions:
    """The options of one character who puts one price on its health."""

    def __init__(self, odds: SituationOdds, price: float, never_uses: tuple[str, ...]) -> None:
        self.world, self.price, self._never_uses = odds.world, price, never_uses
        base, own = odds.world.base, odds.own
        self._uses_aggression = own.room.rules.uses_aggression_and_aim
        self.aggressions = AGGRESSIONS if self._uses_aggression else (own.aggression,)
        # Where a world has several earned meters, the player plans only for the first.
        self.meter_id, self.earnings = next(iter(base.earned_meters.items()), ("", Earnings()))
        known = {key: move for key, move in own.stats.maneuvers.items() if key not in never_uses}
        self._paid_attacks = [name for name in known if is_paid_attack(base, name)]
        self._useful_attacks = cache(self._find_useful_attacks)
        self._holds = [
            name for name, move in known.items() if stance_among(base, move.own_effects) == "hold"
        ][:1]
        self.attacks = cache(self._attacks)
        self.against = cache(self._against)
        self._best_rate = cache(self._find_best_rate)

    # With no threat in view.

    def _attacks(self, odds: SituationOdds, aim: str | None) -> list[TurnOption]:
        """List the plain turns, the useful paid attacks, and holding back."""
        options, moves = [], self.world.base.moves
        for aggression in self.aggressions:
            plain = self._plain_turn(odds, aggression, aim)
            options.append(plain)
            if aggression >= LEAST_FOR_PAID_ATTACK or not self._uses_aggression:
                names = self._useful_attacks(odds.typical)
                options += (self._paid_attack(odds, name, plain) for name in names)
        # A player whose aggression is pinned must still be able to wait out a counter.
        aggressions = self.aggressions[:1] if odds.swings_freely else self.aggressions
        for name, aggression in product(self._holds, aggressions):
            time, earned = moves[name].time / 100, self.earnings.careful_turn
            options.append(TurnOption(aggression, time=time, attack=name, change=earned))
        return options

    def _find_useful_attacks(self, typical: SituationOdds) -> list[str]:
        """List the paid attacks that are well worth their turn, as things are or in an opening."""
        useful = {}
        for odds in (typical, typical.with_effects((), tuple(self.world.tables.moves.off_balance))):
            plain = self._plain_turn(odds, self.aggressions[-1], None)
            for name in self._paid_attacks:
                paid = self._paid_attack(odds, name, plain)
                if paid.dealt + paid.later > LEAST_PAID_GAIN * plain.dealt:
                    useful[name] = True
        return list(useful)

    def _plain_turn(self, odds: SituationOdds, aggression: int, aim: str | None) -> TurnOption:
        dealt = odds.damage_dealt(aggression, odds.best_aim(aggression) if aim is None else aim)
        if spell := odds.situation.spell:
            later = -self._value_in_other_meters(odds, self.world.base.spells[spell].cost)
            return TurnOption(aggression, dealt, later, change=self._earned_at(aggression))
        countered = odds.counter_damage(aggression)
        return TurnOption(aggression, dealt, 0, countered, change=self._earned_at(aggression))

    def _paid_attack(self, odds: SituationOdds, name: str, plain: TurnOption) -> TurnOption:
        move, aggression = self.world.base.moves[name], plain.aggression
        effects, attempt = self.world.base.effects, odds.own_move(name, aggression)
        own = {key: ticks for key, ticks in move.own_effects.items() if not effects[key].empowers}
        later = self._effects(odds, own, {})
        laid = self._effects(odds, {}, self._as_laid_on_foe(odds, move.effects))
        later += USED_SHARE * attempt.chance * laid
        dealt = attempt.damage
        if odds.situation.spell and not odds.own.effect_with("empowers"):
            boost = max((effects[key].empowers for key in move.own_effects), default=0)
            dealt += plain.dealt * max(0, boost - 100) / 100
        # The time that a quick maneuver saves goes to the fight's usual business.
        later += (1 - move.time / 100) * self._best_rate(odds.typical) * odds.own.stats.swing_ticks
        countered = move.swings * odds.counter_damage(aggression) if move.strikes else 0
        option = TurnOption(aggression, dealt, later, countered, move.time / 100, attack=name)
        return self._paying(odds, option, move.cost)

    def _earned_at(self, aggression: int) -> int:
        is_careful = self._uses_aggression and aggression <= self.earnings.careful_up_to
        return self.earnings.careful_turn if is_careful else 0

    def _paying(self, odds: SituationOdds, option: TurnOption, cost: Cost) -> TurnOption:
        points = cost.get(self.meter_id, 0)
        return option._replace(
            later=option.later - self._value_in_other_meters(odds, cost),
            points=range(points, _ANY_POINTS),
            change=-points or self._earned_at(option.aggression),
        )

    def _value_in_other_meters(self, odds: SituationOdds, cost: Cost) -> float:
        most, meters = odds.own.stats.max_meters, self.world.base.meters
        return odds.foe.stats.max_health * sum(
            (VITAL_METER_WORTH if meters[key].empty else METER_WORTH) * points / max(1, most[key])
            for key, points in cost.items()
            if key != self.meter_id and key in most
        )

    # With a threat in view.

    def _against(self, odds: SituationOdds, aim: str | None, threat: Threat) -> list[TurnOption]:
        """List the attacks at the target that let the threat come, and the replies to it."""
        options = []
        for option in self.attacks(odds, aim):
            exposed = threat.odds
            if option.attack in self._holds:
                if threat.stance:
                    continue  # Holding back would end the stance that it has taken.
            elif option.attack:
                laid = tuple(self.world.base.moves[option.attack].own_effects)
                exposed = exposed.with_effects(laid, ())
            options.append(self._meeting(option, threat._replace(odds=exposed)))
        for reply in self._replies(threat):
            # A stance gains nothing by aggression, and an attempt to stop needs some.
            is_stance = stance_of_response(self.world.base, reply)
            for aggression in self.aggressions[:1] if is_stance else self.aggressions[-3:]:
                options += self._replying(threat, reply, aggression)
        return options

    def _replies(self, threat: Threat) -> list[WindUpResponse]:
        base, own, foe = self.world.base, threat.odds.own, threat.odds.foe
        assert isinstance(own, Character)
        if threat.is_spell:
            replies = responses_to(base, None, own, foe, "stop", None)
        else:
            replies = responses_to_move(base, None, own, foe, self.world.catalog.moves[threat.name])
        return [reply for reply in replies if reply.name not in self._never_uses]

    def _replying(
        self, threat: Threat, reply: WindUpResponse, aggression: int
    ) -> Iterator[TurnOption]:
        base, odds = self.world.base, threat.odds
        cost = cost_of_response(base, reply)
        option = self._paying(odds, TurnOption(aggression, reply=reply), cost)
        if stance := stance_of_response(base, reply):
            yield self._meeting(option, threat._replace(stance=reply.name, is_paid=True))
            if stance.unpaid:
                earned = self._earned_at(aggression)
                unpaid = option._replace(points=range(option.points.start), change=earned)
                yield self._meeting(unpaid, threat._replace(stance=reply.name, is_paid=False))
            return
        chance, damage = odds.attempt_to_stop(reply, aggression)
        laid = (base.spells if reply.is_spell else base.moves)[reply.name].effects
        if_stopped = self._effects(odds, {}, self._as_laid_on_foe(odds, laid))
        if_stopped -= SWINGS_REGAINED * self.price * odds.foes_swing(aggression).damage
        option = option._replace(dealt=damage, later=option.later + chance * if_stopped)
        yield self._meeting(option, threat, 1 - chance)

    def _meeting(self, option: TurnOption, threat: Threat, chance: float = 1) -> TurnOption:
        """Add to an option what follows if the threat lands, which it does with this chance."""
        odds, world = threat.odds, self.world
        on_player: Durations = {}
        opens = False
        if threat.is_spell:
            spell, blow = world.base.spells[threat.name], odds.foes_spell(threat.name)
            value = 0.0
            if is_helpful(spell):
                value = blow.chance * self._effects(odds, {}, spell.effects) - blow.damage
                blow = NO_BLOW
            else:
                on_player = spell.effects
        else:
            move = world.catalog.moves[threat.name]
            blow = odds.foes_move(threat.name, option.aggression, threat.stance, threat.is_paid)
            is_answered = threat.stance is not None and threat.is_paid
            on_player = move.effects if move.is_hostile and not is_answered else {}
            on_foe = move.own_effects if move.is_hostile else move.own_effects | move.effects
            value = self._effects(odds, {}, on_foe)
            if world.tables.moves.answers_compete:
                opens = threat.stance is None and can_leave_opening(move)
            else:
                opens = is_answered and move.right_answer == "guard"
        value += blow.chance * self._effects(odds, on_player, {})
        return option._replace(
            later=option.later + chance * value,
            blow=BlowOdds(chance * blow.chance, chance * blow.damage),
            opening_chance=chance * opens,
        )

    # Effects.

    def _effects(self, odds: SituationOdds, own: Durations, foes: Durations) -> float:
        """Return what it is worth that the player and the foe gain these effects."""
        if not (own or foes):
            return 0
        typical, rate = odds.typical, self._best_rate
        changed = [(typical.with_effects((name,), ()), ticks) for name, ticks in own.items()]
        changed += [(typical.with_effects((), (name,)), ticks) for name, ticks in foes.items()]
        return sum(ticks * (rate(then) - rate(typical)) for then, ticks in changed)

    def _as_laid_on_foe(self, odds: SituationOdds, effects: Durations) -> Durations:
        """Shorten effects for a boss, and leave out those that it would mostly shrug off."""
        world, foe = self.world, odds.foe
        is_boss = isinstance(foe, Creature) and foe.type.boss
        return {
            name: boss_scaled(world, foe, ticks)
            for name, ticks in effects.items()
            if not (name in foe.effects or world.base.effects[name].sleeps)  # A blow ends sleep.
            if not (is_boss and disables(world.base.effects[name]))
        }

    def _find_best_rate(self, odds: SituationOdds) -> float:
        """Return the value of each tick of trading swings with the foe, at the best aggression."""
        own, foe, world = odds.own, odds.foe, self.world

        def rate(aggression: int) -> float:
            turn = self._plain_turn(odds, aggression, "")
            swing = odds.foes_swing(aggression).damage if odds.swings_freely else 0
            gain = max(0, turn.dealt - self.price * turn.suffered) / own.stats.swing_ticks
            return gain - self.price * swing / foe.stats.swing_ticks

        drained = [
            sum(drain_per_pulse(world, actor, one.definition) for one in actor.effects.values())
            for actor in (own, foe)
        ]
        drain = (self.price * drained[0] - drained[1]) / world.tables.timing.pulse
        return max(map(rate, self.aggressions[::2])) - drain
