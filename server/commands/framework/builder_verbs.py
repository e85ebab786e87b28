"""Lets verbs that builders define, such as `pull lever`, be typed like commands."""

from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from typing import get_args

from server.commands.framework.table import Command, Handler
from server.game.player import Player
from world.model.facts.places import LockAction
from world.model.refusal import Refusal
from world.rules.restrictions import check_able
from world.rules.sight import can_see
from world.stories.builder_verbs import has_verb_nearby, use_verb


def with_builder_verb(player: Player, word: str, command: Command | None) -> Command | None:
    """Return the command to run for a typed word, allowing for builders' verbs here.

    `command` is the built-in command that the word matches, if any. A verb beats an abbreviation.
    If the verb has the command's full name, the command runs first, and the verb runs after it or
    in place of its refusal.
    """
    verbs = player.world.catalog.verbs
    if word in verbs or (command and command.name in verbs):
        return _with_awaited_verb(player, word, command)
    return command


def _with_awaited_verb(player: Player, word: str, command: Command | None) -> Command | None:
    world, character, room = player.world, player.character, player.character.room
    names = (word, command.name) if command else (word,)
    awaited = (
        name for name in names if name in world.catalog.verbs and has_verb_nearby(character, name)
    )
    verb = next(awaited, None)
    if verb is None:
        if command is None and not can_see(character):
            # An "unknown command" would reveal that the verb's object is not in the room.
            return _unlisted_command(word, lambda player, text: check_able(character, "seeing"))
        return command
    shares_name = command is not None and verb in (command.name, *command.aliases)

    def run(player: Player, text: str, *services: object) -> Awaitable[None] | None:
        if not shares_name and use_verb(world, character, verb, text):
            return None
        if command is None:
            raise Refusal("verb-not-on-that" if text else "verb-what", verb=verb)
        try:
            slow_work = command.run(player, text, *services)
        except Refusal:
            if shares_name and use_verb(world, character, verb, text):
                return None
            raise
        # The world triggers door and lid verbs itself, as other commands can work those too.
        runs_verb_too = shares_name and command.name not in get_args(LockAction)
        if runs_verb_too and character.room is room and world.is_present(character):
            with suppress(Refusal):
                use_verb(world, character, verb, text, quietly=True)
        return slow_work

    return replace(command, run=run) if command else _unlisted_command(word, run)


def _unlisted_command(word: str, run: Handler) -> Command:
    """Make a command for a verb that shares its word with no built-in command."""
    return Command(word, run, help="", topic="Things", unlisted=True)
