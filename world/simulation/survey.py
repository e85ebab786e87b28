"""The fights behind a world's balance report. `balance` judges what they show.

The work is bounded: a bigger world gets fewer fights for each creature, and only an even sample of
its creatures is tried with every aggression and aim.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import product
from typing import NamedTuple, TypeVar
from zlib import crc32

from combat.dice import Dice
from content.catalog import Catalog, zone_of
from content.defaults import CreatureType, creature_type
from content.schema import zone
from content.schema.base import Base
from content.tactics import held_aim
from world.fighting.odds import AGGRESSIONS, aims_at
from world.simulation.contenders import Reference, Specimen, reference
from world.simulation.results import Results
from world.simulation.ring import Bout, Ring

USUAL_AGGRESSION = 50
WIN_RATES = (0.75, 0.97)
"""Of a reference character against an ordinary creature of its level."""
GROUP_SIZE = 3
LADDER_RUNGS = 5

Key = TypeVar("Key", bound=Hashable)


class Effort(NamedTuple):
    """Numbers of fights, but for `most_swept`."""

    in_all: int = 150_000
    """Shared among the creatures, within the next two bounds."""
    least_each: int = 40
    most_each: int = 1000
    per_setting: int = 300
    most_swept: int = 64
    """Creatures that are tried with every setting."""
    per_ladder_foe: int = 60


class Trial(NamedTuple):
    bout: Bout
    fights: int
    seed: int


Runner = Callable[[str, list[Trial]], Iterable[Results]]
"""Given a stage's name, does `run_trial` on each of its trials, and answers in order."""


class Sweep(NamedTuple):
    by_aggression: dict[int, Results]
    by_aim: dict[str, Results]
    all_offense: Results
    """A character trained in nothing but offense, at aggression 100."""


class Finding(NamedTuple):
    kind: CreatureType
    results: Results
    """Of the reference character of its level, at the usual aggression."""
    aim: str
    group: Results | None
    sweep: Sweep | None


class Survey(NamedTuple):
    findings: list[Finding]
    ladder: dict[Reference, Results]
    """Every race and calling, at several levels, against the ordinary default creatures."""


def run_trial(catalog: Catalog, trial: Trial) -> Results:
    return Ring(catalog, trial.bout, Dice(trial.seed)).fight(trial.fights)


def usual_bout(base: Base, kind: CreatureType) -> Bout:
    """Unaimed, except that a creature which runs away is taken in the legs."""
    runs = any(tactic.action == "flee" for tactic in kind.tactics) and "leg" in kind.body.aims
    foe = Specimen(kind.id, kind.definition)
    return Bout(
        reference(base, kind.definition.level), foe, USUAL_AGGRESSION, "leg" if runs else ""
    )


def group_bout(base: Base, kind: CreatureType) -> Bout:
    """What a boss is judged by."""
    callings = ([*base.callings] * GROUP_SIZE)[1:GROUP_SIZE]
    allies = tuple(reference(base, kind.definition.level, calling) for calling in callings)
    return usual_bout(base, kind)._replace(allies=allies)


def default_creatures(base: Base, level: int) -> list[Specimen]:
    """What a builder gets from a name and a level alone, and from each ordinary build."""
    builds = [(), *((name,) for name, build in base.builds.items() if build.ordinary)]
    return [
        Specimen("".join(build) or "plain", zone.Creature(name="a foe", level=level, build=build))
        for build in builds
    ]


class _Surveyor:
    def __init__(self, catalog: Catalog, runner: Runner, effort: Effort, seed: int) -> None:
        self.catalog, self.runner, self.effort, self.seed = catalog, runner, effort, seed
        self.base = base = catalog.base
        kinds = (creature_type(*entry, base) for entry in catalog.creatures.items())
        self.kinds = {kind.id: kind for kind in kinds if not kind.protected}
        self.bouts = {name: usual_bout(base, kind) for name, kind in self.kinds.items()}

    def run(self, stage: str, bouts: Mapping[Key, Bout], fights: int) -> dict[Key, Results]:
        """Seeded by name, so that a creature's figures do not hang on what else is in the world."""
        trials = [
            Trial(bout, fights, crc32(f"{self.seed} {stage} {key}".encode()))
            for key, bout in bouts.items()
        ]
        return dict(zip(bouts, self.runner(stage, trials), strict=True))

    def usual_fights(self) -> dict[str, Results]:
        """A win rate too near an end of its band to call gets three times as many fights more."""
        effort = self.effort
        share = effort.in_all // max(1, len(self.bouts))
        fights = min(max(share, effort.least_each), effort.most_each)
        measured = self.run("Creatures", self.bouts, fights)
        close = {
            name: self.bouts[name]
            for name, results in measured.items()
            if any(abs(results.win_rate - end) <= results.win_margin for end in WIN_RATES)
        }
        for name, results in self.run("Close calls", close, 3 * fights).items():
            measured[name] += results
        return measured

    def group_fights(self) -> dict[str, Results]:
        bouts = {
            name: group_bout(self.base, kind) for name, kind in self.kinds.items() if kind.boss
        }
        share = self.effort.in_all // GROUP_SIZE // max(1, len(bouts))
        return self.run("Bosses", bouts, max(1, min(share, self.effort.per_setting)))

    def sweeps(self) -> dict[str, Sweep]:
        names = [
            name
            for name in self.kinds
            if self.catalog.rules_in(zone_of(name)).uses_aggression_and_aim
        ]
        count = min(len(names), self.effort.most_swept)
        names = [names[index * len(names) // count] for index in range(count)]
        bouts: dict[tuple[str, int | str | None], Bout] = {}
        for name in names:
            kind, bout = self.kinds[name], self.bouts[name]
            for aggression in AGGRESSIONS:
                bouts[name, aggression] = bout._replace(aggression=aggression)
            for aim in aims_at(kind.body):
                bouts[name, aim] = bout._replace(aim=held_aim(aim))
            reckless = reference(self.base, kind.definition.level)._replace(all_offense=True)
            bouts[name, None] = bout._replace(challenger=reckless, aggression=100)
        measured = self.run("Aggression and aim", bouts, self.effort.per_setting)
        return {
            name: Sweep(
                {aggression: measured[name, aggression] for aggression in AGGRESSIONS},
                {aim: measured[name, aim] for aim in aims_at(self.kinds[name].body)},
                measured[name, None],
            )
            for name in names
        }

    def ladder(self) -> dict[Reference, Results]:
        base = self.base
        top = base.growth.highest_level
        levels = sorted({max(1, top * rung // (LADDER_RUNGS - 1)) for rung in range(LADDER_RUNGS)})
        entrants = [Reference(*each) for each in product(base.races, base.callings, levels)]
        bouts = {
            (who, foe.id): Bout(who, foe)
            for who in entrants
            for foe in default_creatures(base, who.level)
        }
        ladder: dict[Reference, Results] = {}
        measured = self.run("Races and callings", bouts, self.effort.per_ladder_foe)
        for (who, _), results in measured.items():
            ladder[who] = ladder.get(who, Results()) + results
        return ladder


def survey(catalog: Catalog, runner: Runner, effort: Effort, seed: int = 1) -> Survey:
    surveyor = _Surveyor(catalog, runner, effort, seed)
    measured, groups, sweeps = (
        surveyor.usual_fights(),
        surveyor.group_fights(),
        surveyor.sweeps(),
    )
    findings = [
        Finding(
            kind,
            measured[name],
            surveyor.bouts[name].aim or "",
            groups.get(name),
            sweeps.get(name),
        )
        for name, kind in surveyor.kinds.items()
    ]
    return Survey(findings, surveyor.ladder())
