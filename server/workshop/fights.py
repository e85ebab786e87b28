"""Measures fights for the workshop's charts, in short steps whose figures grow ever sharper.

The steps run in a process that is kept, since starting one takes longer than a first chart may.
"""

import asyncio
import pickle
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from functools import lru_cache
from itertools import cycle, islice

from combat.dice import Dice
from combat.record import Record
from content.catalog.catalog import as_written_in
from content.catalog.defaults import CreatureType, creature_type
from content.loading.file_cache import PackedSources, running_catalog, worker_files
from content.schema.tactics import NO_AIM
from content.schema.values import TICKS_PER_SECOND
from server.building.worker import Worker
from server.screen.narrator import Narrator
from server.screen.preferences import Preferences
from server.screen.view import View
from world.fighting.odds import AGGRESSIONS
from world.model.facts import Fact, Scene
from world.model.refusal import Refusal
from world.model.world import World
from world.simulation.balance.creature_report import usual_options
from world.simulation.runner.fights import FightRunner, fighters_of, run_fights
from world.simulation.runner.results import Results
from world.simulation.runner.sampling import measuring_seeds
from world.simulation.search.fight_choices import aims_against
from world.simulation.setup.matchups import Matchup, MatchupFactory
from world.simulation.setup.options import NO_OPTIONS
from world.simulation.setup.plays import PLAY_KINDS, PlayKind
from world.simulation.setup.sandbox import FIRST_TICK
from world.simulation.setup.teams import CharacterSpec, creature_spec, first_calling, team

STEP_SECONDS = 0.2
MOST_STEPS = 60
ENOUGH_FIGHTS = 400
MOST_CREATURES = 100
MOST_SAMPLE_LINES = 400
_FIRST_SEED = measuring_seeds(1)

Rows = dict[str, tuple[Matchup, PlayKind]]
"""The fight behind each row of a chart, by its label."""


class ChartPlan(Record, frozen=True):
    """The charts to measure. The game holds their fights only as bytes."""

    names: list[str]
    pickled_rows: bytes


Planner = Callable[..., ChartPlan]


def _plan(charts: dict[str, Rows]) -> ChartPlan:
    return ChartPlan([name for name, rows in charts.items() if rows], pickle.dumps(charts))


def _fight_with(
    factory: MatchupFactory, kind: CreatureType, play: PlayKind | None
) -> tuple[Matchup, PlayKind]:
    """Return the fight that `tune` measures when it searches for nothing."""
    play = play or ("attentive" if kind.boss else "fixed")
    hero = team(first_calling(factory.catalog.base, kind.definition.level))
    pinned = usual_options(kind) if play == "fixed" else NO_OPTIONS
    return factory.matchup(hero, team(creature_spec(kind.id, factory.spawns)), pinned), play


def plan_fight(running: PackedSources, creature_id: str, play: PlayKind | None) -> ChartPlan:
    """Plan a creature's charts: by aggression, by play, by aim and by calling."""
    catalog = running_catalog(running)
    kind = creature_type(creature_id, catalog.creatures[creature_id], catalog.base)
    if kind.protected:
        raise Refusal("simulate-protected", creature=creature_id)
    factory, level = MatchupFactory(catalog), kind.definition.level
    usual, play = _fight_with(factory, kind, play)

    def pinning(**options: object) -> tuple[Matchup, PlayKind]:
        return replace(usual, pinned=usual.pinned._replace(**options)), play

    has_settings = usual.arena.uses_aggression_and_aim
    return _plan(
        {
            "aggression": {
                str(one): pinning(aggression=one) for one in AGGRESSIONS if has_settings
            },
            "play": {one: _fight_with(factory, kind, one) for one in PLAY_KINDS},
            "aim": {one or NO_AIM: pinning(aim=one) for one in aims_against(usual) if has_settings},
            "calling": {
                one: (replace(usual, party=team(CharacterSpec(one, level))), play)
                for one in catalog.base.callings
            },
            "sample": {play: (usual, play)},
        }
    )


def plan_zone(running: PackedSources, zone: str) -> ChartPlan:
    """Plan one chart with a row for each of a zone's creatures that can be attacked."""
    files = worker_files.running(running)
    factory, creatures = MatchupFactory(files.catalog), files.zones[zone].tables["creatures"]
    kinds = (creature_type(*pair, files.catalog.base) for pair in creatures.items())
    foes = islice((kind for kind in kinds if not kind.protected), MOST_CREATURES)
    rows = {as_written_in(zone, kind.id): _fight_with(factory, kind, None) for kind in foes}
    return _plan({"zone": rows})


class FightCharts:
    """Runs the steps of all builders' charts in one process, taking turns."""

    def __init__(self) -> None:
        self.worker = Worker()
        self._lock = asyncio.Lock()

    async def start(self) -> None:
        """Have the process start and import the simulator, before a chart waits for that."""
        async with self._lock:
            await self.worker.run(_figures, {})

    async def measure(self, plan: ChartPlan) -> AsyncIterator[dict[str, object]]:
        """Yield a chart's name and its figures so far, after each step."""
        totals: dict[str, dict[str, Results]] = {name: {} for name in plan.names}
        finished = set()
        for name in islice(cycle(plan.names), MOST_STEPS):
            if name in finished:
                continue
            async with self._lock:
                if name == "sample":
                    rows, is_last = await self.worker.run(_sample, plan.pickled_rows), True
                else:
                    step = _fight_on, plan.pickled_rows, name, totals[name]
                    totals[name], is_last = await self.worker.run(*step)
                    rows = _figures(totals[name])
            if is_last:
                finished.add(name)
            yield {"chart": name, "rows": rows}


_unpickled = lru_cache(maxsize=4)(pickle.loads)


def _fight_on(
    pickled_rows: bytes, name: str, totals: dict[str, Results]
) -> tuple[dict[str, Results], bool]:
    """Add a step's fights to each row of a chart, and tell whether the rows now have enough."""
    until, rows = time.perf_counter() + STEP_SECONDS, _unpickled(pickled_rows)[name]
    plays = {label: matchup.usual_play(kind) for label, (matchup, kind) in rows.items()}
    totals = {label: totals.get(label, Results()) for label in rows}
    while True:
        for label, (matchup, _) in rows.items():
            # Each side strikes first in one of the two.
            first = _FIRST_SEED + totals[label].fights
            totals[label] += Results.of(run_fights(matchup, plays[label], (first, first + 1)))
        if (is_enough := totals[label].fights >= ENOUGH_FIGHTS) or time.perf_counter() > until:
            return totals, is_enough


def _figures(totals: dict[str, Results]) -> list[object]:
    return [
        {"label": label, "fights": row.fights, "seconds": row.seconds}
        | {
            "wins": (row.win_rate, row.win_margin),
            "lost": (row.health_lost, row.health_lost_margin),
        }
        for label, row in totals.items()
    ]


class NarratedFight(FightRunner):
    """A simulated fight that keeps what its first character reads, with the time and health."""

    lines: list[object]

    def add_listeners(self, world: World) -> None:
        super().add_listeners(world)
        views: dict[int, View] = {}
        narrator, unread, self.lines = Narrator(world, views, Dice(0)), deque[str](), []

        def narrate(fact: Fact, scene: Scene) -> None:
            for hero in () if views else scene.room.characters.values():
                views[hero.id] = View(world, hero, Preferences(), fight_lines=unread)
            narrator.narrate(fact, scene)
            while unread:
                seconds = (world.tick - FIRST_TICK) / TICKS_PER_SECOND
                health = [max(0, one.health) for one in (self.party[0], self.foes[0])]
                self.lines.append({"seconds": seconds, "text": unread.popleft(), "health": health})

        world.events.listen_to_all(narrate)


def _sample(pickled_rows: bytes) -> list[object]:
    [(matchup, kind)] = _unpickled(pickled_rows)["sample"].values()
    play = matchup.usual_play(kind)
    fight = NarratedFight(matchup.arena, fighters_of(play), matchup.foes)
    fight.fight(play, _FIRST_SEED)
    return fight.lines[:MOST_SAMPLE_LINES]
