"""An empty mapping that cannot be changed, for fields that are usually empty."""

from collections.abc import Mapping
from typing import Any, NoReturn


class _EmptyMapping(dict[Any, Any]):
    """An empty dict that cannot be changed, shared as the default of many fields.

    It is a dict, and not a MappingProxyType, so that pydantic and pickle can write it.
    """

    __slots__ = ()

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("the shared empty mapping cannot be changed; assign a new mapping instead")

    __setitem__ = __ior__ = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        """Dataclasses accept only hashable values as defaults."""
        return 0


EMPTY: Mapping[Any, Any] = _EmptyMapping()
"""The default of mapping fields that are replaced whole. Sharing it saves a dict for each field."""
