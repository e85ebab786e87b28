"""What the world keeps for plugins, and the server's services as plugins see them.

A plugin's value is JSON text under a key such as `mail/letters`. The engine never reads it, so it
stays as it is while its plugin is absent. A character's values are in its `progress`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from combat.record import Record
from world.model.entities import Character


@dataclass(slots=True, eq=False, repr=False)
class PluginState:
    """The values that plugins keep on the game, on rooms and on accounts."""

    values: dict[str, dict[str, str]] = field(default_factory=dict)
    """By owner, such as `game`, `room town/inn` or `account Ann`, and then by key."""
    changed: set[tuple[str, str]] = field(default_factory=set)
    """The owners and keys that have changed. A checkpoint empties it."""

    def put(self, owner: str, key: str, text: str | None) -> None:
        """Set a value, or remove it with None."""
        values = self.values.setdefault(owner, {})
        if text is None:
            values.pop(key, None)
        else:
            values[key] = text
        if not values:
            del self.values[owner]
        self.changed.add((owner, key))


class PluginTimer(Record, frozen=True):
    """A plugin's kind of timer, as the registry holds it."""

    plugin: str
    handler: Callable[..., None]
    every: int = 0
    """The ticks between runs of a timer that repeats by itself."""


class PluginHost:
    """What plugins need of the server. As it stands here, it serves the simulator."""

    def now(self) -> int:
        """Return the date, in seconds since 1970."""
        return 0

    def role_of(self, character: Character) -> str:
        return "player"

    def online(self, name: str) -> Character | None:
        return None

    def has_account(self, name: str) -> bool:
        return False

    def ignores(self, name: str, other: str) -> bool:
        return False

    def check_may_speak(self, character: Character) -> None:
        """Raise Refusal if the player is muted, or has talked too fast."""

    def charge_for_speech(self, character: Character, text: str) -> None:
        """Count text against the player's allowance for talk."""
