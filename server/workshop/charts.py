"""Measures fights for the workshop's charts, in short steps whose figures grow ever sharper.

The steps run in a process that is kept, since starting one takes longer than a first chart may.
"""

import asyncio
import pickle
import time
from collections import deque
from collections.abc import AsyncIterator
from functools import lru_cache
from itertools import cycle, islice

from combat.dice import Dice
from content.schema.values import TICKS_PER_SECOND
from server.building.worker import Worker
from server.screen.narrator import Narrator
from server.screen.preferences import Preferences
from server.screen.view import View
from server.workshop.fight_plans import ChartPlan
from world.model.facts import Fact, Scene
from world.model.world import World
from world.simulation.runner.fights import FightRunner, fighters_of, run_fights
from world.simulation.runner.results import Results
from world.simulation.runner.sampling import measuring_seeds
from world.simulation.setup.sandbox import FIRST_TICK

STEP_SECONDS = 0.2
"""In CPU time, so that a busy machine gives the same figures, only later."""
MOST_STEPS = 90
ENOUGH_FIGHTS = 400
MOST_SAMPLE_LINES = 400
_FIRST_SEED = measuring_seeds(1)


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
    until = time.process_time() + (STEP_SECONDS if totals else STEP_SECONDS / 4)
    rows = _unpickled(pickled_rows)[name]
    plays = {label: matchup.usual_play(kind) for label, (matchup, kind) in rows.items()}
    totals = {label: totals.get(label, Results()) for label in rows}
    while True:
        for label, (matchup, _) in rows.items():
            # Each side strikes first in one of the two.
            first = _FIRST_SEED + totals[label].fights
            totals[label] += Results.of(run_fights(matchup, plays[label], (first, first + 1)))
        if (is_enough := totals[label].fights >= ENOUGH_FIGHTS) or time.process_time() > until:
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
