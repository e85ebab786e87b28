"""Fitting a builder's verbs, such as `pull lever`, in among the commands."""

from collections.abc import Awaitable
from dataclasses import replace

from server.commands.table import Command
from server.game.player import Player
from world.refusal import Refusal
from world.stories.verbs import is_awaited, use_verb


def with_verb(player: Player, word: str, command: Command | None) -> Command | None:
    """What the word does here. A verb comes before an abbreviation. A command's own name is never
    taken from it: there the verb gets only what the command refuses."""
    world, character = player.world, player.character
    if word not in world.catalog.verbs or not is_awaited(character, word):
        return command
    is_in_full = command is not None and word in (command.name, *command.aliases)

    def run(player: Player, text: str, *parts: object) -> Awaitable[None] | None:
        if not is_in_full and use_verb(world, character, word, text):
            return None
        if command is None:
            raise Refusal(f"You can't {word} that." if text else f"{word.capitalize()} what?")
        try:
            return command.run(player, text, *parts)
        except Refusal:
            if is_in_full and use_verb(world, character, word, text):
                return None
            raise

    return replace(command, run=run) if command else Command(word, run, "", "")
