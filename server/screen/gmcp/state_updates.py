"""Finds the GMCP messages about a character's state that have changed since they were last sent.

Each message has a key: a cheap value that changes whenever the message would. This runs at every
write, so all the keys are compared at once, and a message is built only if its key has changed.
"""

from itertools import compress
from operator import attrgetter, ne

from content.schema.base import Base
from server.screen.gmcp import fights, standard
from server.screen.gmcp.standard import GmcpMessage, encode_message
from server.screen.prompt import Gauges, shown_meters
from world.model.entities import Character
from world.model.world import World

_status_key = attrgetter("aggression", "aim", "level", "experience", "coins")
_vitals_key = attrgetter(
    "health", "max_health", "meters", "max_meters", "level", "experience", "foe_percent"
)
_NEVER_SENT = (None,) * len(fights.MESSAGES)


def _meters_differ(base: Base, gauges: Gauges, earlier: Gauges) -> bool:
    """Return whether a meter has changed, or a fight's start or end has shown or hidden one."""
    if gauges.meters != earlier.meters or gauges.max_meters != earlier.max_meters:
        return True
    fight_changed = (gauges.foe_percent is None) != (earlier.foe_percent is None)
    return fight_changed and shown_meters(base, gauges) != shown_meters(base, earlier)


class StateUpdates:
    """Remembers the state that one client was last sent."""

    __slots__ = ("_gauges", "_keys")

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        """Treat every message as never sent, so that all of them go with the next write."""
        self._keys: tuple[object, ...] = _NEVER_SENT
        self._gauges: Gauges | None = None

    def since_last(self, world: World, character: Character, gauges: Gauges) -> list[GmcpMessage]:
        """Return the messages that have changed since the last call."""
        messages: list[GmcpMessage] = []
        earlier, keys = self._keys, fights.change_keys(world, character)
        if keys != earlier:
            self._keys = keys
            for name, body in compress(fights.MESSAGES, map(ne, keys, earlier)):
                messages.append(encode_message(name, body(world, character)))
        if gauges != (shown := self._gauges):
            self._gauges = gauges
            if shown is None or _status_key(gauges) != _status_key(shown):
                messages.append(standard.status(world.base, character, gauges))
            if shown is None or _vitals_key(gauges) != _vitals_key(shown):
                messages.append(standard.vitals(world.base, gauges))
                if shown is None or _meters_differ(world.base, gauges, shown):
                    messages.append(standard.meters(world.base, gauges))
        return messages
