"""Changing to newly installed code, with everyone still connected."""

from server.commands.admin import TOPIC
from server.commands.registry import command
from server.game.player import Player
from server.screen.output import Outbox
from server.wire import RestartWanted
from world.refusal import Refusal


@command(TOPIC, role="admin", in_full=True)
def restart(player: Player, text: str, outbox: Outbox) -> None:
    """Start the code that is installed now, with the world's files as they are now, and hand the
    game over to it. No one is disconnected, and fights go on. If the new code or the world fails
    to load, this game plays on, and you read why."""
    if text:
        raise Refusal("`restart` alone restarts the game, at once.")
    outbox.post(RestartWanted(player.session.connection if player.session else 0))
    player.write("The new game is loading. Play goes on meanwhile.")
