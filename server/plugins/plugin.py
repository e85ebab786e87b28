"""`Plugin`, whose methods turn a plugin's functions into entries of the registry."""

import inspect
import re
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast, get_args, get_type_hints

from pydantic import TypeAdapter

from content.registry import BUILT_IN, Extended, Origin, Registry
from content.schema.conditions import Subject, can_name_meter
from content.schema.creatures import CreatureDef
from content.schema.items import ItemDef
from content.schema.reactions import Step
from content.schema.rooms import RoomDef
from content.schema.values import Model, RefersTo
from server.commands.framework.table import Command, Topic
from server.game.account import ROLES, Role
from world.model.plugin_state import PluginTimer
from world.plugins import hooks
from world.plugins.handles import GameHandle, PlayerHandle
from world.plugins.rule_systems import PluginRules, RollAttack
from world.plugins.stored import PluginField, StoredTimer, StoredValue, ticks_in

if TYPE_CHECKING:  # The simulator loads plugins too, and has no need of the store.
    from server.game.player import Player
    from server.plugins.host import GamePluginHost

Value = TypeVar("Value")
Function = TypeVar("Function", bound=Callable[..., Any])
CommandFunction = TypeVar("CommandFunction", bound=Callable[[GameHandle, PlayerHandle, str], None])
Listener = TypeVar("Listener", bound=Callable[[GameHandle, hooks.PluginEvent], None])
Repeated = TypeVar("Repeated", bound=Callable[[GameHandle], None])

_NAME = re.compile(r"[a-z][a-z0-9_-]{0,39}")
_OUR_CONDITIONS = {word for group in get_args(Subject) for word in get_args(group)}
_MODELS: dict[str, type[Model]] = {
    "rooms": RoomDef,
    "creatures": CreatureDef,
    "items": ItemDef,
    "steps": Step,
}


class Plugin:
    """One plugin. `base` is YAML, or the path of some, that is laid on the world's base."""

    def __init__(self, name: str, base: str | Path = "") -> None:
        self._entries = Registry(name)
        file = self._claim("name", name).file
        if isinstance(base, Path):
            self._entries.base_files.append((str(base), base.read_bytes()))
        elif base:
            # Blank lines in front give an error in the YAML its line in the plugin's file.
            source = Path(file).read_text("utf-8", "replace") if Path(file).is_file() else ""
            blank_lines = "\n" * source.count("\n", 0, max(0, source.find(base)))
            self._entries.base_files.append((file, (blank_lines + base).encode()))

    def _claim(self, kind: str, name: str, is_ours: bool = False) -> Origin:
        if not _NAME.fullmatch(name):
            raise ValueError(f"{name!r} is not a name; use a to z, digits, - and _")
        if is_ours:
            raise ValueError(f"`{name}` cannot be a plugin's {kind}, for the game has that word")
        caller = sys._getframe()
        while caller.f_back and caller.f_code.co_filename == __file__:
            caller = caller.f_back
        origin = Origin(self._entries.name, caller.f_code.co_filename, caller.f_lineno)
        self._entries.claim(kind, name, origin)
        return origin

    def _own_key(self, name: str) -> str:
        """Claim a name for state or a timer, and return the key under which it is stored."""
        self._claim(f"state of {self._entries.name}", name)
        return f"{self._entries.name}/{name}"

    def command(
        self,
        *aliases: str,
        name: str = "",
        role: Role = "player",
        topic: Topic = "Extras",
        leaves_drafts: bool = False,
    ) -> Callable[[CommandFunction], CommandFunction]:
        """Add `function(game, player, text)` as a command. Its docstring is its help.

        With `leaves_drafts`, it can change the game and accounts even if typed in a draft. That is
        safe only if it carries out nothing that the character could have gained there.
        """
        if role not in ROLES or topic not in get_args(Topic) or any(map(callable, aliases)):
            raise ValueError("write `@plugin.command()`, with a role and a topic that the game has")

        def add(function: CommandFunction) -> CommandFunction:
            word, plugin = name or _name_of(function), self._entries.name
            _check_parameters(function, "game", "player", "text")
            for each in (word, *aliases):
                self._claim("command", each)

            def run(player: "Player", text: str) -> Awaitable[None] | None:
                host = cast("GamePluginHost", player.world.plugin_host)
                return host.run_command(plugin, function, player, text, leaves_drafts)

            page = inspect.getdoc(function) or word
            self._entries.commands[word] = Command(
                word, run, page, topic, aliases, role, works_unseen=True
            )
            return function

        return add

    def on(self, event: hooks.EventName) -> Callable[[Listener], Listener]:
        """Have `function(game, event)` called after each event of this name."""
        if event not in hooks.EVENTS:
            raise ValueError(f"{event!r} is not an event; those are {', '.join(hooks.EVENTS)}")

        def add(function: Listener) -> Listener:
            _check_parameters(function, "game", "event")
            listener = partial(hooks.hear, self._entries.name, event, function)
            self._entries.listeners.append((hooks.EVENTS[event][0], listener))
            self._entries.events.append(event)
            return function

        return add

    def condition(self, function: Function) -> Function:
        """Add `function(game, scene)` as a condition. A third parameter reads the words after."""
        name, hint = _name_of(function), _value_type(function)
        self._claim("condition", name, name in _OUR_CONDITIONS or not can_name_meter(name))
        if any(isinstance(note, RefersTo) for note in get_args(hint)):
            raise ValueError("a condition's value can be a number or words, but not an id")
        self._entries.types["conditions", name] = hint
        handler = _taking_value(function, hint)
        self._entries.conditions[name] = partial(hooks.ask_condition, self._entries.name, handler)
        return function

    def step(self, function: Function) -> Function:
        """Add `function(game, scene)` as a step. A third parameter reads the step's value."""
        name, hint = _name_of(function), _value_type(function)
        self._add_key("steps", name, hint or bool)
        handler = _taking_value(function, hint)
        self._entries.steps[name] = partial(hooks.take_step, self._entries.name, handler)
        return function

    def field(
        self, section: Literal["rooms", "creatures", "items"], name: str, kind: type[Value]
    ) -> PluginField[Value]:
        """Add a field that builders write, whose value is checked against a type."""
        if section not in ("rooms", "creatures", "items"):
            raise ValueError("a field goes on `rooms`, `creatures` or `items`")
        self._add_key(section, name, kind)
        return PluginField(name, kind)

    def _add_key(self, extended: Extended, name: str, hint: Any) -> None:
        model = _MODELS[extended]
        keys = {info.alias or key for key, info in model.model_fields.items()}
        kind = "step" if extended == "steps" else f"field of {extended}"
        self._claim(kind, name, name in (*keys, *model.model_fields) or hasattr(model, name))
        if "-" in name:
            raise ValueError(f"write `{name}` with _ for -; builders can use either")
        TypeAdapter(hint)  # A type that cannot be checked fails now, at the plugin's own line.
        self._entries.types[extended, name] = hint

    def state(self, name: str, kind: type[Value], default: Value) -> StoredValue[Value]:
        """Add a value that is saved for the game, or for each room, player or account."""
        return StoredValue(self._own_key(name), kind, default)

    def timer(self, function: Callable[[GameHandle, Any], None]) -> StoredTimer:
        """Make a kind of timer, which calls `function(game, holder)` when it is due."""
        _check_parameters(function, "game", "holder")
        key = self._own_key(_name_of(function))
        self._entries.timers[key] = PluginTimer(self._entries.name, function)
        return StoredTimer(key)

    def every(self, seconds: float) -> Callable[[Repeated], Repeated]:
        """Have `function(game)` called again and again."""

        def add(function: Repeated) -> Repeated:
            _check_parameters(function, "game")
            timer = PluginTimer(self._entries.name, function, ticks_in(seconds))
            self._entries.timers[self._own_key(_name_of(function))] = timer
            return function

        return add

    def rules(
        self, name: str, *, aggression_and_aim: bool = False
    ) -> Callable[[RollAttack], RollAttack]:
        """Add `function(attack, die)` as a rule system, which a world or a zone can name."""

        def add(function: RollAttack) -> RollAttack:
            _check_parameters(function, "attack", "die")
            self._claim("rule system", name.lower(), name.lower() in BUILT_IN.rules)
            self._entries.rules[name.lower()] = partial(
                PluginRules, self._entries.name, name, function, aggression_and_aim
            )
            return function

        return add


def _name_of(function: Callable[..., object]) -> str:
    return function.__name__.strip("_")


def _check_parameters(function: Callable[..., object], *names: str) -> None:
    waits = inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function)
    if waits or len(inspect.signature(function).parameters) != len(names):
        raise TypeError(f"write a plain `def {function.__name__}({', '.join(names)})`")


def _value_type(function: Callable[..., object]) -> Any:
    """Return the type of a condition's or a step's value, or None if it takes none."""
    names = list(inspect.signature(function).parameters)
    _check_parameters(function, "game", "scene", *names[2:3])
    if len(names) == 2:
        return None
    return get_type_hints(function, include_extras=True).get(names[2], str)


def _taking_value(function: Callable[..., Any], hint: Any) -> Callable[..., Any]:
    """Return the function as one that takes its value as plain data.

    A step that takes no value is written with `yes`, and is skipped for `no`.
    """
    if hint is None:
        return lambda game, scene, value: value is not False and function(game, scene)
    adapter = TypeAdapter(hint)
    return lambda game, scene, value: function(game, scene, adapter.validate_python(value))
