"""Tracks which GMCP messages a client has subscribed to."""

from collections.abc import Iterable
from functools import lru_cache

MOST_MODULES = 128
LONGEST_MODULE_NAME = 64


def module_names(body: list[object]) -> list[str]:
    """Return the lower-case module names in a list such as ["Char 1", "Room 1"]."""
    names = (entry.strip().partition(" ")[0].lower() for entry in body if isinstance(entry, str))
    return [name for name in names if 0 < len(name) <= LONGEST_MODULE_NAME][:MOST_MODULES]


@lru_cache(maxsize=256)
def _enclosing_modules(message: str) -> tuple[str, ...]:
    """Return the modules that cover a message, narrowest first: `char.vitals`, `char`."""
    parts = message.lower().split(".")
    return tuple(".".join(parts[:length]) for length in range(len(parts), 0, -1))


class Subscriptions:
    """The GMCP modules that one client wants.

    A client gets every message until it sets a list. After that, the narrowest module that it has
    named decides.
    """

    __slots__ = ("_modules", "_wants_the_rest")

    def __init__(self) -> None:
        self._modules: dict[str, bool] = {}
        self._wants_the_rest = True

    def replace(self, modules: Iterable[str]) -> None:
        """Subscribe to exactly these modules and `core`."""
        self._modules = dict.fromkeys(("core", *modules), True)
        self._wants_the_rest = False

    def change(self, modules: Iterable[str], is_subscribed: bool) -> None:
        """Add or remove modules, overriding earlier choices about the modules inside them."""
        for module in modules:
            inside = module + "."
            for name in [name for name in self._modules if name.startswith(inside)]:
                del self._modules[name]
            if module in self._modules or len(self._modules) < MOST_MODULES:
                self._modules[module] = is_subscribed

    def named(self) -> tuple[str, ...]:
        """Return the modules that the client has asked for by name."""
        return tuple(
            name
            for name, is_subscribed in self._modules.items()
            if is_subscribed and name != "core"
        )

    def wants(self, message: str) -> bool:
        if self._modules:
            for module in _enclosing_modules(message):
                if module in self._modules:
                    return self._modules[module]
        return self._wants_the_rest
