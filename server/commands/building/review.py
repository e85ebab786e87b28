"""The `diff`, `submit`, `discard` and `workshop` commands, and a review as text."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from content.catalog.catalog import published_id
from content.editing.merging import Change
from content.editing.review import Reference, Review
from content.text.messages import Message
from content.text.phrases import counted, listed
from server.building.service import BuildService
from server.building.work_status import status_of, unpublished_zones
from server.commands.building.definition_lookup import HERE, find_definition
from server.commands.building.edit import checked
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.sessions import Sessions
from server.settings import Settings
from world.model.refusal import Refusal

MOST_LINES = 30
"""How many lines of each part of a review are shown, unless the builder asks for all."""
MOST_REWARDS = 3


def zone_named(player: Player, text: str) -> str:
    """Return the published id of the zone that is named, or else of the one at hand."""
    granted = player.account.zones
    if not text and len(granted) == 1:
        return granted[0]
    return published_id(find_definition(player, text or HERE, ("zone",)).id)


@command("Building", role="builder", audited=False, in_full=True)
async def diff(player: Player, text: str, build_service: BuildService) -> None:
    """Read what publishing a working copy or a draft would change, with its warnings, what it pays
    and where it reaches. Long parts are cut short unless you add `all`.

        diff
        diff moor
        diff moor all
    """
    words = text.lower().split()
    is_whole = words[-1:] == ["all"]
    zone = zone_named(player, " ".join(words[:-1] if is_whole else words))
    show_review(player, await build_service.review(player, zone), is_whole)


@command("Building", role="builder", audited=False, in_full=True)
async def submit(player: Player, text: str, build_service: BuildService) -> None:
    """Ask the admins to review your working copy or draft, and publish it. You can go on editing,
    and they are then told that it has changed.

        submit
        submit moor
    """
    zone = zone_named(player, text)
    checked(await build_service.submit(player, zone))
    player.tell("submit-done", zone=zone, tone="good")


@command("Building", role="builder", audited=False, in_full=True)
async def discard(player: Player, text: str, build_service: BuildService) -> None:
    """Throw away a zone's working copy, with everyone's work in it. `undo` brings it back.

    discard moor
    """
    if not text:
        raise Refusal("discard-usage")
    zone = zone_named(player, text)
    checked(await build_service.discard(player, zone))
    player.tell("discard-done", zone=zone, tone="good")


@command("Building", role="builder", audited=False, in_full=True)
def workshop(player: Player, text: str, sessions: Sessions, settings: Settings) -> None:
    """Show the address of the workshop, where you build in a browser. List the working copies and
    drafts that you may build in, and how far each has come.
    """
    if sessions.page_url:
        site = next(iter(settings.web_origins), sessions.page_url).rstrip("/")
        player.tell("workshop-address", address=f"{site}/workshop")
    catalog = player.world.catalog
    zones = player.account.zones or unpublished_zones(catalog)
    for zone in zones:
        player.tell(status_of(catalog, zone))
    player.tell("workshop-hint" if zones else "workshop-empty", tone="quiet")


def show_review(player: Player, review: Review, is_whole: bool = False) -> None:
    def part(title: str, lines: Sequence[object]) -> None:
        if lines:
            shown = lines if is_whole else lines[:MOST_LINES]
            player.write("")
            player.tell(Message(title, zone=review.zone), tone="title")
            for line in shown:
                text = player.message_text(line) if isinstance(line, Message) else line
                player.write(f"  {text}")
            if unshown := len(lines) - len(shown):
                player.tell("review-more", count=f"{unshown:,}", zone=review.zone, tone="notice")

    player.tell(status_of(player.world.catalog, review.zone), tone="notice")
    changed = Counter(kind for kind, _ in {(one.kind, one.id): None for one in review.changes})
    counts = listed([counted(count, kind) for kind, count in changed.items()])
    player.tell(
        "review-summary" if counts else "review-unchanged", revision=review.revision, counts=counts
    )
    part("review-changes", [*map(_change_line, review.changes)])
    part("review-meanwhile", [*map(_change_line, review.changed_meanwhile)])
    part("review-conflicts", [*map(_conflict_line, review.conflicts)])
    part("review-errors", review.errors)
    part("review-warnings", [fault.message for fault in review.warnings])
    part("review-rewards", _reward_lines(review, is_whole))
    part(
        "review-references",
        [
            Message("review-reference", field=_field(one), kind=one.named_kind, id=one.named_id)
            for one in review.references
        ],
    )


def _field(place: Change | Reference) -> str:
    return f"{place.kind} {place.id} {place.path}".rstrip()


def _change_line(change: Change) -> str:
    field = _field(change)
    if change.before is None:
        return f"+ {field}: {change.after}"
    if change.after is None:
        return f"- {field}: {change.before}"
    return f"~ {field}: {change.before} -> {change.after}"


def _conflict_line(conflict: Change) -> Message:
    nothing = Message("review-nothing")
    return Message(
        "review-conflict",
        field=_field(conflict),
        in_zone=conflict.before or nothing,
        in_copy=conflict.after or nothing,
    )


def _reward_lines(review: Review, is_whole: bool) -> list[str]:
    lines = []
    for title, rewards in groupby(review.rewards, attrgetter("title")):
        amounts = [
            f"{one.id} {one.before:,} -> {one.after:,}" if one.before else f"{one.id} {one.after:,}"
            for one in rewards
        ]
        if len(amounts) > MOST_REWARDS and not is_whole:
            amounts[MOST_REWARDS:] = ["..."]
        lines.append(f"{title}: {', '.join(amounts)}")
    return lines


async def confirm_opening(player: Player) -> None:
    """Ask an admin who has just read a review whether to go on, and refuse unless they say yes."""
    session = player.waiting_session()
    answer = await session.ask(session.message_text("publish-question"))
    if answer.strip().lower() not in ("y", "yes"):
        raise Refusal("publish-declined")
