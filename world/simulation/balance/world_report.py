"""The measurements behind a world's balance report: those of its creatures, and of its base.

The work is bounded. A bigger world gets fewer fights for each creature, and the best play is sought
only against an even sample of its creatures and of its bosses.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any, TypeVar

from content.catalog.catalog import Catalog
from content.catalog.defaults import creature_type
from content.schema.values import RulesName
from world.simulation.balance.ability_value import AbilityValue, first_learners, measure_ability
from world.simulation.balance.creature_report import (
    USUAL_SIZE,
    CreatureReport,
    follow_up_questions,
    plan_report,
    sweep_for_the_best,
)
from world.simulation.balance.dominated_spells import DominatedSpell, dominated_spells
from world.simulation.balance.scenarios import default_creatures
from world.simulation.balance.talent_value import TalentValue, measure_talents
from world.simulation.runner.fights import run_fights
from world.simulation.runner.results import FightResult, Results
from world.simulation.runner.sampling import JobRunner, SampleSize, measuring_seeds
from world.simulation.search.questions import Question, answer
from world.simulation.setup.arena import SharedBase
from world.simulation.setup.matchups import MatchupFactory, base_matchup
from world.simulation.setup.plays import PLAY_KINDS
from world.simulation.setup.teams import CharacterSpec, team

USUAL_FIGHTS_IN_ALL = 40_000
LEAST_USUAL_FIGHTS = 40
MOST_CREATURES_SEARCHED = 72
MOST_BOSSES_SEARCHED = 12
INTRODUCTORY_BOSSES = 2
LADDER_RUNGS = 5
FIGHTS_PER_LADDER_FOE = 24

JobKey = TypeVar("JobKey", bound=Hashable)


@dataclass(frozen=True)
class BaseReport:
    ladder: dict[CharacterSpec, Results]
    """Every race and calling, at several levels, against the default ordinary creatures."""
    abilities: list[AbilityValue]
    unlearned: list[str]
    """The maneuvers and spells that no calling's training brings."""
    dominated: list[DominatedSpell]
    talents: Sequence[TalentValue] = ()


def plan_reports(factory: MatchupFactory, creature_ids: Sequence[str]) -> list[CreatureReport]:
    """Set out the questions about each of these creatures that can be attacked."""
    catalog = factory.catalog
    kinds = [creature_type(key, catalog.creatures[key], catalog.base) for key in creature_ids]
    kinds = [kind for kind in kinds if not kind.protected]
    searched = _even_sample([kind.id for kind in kinds if kind.boss], MOST_BOSSES_SEARCHED)
    searched |= _even_sample([kind.id for kind in kinds if not kind.boss], MOST_CREATURES_SEARCHED)
    fights = max(USUAL_FIGHTS_IN_ALL // max(1, len(kinds)), LEAST_USUAL_FIGHTS)
    size = USUAL_SIZE if fights >= USUAL_SIZE.least else SampleSize(fights, 8 * fights)
    reports = [plan_report(factory, kind.id, size, kind.id in searched) for kind in kinds]
    introductory = _introductory_bosses(catalog)
    for report in reports:
        report.is_introductory = report.kind.id in introductory
    return reports


def _even_sample(ids: list[str], most: int) -> set[str]:
    count = min(len(ids), most)
    return {ids[index * len(ids) // count] for index in range(count)}


def _introductory_bosses(catalog: Catalog) -> list[str]:
    """List the lowest bosses of a world, if it has others for them to lead up to."""
    builds = catalog.base.builds
    levels = {
        key: creature.level
        for key, creature in catalog.creatures.items()
        if any(builds[name].boss for name in creature.build) and not catalog.is_draft(key)
    }
    bosses = sorted(levels, key=levels.__getitem__)
    return bosses[:INTRODUCTORY_BOSSES] if len(bosses) > INTRODUCTORY_BOSSES else []


def measure_creatures(
    reports: list[CreatureReport], run: JobRunner, fights: int | None = None, seed: int = 1
) -> None:
    """Answer the reports' questions. `fights` takes the place of each question's own sample."""

    def ask(questions: Callable[[CreatureReport], Mapping[str, Question]]) -> None:
        asked = {}
        for index, report in enumerate(reports):
            for role, question in list(questions(report).items()):
                size = SampleSize.exactly(fights) if fights else question.size
                asked[index, role] = replace(question, size=size, seed=seed)
        # The longest go first, so that no core is left to finish one of them alone.
        order = sorted(asked, key=lambda key: _length(reports[key[0]], asked[key]), reverse=True)
        jobs = {key: partial(answer, asked[key]) for key in order}
        found = _run_by_key(run, "judging creatures", jobs)
        for (index, role), question in asked.items():
            reports[index].questions[role] = question
            reports[index].plays[role] = found[index, role]

    ask(lambda report: report.questions)
    ask(follow_up_questions)
    sweeps = {
        index: partial(sweep_for_the_best, report.questions["usual"])
        for index, report in enumerate(reports)
        if report.needs_sweep
    }
    for index, swept in _run_by_key(run, "comparing settings", sweeps).items():
        reports[index].sweep = swept


def _length(report: CreatureReport, question: Question) -> tuple[bool, bool, int, int]:
    """Return a key that sorts questions by about how long they take to answer."""
    search, party = question.search, question.matchup.party.members
    return report.kind.boss, not search.is_brief, len(party), PLAY_KINDS.index(search.kind)


def _run_by_key(
    run: JobRunner, stage: str, jobs: Mapping[JobKey, Callable[[], Any]]
) -> dict[JobKey, Any]:
    return dict(zip(jobs, run(stage, list(jobs.values())), strict=True))


def measure_base(shared: SharedBase, rules: RulesName, run: JobRunner) -> BaseReport:
    """Measure the races, callings, maneuvers and spells, apart from any zone."""
    base, learners = shared.base, first_learners(shared, rules)
    top = base.growth.highest_level
    levels = sorted({max(1, top * rung // (LADDER_RUNGS - 1)) for rung in range(LADDER_RUNGS)})
    climbers = [
        CharacterSpec(calling, level, race)
        for race, calling, level in product(base.races, base.callings, levels)
    ]
    learned = {name: who for name, who in learners.items() if who}
    choices = [(calling, level) for calling, levels in base.talents.items() for level in levels]
    jobs: dict[object, Callable[[], Any]] = {
        **{one: partial(measure_talents, shared, rules, CharacterSpec(*one)) for one in choices},
        **{
            name: partial(measure_ability, shared, rules, name, who)
            for name, who in learned.items()
        },
        dominated_spells: partial(dominated_spells, shared, rules),
        **{who: partial(measure_character, shared, rules, who) for who in climbers},
    }
    found = _run_by_key(run, "judging the base", jobs)
    return BaseReport(
        ladder={who: found[who] for who in climbers},
        abilities=[found[name] for name in learned],
        unlearned=[name for name in learners if name not in learned],
        dominated=found[dominated_spells],
        talents=[value for one in choices for value in found[one]],
    )


def measure_character(shared: SharedBase, rules: RulesName, who: CharacterSpec) -> Results:
    """Fight each default ordinary creature of the character's level."""
    base, fights = shared.base, list[FightResult]()
    # The races share seeds, so that their luck is alike. Each calling and level has its own.
    first_seed = measuring_seeds(
        who.level * len(base.callings) + list(base.callings).index(who.calling)
    )
    for foe in default_creatures(base, who.level).items():
        matchup = base_matchup(shared, rules, team(who), [foe])
        seeds = range(first_seed + len(fights), first_seed + len(fights) + FIGHTS_PER_LADDER_FOE)
        fights += run_fights(matchup, matchup.usual_play(), seeds)
    return Results.of(fights)
