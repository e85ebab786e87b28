"""The simulator's rate, beside one attack of Evennia's turnbattle."""

from collections.abc import AsyncIterator

from benchmarks.report import ResultRow
from benchmarks.run import RunOptions
from benchmarks.swings import seconds_per_swing

TARGETS = (("warrior:5", "footpad", 15), ("mage:9", "peat-man", 11))
"""Each pairing, and how many times Evennia's rate it is to reach."""
PEER_SECONDS = 240e-6
"""Evennia's attack on the hardware of docs/developers/speed.md, for a run without it."""


async def swings(run: RunOptions) -> AsyncIterator[ResultRow]:
    for challenger, foe, times in TARGETS:
        fights = max(1, round(1000 * run.scale))
        cost = seconds_per_swing(challenger, foe, fights, house_rules=run.house_rules)
        most = None if run.evennia else PEER_SECONDS / times * 1e6
        yield ResultRow(f"CPU per simulated swing, {challenger}", cost * 1e6, "us", most)
        if run.evennia:
            rate = run.evennia.swing / cost
            yield ResultRow(f"Faster than Evennia, {challenger}", rate, "times", at_least=times)
