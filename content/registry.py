"""The registry: the commands, conditions, steps and rule systems of a game, by name.

Ours are in `BUILT_IN`. Each plugin fills a registry of its own with entries of the same form, and a
world's registry holds those of all its plugins, over ours. The layers above fill the tables and
call what is in them, so each table's docstring gives the signature.
"""

from collections import ChainMap
from collections.abc import Callable, MutableMapping
from dataclasses import dataclass, field
from typing import Any, Literal

from combat.record import Record
from combat.system import RuleSystem

Extended = Literal["rooms", "creatures", "items", "steps", "conditions"]
"""The things in a world's files to which a plugin can add keys or words."""


class Origin(Record, frozen=True):
    """The plugin that made an entry, and the line of its source that did."""

    plugin: str
    file: str
    line: int


def _raise(fault: Exception) -> None:
    raise fault


@dataclass(eq=False, repr=False)
class Registry:
    name: str = ""
    """The name of the plugin, if these are the entries of one."""
    commands: MutableMapping[str, Any] = field(default_factory=dict)
    """Each is a `server.commands.framework.table.Command`."""
    conditions: MutableMapping[str, Callable[..., bool]] = field(default_factory=dict)
    """Each takes a `world.stories.requirements.ConditionContext` and the `Condition`."""
    steps: MutableMapping[str, Callable[..., None]] = field(default_factory=dict)
    """Each takes the world, a `world.stories.steps.StepContext` and the step's value."""
    rules: MutableMapping[str, Callable[..., RuleSystem]] = field(default_factory=dict)
    """Each takes a world's `Base`, and makes the rule system."""
    timers: MutableMapping[str, Any] = field(default_factory=dict)
    """Each is a `world.model.plugin_state.PluginTimer`."""
    listeners: list[tuple[type, Callable[..., None]]] = field(default_factory=list)
    """Each is a type of fact, and a function that takes the world, such a fact and its scene."""
    events: list[str] = field(default_factory=list)
    """The names of the events that those listeners wait for."""
    types: dict[tuple[Extended, str], Any] = field(default_factory=dict)
    """The type of what builders write for each plugin's field, step or condition."""
    base_files: list[tuple[str, bytes]] = field(default_factory=list)
    """The name and the YAML of each plugin's additions to the base."""
    origins: dict[tuple[str, str], Origin] = field(default_factory=dict)
    """Who claimed each name, by its kind, such as `command`, and the name."""
    on_fault: Callable[[Exception], None] = _raise
    """Called with a fault of a plugin's rule system, which has no world to report it to."""

    def claim(self, kind: str, name: str, origin: Origin) -> None:
        """Reserve a name for a plugin. Raise ValueError if it has been claimed already."""
        first = self.origins.setdefault((kind, name), origin)
        if first is not origin:
            raise ValueError(
                f"the plugin `{first.plugin}` already has the {kind} `{name}`, "
                f"at {first.file}:{first.line}"
            )

    def include(self, other: "Registry") -> None:
        """Add the entries of another registry, whose names the caller has claimed here."""
        for table in ("commands", "conditions", "steps", "rules", "timers", "types"):
            getattr(self, table).update(getattr(other, table))
        self.listeners += other.listeners
        self.events += other.events
        self.base_files += other.base_files

    def lay_over(self, under: "Registry") -> None:
        """Look in another registry for what this one lacks, even for entries made there later."""
        for table in ("commands", "conditions", "steps", "rules"):
            setattr(self, table, ChainMap(getattr(self, table), getattr(under, table)))

    @property
    def acts_in_fights(self) -> bool:
        """Whether a plugin may act during a fight without a reaction asking it to."""
        return bool(self.timers) or any(event != "login" for event in self.events)

    def types_in(self, extended: Extended) -> dict[str, Any]:
        return {name: hint for (where, name), hint in self.types.items() if where == extended}

    def __reduce__(self) -> str | tuple[Any, ...]:
        return "BUILT_IN"

    def __repr__(self) -> str:
        return "BUILT_IN"


BUILT_IN = Registry()

_active = BUILT_IN


def active_registry() -> Registry:
    """Return the registry of the world whose files this process read last.

    Only the reading of files uses this, since a field's validator is not told of its world. Code
    that has a world uses `base.registry`.
    """
    return _active


def activate(registry: Registry) -> None:
    global _active
    _active = registry
