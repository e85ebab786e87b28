"""Which GMCP messages a client wants."""

from collections.abc import Iterable
from functools import lru_cache

MOST_MODULES = 128
LONGEST_MODULE_NAME = 64


def module_names(body: list[object]) -> list[str]:
    """The names in a list such as ["Char 1", "Room 1"], without their versions."""
    names = (entry.strip().partition(" ")[0].lower() for entry in body if isinstance(entry, str))
    return [name for name in names if 0 < len(name) <= LONGEST_MODULE_NAME][:MOST_MODULES]


@lru_cache(maxsize=256)
def _enclosing_modules(message: str) -> tuple[str, ...]:
    parts = message.lower().split(".")
    return tuple(".".join(parts[:length]) for length in range(len(parts), 0, -1))


class Subscriptions:
    """Everything, until the client sets a list. The narrowest module that it named decides."""

    __slots__ = ("_modules", "_wants_the_rest")

    def __init__(self) -> None:
        self._modules: dict[str, bool] = {}
        self._wants_the_rest = True

    def replace(self, modules: Iterable[str]) -> None:
        self._modules = dict.fromkeys(("core", *modules), True)
        self._wants_the_rest = False

    def change(self, modules: Iterable[str], wanted: bool) -> None:
        for module in modules:
            inside = module + "."
            for name in [name for name in self._modules if name.startswith(inside)]:
                del self._modules[name]
            if module in self._modules or len(self._modules) < MOST_MODULES:
                self._modules[module] = wanted

    def named(self) -> tuple[str, ...]:
        return tuple(name for name, wanted in self._modules.items() if wanted and name != "core")

    def wants(self, message: str) -> bool:
        if self._modules:
            for module in _enclosing_modules(message):
                if module in self._modules:
                    return self._modules[module]
        return self._wants_the_rest
