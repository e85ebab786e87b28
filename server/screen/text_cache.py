"""A cache for text, bounded by its size, since players choose how long and how wide text is."""

from collections.abc import Callable
from functools import cache, wraps
from sys import getsizeof
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

MOST_BYTES = 1024 * 1024
_ENTRY_BYTES = 160


def cached_text(function: Function) -> Function:
    """A full cache is emptied whole, which costs a hit nothing."""
    used = 0

    @wraps(function)
    def measured(*arguments: object) -> object:
        nonlocal used
        result = function(*arguments)
        size = _ENTRY_BYTES + sum(map(_size, arguments)) + _size(result)
        used += size
        if used > MOST_BYTES:
            cached.cache_clear()
            used = size
        return result

    cached = cache(measured)
    return cast(Function, cached)


def _size(value: object) -> int:
    return getsizeof(value) + (sum(map(getsizeof, value)) if type(value) is tuple else 0)
