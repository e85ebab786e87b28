"""The attentive player, who weighs its options from the odds and the state of the fight.

It knows nothing of particular creatures or moves. This module gathers what it has seen, and
`world.simulation.players.turn_choice` weighs the options.
"""

from collections.abc import Mapping
from operator import itemgetter
from typing import cast

from combat.dice import Dice
from world.fight_state.tactics import aggression_under
from world.fighting.move_execution import can_leave_opening, stance_answer_of
from world.fighting.odds import AGGRESSIONS
from world.fighting.windup_responses import WindUpResponse
from world.model.entities import Actor, Casting, Creature, PlannedMove, WindUp
from world.rules.meters import unaffordable
from world.simulation.players.odds_table import (
    OddsTable,
    Situation,
    SituationOdds,
    changes_odds,
    health_step,
)
from world.simulation.players.player import Controls, Danger, Decision, SimulatedPlayer
from world.simulation.players.turn_choice import Attacker, Threat, TurnChoice
from world.simulation.players.valuation import Valuation
from world.simulation.setup.plays import OPENING_CUE, CharacterBuild, CreatureSpec, Play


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
        self._last_windups: dict[Actor, WindUp] = {}
        """The latest wind-up that it has read of, by each foe."""
        uses_aggression = self.character.room.rules.uses_aggression_and_aim
        self._aggressions = AGGRESSIONS if uses_aggression else (self.character.aggression,)
        self._faces_encounter = any(
            isinstance(foe, Creature) and (foe.type.encounter.breaks or foe.type.encounter.rhythm)
            for foe in foes
        )
        foes_health = sum(self._odds_against(foe).foe.stats.max_health for foe in foes)
        self._value = Valuation(self.world, self.character, play, self._aggressions, foes_health)

    @property
    def reads_own_turns(self) -> bool:
        """It thinks again at each turn where turns change the state, and around a wind-up."""
        if self.world.base.earned_meters or self._faces_encounter:
            return True
        swing_ticks = self.character.stats.swing_ticks
        recent = self._last_windups.values()
        return any(self.world.tick < windup.lands_at + 2 * swing_ticks for windup in recent)

    def decide(self, target: Actor, danger: Danger | None) -> Decision:
        if danger and isinstance(danger.coming, WindUp):
            self._last_windups[danger.foe] = danger.coming
        response = self.response_to(target, danger)
        aggression, aim = response.aggression, response.aim
        odds = self._odds_against(target, self._expected_opening(target))
        self._value.take_stock(target, odds)
        if danger is None and response.cue != OPENING_CUE:
            aggression = self.play.aggression
        if aim is None and (danger or response.cue != OPENING_CUE):
            aim = self.play.aim
        attackers = self._attackers(target, danger)
        choice = TurnChoice(self.world, self.character, self._value, target, odds, attackers, aim)
        threat = self._threat(danger, response.reply) if danger else None
        options = (
            option
            for each in (self._aggressions if aggression is None else (aggression,))
            for option in choice.options(each, threat)
        )
        return max(options, key=itemgetter(0))[1]

    def _threat(self, danger: Danger, fixed_reply: WindUpResponse | None) -> Threat:
        """List the replies that are open to it. One that it has ordered or given, it keeps to."""
        replies, intent = self.ready_replies(danger), self.character.intent
        if fixed_reply:
            replies = [reply for reply in replies if reply == fixed_reply]
        must_reply = bool(fixed_reply)
        if self.has_answered(danger):
            ordered = intent.spell if isinstance(intent, Casting) else ""
            if isinstance(intent, PlannedMove):
                ordered = intent.move.partition("/")[2]
            replies, must_reply = [reply for reply in replies if reply.name == ordered], True
        odds = self._odds_against(danger.foe)
        return Threat(danger, odds, replies, may_ignore=not (replies and must_reply))

    def _expected_opening(self, foe: Actor) -> tuple[str, ...]:
        """Return the effects that a wind-up will have left on the foe by the player's next turn."""
        windup, tables = self._last_windups.get(foe), self.world.tables.moves
        if windup is None or self.character.readiness.ready_at < windup.lands_at:
            return ()
        if self.world.tick >= windup.lands_at:
            return tuple(name for name in tables.off_balance if name in foe.effects)
        is_met = stance_answer_of(self.character) == windup.stance
        if tables.answers_compete:
            opens = not is_met and can_leave_opening(self.world.catalog.moves[windup.move])
        else:
            opens = is_met and windup.answer == "guard"
        return tuple(tables.off_balance) if opens and foe.combat.windup else ()

    def _attackers(self, target: Actor, danger: Danger | None) -> list[Attacker]:
        """List the foes whose plain swings it must expect, starting with its target."""
        character = self.character
        foes = sorted(character.attackers.values(), key=lambda foe: foe is not target)
        if character.combat.target is None:
            group = character.party.group
            foes = [target] if group is None or group[0] is character else []
        attackers = []
        for foe in foes:
            odds = self._odds_against(foe, self._expected_opening(foe), is_swinging=True)
            is_casting = danger and danger.foe is foe and isinstance(danger.coming, Casting)
            if odds.swings_freely and not is_casting:
                attackers.append(Attacker(odds, self._swings_expected(foe)))
        return attackers

    def _swings_expected(self, foe: Actor) -> float:
        """Return how many plain swings the foe will make between the player's next two turns."""
        own_ticks, foes_ticks = self.character.stats.swing_ticks, foe.stats.swing_ticks
        turn_at = max(self.world.tick, self.character.readiness.ready_at)
        windup = self._last_windups.get(foe)
        was_stopped = windup and self.world.tick < windup.lands_at and not foe.combat.windup
        if windup and not was_stopped and turn_at < windup.lands_at + foes_ticks:
            # A foe makes no swing from the start of a wind-up until a swing's time after it lands.
            return float(windup.lands_at + foes_ticks <= turn_at + own_ticks)
        return own_ticks / foes_ticks

    def _odds_against(
        self, foe: Actor, expected: tuple[str, ...] = (), is_swinging: bool = False
    ) -> SituationOdds:
        """Return the odds against a foe, as it defends or as it will make its next swing."""
        character = self.character
        effects = [name for name, one in character.effects.items() if changes_odds(one.definition)]
        foe_aggression = foe.readiness.held_aggression if foe.combat.target else foe.aggression
        if is_swinging:
            foe_aggression = aggression_under(foe, foe.combat.orders)
        situation = Situation(
            health_step=health_step(character.health, character.stats.max_health),
            effects=tuple(sorted(effects)),
            spell=self._usual_spell(),
            foe=foe.type.id if isinstance(foe, Creature) else cast(CharacterBuild, self._foes[foe]),
            foe_health_step=health_step(foe.health, foe.stats.max_health),
            foe_effects=tuple(sorted({*self.effects_seen_on(foe), *expected})),
            foe_aggression=foe_aggression,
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
