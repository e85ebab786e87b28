"""What an attentive player expects of its next turn, from all that it has read so far."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import cast

from combat.record import Record
from content.schema.conditions import GAUGES, Condition
from content.schema.values import TICKS_PER_SECOND
from world.fight_state.tactics import aggression_under
from world.fighting.move_choice import tactic_move_id, ticks_until_ready
from world.fighting.move_execution import can_leave_opening, stance_answer_of
from world.model.entities import Actor, Casting, Creature, WindUp
from world.rules.encounters import further_swings_percent, party_size
from world.rules.fight_conditions import condition_holds
from world.rules.meters import unaffordable
from world.rules.recent_settings import has_habit
from world.simulation.players.odds_table import (
    TYPICAL_STEP,
    BlowOdds,
    OddsTable,
    Situation,
    SituationOdds,
    changes_odds,
    health_step,
)
from world.simulation.players.player import SimulatedPlayer
from world.simulation.setup.plays import CharacterBuild, CreatureSpec

LASTING_TICKS = 8 * TICKS_PER_SECOND
"""An effect with this long to run is one to plan for."""


class Exposure(Record, frozen=True, gc=False):
    """What the foes' plain swings come to between the player's next two turns."""

    swings: BlowOdds
    """The hits to expect, and their damage."""
    misses: float
    """The misses to expect from the player's target."""


class _Swings(Record, frozen=True, gc=False):
    """The plain swings to expect from one foe between the player's next two turns."""

    odds: SituationOdds
    count: float
    invited: tuple[tuple[str, Condition], ...]
    """The moves that it will make instead, if the player keeps to certain aggressions."""
    is_target: bool


@lru_cache(maxsize=4096)
def _exposures(foes: tuple[_Swings, ...], aggressions: tuple[int, ...]) -> dict[int, Exposure]:
    found = {}
    for aggression in aggressions:
        hits = damage = misses = 0.0
        for foe in foes:
            if not foe.odds.swings_freely:
                continue
            swing = foe.odds.foes_swing(aggression)
            for move_id, when in foe.invited:
                if aggression < when.number if when.below else aggression > when.number:
                    swing = foe.odds.foes_move(move_id, aggression, None, True)
            hits += foe.count * swing.chance
            damage += foe.count * swing.damage
            misses += foe.count * (1 - swing.chance) if foe.is_target else 0
        found[aggression] = Exposure(BlowOdds(hits, damage), misses)
    return found


class Forecast:
    def __init__(
        self,
        player: SimulatedPlayer,
        table: OddsTable,
        foes: Mapping[Actor, CharacterBuild | CreatureSpec],
    ) -> None:
        self._player, self._table, self._foes = player, table, foes
        self._world, self._character = player.world, player.character
        self._last_windups: dict[Actor, WindUp] = {}
        """The latest wind-up that it has read of, by each foe."""
        self._scripted: dict[tuple[Actor, str], bool] = {}
        self._habit_moves: dict[Actor, list[tuple[str, Condition]]] = {}
        spells = self._world.base.spells
        casts = (one.argument for one in reversed(player.character.tactics) if one.action == "cast")
        self._usual_spell = next((name for name in casts if spells[name].damage), None)
        """The last damaging spell in its tactics."""
        self._tending_tactics = [
            tactic
            for tactic in player.character.tactics
            if tactic.condition.subject in GAUGES
            if tactic.action == "quaff"
            or (tactic.action == "cast" and spells[tactic.argument].heals)
        ]

    def note_windup(self, foe: Actor, windup: WindUp) -> None:
        self._last_windups[foe] = windup
        if isinstance(foe, Creature) and windup.move not in foe.moves:
            self._scripted[foe, windup.move] = True

    def moves_of(self, foe: Creature) -> list[str]:
        """List the foe's moves, with any wind-up that a reaction or a tactic was seen to order."""
        return [*foe.moves, *(move_id for maker, move_id in self._scripted if maker is foe)]

    @property
    def is_near_windup(self) -> bool:
        since = self._world.tick - 2 * self._character.stats.swing_ticks
        return any(windup.lands_at > since for windup in self._last_windups.values())

    @property
    def _turn_at(self) -> int:
        return max(self._world.tick, self._character.readiness.ready_at)

    def will_tend_wounds(self) -> bool:
        """Return whether a tactic will spend the player's next turn on a potion or on healing."""
        world, character = self._world, self._character
        for tactic in self._tending_tactics:
            if condition_holds(world, character, character.combat.target, tactic.condition):
                is_cast = tactic.action == "cast"
                cost = world.tables.stakes.healing_cost
                if not unaffordable(
                    character, world.base.spells[tactic.argument].cost if is_cast else cost
                ):
                    return is_cast or any(
                        item.type.definition.potion for item in character.items.values()
                    )
        return False

    # Odds.

    def odds_against(self, foe: Actor, expects_landing: bool = True) -> SituationOdds:
        """Return the odds as they will be at the player's next turn."""
        expected = self._effects_of_landing(foe) if expects_landing else ()
        return self.odds_at(foe, self._turn_at, expected)

    def odds_at(self, foe: Actor, tick: int, expected: Sequence[str] = ()) -> SituationOdds:
        """Return the odds under the effects that will last until a tick, and these on the foe."""
        character = self._character
        step = health_step(character.health, character.stats.max_health)
        foe_step = health_step(foe.health, foe.stats.max_health)
        aggression = foe.readiness.held_aggression if foe.combat.target else foe.aggression
        return self._odds(foe, tick, expected, step, foe_step, aggression)

    def lasting_odds(self, foe: Actor) -> SituationOdds:
        """Return the odds in the middle of a fight, under the effects that will last a while."""
        tick, usual = self._world.tick + LASTING_TICKS, self._table.usual_aggression(self._key(foe))
        return self._odds(foe, tick, (), TYPICAL_STEP, TYPICAL_STEP, usual)

    def _key(self, foe: Actor) -> CharacterBuild | str:
        return foe.type.id if isinstance(foe, Creature) else cast(CharacterBuild, self._foes[foe])

    def _odds(
        self, foe: Actor, tick: int, expected: Sequence[str], step: int, foe_step: int, bearing: int
    ) -> SituationOdds:
        character, spell = self._character, self._usual_spell
        own = [
            name
            for name, active in character.effects.items()
            if active.ends_at > tick and changes_odds(active.definition)
        ]
        seen = [
            name for name in self._player.effects_seen_on(foe) if foe.effects[name].ends_at > tick
        ]
        if spell and unaffordable(character, self._world.base.spells[spell].cost):
            spell = None
        foes = tuple(sorted({*seen, *expected}))
        return self._table.odds_in(
            Situation(step, tuple(sorted(own)), spell, self._key(foe), foe_step, foes, bearing)
        )

    def expects_opening(self, foe: Actor) -> bool:
        opening = self._world.tables.moves.off_balance
        return any(name in opening for name in self._effects_of_landing(foe))

    def _effects_of_landing(self, foe: Actor) -> Sequence[str]:
        """List the effects that a wind-up will have left on the foe by the player's next turn."""
        windup, turn_at = self._last_windups.get(foe), self._turn_at
        if windup is None or turn_at < windup.lands_at:
            return ()
        tables, move = self._world.tables.moves, self._world.catalog.moves[windup.move]
        if self._world.tick >= windup.lands_at:
            left = (
                name for name in (*tables.off_balance, *move.own_effects) if name in foe.effects
            )
            return [name for name in left if foe.effects[name].ends_at > turn_at]
        if not foe.combat.windup:
            return ()
        is_met = all(stance_answer_of(each) == windup.stance for each in windup.targets)
        if tables.answers_compete:
            opens = not is_met and can_leave_opening(move)
        else:
            opens = is_met and windup.answer == "guard"
        return (*move.own_effects, *(tables.off_balance if opens else ()))

    # The foes' plain swings.

    def share_of_swings(self, foe: Actor) -> float:
        """Return the share of the foe's usual swings that come at the player."""
        character = self._character
        if foe.combat.target is None:
            return float(character.party.group is None or character.party.group[0] is character)
        if foe.combat.target is character:
            return 1
        if isinstance(foe, Creature) and party_size(foe) > 1:
            return further_swings_percent(foe) / 100 / (party_size(foe) - 1)
        return 0

    def exposures(self, target: Actor, aggressions: tuple[int, ...]) -> Mapping[int, Exposure]:
        """Return what each aggression would expose the player to."""
        swings = []
        for foe in dict.fromkeys((target, *self._character.attackers.values())):
            if count := self._swings_expected(foe):
                aggression = aggression_under(foe, foe.combat.orders)
                odds = self.odds_against(foe).at_foe_aggression(aggression)
                invited = tuple(self._invited(foe, "target aggression"))
                swings.append(_Swings(odds, count, invited, foe is target))
        return _exposures(tuple(swings), aggressions)

    def _swings_expected(self, foe: Actor) -> float:
        """Return how many plain swings the foe will make between the player's next two turns."""
        if isinstance(foe.intent, Casting):
            return 0
        own_ticks, foes_ticks = self._character.stats.swing_ticks, foe.stats.swing_ticks
        windup, share = self._last_windups.get(foe), self.share_of_swings(foe)
        was_stopped = windup and self._world.tick < windup.lands_at and not foe.combat.windup
        if windup and not was_stopped and self._turn_at < windup.lands_at + foes_ticks:
            # A foe makes no swing from the start of a wind-up until a swing's time after it lands.
            return share * (windup.lands_at + foes_ticks <= self._turn_at + own_ticks)
        return share * own_ticks / foes_ticks

    # Habits that a foe punishes.

    def aim_that_foe_will_punish(self, foe: Actor) -> str:
        """Return the player's present aim if one more turn with it invites a move, or else ""."""
        return self._character.aim if any(self._invited(foe, "target aiming")) else ""

    def _invited(self, foe: Actor, subject: str) -> Iterator[tuple[str, Condition]]:
        """Yield the foe's moves that one more turn at the same aggression, or aim, would allow."""
        world, character = self._world, self._character
        if not (isinstance(foe, Creature) and foe.combat.target is character):
            return
        if foe not in self._habit_moves:
            ordered = (
                tactic_move_id(world, foe, one) for one in foe.tactics if one.action == "use"
            )
            self._habit_moves[foe] = [
                (move_id, condition)
                for move_id in (*foe.moves, *ordered)
                for condition in world.catalog.moves[move_id].when
                if not condition.negated
            ]
        if not self._habit_moves[foe]:
            return
        until = self._turn_at + character.stats.swing_ticks
        for move_id, condition in self._habit_moves[foe]:
            if (
                condition.subject == subject
                and has_habit(character, foe, condition, until)
                and world.tick + ticks_until_ready(world, foe, move_id) <= until
            ):
                yield move_id, condition
