"""The `@command` decorator, and the function that collects all commands into a table."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from content.registry import BUILT_IN
from server import commands
from server.commands.framework.table import Command, CommandTable, Handler, Topic
from server.game.account import ROLES, Role

# When commands share an abbreviation, the first in this list gets it, and then the rest by role and
# name. New commands go at the end, so that none takes over an abbreviation that players use.
PRIORITY = """
    north east south west up down look inventory kill aggression aim flee get cast say score stand
    sit tell reply odds wield wear who why help equipment remove drop buy map list train tactic
    quaff group alias assist brief chat colour combat delete duel emote exits follow give gtell
    guide history ignore kneel lie loot northeast northwest password prompt quit recall rolls save
    screenreader sell settings shoot skills southeast southwest spells tutorial unalias ungroup
    value width copy create dig erase goto ids purge reload set show simulate spawn stat undo
    unset announce audit ban bans heal inspect kick motd mute peace resetpassword role setchar
    shutdown slay status summon unban unmute talk
""".split()  # noqa: SIM905

Declared = TypeVar("Declared", bound=Handler)


def command(
    topic: Topic,
    *aliases: str,
    name: str = "",
    role: Role = "player",
    in_full: bool = False,
    chainable: bool = False,
    works_unseen: bool = False,
    audited: bool = True,
    unlisted: bool = False,
    needs: str = "",
    words_before_password: int | None = None,
) -> Callable[[Declared], Declared]:
    """Declare a function as a command. Its name is the command's, and its docstring the help.

    The function takes the player and the rest of the line, and may be async. Each further parameter
    receives the service of its type, as in `roster: Roster`. `Command` describes the options. A
    staff command always works unseen.
    """

    def declare(run: Declared) -> Declared:
        parameters = list(inspect.signature(run, eval_str=True).parameters.values())
        declared = Command(
            name=name or run.__name__.rstrip("_"),
            run=run,
            help=inspect.getdoc(run) or "",
            topic=topic,
            aliases=aliases,
            role=role,
            in_full=in_full,
            chainable=chainable,
            works_unseen=works_unseen or role != "player",
            audited=audited,
            unlisted=unlisted,
            needs=needs,
            service_types=tuple(parameter.annotation for parameter in parameters[2:]),
            words_before_password=words_before_password,
        )
        BUILT_IN.commands[declared.name] = declared
        return run

    return declare


def _precedence(command: Command) -> tuple[int, int, str]:
    place = PRIORITY.index(command.name) if command.name in PRIORITY else len(PRIORITY)
    return place, ROLES.index(command.role), command.name


@cache
def command_table() -> CommandTable:
    """Import every module of commands, and return the table of all that they declare."""
    for module in pkgutil.walk_packages(commands.__path__, f"{commands.__name__}."):
        importlib.import_module(module.name)
    return CommandTable(sorted(BUILT_IN.commands.values(), key=_precedence))
