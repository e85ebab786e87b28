"""Looking further than the next room."""

from server.commands.looking import TOPIC
from server.commands.registry import command
from server.game.player import Player
from server.screen.descriptions.doors import scan_lines
from server.screen.text import styled
from world.abilities import check_able


@command(TOPIC)
def scan(player: Player, text: str) -> None:
    """See who is within three rooms in each direction. A closed door hides what is behind it."""
    check_able(player.character, "seeing")
    lines = scan_lines(player.world, player.character.room.id) or ["You see no one nearby."]
    player.send(styled("\n".join(lines), "plain", player.display, hang=2))
