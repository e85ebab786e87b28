"""The worker process's jobs on a zone's unpublished work, which is a working copy or a draft."""

from pathlib import Path
from typing import Literal

import msgspec

from content.catalog.catalog import in_copy
from content.editing.comment_merging import merge_comments
from content.editing.editor import EditResult, check_drafts_are_current, commit
from content.editing.file_buffer import FileBuffer
from content.editing.merging import Change, changes_between, merge
from content.editing.permissions import Authority, check_granted
from content.editing.review import Review, review_of
from content.editing.working_copies import (
    ReviewNote,
    new_copy,
    note_file,
    original_file,
    review_note,
    work_zone,
)
from content.loading.file_cache import PackedSources, worker_files
from content.loading.garbage_collector import collector_paused
from content.loading.interrupted_edit import digest
from content.loading.loader import WorldFiles
from content.loading.zone_file import ZoneFile
from content.text.errors import EditRefused


class Publication:
    """The changes to the world's files that would publish a zone's work."""

    def __init__(self, running: WorldFiles, zone: str) -> None:
        self.running, self.zone, self.work = running, zone, _work(running, zone)
        if zone not in running.zones:
            raise EditRefused(f"{zone} is gone. To bring it back, move its copy into zones/.")
        document = running.zones[zone].document
        current = FileBuffer(document.file, document.source)
        self.conflicts, self.changed_meanwhile = list[Change](), list[Change]()
        self.edited: dict[str, bytes | None] = {note_file(zone): None}
        if self.work.id == zone:
            current.remove(("draft",))
            self.edited[document.file] = current.document.source
        else:
            self.edited |= _without_copy(self.work, zone) | {document.file: self._merged(current)}

    def _merged(self, current: FileBuffer) -> bytes:
        copy, original = self.work.document, self.running.sources.get(original_file(self.zone))
        # A copy that was made by hand has no original, and is taken to be up to date.
        if original in (None, current.document.source):
            return copy.source
        zone = current.document
        was, wanted = (FileBuffer(copy.file, one).document for one in (original, copy.source))
        self.changed_meanwhile = changes_between(self.zone, was.tree or {}, zone.tree)
        self.conflicts = merge(self.zone, current, was.tree or {}, wanted.tree or {})
        merge_comments(current, zone, was, wanted)
        return current.document.source

    def files(self) -> WorldFiles:
        """Return the world's files as they would be afterwards."""
        return worker_files.edited(self.running, self.edited)

    def review(self) -> Review:
        return review_of(self.running, self.files(), self.zone)._replace(
            conflicts=self.conflicts,
            changed_meanwhile=self.changed_meanwhile,
            note=review_note(self.running.catalog, self.zone),
        )


def _work(files: WorldFiles, zone: str) -> ZoneFile:
    if work := work_zone(files.catalog, zone):
        return files.zones[work]
    raise EditRefused(f"{zone} is open, and has no working copy.")


def _without_copy(copy: ZoneFile, zone: str) -> dict[str, bytes | None]:
    return dict.fromkeys((copy.document.file, original_file(zone)))


@collector_paused()
def review_zone(folder: Path, running: PackedSources, zone: str) -> Review:
    files = worker_files.running(running)
    check_drafts_are_current(folder, files, [_work(files, zone).document.file])
    return Publication(files, zone).review()


@collector_paused()
def publish_zone(
    folder: Path, running: PackedSources, zone: str, revision: str, authority: Authority
) -> EditResult:
    """Put a zone's work into play, if it is still the revision that the admin has reviewed."""
    if not authority.is_admin:
        raise EditRefused("Only an admin publishes.")
    publication = Publication(worker_files.running(running), zone)
    if publication.review().revision != revision:
        raise EditRefused(f"{zone} has changed since that review.", "conflict")
    if publication.conflicts:
        raise EditRefused(f"{zone} and its working copy are in conflict.", "conflict")
    return commit(folder, publication.running, publication.edited, authority, may_open=True)


@collector_paused()
def leave_note(
    folder: Path,
    running: PackedSources,
    zone: str,
    state: Literal["submitted", "rejected"],
    name: str,
    reason: str,
    authority: Authority,
) -> EditResult:
    """Record that a zone's work is submitted for review, or that an admin has rejected it."""
    check_granted(authority, zone)
    if state == "rejected" and not authority.is_admin:
        raise EditRefused("Only an admin rejects work.")
    files = worker_files.running(running)
    if state == "submitted":
        review = review_zone(folder, running, zone)
        if review.errors:
            raise EditRefused(review.errors)
        if not (review.changes or review.conflicts):
            raise EditRefused(f"Nothing in {zone} has been changed, so there is nothing to submit.")
    note = ReviewNote(state, name, reason, digest(_work(files, zone).document.source))
    return commit(folder, files, {note_file(zone): msgspec.json.encode(note)}, authority)


@collector_paused()
def open_copy(folder: Path, running: PackedSources, zone: str, authority: Authority) -> EditResult:
    """Give an open zone a working copy, unless it has one."""
    check_granted(authority, zone)
    files = worker_files.running(running)
    return commit(folder, files, new_copy(files, zone), authority)


@collector_paused()
def discard_copy(
    folder: Path, running: PackedSources, zone: str, authority: Authority
) -> EditResult:
    check_granted(authority, zone)
    files = worker_files.running(running)
    if (copy := files.zones.get(in_copy(zone))) is None:
        raise EditRefused(f"{zone} has no working copy.")
    return commit(folder, files, _without_copy(copy, zone), authority)
