"""Confirms a change only after it has been saved, with a warning if the save failed."""

from content.text.messages import Message
from server.game.player import Player
from server.game.roster import Roster


async def save_and_report(done: str | Message, roster: Roster) -> Message:
    """Save the game, and return the message or message id `done`, plus a warning if that failed."""
    message = Message(done) if isinstance(done, str) else done
    if await roster.save():
        return message
    return Message("done-but-not-saved", done=message, warning=Message("not-saved"))


async def confirm(player: Player, done: str | Message, roster: Roster) -> None:
    """Save the game, and then tell the player the message or message id `done`."""
    player.tell(await save_and_report(done, roster))
