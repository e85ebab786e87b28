"""One pairing, measured: what `simulate` shows, on the command line and in the game."""

from collections.abc import Callable
from typing import NamedTuple

from combat.dice import Dice, Span
from combat.system import Odds
from content.catalog.catalog import Catalog
from content.schema.tactics import NO_AIM, aim_from_word
from content.schema.values import fold_words
from content.text.errors import quoted
from content.text.phrases import listed
from content.text.suggestions import Suggester
from world.fight_state.tactics import active_tactics, aggression_under, aim_under, check_aggression
from world.fighting.odds import AGGRESSIONS, aims_at, odds_of_casting, odds_of_hitting
from world.fighting.spells import ordered_castings
from world.model.entities import Actor
from world.model.refusal import Refusal
from world.simulation.runner.fights import FightRunner
from world.simulation.runner.plans import PLAYS, Plan, Play
from world.simulation.runner.results import Results
from world.simulation.runner.sandbox import Matchup
from world.simulation.runner.teams import team_named
from world.simulation.search.best_play import best_plans

USUAL_FIGHTS = 1000
MOST_FIGHTS = 10_000_000
_FIGHTS_PER_REPORT = 20

Progress = Callable[[int, int], None]
"""Told how much is done, and of how much."""


class FirstSwing(NamedTuple):
    """One side's first swing, were it to strike first. A range of numbers stands at its middle."""

    name: str
    aggression: int
    aim: str
    swing: Odds
    spell: str | None = None
    """What its tactics cast in place of that swing."""
    spell_odds: Odds | None = None


class Simulation(NamedTuple):
    rules: str
    uses_aggression_and_aim: bool
    seed: int
    matchup: Matchup
    play: Play
    plans: tuple[Plan, ...]
    challenger: FirstSwing
    foe: FirstSwing
    """These two are the leaders of their sides."""
    results: Results
    attacked: list[float]
    """For each of the party, the share of the fights in which it was."""
    by_aggression: dict[int, Results]
    by_aim: dict[str, Results]
    """Both are empty without a sweep, and under rules that have no use for them."""


class _MiddlingDice(Dice):
    def within(self, span: Span) -> int:
        return (span.low + span.high) // 2


def simulate(
    catalog: Catalog,
    challenger: str,
    foe: str,
    aggression: int | None = None,
    aim: str | None = None,
    fights: int = USUAL_FIGHTS,
    seed: int = 1,
    sweep: bool = True,
    progress: Progress = lambda done, total: None,
    play: str = "fixed",
) -> Simulation:
    """Raises Refusal for a bad argument. Each row of a sweep is as many fights again."""
    if aggression is not None:
        check_aggression(aggression)
    if not 1 <= fights <= MOST_FIGHTS:
        raise Refusal(f"The number of fights runs from 1 to {MOST_FIGHTS:,}.")
    known_play = _play_named(play)
    stated = Plan(aggression, None if aim is None else aim_from_word(fold_words(aim)))
    matchup = Matchup(team_named(catalog, challenger), team_named(catalog, foe, may_be_room=True))

    runner = FightRunner(catalog, matchup, _MiddlingDice(seed))
    runner.take_places()
    if stated.aim:
        _check_aim(runner, runner.foes[0], str(matchup.foes.members[0]), stated.aim)
    plans = best_plans(catalog, matchup, known_play, stated, watch=lambda: progress(0, fights))
    runner.take_places(plans)
    attacker, target, rules = runner.party[0], runner.foes[0], runner.room.rules
    sweep = sweep and rules.uses_aggression_and_aim
    aggressions, aims = (AGGRESSIONS, aims_at(target.stats.body)) if sweep else ((), [])
    rows = [
        plans,
        *(tuple(plan._replace(aggression=each) for plan in plans) for each in aggressions),
        *(tuple(plan._replace(aim=aim_from_word(each)) for plan in plans) for each in aims),
    ]
    runners = [FightRunner(catalog, matchup, Dice(seed)) for _ in rows]
    measured = iter(_fight_all(runners, rows, fights, progress))
    return Simulation(
        rules.name,
        rules.uses_aggression_and_aim,
        seed,
        matchup,
        known_play,
        plans,
        _first_swing(runner, str(matchup.party.members[0]), attacker, target),
        _first_swing(runner, str(matchup.foes.members[0]), target, attacker),
        next(measured),
        [runners[0].attacked[place] / fights for place in range(len(plans))],
        {each: next(measured) for each in aggressions},
        {each: next(measured) for each in aims},
    )


def _play_named(word: str) -> Play:
    for play in PLAYS:
        if play == fold_words(word):
            return play
    raise Refusal(f"There is no play called {quoted(word)}. Choose {listed([*PLAYS], 'or')}.")


def _check_aim(runner: FightRunner, target: Actor, name: str, aim: str) -> None:
    if aim in target.stats.body.aims:
        return
    if aim not in runner.world.base.aims and (
        guess := Suggester().nearest(aim, target.stats.body.aims)
    ):
        raise Refusal(f"Nothing has a part called {quoted(aim)}; did you mean `{guess}`?")
    choices = listed([*target.stats.body.kinds, NO_AIM], "or")
    raise Refusal(f"`{name}` has no {quoted(aim)} to aim at. Choose from {choices}.")


def _first_swing(runner: FightRunner, name: str, attacker: Actor, target: Actor) -> FirstSwing:
    world = runner.world
    attacker.combat.target, attacker.combat.last_blood = target, world.tick
    orders = active_tactics(world, attacker)
    aggression, aim = aggression_under(attacker, orders), aim_under(attacker, orders)
    casting = next(ordered_castings(world, attacker, orders), None)
    attacker.combat.target = None
    opening = FirstSwing(name, aggression, aim, odds_of_hitting(attacker, target, aggression, aim))
    if casting is None:
        return opening
    odds = odds_of_casting(world, attacker, casting.target, casting.spell, aggression)
    return opening._replace(spell=casting.spell, spell_odds=odds)


def _fight_all(
    runners: list[FightRunner], rows: list[tuple[Plan, ...]], fights: int, progress: Progress
) -> list[Results]:
    """Every runner starts from the seed, so a row of the sweep can be run again by itself."""
    measured: list[Results] = []
    for runner, plans in zip(runners, rows, strict=True):
        results = Results()
        while left := fights - runner.fights:
            for _ in range(min(left, _FIGHTS_PER_REPORT)):
                results.add(runner.fight_once(plans))
            progress(len(measured) * fights + runner.fights, len(runners) * fights)
        measured.append(results)
    return measured
