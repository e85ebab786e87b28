"""The attentive player, who weighs its options from the odds and the state of the fight.

It knows nothing of particular creatures or moves. It values everything in one unit, points of the
foe's health: damage dealt at its amount, damage taken at a price that the play's `caution` sets,
and an effect at the difference that it makes to both for as long as it lasts.
"""

from collections.abc import Iterator, Mapping
from operator import itemgetter
from typing import cast

from combat.dice import Dice
from content.schema.fighting import Effect
from world.fight_state.effects import boss_scaled
from world.fighting.odds import AGGRESSIONS
from world.fighting.spells import is_helpful
from world.fighting.windup_responses import WindUpResponse
from world.model.entities import Actor, Casting, Creature, WindUp
from world.rules.meters import unaffordable
from world.simulation.players.odds_table import OddsTable, Situation, SituationOdds, health_step
from world.simulation.players.player import (
    REACTION_TICKS,
    Controls,
    Danger,
    Decision,
    SimulatedPlayer,
)
from world.simulation.setup.plays import (
    OPENING_CUE,
    CharacterBuild,
    CreatureSpec,
    CueResponse,
    Play,
)

WOUND_WEIGHT = 1.5
"""A wound counts for more than its share of health, since a hurt fighter fights worse."""
METER_WORTH = 0.3
"""The share of the foes' health that a full meter, such as essence, is taken to be worth."""

Durations = Mapping[str, int]
"""Effects, each with its ticks."""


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
        self._table, self._foes = table, foes
        uses_aggression = self.character.room.rules.uses_aggression_and_aim
        self._aggressions = AGGRESSIONS if uses_aggression else (self.character.aggression,)
        foes_health = sum(self._odds_against(foe).foe.stats.max_health for foe in foes)
        even_trade = foes_health / self.character.stats.max_health
        self._price = WOUND_WEIGHT * even_trade
        """How many points of the foe's health one of its own is worth."""
        self._swing_price = play.caution / 100 * even_trade
        """The same for plain swings. How often a foe finds time for those is not in the odds."""
        self._meter_price = METER_WORTH * foes_health
        self._best_rates: dict[SituationOdds, float] = {}

    def decide(self, target: Actor, danger: Danger | None) -> Decision:
        odds = self._odds_against(target)
        attackers = [self._odds_against(foe) for foe in self._attackers(target, danger)]
        response = self.response_to(target, danger)
        aggression, aim = response.aggression, response.aim
        if danger:
            options = self._ways_to_meet(danger, response, odds, attackers)
            return max(options, key=itemgetter(0))[1]
        if response.cue != OPENING_CUE:
            aggression, aim = self.play.aggression, self.play.aim
        if aggression is None:
            aggression = max(self._aggressions, key=lambda each: self._rate(odds, attackers, each))
        return Decision(aggression, odds.best_aim(aggression) if aim is None else aim)

    def _attackers(self, target: Actor, danger: Danger | None) -> list[Actor]:
        """List the foes whose plain swings it must expect. One that winds up makes none."""
        if self.character.combat.target is None:
            group = self.character.party.group
            return [target] if group is None or group[0] is self.character else []
        busy = danger.foe if danger else None
        return [foe for foe in self.character.attackers.values() if foe is not busy]

    def _odds_against(self, foe: Actor) -> SituationOdds:
        character = self.character
        effects = [name for name, one in character.effects.items() if _is_noted(one.definition)]
        situation = Situation(
            health_step=health_step(character.health, character.stats.max_health),
            effects=tuple(sorted(effects)),
            spell=self._usual_spell(),
            foe=foe.type.id if isinstance(foe, Creature) else cast(CharacterBuild, self._foes[foe]),
            foe_health_step=health_step(foe.health, foe.stats.max_health),
            foe_effects=tuple(sorted(self.effects_seen_on(foe))),
            foe_aggression=foe.readiness.held_aggression if foe.combat.target else foe.aggression,
        )
        return self._table.odds_in(situation)

    def _usual_spell(self) -> str | None:
        """Return the last damaging spell in its tactics, if it can pay for that."""
        for tactic in reversed(self.character.tactics):
            if (
                tactic.action == "cast"
                and (spell := self.world.base.spells[tactic.argument]).damage
            ):
                return None if unaffordable(self.character, spell.cost) else tactic.argument
        return None

    def _aim(self, odds: SituationOdds, aggression: int) -> str:
        return odds.best_aim(aggression) if self.play.aim is None else self.play.aim

    def _turn_value(self, odds: SituationOdds, aggression: int) -> float:
        """Return the value of one plain turn, less that of the counter which it would draw."""
        dealt = odds.damage_dealt(aggression, self._aim(odds, aggression))
        counter = odds.foe.effect_with("counters")
        if counter and not odds.situation.spell:
            dealt -= self._price * odds.damage_taken(aggression) * counter.counters / 100
        return dealt

    def _rate(self, odds: SituationOdds, attackers: list[SituationOdds], aggression: int) -> float:
        """Return the value of each tick of trading plain swings."""
        dealt = self._turn_value(odds, aggression) / odds.own.stats.swing_ticks
        return dealt - self._swing_price * _damage_per_tick(attackers, aggression)

    def _best_rate(self, odds: SituationOdds) -> float:
        """Return the value of each tick against this foe alone, at the best aggression."""
        if odds not in self._best_rates:
            rates = [self._rate(odds, [odds], each) for each in self._aggressions]
            drain = self._price * _drain_per_pulse(odds.own) - _drain_per_pulse(odds.foe)
            self._best_rates[odds] = max(rates) - drain / self.world.tables.timing.pulse
        return self._best_rates[odds]

    def _effects_value(self, odds: SituationOdds, own: Durations, foes: Durations) -> float:
        """Return what it is worth that the player and the foe have these effects.

        It goes by the odds at the outset, which spares asking for them in every situation.
        """
        if not (own or foes):
            return 0
        time_left = self._ticks_to_win(odds)
        odds = odds.at_outset
        now, value = self._best_rate(odds), 0.0
        for name, ticks in own.items():
            value += min(ticks, time_left) * (self._best_rate(odds.with_effects((name,), ())) - now)
        for name, ticks in foes.items():
            value += min(ticks, time_left) * (self._best_rate(odds.with_effects((), (name,))) - now)
        return value

    def _ticks_to_win(self, odds: SituationOdds) -> float:
        """Return about how long the foe would last against an all-out attack."""
        aggression = self._aggressions[-1]
        damage = odds.damage_dealt(aggression, self._aim(odds, aggression))
        return odds.foe.health / max(1, damage) * odds.own.stats.swing_ticks

    def _ways_to_meet(
        self,
        danger: Danger,
        response: CueResponse,
        target: SituationOdds,
        others: list[SituationOdds],
    ) -> Iterator[tuple[float, Decision]]:
        """Yield each reply, or none, at each aggression, with its value until the danger ends."""
        foe, coming = danger.foe, danger.coming
        odds = self._odds_against(foe)
        lands_at = coming.lands_at if isinstance(coming, WindUp) else foe.readiness.ready_at
        ticks = max(0, lands_at - self.world.tick)
        replies = self.ready_replies(danger)
        if response.reply:
            replies = [reply for reply in replies if reply == response.reply]
        may_ignore = not (replies and (response.reply or self.has_answered(danger)))

        for aggression in (
            self._aggressions if response.aggression is None else [response.aggression]
        ):
            aim = self._aim(target, aggression)
            meanwhile = ticks * self._rate(target, others, aggression)
            harm = self._harm(danger, odds, aggression)
            afterwards = self._aftermath(foe, odds, aggression)
            if may_ignore:
                yield meanwhile - harm + afterwards, Decision(aggression, aim)
            if replies and danger.answer == "guard":
                off_balance = odds.with_effects((), tuple(self.world.tables.moves.off_balance))
                afterwards = self._aftermath(foe, off_balance, aggression)
            for reply in replies:
                value = self._reply_value(danger, odds, reply, aggression, harm)
                value -= self._turn_value(target, aggression) + self._meters_spent(reply)
                yield meanwhile + value + afterwards, Decision(aggression, aim, reply)

    def _meters_spent(self, reply: WindUpResponse) -> float:
        """Return the value of the points that a reply costs."""
        base, most = self.world.base, self.character.stats.max_meters
        cost = (base.spells if reply.is_spell else base.moves)[reply.name].cost
        return self._meter_price * sum(points / max(1, most[name]) for name, points in cost.items())

    def _aftermath(self, foe: Actor, odds: SituationOdds, aggression: int) -> float:
        """Return the value of keeping this aggression until it has read that the danger is past."""
        own_ticks = self.character.stats.swing_ticks
        value = self._turn_value(odds, aggression) * REACTION_TICKS / own_ticks
        if foe.combat.target is self.character:
            # Aggression changes only with a turn, so it may still hold when the foe next swings.
            chance = min(1, max(0, 1 - (foe.stats.swing_ticks - REACTION_TICKS) / own_ticks))
            value -= chance * self._swing_price * odds.damage_taken(aggression)
        return value

    def _harm(self, danger: Danger, odds: SituationOdds, aggression: int) -> float:
        """Return what the danger would cost if it went unanswered."""
        if isinstance(danger.coming, Casting):
            spell = self.world.base.spells[danger.coming.spell]
            blow = odds.foes_spell(danger.coming.spell)
            if is_helpful(spell):
                return blow.damage - blow.chance * self._effects_value(odds, {}, spell.effects)
            on_player, on_foe = spell.effects, {}
        else:
            move = self.world.catalog.moves[danger.coming.move]
            blow = odds.foes_move(danger.coming.move, aggression, None)
            on_player = move.effects if move.is_hostile else {}
            on_foe = move.own_effects if move.is_hostile else move.own_effects | move.effects
            if danger.answer == "hold":
                return self._cost_of_swinging_on(odds, on_foe, aggression)
        harm = self._cost_of_blow(blow.chance, blow.damage)
        harm -= blow.chance * self._effects_value(odds, on_player, {})
        return harm - self._effects_value(odds, {}, on_foe)

    def _cost_of_swinging_on(
        self, odds: SituationOdds, effects: Durations, aggression: int
    ) -> float:
        """Return what it costs to go on swinging while the foe has these effects, as in a shell."""
        usual, cost = self._best_rate(odds.at_outset), 0.0
        aggression = max(aggression, self.play.aggression or 0)
        for name, ticks in effects.items():
            shut = odds.with_effects((), (name,))
            cost += ticks * (usual - self._rate(shut, [shut], aggression))
        return cost

    def _cost_of_blow(self, chance: float, damage: float) -> float:
        """Price a blow. One that may well be fatal risks the whole fight besides."""
        health = self.character.health
        if not chance:
            return 0
        # Damage varies, so the risk is taken to grow from half of the health left to all of it.
        fatal = chance * min(1, max(0, 2 * damage / chance / health - 1))
        return self._price * (damage + fatal * self.character.stats.max_health)

    def _reply_value(
        self,
        danger: Danger,
        odds: SituationOdds,
        reply: WindUpResponse,
        aggression: int,
        harm: float,
    ) -> float:
        """Return the value of the reply, less that of whatever still comes of the danger."""
        world, coming = self.world, danger.coming
        if isinstance(coming, Casting) or coming.answer == "stop":
            attempt = odds.attempt_to_stop(reply, aggression)
            ability = (world.base.spells if reply.is_spell else world.base.moves)[reply.name]
            laid = {
                name: boss_scaled(world, danger.foe, ticks)
                for name, ticks in ability.effects.items()
                if not world.base.effects[name].sleeps  # The next blow would end it.
            }
            gain = attempt.damage + attempt.chance * self._effects_value(odds, {}, laid)
            return gain - (1 - attempt.chance) * harm
        move = world.catalog.moves[coming.move]
        if coming.answer == "hold":
            # While it holds back, a fighter neither swings nor is countered. Spells go on.
            ticks = max(move.own_effects.values(), default=0)
            return -harm if odds.situation.spell else -ticks * self._best_rate(odds.at_outset)
        value = self._effects_value(odds, {}, move.own_effects)
        if coming.answer == "guard":
            blow = odds.foes_move(coming.move, aggression, reply.name)
            value += self._effects_value(odds, {}, world.tables.moves.off_balance)
            value -= self._cost_of_blow(blow.chance, blow.damage)
        return value


def _is_noted(effect: Effect) -> bool:
    """True for an effect on the player that changes the odds enough to ask for them again."""
    changes_odds = effect.severe or effect.damage_taken or effect.offense or effect.defense
    return bool(changes_odds) and not effect.answers


def _damage_per_tick(attackers: list[SituationOdds], aggression: int) -> float:
    total = 0.0
    for odds in attackers:
        if odds.swings_freely:
            total += odds.damage_taken(aggression) / odds.foe.stats.swing_ticks
    return total


def _drain_per_pulse(actor: Actor) -> float:
    percent = sum(active.definition.health_per_pulse for active in actor.effects.values())
    return -percent * actor.stats.max_health / 100
