"""Caches for the text of hot paths: bounded by bytes, tied to a base, or of filled phrases."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache, wraps
from sys import getsizeof
from typing import Any, TypeVar, cast

from content.schema.base import Base
from content.text.phrases import fill

Function = TypeVar("Function", bound=Callable[..., Any])

MAX_BYTES = 1024 * 1024
_ENTRY_BYTES = 160


def cached_text(function: Function) -> Function:
    """Cache a function's results, up to a total size in bytes.

    The bound is in bytes because players choose how long and how wide text is. A full cache is
    emptied whole, so that a hit needs no bookkeeping.
    """
    used = 0

    @wraps(function)
    def call_and_count(*arguments: object) -> object:
        nonlocal used
        result = function(*arguments)
        size = _ENTRY_BYTES + sum(map(_size, arguments)) + _size(result)
        used += size
        if used > MAX_BYTES:
            cached.cache_clear()
            used = size
        return result

    cached = cache(call_and_count)
    return cast(Function, cached)


def _size(value: object) -> int:
    return getsizeof(value) + (sum(map(getsizeof, value)) if isinstance(value, tuple) else 0)


def cached_for_base(function: Function) -> Function:
    """Cache a function whose first argument is the world's base, until a reload replaces that."""
    latest: Base | None = None

    @lru_cache(maxsize=1024)
    def cached(*arguments: Hashable) -> object:
        return function(latest, *arguments)

    @wraps(function)
    def call(base: Base, *arguments: Hashable) -> object:
        nonlocal latest
        if base is not latest:
            latest = base
            cached.cache_clear()
        return cached(*arguments)

    return cast(Function, call)


def quick_fill(phrase: str, /, **words: object) -> str:
    """Fill a phrase with words that are given as keywords. The words may not be Messages."""
    return fill(phrase, words)


cached_fill = lru_cache(maxsize=4096)(quick_fill)
"""`quick_fill` for lines whose words seldom change, and are often the same for many players."""
