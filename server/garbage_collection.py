"""When the garbage collector runs.

Left to itself it counts net allocations, so a busy and steady game piles up young objects for
seconds and then pauses for 50 ms, or for 200 ms on a full collection. Collecting the young on
every tick takes about a millisecond. Those who leave are freed without the collector, so a full
collection is only a safety net, and waits for a time when it is short.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from content.schema.values import TICKS_PER_SECOND

CROWD = 1000
FULL_COLLECTION_TICKS = 10 * 60 * TICKS_PER_SECOND
CROWDED_FULL_COLLECTION_TICKS = 6 * 60 * 60 * TICKS_PER_SECOND


@contextmanager
def paced_by_ticks() -> Iterator[None]:
    """What is loaded by now stays for good, so the collector need never look at it."""
    gc.freeze()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def generation_due(tick: int, connections: int) -> int:
    interval = CROWDED_FULL_COLLECTION_TICKS if connections > CROWD else FULL_COLLECTION_TICKS
    return 1 if tick % interval else 2
