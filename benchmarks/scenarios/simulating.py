"""The simulator's rate, beside one attack of Evennia's turnbattle."""

from collections.abc import AsyncIterator

from benchmarks.report import Row
from benchmarks.run import Run
from benchmarks.swings import seconds_per_swing


async def swings(run: Run) -> AsyncIterator[Row]:
    cost, peer = seconds_per_swing(fights=max(1, round(1000 * run.scale))), run.evennia
    yield Row("CPU per simulated swing", cost * 1e6, "us", None if peer else 17)
    if peer:
        yield Row("Faster than Evennia", peer.swing / cost, "times", at_least=15)
