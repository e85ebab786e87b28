"""Stores chosen fields of a live object as JSON, each under its own name."""

from operator import attrgetter
from typing import Any

from pydantic import TypeAdapter, ValidationError


class JsonFields:
    """The names and types of the fields to store, with the means to dump and load them.

    Each field must be replaced whole when it changes, so that comparing finds the change.
    """

    def __init__(self, types: dict[str, Any]) -> None:
        """Take each field's type by its dotted path. The path's last part is its stored name."""
        self.paths = {path.rpartition(".")[2]: path for path in types}
        self._getters = {name: attrgetter(path) for name, path in self.paths.items()}
        self._adapters: dict[str, TypeAdapter[Any]] = {
            name: TypeAdapter(types[path]) for name, path in self.paths.items()
        }

    def values(self, holder: object) -> dict[str, Any]:
        return {name: read(holder) for name, read in self._getters.items()}

    def assign(self, holder: object, values: dict[str, Any]) -> None:
        """Set the holder's fields to values that `load` returned."""
        for name, value in values.items():
            group = self.paths[name].rpartition(".")[0]
            setattr(attrgetter(group)(holder) if group else holder, name, value)

    def dump(self, name: str, value: Any) -> Any:
        return self._adapters[name].dump_python(value, mode="json")

    def dump_all(self, holder: object) -> dict[str, Any]:
        """Return the JSON of every field that is not empty. So each default must be empty."""
        values = self.values(holder).items()
        return {name: self.dump(name, value) for name, value in values if value}

    def load(self, stored: dict[str, Any]) -> dict[str, Any]:
        """Return the values of the fields that were stored. Raises ValueError naming a bad one."""
        values = {}
        for name in self._adapters.keys() & stored.keys():
            try:
                values[name] = self._adapters[name].validate_python(stored[name])
            except ValidationError:
                raise ValueError(name) from None
        return values

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._adapters)
