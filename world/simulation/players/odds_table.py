"""What a player learns from `odds` and remembers: the exact odds, for each situation in a fight.

Asking at every decision would cost several times as much as the fight. So the odds are worked out
once, between stand-ins: a character with the same training and gear, and a foe of the same kind
with middling numbers. They depend on the situation alone, so no fight changes a later one.
"""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache, partial
from itertools import product
from typing import TypeVar

from combat.record import Record
from content.schema.base import Base
from content.schema.fighting import Effect
from content.schema.moves import Move
from content.schema.tactics import aim_from_word
from world.fight_state.effects import boss_scaled
from world.fight_state.swing_inputs import SwingInputs, aimed_parts, swing_inputs
from world.fighting.odds import (
    aims_at,
    chance_of_response,
    odds_of_casting,
    odds_of_hitting,
    odds_of_move,
    swing_against,
)
from world.fighting.spells import magic_of
from world.fighting.swing import critical_at_rank
from world.fighting.windup_answer_odds import is_clear_in
from world.fighting.windup_responses import WindUpResponse
from world.model.copying import shallow_copy
from world.model.entities import ActiveEffect, Actor, Creature
from world.model.world import World
from world.places.spawns import make_creature, open_room
from world.rules.sheets import set_effects
from world.simulation.setup.arena import FLOOR, Arena
from world.simulation.setup.characters import build_character
from world.simulation.setup.plays import CharacterBuild
from world.simulation.setup.sandbox import MiddlingDice

HEALTH_STEPS = 5
"""As many as there are wide bands in the penalty for wounds."""
TYPICAL_STEP = 4
"""The step at which both sides are taken to be, in weighing what lies some turns ahead."""
PACE = 0.8
"""The share of an all-out attack's damage that a whole fight is expected to keep up."""

Result = TypeVar("Result")


def _remembered(method: Callable[..., Result]) -> "cached_property[Callable[..., Result]]":
    """Cache a method's results in its own object, so that they are freed with it."""
    return cached_property(lambda self: cache(partial(method, self)))


def health_step(health: int, max_health: int) -> int:
    """Return which fifth of its full health a fighter is in, from 1 to `HEALTH_STEPS`."""
    return min(HEALTH_STEPS, 1 + health * HEALTH_STEPS // max_health)


@lru_cache(maxsize=1024)
def changes_odds(effect: Effect) -> bool:
    """True for an effect that changes the odds enough to ask for them again."""
    terms = effect.penalty, effect.damage_taken, effect.damage_dealt, effect.offense, effect.defense
    return bool(effect.severe or effect.empowers or any(terms)) and not effect.answers


def drain_per_pulse(world: World, actor: Actor, effect: Effect) -> float:
    """Return about how much health an effect takes at each pulse. Healing counts as negative."""
    health = actor.stats.max_health
    if effect.health_per_pulse < 0 and isinstance(actor, Creature):
        most = world.base.defaults.creature.health.at(actor.level, world.tables.stakes.most_drained)
        health = min(boss_scaled(world, actor, health), most)
    return -effect.health_per_pulse * health / 100


class Situation(Record, frozen=True, gc=False):
    """As much of a fight as the remembered odds depend on."""

    health_step: int
    effects: tuple[str, ...]
    spell: str | None
    """What its tactics cast in place of a swing."""
    foe: CharacterBuild | str
    """A character's build, or the id of a kind of creature."""
    foe_health_step: int
    foe_effects: tuple[str, ...]
    foe_aggression: int


class BlowOdds(Record, frozen=True, gc=False):
    """The chance that a move or a spell takes effect, and the damage to expect from trying it."""

    chance: float
    damage: float


class OddsTable:
    """The odds of one character, against any foe of an arena."""

    def __init__(self, arena: Arena, build: CharacterBuild) -> None:
        self._arena, self._world = arena, World(arena.catalog, MiddlingDice(0))
        self._known: dict[Situation, SituationOdds] = {}
        self._stand_in = cache(self._make_stand_in)
        self._own = self._stand_in(build)

    def odds_in(self, situation: Situation) -> "SituationOdds":
        if odds := self._known.get(situation):
            return odds
        base, foe = self._world.base, self._stand_in(situation.foe)
        own = _posed(base, self._own, situation.health_step, situation.effects)
        foe = _posed(base, foe, situation.foe_health_step, situation.foe_effects)
        foe.aggression = situation.foe_aggression
        odds = self._known[situation] = SituationOdds(self, self._world, situation, own, foe)
        return odds

    def usual_aggression(self, foe: CharacterBuild | str) -> int:
        return self._stand_in(foe).aggression

    def _make_stand_in(self, fighter: CharacterBuild | str) -> Actor:
        actor: Actor
        if isinstance(fighter, CharacterBuild):
            actor = build_character(self._world, self._arena, fighter)
        else:
            actor = make_creature(self._world, self._arena.creature_types[fighter])
        actor.room = open_room(self._world, FLOOR)
        return actor


_shared_table = lru_cache(maxsize=128)(OddsTable)


def odds_table_for(arena: Arena, build: CharacterBuild) -> OddsTable:
    """Builds that differ only in race or pack share a table, since a search tries so many."""
    return _shared_table(arena, build._replace(race=next(iter(arena.base.races)), pack=()))


def _posed(base: Base, actor: Actor, step: int, effects: tuple[str, ...]) -> Actor:
    """Copy a stand-in, with its health in the middle of a step and with these effects on it."""
    posed = shallow_copy(actor)
    posed.stats, posed.tactics = shallow_copy(actor.stats), ()
    posed.health = max(1, actor.stats.max_health * (2 * step - 1) // (2 * HEALTH_STEPS))
    set_effects(base, posed, {name: ActiveEffect(base.effects[name], 0, None) for name in effects})
    return posed


class SituationOdds:
    """The odds in one situation. Each is worked out when it is first asked for."""

    def __init__(
        self, table: OddsTable, world: World, situation: Situation, own: Actor, foe: Actor
    ) -> None:
        self._table, self.world = table, world
        self.situation, self.own, self.foe = situation, own, foe

    @cached_property
    def swings_freely(self) -> bool:
        """False for a foe that is asleep, or that swings only in answer to a swing."""
        return not (self.foe.effect_with("counters") or self.foe.effect_with("sleeps"))

    @cached_property
    def at_outset(self) -> "SituationOdds":
        """The odds against the same foe, with both whole and under no effect."""
        return self._unaffected(HEALTH_STEPS)

    @cached_property
    def typical(self) -> "SituationOdds":
        """The odds against the same foe, with both a little hurt and under no effect."""
        return self._unaffected(TYPICAL_STEP)

    def _unaffected(self, step: int) -> "SituationOdds":
        spell, foe = self.situation.spell, self.situation.foe
        usual = self._table.usual_aggression(foe)
        return self._table.odds_in(Situation(step, (), spell, foe, step, (), usual))

    @cached_property
    def usual_damage(self) -> float:
        """About how much the player deals in a turn, over a whole fight."""
        return PACE * self.typical.damage_dealt(100, "")

    @cached_property
    def useful_aims(self) -> list[str]:
        """The aims that are best at some aggression, now or once the foe is helpless."""
        if self.situation.spell:
            return [""]
        aims = [aim_from_word(aim) for aim in aims_at(self.foe.stats.body)]
        helpless = shallow_copy(self.foe)
        helpless.stats = shallow_copy(self.foe.stats)
        helpless.stats.status_penalty = 100
        useful = {"", max(aims, key=self.bleeding_from)}
        for foe, aggression in product((self.foe, helpless), (0, 50, 100)):
            odds = {aim: odds_of_hitting(self.own, foe, aggression, aim) for aim in aims}
            useful.add(max(aims, key=lambda aim: odds[aim].expected_damage))
        return [aim for aim in aims if aim in useful]

    @_remembered
    def damage_dealt(self, aggression: int, aim: str) -> float:
        """Return the damage to expect from one of the player's plain turns."""
        if spell := self.situation.spell:
            odds = odds_of_casting(self.world, self.own, self.foe, spell, aggression)
            return float(odds.expected_damage)
        odds = odds_of_hitting(self.own, self.foe, aggression, aim)
        bleeding = self.at_outset.bleeding_from(aim) if aim else 0
        return float(odds.expected_damage) + float(odds.hit_chance) * bleeding

    @_remembered
    def bleeding_from(self, aim: str) -> float:
        """Return about how much the least critical of an aimed hit drains before the next hit."""
        world, parts = self.world, aimed_parts(self.own, self.foe, aim)
        if not (parts and self.own.room.rules.uses_aggression_and_aim):
            return 0
        kind = parts[0].kind
        rank = (
            world.tables.losttrail.targeting[kind].least_rank
            + self.own.stats.sheet.targeting_ranks
            - 1
        )
        critical = critical_at_rank(world.base.criticals.get(kind, ()), rank)
        total = 0.0
        for name, ticks in critical.effects.items() if critical else ():
            ticks = min(boss_scaled(world, self.foe, ticks), self.own.stats.swing_ticks)
            total += drain_per_pulse(world, self.foe, world.base.effects[name]) * ticks
        return total / world.tables.timing.pulse

    @_remembered
    def boldest_at_step(self, step: int) -> float:
        """Return what an all-out turn deals with the player's health in this step."""
        then = self.typical.situation._replace(
            health_step=step, foe_health_step=self.situation.foe_health_step
        )
        return self._table.odds_in(then).damage_dealt(100, "")

    def counter_damage(self, aggression: int) -> float:
        """Return the damage to expect from the counter, if any, that a swing would draw."""
        counter = self.foe.effect_with("counters")
        return self.foes_swing(aggression).damage * counter.counters / 100 if counter else 0

    @_remembered
    def at_foe_aggression(self, aggression: int) -> "SituationOdds":
        return self._table.odds_in(self.situation._replace(foe_aggression=aggression))

    @_remembered
    def own_move(self, name: str, aggression: int) -> BlowOdds:
        """Return the odds of one of the player's maneuvers."""
        move = self.world.base.moves[name]
        if not move.strikes:
            return BlowOdds(1, 0)
        odds = odds_of_move(self.world, self.own, self.foe, move, aggression)
        return _over_every_swing(move, float(odds.hit_chance), float(odds.expected_damage))

    @cached_property
    def _incoming(self) -> SwingInputs:
        return swing_inputs(self.foe, self.own, self.foe.aggression)

    @_remembered
    def foes_swing(self, aggression: int) -> BlowOdds:
        """Return the odds of one of the foe's plain swings."""
        swing = self._incoming
        odds = swing._replace(target=swing.target._replace(aggression=aggression)).odds()
        return BlowOdds(float(odds.hit_chance), float(odds.expected_damage))

    @_remembered
    def best_aim(self, aggression: int) -> str:
        aims = self.at_outset.useful_aims
        if len(aims) == 1 or self.damage_dealt(aggression, "") < self.usual_damage / 2:
            return ""  # Aiming never pays where most swings miss.
        return max(aims, key=lambda aim: self.damage_dealt(aggression, aim))

    @_remembered
    def foes_move(
        self, move_id: str, aggression: int, stance: str | None, is_paid: bool
    ) -> BlowOdds:
        """Return the odds of the foe's move, met with the maneuver `stance` or with none."""
        swing = self._swing_of_foes_move(move_id, stance, is_paid)
        if isinstance(swing, BlowOdds):
            return swing
        odds, move = swing.at(aggression, of_target=True).odds(), self.world.catalog.moves[move_id]
        return _over_every_swing(move, float(odds.hit_chance), float(odds.expected_damage))

    @_remembered
    def _swing_of_foes_move(
        self, move_id: str, stance: str | None, is_paid: bool
    ) -> SwingInputs | BlowOdds:
        """Return the swing that the foe's move makes or, if it makes none, the move's odds."""
        world = self.world
        move = world.catalog.moves[move_id]
        answer = world.base.moves[stance] if stance else None
        if answer and not is_paid:
            answer = answer.unpaid
        if is_clear_in(world.base, answer):
            return BlowOdds(0, 0)
        if not move.strikes:
            return BlowOdds(1, 0)
        return swing_against(world, self.own, self.foe, move, answer)

    @_remembered
    def foes_spell(self, name: str) -> BlowOdds:
        """Return the odds of the foe's spell. What it heals counts as its damage."""
        spell, foe = self.world.base.spells[name], self.foe
        odds = odds_of_casting(self.world, foe, self.own, name, foe.aggression)
        chance, power = float(odds.hit_chance), magic_of(self.world.base, foe, spell).power
        if spell.heals and power:
            return BlowOdds(chance, chance * (power.low + power.high) / 2)
        return BlowOdds(chance, float(odds.expected_damage))

    @_remembered
    def attempt_to_stop(self, reply: WindUpResponse, aggression: int) -> BlowOdds:
        world, own, foe = self.world, self.own, self.foe
        chance = float(chance_of_response(world.base, own, foe, reply, aggression))
        if reply.is_spell:
            damage = odds_of_casting(world, own, foe, reply.name, aggression).expected_damage
            return BlowOdds(chance, float(damage))
        move = world.base.moves[reply.name]
        if not move.strikes:
            return BlowOdds(chance, 0)
        damage = odds_of_move(world, own, foe, move, aggression, reply.part).expected_damage
        return BlowOdds(chance, move.swings * float(damage))

    @_remembered
    def with_effects(self, own: tuple[str, ...], foes: tuple[str, ...]) -> "SituationOdds":
        """Return the odds once the player and the foe have these effects too."""
        now = self.situation
        then = now._replace(
            effects=tuple(sorted({*now.effects, *own})),
            foe_effects=tuple(sorted({*now.foe_effects, *foes})),
        )
        return self._table.odds_in(then)


def _over_every_swing(move: Move, hit_chance: float, damage: float) -> BlowOdds:
    return BlowOdds(1 - (1 - hit_chance) ** move.swings, move.swings * damage)
