"""What the house rules add to the CPU of a live swing, with all that is told of it."""

from collections.abc import AsyncIterator
from dataclasses import replace

from benchmarks.report import ResultRow
from benchmarks.run import RunOptions
from benchmarks.stepped_game import stepped_fight

PLAYERS = 2000
WARM_UP_SECONDS = 15


async def rules(run: RunOptions) -> AsyncIterator[ResultRow]:
    count = run.players or PLAYERS
    async with (
        stepped_fight(replace(run, house_rules=False), count) as plain,
        stepped_fight(replace(run, house_rules=True), count) as ruled,
    ):
        # The two games take turns, so that whatever else the machine does slows both alike.
        for second in range(WARM_UP_SECONDS + round(run.seconds or 45)):
            for game in (plain, ruled):
                if second == WARM_UP_SECONDS:
                    game.swings = 0
                    game.cpu.clear()
                await game.play_one_second()
    without, with_rules = (game.cpu["ticks"] / game.swings for game in (plain, ruled))
    yield ResultRow("CPU per live swing, without house rules", without * 1e6, "us")
    yield ResultRow("The same, with all of them", with_rules * 1e6, "us")
    yield ResultRow("Cost of the house rules", with_rules / without, "times", 1.15)
