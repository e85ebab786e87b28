"""Saying that a change is made once it would outlast a crash, or that it would not yet."""

from server.game.player import Player
from server.game.roster import Roster

NOT_SAVED = "The game cannot be saved just now. Nothing is lost while it runs, and it keeps trying."


async def once_saved(done: str, roster: Roster) -> str:
    return done if await roster.save() else f"{done} {NOT_SAVED}"


async def confirm(player: Player, done: str, roster: Roster) -> None:
    player.write(await once_saved(done, roster))
