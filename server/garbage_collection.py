"""Decides when Python's garbage collector runs in each of the server's processes.

All of the server's tuning of `gc` is here. Every process loads a great many objects that it keeps
for good, and freezes them so that no collection has to walk them. After that:

- The game collects young objects after every tick, which takes about a millisecond. Left to itself
  the collector counts net allocations, so a busy, steady game would pile up young objects for
  seconds and then pause for 50 ms, or for 200 ms on a full collection. Players who leave are freed
  without the collector, so a full collection is only a safety net, and is rare.
- The gateway leaves collection automatic, and makes full collections rarer as the crowd grows.

This module imports no library, because the game's process uses it before loading any.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

CROWD = 1000
"""With more connections than this, the game uses the longer interval between full collections."""
FULL_COLLECTION_SECONDS = 10 * 60
CROWDED_FULL_COLLECTION_SECONDS = 6 * 60 * 60


def pause_for_loading() -> None:
    """Turn automatic collection off. Loading keeps nearly all that it makes, so none is wasted."""
    gc.disable()


def freeze_loaded_objects() -> None:
    """Exempt every object that exists now from all later collections."""
    gc.freeze()


@contextmanager
def paced_by_ticks() -> Iterator[None]:
    """Turn automatic collection off for a game, whose ticker calls `collect_after_tick` instead."""
    freeze_loaded_objects()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def collect_after_tick(game_seconds: float, connections: int) -> None:
    """Collect the young objects, or all of them if a full collection is due."""
    gc.collect(generation_due(game_seconds, connections))


def generation_due(game_seconds: float, connections: int) -> int:
    """Return the oldest generation to collect now: 2 for a full collection, and otherwise 1."""
    interval = CROWDED_FULL_COLLECTION_SECONDS if connections > CROWD else FULL_COLLECTION_SECONDS
    return 1 if game_seconds % interval else 2


def pace_by_connections(connections: int) -> None:
    """Make the gateway's full collections rarer as connections grow, since each takes up to 0.2 s.

    The interval stays in proportion to the connections, and so does the garbage that waits.
    """
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, 10 + connections // 50)


def pace_for_simulation() -> None:
    """Collect seldom in a worker that simulates fights, which make much short-lived garbage."""
    freeze_loaded_objects()
    gc.set_threshold(50_000)
