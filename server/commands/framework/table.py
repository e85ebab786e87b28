"""The commands, by the words that call them. Permission is checked here alone: a role's table
holds only the commands that the role may use, under every alias and abbreviation."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass

from content.text.messages import Message
from server.game.account import ROLES, Role, outranks
from server.game.word_matching import correct_typo, with_guess
from world.model.refusal import Refusal

Handler = Callable[..., Awaitable[None] | None]

SHORTHANDS = {"'": "say", '"': "say", ":": "emote", "?": "help"}
"""Characters that stand for a command at the start of a line."""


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
    needs: tuple[type, ...] = ()
    """The parts of the game that `run` takes, after the player and the rest of the line."""
    words_before_password: int | None = None
    """For a command that asks for a password: how many words of its line, counting its name, are
    safe to show. People type the password after them."""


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
        self.password_commands = {
            command.name: command.words_before_password
            for command in declared
            if command.words_before_password is not None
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
        names = [name for command in allowed for name in (command.name, *command.aliases)]
        if guess := correct_typo(word, [name for name in (*names, *others) if len(name) > 2]):
            return with_guess(refusal, guess)
        return Message("command-unknown-see-help", refusal=refusal)


_TOPICS = frozenset(
    ("Moving", "Looking", "Character", "Talking", "Settings", "Account", "Building", "Admin")
)
_BUT_NOT = frozenset(
    ("open", "close", "lock", "unlock", "read", "train", "say", "emote", "socials")
)
_AND_ALSO = frozenset(("inventory", "equipment", "list", "odds", "quests", "records"))


def check_unnoticed(command: Command) -> None:
    if command.name not in _AND_ALSO and (command.topic not in _TOPICS or command.name in _BUT_NOT):
        raise Refusal("You can't do that while you are unseen. `unseen off` first.")
