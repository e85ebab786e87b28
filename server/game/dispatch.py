"""From a typed line to a command. Permission is checked here alone: a role's table holds only
the commands that the role may use, under every alias and abbreviation."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass

import structlog

from server.accounts.account import ROLES, Role
from server.game import lessons
from server.game.answers import suggestion
from server.game.player import Player
from server.store.faults import DamagedRecord, StoreUnavailable
from world.refusal import Refusal

log = structlog.get_logger()

Handler = Callable[[Player, str], Awaitable[None] | None]

FAULT = "Something went wrong with that. It has been logged."
MOST_ALIAS_STEPS = 8
LONGEST_EXPANSION = 2000
SHORTHANDS = {"'": "say", '"': "say", ":": "emote", "?": "help"}


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    run: Handler
    help: str
    topic: str
    aliases: tuple[str, ...] = ()
    role: Role = "player"
    in_full: bool = False
    """It cannot be abbreviated."""
    audited: bool = True
    """For a staff command: whether its use is recorded. One that only reads need not be."""
    unlisted: bool = False
    """Anyone may type it in full, but no help or suggestion ever shows it."""


class CommandTable:
    def __init__(self, commands: Iterable[Command]) -> None:
        """Of the commands that share a prefix, the earlier gets it."""
        declared = list(commands)
        self.commands = [command for command in declared if not command.unlisted]
        self.unlisted = {
            command.name: command
            for command in declared
            if command.unlisted and command.role == "player"
        }
        self.words: dict[Role, dict[str, Command]] = {}
        for role in ROLES:
            allowed = self.open_to(role)
            words = {
                word: command for command in allowed for word in (command.name, *command.aliases)
            }
            for command in allowed:
                for length in range(1, 0 if command.in_full else len(command.name)):
                    words.setdefault(command.name[:length], command)
            self.words[role] = words

    def open_to(self, role: Role) -> list[Command]:
        rank = ROLES.index(role)
        return [command for command in self.commands if ROLES.index(command.role) <= rank]

    def unknown(self, word: str, role: Role) -> str:
        allowed = self.open_to(role)
        for command in allowed:
            if command.in_full and command.name.startswith(word):
                return f"Type `{command.name}` in full, if you mean it."
        names = [name for command in allowed for name in (command.name, *command.aliases)]
        hint = suggestion(word, [name for name in names if len(name) > 2])
        return f"There is no command '{word[:40]}'.{hint or ' `help` lists them.'}"


def run_line(player: Player, line: str) -> None:
    line = line.strip()
    if line == "!":
        line = player.last_line
        if not line:
            player.write("There is nothing to repeat yet.")
    if not line:
        return
    player.last_line = line
    aliases = player.account.preferences.aliases
    word, _, rest = line.partition(" ")
    if aliases and word.lower() in aliases:
        _run_alias(player, aliases[word.lower()], rest.strip())
    else:
        _run_command(player, line)


def _run_alias(player: Player, expansion: str, rest: str) -> None:
    """An alias's commands are never expanded again, so nothing loops or multiplies."""
    if "$*" not in expansion:
        expansion += " $*"
    if len(expansion) + expansion.count("$*") * len(rest) > LONGEST_EXPANSION:
        player.write(f"That alias would grow past {LONGEST_EXPANSION:,} characters.")
        return
    steps = list(filter(str.strip, expansion.split(";")[:MOST_ALIAS_STEPS]))
    if len(steps) > 1 and not player.afford(len(steps) - 1):
        player.write("That is too many commands at once. Wait a moment, and try the alias again.")
        return
    for step in steps:
        if player.session is None or player.session.busy:
            player.write("The alias stops here: a command that waits must be its last.")
            return
        if line := step.replace("$*", rest).strip():
            _run_command(player, line)


def _run_command(player: Player, line: str) -> None:
    if line[0] in SHORTHANDS:
        line = f"{SHORTHANDS[line[0]]} {line[1:]}"
    typed, _, text = line.partition(" ")
    word = typed.lower()
    game, role = player.game, player.account.role
    command = game.commands.words[role].get(word) or game.commands.unlisted.get(word)
    if command is None:
        player.write(game.commands.unknown(word, role))
        return
    text = text.strip()
    if command.role != "player" and command.audited:
        game.staff.record(player, f"{command.name} {text}".strip())
    try:
        slow_work = command.run(player, text)
        player.world.publish()
    except Refusal as refusal:
        player.write(str(refusal))
    except Exception:
        log.exception("command_failed", command=command.name, name=player.name)
        player.write(FAULT, "danger")
    else:
        if slow_work and player.session:
            game.converse(player.session, _finish(player, command, slow_work))
        elif player.account.preferences.tutorial:
            lessons.note(player, command.name)


async def _finish(player: Player, command: Command, slow_work: Awaitable[None]) -> None:
    try:
        if command.role != "player":
            slow_work = player.game.staff.errand(player, command.role, slow_work)
        await slow_work
        player.world.publish()
        lessons.note(player, command.name)
    except Refusal as refusal:
        player.write(str(refusal))
    except DamagedRecord as damage:
        player.write(f"That record is damaged: {damage}.")
    except StoreUnavailable:
        player.write("The database can't be read just now. Try again in a moment.")
