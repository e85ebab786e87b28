"""Finds where a password may be in a command line, so that it is never repeated or stored."""

from collections.abc import Iterable

from server.commands.framework.table import SHORTHANDS, CommandTable
from server.game.player import Player
from server.game.session import MASK
from server.game.word_matching import correct_typo

SHORTEST_PREFIX = 3


class Redactor:
    """Masks the part of a typed line that may be a password."""

    def __init__(self, table: CommandTable) -> None:
        self._table = table

    def redact(self, player: Player, steps: Iterable[str], line: str) -> str:
        """Return the line with a mask in place of everything from a possible password on.

        `steps` are the commands that the line is split into.
        """
        for step in steps:
            words = step.split()
            count = self._safe_word_count(player, words[0].lower())
            if count is not None and count < len(words):
                before = line[: max(0, line.find(step))]
                return before + " ".join([*words[:count], MASK])
        return line

    def is_suspect(self, player: Player, unknown_word: str) -> bool:
        """Say whether a line that begins with a word that is no command may hold a password.

        It may be a password that missed its question, a misspelt `password`, or a login that was
        typed by someone who is logged in already.
        """
        return (
            (player.session is not None and player.session.password_may_follow)
            or unknown_word in ("connect", player.name.lower())
            or self.resembles_password_command(unknown_word)
        )

    def resembles_password_command(self, word: str) -> bool:
        """Return whether the word is close to a command that asks for a password."""
        names = self._table.password_commands
        return bool(correct_typo(word, names)) or any(
            word.startswith(name) or (len(word) >= SHORTEST_PREFIX and name.startswith(word))
            for name in names
        )

    def _safe_word_count(self, player: Player, word: str) -> int | None:
        """Return how many words of a command that begins with `word` are safe, or None for all."""
        commands = self._table.in_world(player.world.base).words[player.account.acts_as]
        if expansion := player.account.preferences.aliases.get(word):
            used = (step.strip().partition(" ")[0].lower() for step in expansion.split(";"))
            return 1 if any(each in self._table.password_commands for each in used) else None
        if word[0] in SHORTHANDS:
            return 0 if player.session and player.session.password_refused else None
        if command := commands.get(word) or self._table.unlisted.get(word):
            return command.words_before_password
        catalog = player.world.catalog
        base = player.world.base
        if word in base.maneuvers or word in base.socials or word in catalog.verbs:
            return None
        return 0 if self.is_suspect(player, word) else None
