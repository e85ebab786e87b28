"""What a builder's rights mean for their commands."""

from collections.abc import Awaitable, Callable

from content.editing.reload_diff import CatalogChanges
from content.text.phrases import listed
from server.game.player import Player
from server.game.zone_access import builds_in
from world.model.refusal import Refusal


def check_builds_in(player: Player, zone: str) -> None:
    if builds_in(player, zone):
        return
    if zone in player.account.zones:
        raise Refusal(f"{zone} is not a draft. You can build in it once an admin makes it one.")
    raise Refusal(f"You build only in {listed(list(player.account.zones))}, not in {zone}.")


async def once_reviewed(
    player: Player, change: Callable[[tuple[str, ...]], Awaitable[CatalogChanges]]
) -> CatalogChanges:
    """Make a change. If it opens a draft, the admin first reads its review as it then stands."""
    seen: tuple[str, ...] = ()
    while (changes := await change(seen)).review:
        session = player.waiting_session()
        if seen:
            player.write("It has changed meanwhile.", "danger")
        seen = changes.review
        player.write("\n".join(seen), "notice")
        if (await session.ask("Open it to players? (yes/no)")).strip().lower() not in ("y", "yes"):
            raise Refusal("It stays a draft.")
    return changes
