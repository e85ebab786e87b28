"""Real time: ten ticks and one checkpoint a second."""

import asyncio
import gc
import time

import structlog

from content.schema.values import TICKS_PER_SECOND
from server.game.game import Game
from server.game.garbage import generation_due

log = structlog.get_logger()

TIMERS_PER_TURN = 150
"""A busy tick lets commands in between its timers, which go ahead of the writes that they cause:
short of CPU, the world keeps time, and each player gets more news in fewer writes."""
MOST_CATCH_UP_SECONDS = 1
CHECKPOINT_SECONDS = 1


async def run_ticks(game: Game) -> None:
    due = time.monotonic()
    while True:
        due += 1 / TICKS_PER_SECOND
        await asyncio.sleep(max(0, due - time.monotonic()))
        late = time.monotonic() - due
        if late > MOST_CATCH_UP_SECONDS:
            log.warning("stalled", seconds=round(late, 1))
            due += late - MOST_CATCH_UP_SECONDS
        try:
            game.begin_tick()
        except Exception:
            log.exception("tick_failed")
        while game.run_timers(TIMERS_PER_TURN):
            await asyncio.sleep(0)
        game.lateness.append(max(0, late))
        gc.collect(generation_due(game.world.tick, len(game.sessions)))


async def run_checkpoints(game: Game) -> None:
    while True:
        began = time.monotonic()
        try:
            await game.roster.save()
        except Exception:
            log.exception("checkpoint_failed")
        await asyncio.sleep(max(0, began + CHECKPOINT_SECONDS - time.monotonic()))
