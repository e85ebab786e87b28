"""Fitting a builder's verbs, such as `pull lever`, in among the commands."""

from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from typing import get_args

from server.commands.framework.table import Command
from server.game.player import Player
from world.model.facts.places import LockDeed
from world.model.refusal import Refusal
from world.rules.restrictions import check_able
from world.rules.sight import can_see
from world.stories.builder_verbs import is_awaited, use_verb


def with_verb(player: Player, word: str, command: Command | None) -> Command | None:
    """What the word does here. A verb comes before an abbreviation, but takes nothing from a
    command that has its name: that runs first, and the verb after it or in place of its refusal."""
    verbs = player.world.catalog.verbs
    if word in verbs or (command and command.name in verbs):
        return _with_awaited_verb(player, word, command)
    return command


def _with_awaited_verb(player: Player, word: str, command: Command | None) -> Command | None:
    world, character, room = player.world, player.character, player.character.room
    names = (word, command.name) if command else (word,)
    verb = next((n for n in names if n in world.catalog.verbs and is_awaited(character, n)), None)
    if verb is None:
        if command is None and not can_see(character):  # What it is for may well be here.
            return Command(word, lambda player, text: check_able(character, "seeing"), "", "")
        return command
    is_its_name = command is not None and verb in (command.name, *command.aliases)

    def run(player: Player, text: str, *parts: object) -> Awaitable[None] | None:
        if not is_its_name and use_verb(world, character, verb, text):
            return None
        if command is None:
            raise Refusal(f"You can't {verb} that." if text else f"{verb.capitalize()} what?")
        try:
            slow_work = command.run(player, text, *parts)
        except Refusal:
            if is_its_name and use_verb(world, character, verb, text):
                return None
            raise
        # The world itself sets off the verbs of doors and lids, since other commands work them too.
        follows = is_its_name and command.name not in get_args(LockDeed)
        if follows and character.room is room and world.is_present(character):
            with suppress(Refusal):
                use_verb(world, character, verb, text, quietly=True)
        return slow_work

    return replace(command, run=run) if command else Command(word, run, "", "")
