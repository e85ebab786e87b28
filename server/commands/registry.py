"""Declaring commands, and collecting them into the table."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable

from server import commands
from server.accounts.account import ROLES, Role
from server.game.dispatch import Command, CommandTable, Handler

# Who gets a shared prefix: these in this order, then the rest by role and alphabet.
PRIORITY = (
    *("north", "east", "south", "west", "up", "down", "look", "inventory", "kill"),
    *("aggression", "aim", "flee", "get", "cast", "say", "score", "stand", "sit", "tell", "reply"),
    *("odds", "wield", "wear", "who", "why", "help", "equipment", "remove", "drop", "buy", "map"),
    *("list", "train", "tactic", "quaff", "group"),
)

_declared: list[Command] = []


def command(
    topic: str,
    *aliases: str,
    name: str = "",
    role: Role = "player",
    in_full: bool = False,
    audited: bool = True,
    unlisted: bool = False,
) -> Callable[[Handler], Handler]:
    """The function takes the player and the rest of the line. It may be async, if it must wait."""

    def declare(run: Handler) -> Handler:
        word, text = name or run.__name__.rstrip("_"), inspect.getdoc(run) or ""
        _declared.append(Command(word, run, text, topic, aliases, role, in_full, audited, unlisted))
        return run

    return declare


def _precedence(command: Command) -> tuple[int, int, str]:
    place = PRIORITY.index(command.name) if command.name in PRIORITY else len(PRIORITY)
    return place, ROLES.index(command.role), command.name


def command_table() -> CommandTable:
    for module in pkgutil.walk_packages(commands.__path__, f"{commands.__name__}."):
        importlib.import_module(module.name)
    return CommandTable(sorted(_declared, key=_precedence))
