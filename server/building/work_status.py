"""Says how far each zone's unpublished work has come, in `workshop`, a review and at login."""

from content.catalog.catalog import Catalog, published_id
from content.editing.working_copies import review_note
from content.text.messages import Message
from server.game.player import Player


def unpublished_zones(catalog: Catalog) -> list[str]:
    """Return the zones that are drafts or have a working copy."""
    return sorted({*map(published_id, catalog.drafts)})


def status_of(catalog: Catalog, zone: str) -> Message:
    if zone not in unpublished_zones(catalog):
        return Message("work-none", zone=zone)
    work = Message("work-draft" if zone in catalog.drafts else "work-copy", zone=zone)
    if (note := review_note(catalog, zone)) is None:
        return Message("work-unsubmitted", work=work)
    if note.state == "rejected":
        return Message("work-rejected", work=work, name=note.by, reason=note.reason)
    if note.is_outdated:
        return Message("work-changed", work=work, name=note.by)
    return Message("work-submitted", work=work, name=note.by)


def show_login_notices(player: Player) -> None:
    """Tell an admin what waits for review, and a granted builder what has been rejected."""
    catalog, is_admin = player.world.catalog, player.account.role == "admin"
    for zone in unpublished_zones(catalog) if is_admin else player.account.zones:
        note = review_note(catalog, zone)
        if note and note.state == ("submitted" if is_admin else "rejected"):
            player.tell(status_of(catalog, zone), tone="notice")
