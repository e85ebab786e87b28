"""Reads the journal of an edit of several files, so that no reader sees only a part of the edit.

`content.editing.file_writer` writes the journal before it replaces the first file, and removes it
after the last. If a crash leaves it behind, the world is read as if the edit had been finished.
"""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import msgspec

from combat.record import Record
from content.text.errors import BrokenWorld, ContentError

JOURNAL = ".unfinished-edit"

Contents = Mapping[str, bytes | None]
"""The bytes of each file by name, with None for a file that does not exist."""


class JournalEntry(Record, frozen=True):
    """One file of an edit: the digest of its old text, and its new text."""

    old_digest: str
    new: bytes | None


def digest(source: bytes | None) -> str:
    """Return a short checksum of a file's text, or an empty one if there is no file."""
    return "" if source is None else hashlib.sha256(source).hexdigest()[:32]


def encode_journal(before: Contents, after: Contents) -> bytes:
    entries = {file: JournalEntry(digest(before[file]), new) for file, new in after.items()}
    return msgspec.msgpack.encode(entries)


def unwritten_files(folder: Path, on_disk: Contents) -> Contents:
    """Return what an interrupted edit has yet to write, given the files as they are.

    A file that was changed by hand since then is left alone, and so is any that the edit would
    delete, since it may hold the only other copy of the work.
    """
    try:
        journal = (folder / JOURNAL).read_bytes()
        entries = msgspec.msgpack.decode(journal, type=dict[str, JournalEntry])
    except FileNotFoundError:
        return {}
    except (OSError, msgspec.DecodeError) as error:
        message = f"cannot read this record of an interrupted edit ({error}); remove it"
        raise BrokenWorld([ContentError(JOURNAL, 1, message)]) from None
    left = {file: entry for file, entry in entries.items() if on_disk.get(file) != entry.new}
    unwritten = {
        file: entry.new
        for file, entry in left.items()
        if digest(on_disk.get(file)) == entry.old_digest
    }
    if len(unwritten) < len(left):
        return {file: new for file, new in unwritten.items() if new is not None}
    return unwritten
