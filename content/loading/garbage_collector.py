"""Keeps Python's garbage collector from slowing down the loading of a world."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Turn the garbage collector off for a `with` block or a decorated function.

    Loading makes millions of objects and no cycles, so collecting would only double its time.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def exempt_from_collection() -> None:
    """Hide every existing object from later collections, which would pause to walk them all."""
    gc.freeze()
