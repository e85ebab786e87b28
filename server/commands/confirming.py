"""Saying that a change is made once it would outlast a crash, or that it would not yet."""

from server.game.player import Player

NOT_SAVED = "The game cannot be saved just now. Nothing is lost while it runs, and it keeps trying."


async def once_saved(player: Player, done: str) -> str:
    return done if await player.game.roster.save() else f"{done} {NOT_SAVED}"


async def confirm(player: Player, done: str) -> None:
    player.write(await once_saved(player, done))
