"""Limits the number of connections, in all and from each address.

A connection counts from when it is accepted, before any TLS handshake, until its socket closes.
"""

import itertools
from collections import Counter
from collections.abc import Callable

from server.addresses import address_group
from server.settings import Settings


class TooManyConnections(Exception):
    """A connection was refused by a limit. The message tells the client why."""


class ConnectionLimits:
    """Counts open connections, and gives each a number that is never used again."""

    def __init__(
        self, settings: Settings, is_proxy: Callable[[str], bool] = lambda address: False
    ) -> None:
        """`is_proxy` exempts an address from the limit per address, since a proxy carries many."""
        self._settings = settings
        self._is_proxy = is_proxy
        self._numbers = itertools.count(1)
        self._address_groups: dict[int, str] = {}
        self._counts: Counter[str] = Counter()

    def admit(self, address: str) -> int:
        """Count a new connection and return its number. Raises `TooManyConnections`."""
        key, limit = address_group(address), self._settings.connections_per_address
        if len(self._address_groups) >= self._settings.max_connections:
            raise TooManyConnections("The game is full. Please try again in a few minutes.")
        if self._counts[key] >= limit and not self._is_proxy(address):
            raise TooManyConnections(
                f"Too many connections from your address (the limit is {limit})."
            )
        connection = next(self._numbers)
        self._address_groups[connection] = key
        self._counts[key] += 1
        return connection

    def forget(self, connection: int) -> None:
        """Stop counting a connection. Does nothing if it is not counted."""
        key = self._address_groups.pop(connection, None)
        if key is not None:
            self._counts[key] -= 1
            if not self._counts[key]:
                del self._counts[key]
