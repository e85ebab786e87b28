"""One matchup, measured: what `simulate` shows, on the command line and in the game."""

from dataclasses import dataclass

from combat.system import Odds
from world.fight_state.tactics import active_tactics
from world.fighting.odds import aggression_and_aim, odds_of_casting, odds_of_hitting
from world.fighting.spells import ordered_castings
from world.model.entities import Actor
from world.model.world import World
from world.simulation.players.perception import ScreenReading
from world.simulation.runner.fights import adopt_play, fighters_of, foes_play
from world.simulation.runner.results import Results
from world.simulation.runner.sampling import (
    JobRunner,
    SampleSize,
    each,
    measure_play,
    measuring_seeds,
    run_here,
)
from world.simulation.search.best_play import cost_per_fight, find_best_play
from world.simulation.search.questions import MeasuredPlay, Question
from world.simulation.search.sweep import Sweep, sweep
from world.simulation.setup.matchups import Matchup
from world.simulation.setup.plays import PartyPlay
from world.simulation.setup.sandbox import MiddlingDice, SandboxWorld

USUAL_FIGHTS = 1000
SEARCHED_FIGHTS = SampleSize(100, USUAL_FIGHTS)
SEARCHED_ROW = SampleSize(20, 160)
"""A searched play's fights are often long, so these may stop short of the most."""
MARGIN, MOST_TICKS = 0.05, 1_000_000
"""Its figures stop once they have this margin, and have cost this much."""
ROW_MARGIN, MOST_ROW_TICKS = 0.08, 60_000
"""A row stops at this margin, or at this cost."""


@dataclass(frozen=True)
class FirstSwing:
    """A leader's first swing, were it to strike first. A range of numbers stands at its middle."""

    aggression: int
    aim: str
    swing: Odds
    spell: str | None = None
    """What its tactics cast in place of that swing."""
    spell_odds: Odds | None = None


@dataclass(frozen=True)
class Simulation:
    question: Question
    measured: MeasuredPlay
    first_swing: FirstSwing
    foes_first_swing: FirstSwing
    sweep: Sweep | None


def simulate(
    question: Question, row_size: SampleSize | None = None, run: JobRunner = run_here
) -> Simulation:
    """Answer a question. Given a size for its rows, also sweep the aggressions and the aims."""
    matchup, kind = question.matchup, question.search.kind

    def cost(results: Results) -> float:
        return results.fights * cost_per_fight(results, kind)

    def needs_more(results: Results) -> bool:
        return results.win_margin > MARGIN or cost(results) < MOST_TICKS

    play, seed = find_best_play(matchup, question.search, run), measuring_seeds(question.seed)
    measured = MeasuredPlay(play, measure_play(matchup, play, question.size, needs_more, seed, run))
    swept = None
    if row_size and matchup.arena.uses_aggression_and_aim:
        is_vague = each(lambda row: row.win_margin > ROW_MARGIN and cost(row) < MOST_ROW_TICKS)
        swept = sweep(question, play, row_size, is_vague, run)
    return Simulation(question, measured, *first_swings(question.matchup, measured.play), swept)


def first_swings(matchup: Matchup, play: PartyPlay) -> tuple[FirstSwing, FirstSwing]:
    """Return the first swing of the party's leader, and of the foes'."""
    arena = matchup.arena
    other_play = foes_play(arena, matchup.foes)
    sides = fighters_of(play), fighters_of(other_play)
    sandbox = SandboxWorld(arena, sides, MiddlingDice(0))
    party, foes = sandbox.fresh_sides()
    for actor, its_play in zip((*party, *foes), (*play, *other_play), strict=True):
        adopt_play(actor, its_play)
    world = sandbox.world
    ScreenReading(arena, sides[1]).begin(world, party, foes, play, seed=0)
    return _first_swing(world, party[0], foes[0]), _first_swing(world, foes[0], party[0])


def _first_swing(world: World, attacker: Actor, target: Actor) -> FirstSwing:
    aggression, aim = aggression_and_aim(world, attacker, target)
    swing = odds_of_hitting(attacker, target, aggression, aim)
    orders = active_tactics(world, attacker, target)
    casting = next(ordered_castings(world, attacker, orders, target), None)
    if casting is None:
        return FirstSwing(aggression, aim, swing)
    odds = odds_of_casting(world, attacker, casting.target, casting.spell, aggression)
    return FirstSwing(aggression, aim, swing, casting.spell, odds)
