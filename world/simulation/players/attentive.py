"""The attentive player, who weighs its options from the odds and the state of the fight.

It knows nothing of particular creatures or moves. An option is worth what the turn deals, less the
price of what it exposes the player to until the turn after, plus the worth of the poise that is
left. `turn_options` lists the options, and `meter_plan` says what poise is worth.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import inf, sqrt

from combat.dice import Dice
from content.schema.values import TICKS_PER_SECOND
from world.fighting.move_choice import maneuver_id, ticks_until_ready
from world.fighting.move_execution import can_leave_opening, stance_answer_of
from world.fighting.windup_answer_odds import stance_of_response
from world.fighting.windup_responses import WindUpResponse, is_ready_for
from world.model.entities import Actor, Casting, Character, Creature, PlannedMove, WindUp
from world.rules.encounters import breakable_parts, effect_of_breaking, ticks_fought
from world.rules.meters import points_in, unaffordable
from world.rules.sides import allies_of
from world.simulation.players.forecast import Forecast
from world.simulation.players.meter_plan import (
    LONGEST_PLAN,
    MeterPlan,
    PlanQuestion,
    gain_per_turn,
    plans_for,
    worth_of,
)
from world.simulation.players.odds_table import BlowOdds, OddsTable, SituationOdds, health_step
from world.simulation.players.pacing import PRICE_STEP, best_rung
from world.simulation.players.player import Controls, Danger, Decision, SimulatedPlayer
from world.simulation.players.turn_options import Threat, TurnOption, TurnOptions
from world.simulation.setup.plays import (
    OPENING_CUE,
    USUAL_CAUTION,
    CharacterBuild,
    CreatureSpec,
    Play,
)

USUAL_RUNG = 1
"""A wound counts for more than its share of health, since a hurt fighter fights worse."""
PACING_TICKS = 6 * TICKS_PER_SECOND
"""How often it thinks again about its pace, and about which parts to break."""
DAMAGE_SPREAD = 0.5
"""A blow that lands is taken to do its average damage, give or take this share."""
WOUNDED_TURNS = 6
"""For about how many plain turns' worth of damage a heavy blow leaves the player fighting worse."""
VITAL_RESERVE = 0.25
"""The share of a meter such as oxygen that it never spends on an attack."""
AIMED_SHARE = 0.5
"""The share of its damage that is expected to come from aimed swings."""

_shared_options = lru_cache(maxsize=128)(TurnOptions)


class AttentivePlayer(SimulatedPlayer):
    def __init__(
        self,
        controls: Controls,
        play: Play,
        dice: Dice,
        table: OddsTable,
        foes: Mapping[Actor, CharacterBuild | CreatureSpec],
    ) -> None:
        super().__init__(controls, play, dice)
        self._forecast = Forecast(self, table, foes)
        outsets = [self._forecast.odds_against(foe).at_outset for foe in foes]
        foes_health = sum(odds.foe.stats.max_health for odds in outsets)
        price = foes_health / outsets[0].own.stats.max_health
        self._options = _shared_options(outsets[0], price, play.never_uses)
        self._caution = sqrt(play.caution / USUAL_CAUTION)
        self._rung = USUAL_RUNG
        """Its price for a point of its own health, as a power of `PRICE_STEP`."""
        self._part_weights: dict[str, float] = {}
        self._took_stock: tuple[Actor, int, SituationOdds] | None = None
        self._faces_encounter = any(
            isinstance(foe, Creature) and foe.type.has_encounter for foe in foes
        )

    @property
    def reads_own_turns(self) -> bool:
        """It thinks again at each turn where turns change the state, and around a wind-up."""
        return bool(
            self._options.meter_id or self._faces_encounter or self._forecast.is_near_windup
        )

    def decide(self, target: Actor, danger: Danger | None) -> Decision:
        if danger and isinstance(danger.coming, WindUp):
            self._forecast.note_windup(danger.foe, danger.coming)
        response = self.response_to(target, danger)
        aggression, aim = response.aggression, response.aim
        if danger is None and response.cue != OPENING_CUE:
            aggression = self.play.aggression
        if aim is None and (danger or response.cue != OPENING_CUE):
            aim = self.play.aim
        self._take_stock(target)
        odds = self._forecast.odds_against(target)
        if danger is None or danger.answer == "hold" or self._is_met_by_friend(danger):
            option = self._choose(target, odds, self._attacks(odds, aim), aggression)
            option = option._replace(reply=response.reply or None) if danger else option
        else:
            option = self._meet(target, danger, aim, aggression, response.reply)
        # Any order would put off the healing, which only a blow at an open foe is worth.
        is_urgent = option.reply or (option.attack and self._forecast.expects_opening(target))
        if not is_urgent and self._forecast.will_tend_wounds():
            option = TurnOption(self._options.aggressions[0] if aggression is None else aggression)
        if aim is None:
            aim = self._best_aim(target, odds, option.aggression)
        return Decision(option.aggression, aim, option.reply, option.attack)

    # Which options are open.

    def _attacks(self, odds: SituationOdds, aim: str | None) -> list[TurnOption]:
        return self._open_among(self._options.attacks(odds, aim), ())

    def _open_among(
        self, options: list[TurnOption], replies: Sequence[WindUpResponse]
    ) -> list[TurnOption]:
        """Keep the options that the player could order now. An order cannot be taken back."""
        character, ordered = self.character, self._ordered()
        points = points_in(character, self._options.meter_id)
        found = [
            option
            for option in options
            if points in option.points
            if (option.reply in replies if option.reply else self._is_ready(option.attack))
        ]
        if not ordered:
            return found
        if kept := [option for option in options if option.attack == ordered]:
            return kept + [option for option in found if option.reply]
        # It has ordered something else, such as a taunt, which no attack should replace.
        return [option for option in found if not option.attack]

    def _is_ready(self, attack: str) -> bool:
        character = self.character
        if not attack:
            return True
        move = character.stats.maneuvers.get(attack)
        is_waiting = ticks_until_ready(self.world, character, maneuver_id(attack))
        if move is None or is_waiting or unaffordable(character, move.cost):
            return False
        return all(
            character.meters[key] - points >= VITAL_RESERVE * character.stats.max_meters[key]
            for key, points in move.cost.items()
            if self.world.base.meters[key].empty
        )

    def _ordered(self) -> str:
        """Return the name of the maneuver or the spell that the player has ordered, or ""."""
        intent = self.character.intent
        if isinstance(intent, PlannedMove):
            return intent.move.partition("/")[2]
        return intent.spell if intent else ""

    def _is_met_by_friend(self, danger: Danger) -> bool:
        """Return whether another member of the party will take a blow that only one need take."""
        if not (isinstance(danger.coming, WindUp) and danger.coming.for_ally):
            return False
        base, targets = self.world.base, danger.coming.targets
        return any(
            isinstance(friend, Character) and is_ready_for(base, friend, danger.foe, "guard")
            for friend in allies_of(self.character)[1:]
            if friend not in targets
        )

    def _meet(
        self,
        target: Actor,
        danger: Danger,
        aim: str | None,
        aggression: int | None,
        fixed_reply: WindUpResponse | None,
    ) -> TurnOption:
        """Choose how to meet a danger. It keeps to a reply that it has ordered, or was given."""
        character, coming = self.character, danger.coming
        replies, must_reply = self.ready_replies(danger), fixed_reply is not None
        if isinstance(coming, WindUp) and not (coming.for_ally or character in coming.targets):
            replies = [one for one in replies if not stance_of_response(self.world.base, one)]
        if fixed_reply is not None:
            replies = [reply for reply in replies if reply == fixed_reply]
        if self.has_answered(danger):
            ordered = self._ordered()
            replies, must_reply = [reply for reply in replies if reply.name == ordered], True
        odds = self._forecast.odds_against(target, expects_landing=False)
        options = self._open_among(self._options.against(odds, aim, self._threat(danger)), replies)
        if must_reply:
            options = [option for option in options if option.reply] or options
        choice = self._choose(target, odds, options, aggression)
        # Lowering aggression against a heavy blow earns an early turn. Other changes wait.
        is_late = isinstance(coming, WindUp) and character.readiness.ready_at >= coming.lands_at
        is_lowered = choice.aggression < character.readiness.held_aggression
        if is_late and not (choice.reply or (is_lowered and danger.answer == "guard")):
            odds = self._forecast.odds_against(target)
            return self._choose(target, odds, self._attacks(odds, aim), aggression)
        return choice

    def _threat(self, danger: Danger) -> Threat:
        coming, character = danger.coming, self.character
        if isinstance(coming, Casting):
            return Threat(self._forecast.odds_against(danger.foe), coming.spell, is_spell=True)
        odds = self._forecast.odds_at(danger.foe, coming.lands_at)
        if coming.stance and stance_answer_of(character) == coming.stance:
            for name, move in character.stats.maneuvers.items():
                is_paid = not move.own_effects.keys().isdisjoint(character.effects)
                is_unpaid = not move.unpaid_effects.keys().isdisjoint(character.effects)
                if (is_paid or is_unpaid) and stance_of_response(
                    self.world.base, WindUpResponse(name)
                ):
                    return Threat(odds, coming.move, stance=name, is_paid=is_paid)
        return Threat(odds, coming.move)

    # Which is best.

    def _choose(
        self, target: Actor, odds: SituationOdds, options: list[TurnOption], aggression: int | None
    ) -> TurnOption:
        """Return the best option. Given an aggression, weigh those nearest to it, and use it."""
        if aggression is not None:
            nearest = min(self._options.aggressions, key=lambda each: abs(each - aggression))
            ordered = self._ordered() or None
            options = [
                option
                for option in options
                if option.aggression == nearest or option.reply or option.attack == ordered
            ]
        best = options[0] if len(options) == 1 else self._best_of(target, odds, options)
        return best if aggression is None else best._replace(aggression=aggression)

    def _best_of(self, target: Actor, odds: SituationOdds, options: list[TurnOption]) -> TurnOption:
        character, price = self.character, self._price
        exposures = self._forecast.exposures(target, self._options.aggressions)
        turns_left = min(LONGEST_PLAN, int(target.health / max(1, odds.usual_damage)))
        plan = plans_for(self._question(target, self._forecast.lasting_odds(target)))[turns_left]
        points, by_miss = (
            points_in(character, self._options.meter_id),
            self._options.earnings.foe_miss,
        )
        share_of_later = (turns_left + 1) / (LONGEST_PLAN + 1)

        def value_of(option: TurnOption) -> float:
            exposure, blow, later = exposures[option.aggression], option.blow, option.later
            left = max(0, points + option.change) + by_miss * exposure.misses * option.time
            worth = worth_of(plan.usually, left)
            if option.opening_chance:
                worth += option.opening_chance * self._opening(target, plan, option, left)
            suffered = option.suffered + option.time * exposure.swings.damage + blow.damage
            risk = self._fatal_risk(exposure.swings)
            if blow.damage:
                risk += self._fatal_risk(blow)
                later -= WOUNDED_TURNS * self._weakening(odds, blow)
            suffered += risk
            if 2 * option.dealt > target.health:  # A foe that falls does no more harm.
                suffered *= max(0.2, 1.5 - option.dealt / target.health)
            gain = min(option.dealt, target.health) + share_of_later * later
            return gain + worth - price * suffered

        return max(options, key=value_of)

    def _opening(self, target: Actor, plan: MeterPlan, option: TurnOption, points: float) -> float:
        """Return what it is worth to the whole party that an opening follows the option."""
        unaided = plan.in_opening[0] - plan.usually[0]
        if option.attack and option.change < 0:  # That attack will not be ready again in time.
            own = unaided
        else:
            own = worth_of(plan.in_opening, points) - worth_of(plan.usually, points)
        return own + unaided * max(0, len(target.attackers) - 1)

    def _weakening(self, odds: SituationOdds, blow: BlowOdds) -> float:
        """Return how much less each turn will deal for the wound that a blow leaves."""
        health, most = self.character.health, self.character.stats.max_health
        left = max(0, round(health - blow.damage / blow.chance))
        now = odds.boldest_at_step(health_step(health, most))
        return blow.chance * (now - odds.boldest_at_step(health_step(left, most)))

    def _fatal_risk(self, blow: BlowOdds) -> float:
        """Return the chance that a blow is fatal, as that share of the player's full health."""
        character = self.character
        if blow.damage * (1 + DAMAGE_SPREAD) <= blow.chance * character.health:
            return 0
        excess = 1 + DAMAGE_SPREAD - character.health * blow.chance / blow.damage
        return character.stats.max_health * blow.chance * min(1, excess / (2 * DAMAGE_SPREAD))

    def _question(self, foe: Actor, odds: SituationOdds) -> PlanQuestion:
        """Describe the fight for a plan, with the wind-ups that the foe can still make."""
        share = self._forecast.share_of_swings(foe)
        if not isinstance(foe, Creature):
            return PlanQuestion(self._options, self._price, odds, (), (odds.foe.aggression,), share)
        moves, rhythm = self.world.catalog.moves, foe.type.encounter.rhythm
        windups = tuple(
            move_id
            for move_id in self._forecast.moves_of(foe)
            if can_leave_opening(move := moves[move_id])
            if move.needed_part not in foe.encounter.broken and move.interruptions == 1
            if move.reach == "foes" or move.taken_by_ally != (share >= 1)
        )
        aggressions = (min(rhythm), max(rhythm)) if rhythm else (odds.foe.aggression,)
        return PlanQuestion(self._options, self._price, odds, windups, aggressions, share)

    # Aim.

    def _best_aim(self, target: Actor, odds: SituationOdds, aggression: int) -> str:
        """Return the aim that deals most, counting what the parts that it may break are worth."""
        if odds.situation.spell:
            return ""
        weights = dict.fromkeys((odds.best_aim(aggression), ""), 1.0) | self._part_weights
        if aim := self._forecast.aim_that_foe_will_punish(target):
            weights.pop(aim, None)
        return max(weights, key=lambda aim: odds.damage_dealt(aggression, aim) * weights[aim])

    # The longer view.

    @property
    def _price(self) -> float:
        return self._options.price * self._caution * PRICE_STEP**self._rung

    def _take_stock(self, foe: Actor) -> None:
        """Every few seconds, choose a pace for the foe's clock, and weigh the foe's parts."""
        if not (isinstance(foe, Creature) and foe.type.has_encounter):
            self._part_weights = {}
            return
        odds = self._forecast.lasting_odds(foe)
        odds = odds.typical.with_effects((), odds.situation.foe_effects)
        now = foe, self.world.tick // PACING_TICKS, odds
        if now == self._took_stock:
            return
        self._took_stock = now
        question = self._question(foe, odds)
        if foe.type.encounter.clock:
            stages = list(self._stages(foe, question._replace(price=self._options.price)))
            self._rung = best_rung(stages, foe.health // max(1, len(foe.attackers)))
        self._part_weights = dict(self._weigh_parts(foe, question._replace(price=self._price)))

    def _stages(self, foe: Creature, now: PlanQuestion) -> Iterator[tuple[PlanQuestion, float]]:
        """Yield the stage that the foe's clock is in and each to come, with its turns."""
        since = ticks_fought(self.world, foe)
        for stage in foe.type.encounter.clock[foe.encounter.clock_stage :]:
            yield now, max(0, stage.at - since) / self.character.stats.swing_ticks
            now, since = now._replace(odds=now.odds.with_effects((), (stage.effect,))), stage.at
        yield now, inf

    def _weigh_parts(self, foe: Creature, whole: PlanQuestion) -> Iterator[tuple[str, float]]:
        """Yield what a point of damage is worth on each part that there is still time to break."""
        odds = whole.odds
        for part in () if odds.situation.spell else breakable_parts(self.world, foe):
            health_after = foe.health - part.damage_left / AIMED_SHARE
            if health_after > 0 and not part.is_broken:
                effect_id = effect_of_breaking(self.world, foe, part.kind)
                broken = whole._replace(
                    odds=odds.with_effects((), (effect_id,) if effect_id else ()),
                    windups=tuple(key for key in whole.windups if key not in part.moves),
                )
                # The gain can be negative, since a wind-up gives free swings and an opening too.
                gain = gain_per_turn(broken) - gain_per_turn(whole)
                turns_after = health_after / max(1, odds.usual_damage)
                yield part.kind, 1 + gain * turns_after / part.damage_left
