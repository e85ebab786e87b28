"""Confirms a change only after it has been saved, with a warning if the save failed."""

from content.text.messages import Message
from server.game.player import Player
from server.game.roster import Roster


async def save_and_report(message: str | Message, roster: Roster) -> Message:
    """Save the game, and return the message that a change is made, plus a warning if saving failed.

    A message without words may be given by its id.
    """
    done = Message(message) if isinstance(message, str) else message
    if await roster.save():
        return done
    return Message("done-but-not-saved", done=done, warning=Message("not-saved"))


async def confirm(player: Player, message: str | Message, roster: Roster) -> None:
    """Save the game, and then tell the player the message that a change is made."""
    player.tell(await save_and_report(message, roster))
