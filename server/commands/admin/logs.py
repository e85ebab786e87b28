"""Admin commands that read the audit log and the event log."""

from collections.abc import Callable
from typing import TypeVar

from sqlmodel import Session

from server.commands.framework.registry import command
from server.game.checkpoints import Checkpoints
from server.game.player import Player
from server.game.word_matching import whole_number
from server.operations.event_log import address_key
from server.screen.text import format_timestamp, styled
from server.store import queries
from server.store.errors import StoreUnavailable
from server.store.store import Store
from server.store.tables import AuditEntry, Event
from world.model.refusal import Refusal

DEFAULT_ENTRIES = 20
MOST_ENTRIES = 100

_Entry = TypeVar("_Entry", AuditEntry, Event)


@command("Admin", role="admin", audited=False)
async def audit(player: Player, text: str, checkpoints: Checkpoints, store: Store) -> None:
    """Read the record of staff commands, newest last. Times are UTC.

    audit
    audit 50        the last 50
    audit bob 50    Bob's last 50
    """
    count, words = _count_and_words(text)
    who = words[-1] if words else None
    uncommitted = [
        entry for entry in checkpoints.uncommitted(AuditEntry) if who in (None, entry.staff.lower())
    ]
    entries = await _read_entries(
        player, store, lambda session: queries.audit(session, count, who), uncommitted
    )
    _show(
        player,
        [f"{format_timestamp(each.at)} {each.staff}: {each.action}" for each in entries[-count:]],
    )


@command("Admin", role="admin", audited=False)
async def events(player: Player, text: str, checkpoints: Checkpoints, store: Store) -> None:
    """Read the record of deaths, transfers, quest rewards and logins, newest last. Times are UTC.

    events
    events bob            those in which Bob had a part
    events 192.0.2.7 50   the last 50 from that address
    """
    count, words = _count_and_words(text)
    subject = words[-1] if words else ""
    if "/" in subject and not subject.endswith("/64"):
        raise Refusal("events-range-given")
    subject = subject.capitalize() if subject.isalpha() else address_key(subject)
    uncommitted = [
        each
        for each in checkpoints.uncommitted(Event)
        if not subject or subject in (each.name, each.other, each.address)
    ]
    found = await _read_entries(
        player, store, lambda session: queries.events_of(session, count, subject), uncommitted
    )
    _show(player, [_event_line(event) for event in found[-count:]])


def _event_line(event: Event) -> str:
    where = ", ".join(filter(None, (event.room, event.address)))
    return f"{format_timestamp(event.at)} {event.detail}{f' [{where}]' if where else ''}"


def _count_and_words(text: str) -> tuple[int, list[str]]:
    count, words = DEFAULT_ENTRIES, []
    for word in text.lower().split():
        if (number := whole_number(word)) is None:
            words.append(word)
        else:
            count = number
    if not 1 <= count <= MOST_ENTRIES:
        raise Refusal("log-count-invalid", most=MOST_ENTRIES)
    return count, words


async def _read_entries(
    player: Player,
    store: Store,
    query: Callable[[Session], list[_Entry]],
    uncommitted: list[_Entry],
) -> list[_Entry]:
    """Return the stored entries that the query finds, merged with those not yet saved.

    Some of the unsaved entries may be saved during the query, so duplicates are dropped.
    """
    try:
        committed = await store.read(query)
    except StoreUnavailable:
        player.tell("log-store-unavailable", tone="danger")
        return uncommitted
    uncommitted_ids = {entry.id for entry in uncommitted}
    entries = [entry for entry in committed if entry.id not in uncommitted_ids] + uncommitted
    return sorted(entries, key=lambda entry: entry.at)


def _show(player: Player, lines: list[str]) -> None:
    for line in lines:
        player.send(styled(line, "plain", player.display, hang=2))
    if not lines:
        player.tell("log-empty")
