"""Declaring commands, and collecting them into the table."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable
from typing import TypeVar

from server import commands
from server.commands.framework.table import Command, CommandTable, Handler
from server.game.account import ROLES, Role

# Who gets a shared prefix: these in this order, then the rest by role and alphabet. Each release
# adds its commands at the end, so that no later one takes over an abbreviation that players use.
PRIORITY = """
    north east south west up down look inventory kill aggression aim flee get cast say score stand
    sit tell reply odds wield wear who why help equipment remove drop buy map list train tactic
    quaff group alias assist brief chat colour combat delete duel emote exits follow give gtell
    guide history ignore kneel lie loot northeast northwest password prompt quit recall rolls save
    screenreader sell settings shoot skills southeast southwest spells tutorial unalias ungroup
    value width copy create dig erase goto ids purge reload set show simulate spawn stat undo
    unset announce audit ban bans heal inspect kick motd mute peace resetpassword role setchar
    shutdown slay status summon unban unmute
""".split()  # noqa: SIM905

Declared = TypeVar("Declared", bound=Handler)

_declared: list[Command] = []


def command(
    topic: str,
    *aliases: str,
    name: str = "",
    role: Role = "player",
    in_full: bool = False,
    audited: bool = True,
    unlisted: bool = False,
    words_before_password: int | None = None,
) -> Callable[[Declared], Declared]:
    """The function takes the player and the rest of the line. It may be async, if it must wait.

    Each further parameter is handed the part of the game of its type, as in `roster: Roster`.
    """

    def declare(run: Declared) -> Declared:
        word, text = name or run.__name__.rstrip("_"), inspect.getdoc(run) or ""
        needs = tuple(
            each.annotation for each in inspect.signature(run, eval_str=True).parameters.values()
        )[2:]
        _declared.append(
            Command(
                word,
                run,
                text,
                topic,
                aliases,
                role,
                in_full,
                audited,
                unlisted,
                needs,
                words_before_password,
            )
        )
        return run

    return declare


def _precedence(command: Command) -> tuple[int, int, str]:
    place = PRIORITY.index(command.name) if command.name in PRIORITY else len(PRIORITY)
    return place, ROLES.index(command.role), command.name


def command_table() -> CommandTable:
    for module in pkgutil.walk_packages(commands.__path__, f"{commands.__name__}."):
        importlib.import_module(module.name)
    return CommandTable(sorted(_declared, key=_precedence))
