"""The table that maps each typed word to a command, for each role.

Permission is checked only here: a role's words, aliases and abbreviations included, lead only to
the commands that the role may use.
"""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from content.registry import BUILT_IN
from content.schema.base import Base
from content.text.messages import Message
from server.game.account import ROLES, Role, outranks
from server.game.word_matching import correct_typo, with_guess

Handler = Callable[..., Awaitable[None] | None]

Topic = Literal[
    "Moving",
    "Looking",
    "Fighting",
    "Things",
    "Character",
    "Company",
    "Talking",
    "Quests",
    "Extras",
    "Settings",
    "Account",
    "Admin",
    "Building",
]
"""The headings under which `help` lists the commands, in order."""

SHORTHANDS = {"'": "say", '"': "say", ":": "emote", "?": "help"}
"""Characters that stand for a command at the start of a line."""

OPEN_TO_PLUGINS = frozenset(["board"])
"""The aliases of ours that give way to a plugin's command of that name."""


@dataclass(frozen=True, slots=True)
class Command:
    """A command's function, its help, and the rules for who may type it and how."""

    name: str
    run: Handler
    help: str
    topic: Topic
    aliases: tuple[str, ...] = ()
    role: Role = "player"
    in_full: bool = False
    """Whether it must be typed in full, and cannot be abbreviated."""
    chainable: bool = False
    """Whether a `;` after it starts another command. False for any command that takes free text."""
    works_unseen: bool = False
    """Whether staff may use it while unseen. False for any command that would give them away."""
    audited: bool = True
    """Whether a staff command's use is recorded. A command that only reads need not be."""
    unlisted: bool = False
    """Whether it is left out of help and suggestions. Anyone may still type it in full."""
    needs: str = ""
    """A feature of the base, such as `spells`, without which a world does not have the command."""
    service_types: tuple[type, ...] = ()
    """The types of the services that `run` takes after the player and the text."""
    words_before_password: int | None = None
    """For a command that asks for a password: how many words of its line, counting its name, are
    safe to show. People type the password after them."""


def plugin_commands(base: Base) -> list[Command]:
    """Return the commands of a world's plugins, in the order in which those were loaded."""
    commands = base.registry.commands
    return [commands[name] for name in commands if name not in BUILT_IN.commands]


class CommandTable:
    """All commands, indexed for each role by name, alias and abbreviation."""

    def __init__(self, commands: Iterable[Command], base: Base | None = None) -> None:
        """Index the commands. If several share an abbreviation, the earliest gets it.

        Given a world's base, the table has that world's names, and only the commands that it uses.
        Its plugins' commands come last.
        """
        self._declared = declared = list(commands)
        self._base = base
        self._of_plugins = plugin_commands(base) if base else []
        self._own_names = base.own_words.commands if base else {}
        self._latest_world = self
        self.commands = [
            command
            for command in (*declared, *self._of_plugins)
            if not command.unlisted
            and (not (base and command.needs) or command.needs in base.features)
        ]
        self.unlisted = {
            command.name: command
            for command in declared
            if command.unlisted and command.role == "player"
        }
        self.password_commands = {
            command.name: command.words_before_password
            for command in declared
            if command.words_before_password is not None
        }
        self.words = {role: self._words_of(role) for role in ROLES}

    def _words_of(self, role: Role) -> dict[str, Command]:
        """Map each word that a role can type to its command.

        A renamed command keeps its standard words too, for clients' scripts. The abbreviations of a
        command that the world lacks pass to no other, so that a habit never does something else.
        """
        allowed = [one for one in self._declared if not (one.unlisted or outranks(one.role, role))]
        words = {word: command for command in allowed for word in (command.name, *command.aliases)}
        renamed = [(self.name_of(one), one) for one in allowed if one.name in self._own_names]
        for name, command in (*((one.name, one) for one in allowed), *renamed):
            if not command.in_full:
                for length in range(1, len(name)):
                    words.setdefault(name[:length], command)
        used = {command.name for command in self.open_to(role)}
        words |= {name: one for name, one in renamed if name not in used and one.name in used}
        self._add_plugin_words(words, role)
        return {word: command for word, command in words.items() if command.name in used}

    def _add_plugin_words(self, words: dict[str, Command], role: Role) -> None:
        """Give the plugins' commands their names, and the abbreviations that mean nothing yet."""
        allowed = [one for one in self._of_plugins if not outranks(one.role, role)]
        if base := self._base:
            for command in allowed:
                for word in (command.name, *command.aliases):
                    if word not in words or word in OPEN_TO_PLUGINS:
                        words[word] = command
            taken = {*self.unlisted, *base.maneuvers, *base.socials}
            for command in allowed:
                for word in {command.name[:end] for end in range(1, len(command.name))} - taken:
                    # The start of `quit` must still be answered with "type it in full".
                    if not any(one.in_full and one.name.startswith(word) for one in self.commands):
                        words.setdefault(word, command)

    def in_world(self, base: Base) -> "CommandTable":
        """Return the table for the world with this base. It is built again only after a reload."""
        if self._latest_world._base is not base:
            self._latest_world = CommandTable(self._declared, base)
        return self._latest_world

    def name_of(self, command: Command) -> str:
        """Return the name by which this table's world knows a command."""
        return self._own_names.get(command.name, command.name)

    def aliases_of(self, command: Command) -> list[str]:
        """Return the aliases to show for a command. A renamed command shows none of ours."""
        if command.name in self._own_names:
            return []
        words = self.words[command.role]
        return [alias for alias in command.aliases if words.get(alias) is command]

    def names_open_to(self, role: Role) -> list[str]:
        return [self.name_of(command) for command in self.open_to(role)]

    def open_to(self, role: Role) -> list[Command]:
        """Return the listed commands that a role may use."""
        return [command for command in self.commands if not outranks(command.role, role)]

    def unknown(
        self, word: str, role: Role, others: Iterable[str] = (), quote: bool = True
    ) -> Message:
        """Return the reply to a word that is no command, with a guess at what was meant.

        `others` are the words that a world adds. `quote` is false if the word may be a password.
        """
        allowed = self.open_to(role)
        for command in allowed:
            if command.in_full and command.name.startswith(word):
                return Message("command-type-in-full", name=command.name)
        if quote:
            refusal = Message("command-unknown", word=word[:40])
        else:
            refusal = Message("command-unknown-unquoted")
        names = [
            name
            for command in allowed
            for name in (self.name_of(command), *self.aliases_of(command))
        ]
        if guess := correct_typo(word, [name for name in (*names, *others) if len(name) > 2]):
            return with_guess(refusal, guess)
        return Message("command-unknown-see-help", refusal=refusal)
