"""The `publish` and `reject` commands, with which an admin decides on builders' work."""

from content.editing.review import Review
from content.text.phrases import counted
from server.building.service import BuildService
from server.building.simulations import balance_of
from server.commands.building.edit import checked
from server.commands.building.reload_impact import describe_removals
from server.commands.building.review import confirm_opening, show_review, zone_named
from server.commands.building.simulating import progress_reporter, show_blocks
from server.commands.framework.arguments import first_word, required
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.roster import Roster
from server.store.store import Store
from world.model.refusal import Refusal


@command("Admin", role="admin", in_full=True, audited=False)
async def publish(
    player: Player, text: str, build_service: BuildService, roster: Roster, store: Store
) -> None:
    """Put a zone's working copy into play, or open a draft to players. You first read its review
    and the balance of its changed creatures, and are asked. `undo` takes it back.

        publish moor
        publish moor quick    without the balance
    """
    word, rest = first_word(text)
    is_quick = rest.lower() == "quick"
    zone = zone_named(player, word if is_quick else text)
    while True:
        review = await build_service.review(player, zone)
        show_review(player, review)
        if review.errors or review.conflicts:
            raise Refusal("publish-has-errors" if review.errors else "publish-has-conflicts")
        if review.creatures and not is_quick:
            await _show_balance(player, build_service, review)
        await confirm_opening(player)
        result = await build_service.publish(player, zone, review.revision)
        if all(fault.problem != "conflict" for fault in result.faults):
            break
        player.tell("publish-review-changed", tone="danger")
    changes = checked(result).changes
    player.tell("publish-done", zone=zone, tone="good")
    for line in await describe_removals(player.world.base, changes, roster, store):
        player.write(line, "notice")


async def _show_balance(player: Player, build_service: BuildService, review: Review) -> None:
    player.write("")
    player.tell("review-balance", tone="title")
    creatures = counted(len(review.creatures), "creature")
    player.tell("review-balance-begun", creatures=creatures, zone=review.zone, tone="quiet")
    try:
        balance = await balance_of(build_service, review, progress_reporter(player))
    except Refusal as refusal:
        player.tell("review-balance-unknown", reason=refusal.message, tone="danger")
    else:
        show_blocks(player, balance.blocks)


@command("Admin", role="admin", in_full=True, audited=False)
async def reject(player: Player, text: str, build_service: BuildService) -> None:
    """Send a working copy or a draft back to its builders, with the reason. Their work is kept.

    reject moor The boar pays too much for its level.
    """
    word, reason = first_word(text)
    required(reason, "reject-usage")
    zone = zone_named(player, word)
    checked(await build_service.reject(player, zone, reason))
    player.tell("reject-done", zone=zone, tone="good")
