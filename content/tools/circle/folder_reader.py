"""Finds the files of a `lib/world` folder and reads them into records. Names ignore case."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from content.tools.circle import record_parsers
from content.tools.circle.colours import colour_codes, families_in
from content.tools.circle.report import ImportReport, LeftOut
from content.tools.circle.scanner import (
    TEXT_ENDINGS,
    DamagedFile,
    ImportFailed,
    Scanner,
    leading_numbers,
)
from content.tools.circle.source_records import (
    CircleRoom,
    CircleWorld,
    CircleZone,
    Mob,
    Object,
    Script,
)
from content.tools.circle.zone_parser import parse_zones

LARGEST_FILE = 32_000_000

Step = TypeVar("Step")
Track = Callable[[list[Step], str], Iterable[Step]]
Parsed = TypeVar("Parsed")
Numbered = TypeVar("Numbered", CircleZone, CircleRoom, Mob, Object, Script)
Parser = Callable[[Scanner], Iterator[Parsed]]


def _entries(folder: Path | None) -> dict[str, Path]:
    if folder is None or not folder.is_dir():
        return {}
    return {path.name.lower(): path for path in sorted(folder.iterdir()) if path.name[0] != "."}


def _refuse_area_files(source: Path) -> None:
    """Name the format if the source is a `.are` file, or a folder or a whole game of them."""
    entries = _entries(source)
    names = [source.name.lower(), *entries, *_entries(entries.get("area"))]
    if source.exists() and any(name.endswith(".are") for name in names):
        raise ImportFailed(
            f"{source} is in another format: .are files are for ROM, Merc and SMAUG. "
            "Only the lib/world folder of CircleMUD, tbaMUD or one of their forks can be imported."
        )


def _world_folders(source: Path) -> dict[str, Path]:
    if not source.is_dir():
        _refuse_area_files(source)
        raise ImportFailed(f"{source} is not a folder. Give the game's lib/world folder.")
    entries = _entries(source)
    for inner in ("lib", "world"):
        if "wld" not in entries and inner in entries:
            entries = _entries(entries[inner])
    if "wld" not in entries:
        _refuse_area_files(source)
        raise ImportFailed(f"{source} holds no wld folder. Give the game's lib/world folder.")
    return entries


def _content(path: Path) -> str:
    """Return a file's text. Bytes that are not UTF-8 are kept, to be read later as Latin-1."""
    if not path.is_file():
        raise ImportFailed(f"{path} is not a file.")
    if path.stat().st_size > LARGEST_FILE:
        raise ImportFailed(f"{path} is larger than {LARGEST_FILE // 1_000_000} MB; split it.")
    content = path.read_bytes().decode("utf-8-sig", "surrogateescape")
    if "\0" in content[:8]:
        raise DamagedFile(str(path), 1, "this is binary or UTF-16 data; save it as UTF-8 text")
    return content


def _label(path: Path) -> str:
    return ascii(f"{path.parent.name}/{path.name}")[1:-1]


def _files(folder: Path | None, kind: str, report: ImportReport) -> list[Path]:
    """Return the files that a folder's index lists, in order, or all of them if it has no index."""
    entries = _entries(folder)
    present = [path for name, path in entries.items() if name.endswith(f".{kind}")]
    present.sort(key=lambda path: leading_numbers(path.name))
    if "index" not in entries:
        return present
    index = entries["index"]
    listed = []
    for name in dict.fromkeys(_content(index).partition("$")[0].lower().split()):
        if name in entries:
            listed.append(entries[name])
        else:
            report.note(LeftOut.ABSENT_FILE, _label(index.parent / name))
    for path in sorted(set(present) - set(listed)):
        report.note(LeftOut.UNLISTED_FILE, _label(path))
    return listed


class _Reader:
    def __init__(self, folders: dict[str, Path], report: ImportReport, track: Track[Path]) -> None:
        self._folders, self._report, self._track = folders, report, track
        self.colour_families: set[str] = set()

    def _parsed(self, path: Path, parse: Parser[Parsed]) -> list[Parsed]:
        """Parse a file, trying each game's rule for `~`, since files do not name their game."""
        content = _content(path)
        self._report.note(LeftOut.EMPTY_FILE, _label(path), not content.strip())
        self.colour_families |= families_in(content)
        errors = []
        for ending in TEXT_ENDINGS:
            scanner = Scanner(str(path), content, ending)
            try:
                records = list(parse(scanner))
            except DamagedFile as error:
                errors.append(error)
            else:
                for line in scanner.skipped_lines:
                    self._report.note(LeftOut.FORK_SECTION, f"{_label(path)}:{line}")
                return records
        raise max(errors, key=lambda error: error.line)

    def read(self, kind: str, noun: str, parse: Parser[Parsed]) -> Iterator[Parsed]:
        files = _files(self._folders.get(kind), kind, self._report)
        for path in self._track(files, f"Reading {noun}s"):
            try:
                yield from self._parsed(path, parse)
            except DamagedFile as error:
                # A world is whole without its scripts, most of which are left out anyway.
                if kind != "trg":
                    raise
                self._report.note(LeftOut.DAMAGED_SCRIPTS, f"{_label(path)}:{error.line}")

    def by_vnum(self, kind: str, noun: str, parse: Parser[Numbered]) -> dict[int, Numbered]:
        found: dict[int, Numbered] = {}
        for record in self.read(kind, noun, parse):
            if found.setdefault(record.vnum, record) is not record:
                self._report.note(LeftOut.DUPLICATE, f"{noun} {record.vnum}")
        return dict(sorted(found.items()))


def read_source(folder: Path, report: ImportReport, track: Track[Path]) -> CircleWorld:
    """Read every zone, room, mob, object, shop and script of a `lib/world` folder."""
    folders = _world_folders(folder)
    reader = _Reader(folders, report, track)
    source = CircleWorld(
        reader.by_vnum("zon", "zone", parse_zones),
        reader.by_vnum("wld", "room", record_parsers.parse_rooms),
        reader.by_vnum("mob", "mob", record_parsers.parse_mobs),
        reader.by_vnum("obj", "object", record_parsers.parse_objects),
        list(reader.read("shp", "shop", record_parsers.parse_shops)),
        reader.by_vnum("trg", "script", record_parsers.parse_scripts),
        colour_codes(reader.colour_families),
    )
    if not source.rooms:
        raise ImportFailed(f"{folders['wld']} holds no rooms, or its index lists none of them.")
    for name, path in _entries(folders.get("qst")).items():
        report.note(LeftOut.QUEST_FILE, _label(path), name.endswith(".qst"))
    return source
