"""The `reload` command, which puts changes in the world's files into play."""

from pathlib import Path

from content.catalog.catalog import published_id
from content.checks.checker import CheckReport, check_files
from content.editing.permissions import Authority
from content.editing.reload_diff import CatalogChanges, files_to_reload
from content.loading.file_cache import PackedSources, worker_files
from content.loading.garbage_collector import collector_paused
from content.text.errors import BrokenWorld
from content.text.phrases import counted
from server.building.service import BuildService, authority_of
from server.commands.building.command_checks import SERVER_CHECKS
from server.commands.building.reload_impact import describe_removals
from server.commands.building.review import confirm_opening, show_review
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.roster import Roster
from server.store.store import Store
from world.model.refusal import Refusal

MOST_ERRORS_SHOWN = 20


@command("Building", role="builder", in_full=True)
async def reload(
    player: Player, text: str, build_service: BuildService, roster: Roster, store: Store
) -> None:
    """Put the world's files into play: all of their changes or, if they have a fault, none.
    `reload check` only tells what would change, and adds the warnings of `losttrail check`.
    A draft with a fault is passed over, and a granted builder reloads only their own work.

        reload
        reload check
    """
    if text.lower() not in ("", "check"):
        raise Refusal("reload-usage")
    before = player.world.base
    if text:
        changes = await build_service.reload(player, preview=True)
    else:
        changes = await _reload_after_review(player, build_service)
    if changes.errors:
        _report_errors(player, changes)
        return
    lines = [*changes.lines(), *await describe_removals(before, changes, roster, store)]
    if text:
        player.write("\n".join(lines))
        found = await build_service.query(warnings_of, build_service.folder, authority_of(player))
        if warnings := [*changes.warnings, *found]:
            player.write("\n".join(warnings), "notice")
        if changes.differences or changes.wholes:
            player.tell("reload-previewed")
    else:
        player.write("\n".join([player.message_text("reload-done"), *lines]), "good")
        if changes.warnings:
            player.write("\n".join(changes.warnings), "notice")


async def _reload_after_review(player: Player, build_service: BuildService) -> CatalogChanges:
    """Reload. If that would open a draft, first show the admin its review and ask."""
    confirmed: list[str] = []
    while (changes := await build_service.reload(player, confirmed)).reviews:
        if confirmed:
            player.tell("publish-review-changed", tone="danger")
        for review in changes.reviews:
            show_review(player, review)
        await confirm_opening(player)
        confirmed = [review.revision for review in changes.reviews]
    return changes


def _report_errors(player: Player, changes: CatalogChanges) -> None:
    player.write("\n".join(changes.lines(MOST_ERRORS_SHOWN)))
    errors = counted(changes.error_count, "error")
    player.tell("reload-failed", errors=errors, tone="danger")


def warnings_of(running: PackedSources, folder: Path, authority: Authority) -> list[str]:
    """Return the warnings on the files that a builder may reload. Runs in the worker process."""
    with collector_paused():
        try:
            files, _ = files_to_reload(folder, worker_files.running(running), authority)
        except BrokenWorld:  # A file has broken since the preview.
            return []
        warnings = check_files(files, SERVER_CHECKS).raw_warnings
        zones = authority.zones
        own = [one for one in warnings if zones is None or published_id(one.zone) in zones]
        return CheckReport(files, raw_warnings=own).warning_lines(MOST_ERRORS_SHOWN)
