"""Walking unseen."""

from server.commands.building import TOPIC
from server.commands.building.rights import check_builds_in
from server.commands.registry import command
from server.game.bounds import UNSEEN
from server.game.player import Player
from server.game.typed_words import on_or_off
from world.places.unseen import set_unseen


@command(TOPIC, role="builder", in_full=True)
def unseen(player: Player, text: str) -> None:
    """Walk unseen and unharmed, or stop. You pass through a zone's doors, set off no reaction, and
    are left out of `who`. You can look, build, `tell` and `chat`, but not fight, touch or speak
    aloud. It lasts through a logout.

        unseen
        unseen off
    """
    character = player.character
    wanted = on_or_off(text, character.unseen)
    if wanted:
        check_builds_in(player, character.room.zone)
    if wanted != character.unseen:
        set_unseen(player.world, character, wanted)
    player.write(UNSEEN if wanted else "You can be seen.", "notice")
