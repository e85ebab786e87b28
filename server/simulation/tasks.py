"""The four things that a builder can ask of the simulator, for the command line and the game alike.

A task is made from the whole world, and that is where bad arguments are refused. It holds only the
arenas that it needs, so it can be sent to another process and run there.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from content.catalog.catalog import Catalog, zone_of
from content.catalog.defaults import CreatureType, creature_type
from content.catalog.expeditions import dead_ends
from content.loading.loader import WorldFiles
from content.schema.tactics import NO_AIM
from content.schema.values import BASE_ZONE, RulesName, fold
from content.text.errors import quoted
from server.game.word_matching import choose, correct_typo, unknown_choice
from server.simulation.arguments import SimulationArguments, factory_for, question_from
from server.simulation.balance_report import (
    balance_blocks,
    balance_json,
    balance_summary,
    verdict_blocks,
)
from server.simulation.expedition_targets import expedition_judgements
from server.simulation.report_blocks import Block
from server.simulation.sides import ROOM_PREFIX, full_id, member_name, team_named
from server.simulation.simulation_report import simulation_blocks, simulation_json
from server.simulation.tuning_report import (
    tuned_creature,
    tuning_blocks,
    tuning_changes,
    tuning_json,
)
from server.simulation.world_targets import judge
from world.model.refusal import Refusal
from world.simulation.balance.creature_report import CreatureReport, usual_options
from world.simulation.balance.expeditions import plan_trial
from world.simulation.balance.world_report import measure_base, measure_creatures, plan_reports
from world.simulation.runner.expedition_runs import ExpeditionTrial
from world.simulation.runner.sampling import JobRunner, SampleSize
from world.simulation.search.questions import Question
from world.simulation.setup.arena import SharedBase
from world.simulation.setup.matchups import MatchupFactory
from world.simulation.setup.plays import CreatureSpec
from world.simulation.setup.teams import first_calling, lair_of
from world.simulation.simulator import SEARCHED_FIGHTS, SEARCHED_ROW, simulate
from world.simulation.tuning import VARIED, Varied, tune

_PERCENTAGE = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,6})?) ?(%?)")


@dataclass(frozen=True)
class TaskResult:
    blocks: list[Block]
    json: dict[str, object] = field(default_factory=dict)
    edits: list[tuple[str, str, str]] = field(default_factory=list)
    """What `tune` would write: a creature's id, a field and its value, if it met its goal."""


@dataclass(frozen=True)
class SimulateTask:
    question: Question
    row_size: SampleSize | None
    notes: list[str]

    def __call__(self, run: JobRunner) -> TaskResult:
        simulation = simulate(self.question, self.row_size, run)
        return TaskResult(
            [*simulation_blocks(simulation), *self.notes], simulation_json(simulation)
        )


def simulate_task(files: WorldFiles, arguments: SimulationArguments, sweep: bool) -> SimulateTask:
    factory = factory_for(files, arguments)
    question = question_from(factory, _with_a_party(factory, arguments))
    row_size = question.size
    if arguments.fights is None and question.search.scope != "nothing":
        question, row_size = replace(question, size=SEARCHED_FIGHTS), SEARCHED_ROW
    return SimulateTask(question, row_size if sweep else None, _lair_notes(factory, question))


def _foes_leader(factory: MatchupFactory, arguments: SimulationArguments) -> CreatureType:
    catalog = factory.catalog
    leader = team_named(factory, arguments.foes, may_be_room=True).members[0]
    if not isinstance(leader, CreatureSpec):
        raise Refusal("simulate-needs-creature", name=member_name(leader))
    return creature_type(leader.id, catalog.creatures[leader.id], catalog.base)


def _with_a_party(factory: MatchupFactory, arguments: SimulationArguments) -> SimulationArguments:
    """With no party named, send in the foe's reference character, fighting as `check` has it."""
    if arguments.party:
        return arguments
    kind = _foes_leader(factory, arguments)
    hero = first_calling(factory.catalog.base, kind.definition.level)
    arguments = replace(arguments, party=member_name(hero))
    if fold(arguments.play) != "fixed" or arguments.search:
        return arguments
    usual = usual_options(kind)
    return replace(
        arguments,
        aggression=usual.aggression if arguments.aggression is None else arguments.aggression,
        aim=arguments.aim or usual.aim or NO_AIM,
    )


def _lair_notes(factory: MatchupFactory, question: Question) -> list[str]:
    """Say so if a boss that was fought alone has company in its room, where `check` meets it."""
    foes = question.matchup.foes
    boss = foes.members[0]
    if foes.room or len(foes.members) > 1 or not isinstance(boss, CreatureSpec):
        return []
    room = lair_of(factory.catalog, boss.id, factory.spawns).room
    if not (room and question.matchup.arena.creature_types[boss.id].boss):
        return []
    return [f"That is {boss.id} alone. `check` fights it with its room, `{ROOM_PREFIX}{room}`."]


@dataclass(frozen=True)
class VerdictTask:
    """One creature, judged as `check --balance` judges it."""

    report: CreatureReport
    fights: int | None
    seed: int
    shows_sweep: bool

    def __call__(self, run: JobRunner) -> TaskResult:
        report, blocks = replace(self.report, needs_sweep=False), list[Block]()
        measure_creatures([report], run, self.fights, self.seed)
        if self.shows_sweep or not report.kind.boss:
            size = SampleSize.exactly(report.usual.fights)
            usual = replace(report.questions["usual"], size=size)
            blocks += simulation_blocks(simulate(usual, size if self.shows_sweep else None, run))
        return TaskResult([*blocks, *verdict_blocks(report)])


def verdict_task(files: WorldFiles, arguments: SimulationArguments, sweep: bool) -> VerdictTask:
    factory = factory_for(files, arguments)
    creature_id = _foes_leader(factory, arguments).id
    reports = plan_reports(factory, [creature_id])
    if not reports:
        raise Refusal("simulate-protected", creature=creature_id)
    return VerdictTask(reports[0], arguments.fights, arguments.seed, sweep)


@dataclass(frozen=True)
class TuneTask:
    question: Question
    goal: float
    varied: Varied
    notes: list[str]

    def __call__(self, run: JobRunner) -> TaskResult:
        tuning = tune(self.question, self.goal, self.varied, run)
        changes = tuning_changes(tuning) if tuning.is_reached else {}
        edits = [(tuned_creature(tuning), path, value) for path, value in changes.items()]
        return TaskResult([*tuning_blocks(tuning), *self.notes], tuning_json(tuning), edits)


def tune_task(files: WorldFiles, arguments: SimulationArguments, win: str, vary: str) -> TuneTask:
    """With no play named, a boss is tuned for attentive play and any other for the usual fight."""
    goal, varied = win_rate_in(win), choose(vary, VARIED, "field to vary")
    factory = factory_for(files, arguments)
    kind = _foes_leader(factory, arguments)
    arguments = replace(arguments, play=arguments.play or ("attentive" if kind.boss else "fixed"))
    question = question_from(factory, _with_a_party(factory, arguments))
    return TuneTask(question, goal, varied, _lair_notes(factory, question))


def win_rate_in(text: str) -> float:
    """Read `60%`, `60` or `0.6`."""
    found = _PERCENTAGE.fullmatch(text.strip())
    is_fraction = found and not found[2] and found[1].startswith("0.")
    rate = float(found[1]) / (1 if is_fraction else 100) if found else 0
    if not 0.01 <= rate <= 0.99:
        raise Refusal("tune-bad-win-rate", text=quoted(text))
    return rate


@dataclass(frozen=True)
class BalanceTask:
    shared: SharedBase
    reports: list[CreatureReport]
    rules_of_base: RulesName | None
    """The rules under which to measure the base, or None to leave the base out."""
    is_whole: bool
    expeditions: dict[str, ExpeditionTrial | None]
    """By id. Each takes minutes, so one that has not been named has None, and is only listed."""

    def __call__(self, run: JobRunner) -> TaskResult:
        measure_creatures(self.reports, run)
        rules = self.rules_of_base
        base_report = measure_base(self.shared, rules, run) if rules else None
        balance = judge(self.shared.base, self.reports, base_report, self.is_whole)
        for key, trial in self.expeditions.items():
            balance.judgements.extend(expedition_judgements(key, trial, run))
        return TaskResult(
            [*balance_blocks(balance), balance_summary(balance)], balance_json(balance)
        )


def balance_task(catalog: Catalog, only: Sequence[str]) -> BalanceTask:
    """`only` names zones, creatures, expeditions or the base. With none, it is the world."""
    names = [fold(name).strip() for name in only]
    factory = MatchupFactory(catalog)
    expeditions: dict[str, ExpeditionTrial | None] = (
        {} if only else dict.fromkeys(catalog.expeditions)
    )
    for name in names:
        for key in catalog.ids_matching("expeditions", name):
            if any(dead_ends(catalog, catalog.expeditions[key])):
                raise Refusal("expedition-closed", name=key)
            expeditions[key] = plan_trial(factory, key)
    names = [
        name
        for name in names
        if name in catalog.zones or not catalog.ids_matching("expeditions", name)
    ]
    zones = {name for name in names if name in catalog.zones}
    for name in names:
        is_known = name in (*zones, BASE_ZONE) or catalog.ids_matching("creatures", name)
        if not is_known and (guess := correct_typo(name, [*catalog.zones, BASE_ZONE])):
            raise unknown_choice(name, (), "zone or creature", guess)
    named = {
        full_id(catalog, "creature", name) for name in names if name not in (*zones, BASE_ZONE)
    }
    ids = [key for key in catalog.creatures if not only or key in named or zone_of(key) in zones]
    rules = catalog.heading.rules if not only or BASE_ZONE in names else None
    return BalanceTask(factory.shared, plan_reports(factory, ids), rules, not only, expeditions)


SimulatorTask = SimulateTask | VerdictTask | TuneTask | BalanceTask
