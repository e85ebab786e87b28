"""Checks that a builder may change a zone, and has an admin review a draft before it opens."""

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
        raise Refusal("build-zone-not-draft", zone=zone)
    raise Refusal("build-zone-not-granted", zones=listed(list(player.account.zones)), zone=zone)


async def change_after_review(
    player: Player, change: Callable[[tuple[str, ...]], Awaitable[CatalogChanges]]
) -> CatalogChanges:
    """Make a change. If it would open a draft, first show the admin its review and ask."""
    seen: tuple[str, ...] = ()
    while (changes := await change(seen)).review:
        session = player.waiting_session()
        if seen:
            player.tell("publish-review-changed", tone="danger")
        seen = changes.review
        player.write("\n".join(seen), "notice")
        answer = await session.ask(session.message_text("publish-question"))
        if answer.strip().lower() not in ("y", "yes"):
            raise Refusal("publish-declined")
    return changes
