"""Finds and reads the files of a world's folder, and works out which zone each one is."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path, PurePosixPath

from combat.record import Record
from content.catalog.catalog import in_copy, is_in_copy
from content.loading.interrupted_edit import unwritten_files
from content.loading.yaml_reader import LARGEST_FILE
from content.schema.values import BASE_ZONE, fold, parse_id
from content.text.errors import BrokenWorld, ContentError, quoted

SHIPPED_WORLD = Path(__file__).parents[1] / "shipped"
WORLD_FILE = "world.yaml"
ZONES_FOLDER = "zones"
COPIES_FOLDER = "working-copies"
ORIGINAL_SUFFIX = ".original"
NOTE_SUFFIX = ".review"


class WorldLayout(Record, frozen=True):
    """Which file is world.yaml and which are zones, with the errors in their names."""

    world_file: str | None
    zone_files: list[tuple[str, str]]
    """Each zone's id and file."""
    errors: list[ContentError]


def _is_yaml(name: str) -> bool:
    return name.lower().endswith((".yaml", ".yml")) and not name.startswith((".", "#", "~"))


def is_among_copies(file: str) -> bool:
    return file.startswith(f"{COPIES_FOLDER}/")


def is_world_file(file: str) -> bool:
    """Return whether a path within a world's folder names one of the files that make the world."""
    path = PurePosixPath(file)
    if is_among_copies(file):
        is_wanted = _is_yaml(path.name) or path.suffix in (ORIGINAL_SUFFIX, NOTE_SUFFIX)
        return is_wanted and len(path.parts) == 2 and "/." not in file
    if len(path.parts) > 1:
        return fold(path.parts[0]) == ZONES_FOLDER and _is_yaml(path.name) and "/." not in file
    return _is_yaml(path.name) and fold(path.stem) == "world"


def is_missing_or_empty(folder: Path) -> bool:
    """Return whether a new world can go in a folder, because it is absent or empty."""
    return not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))


def world_files(folder: Path) -> Iterator[Path]:
    """Yield the paths of world.yaml, the zones and their copies, but no hidden or backup files."""
    for entry in sorted(folder.iterdir()):
        is_folder = fold(entry.name) in (ZONES_FOLDER, COPIES_FOLDER) and entry.is_dir()
        for path in sorted(entry.rglob("*")) if is_folder else [entry]:
            if is_world_file(path.relative_to(folder).as_posix()):
                yield path


def read_sources(folder: Path) -> tuple[dict[str, bytes | None], list[ContentError]]:
    """Return the bytes of each world file, and the errors. An unreadable file's bytes are None.

    An edit that is being written, or that a crash interrupted, is read as finished.
    """
    sources, errors = read_as_they_are(folder)
    for file, source in unwritten_files(folder, sources).items():
        if source is None:
            del sources[file]
        elif is_world_file(file):
            sources[file] = source
    return sources, errors


def read_as_they_are(folder: Path) -> tuple[dict[str, bytes | None], list[ContentError]]:
    """Read the world's files as `read_sources` does, but with no regard to an interrupted edit."""
    try:
        paths = list(world_files(folder))
        errors = list(_saved_as_text(folder))
    except OSError as error:
        message = f"cannot open the world's folder {folder}: {error.strerror}"
        raise BrokenWorld([ContentError(WORLD_FILE, 1, message)]) from None
    sources: dict[str, bytes | None] = {}
    for path in paths:
        file = path.relative_to(folder).as_posix()
        sources[file] = None
        try:
            if not path.is_file():
                raise OSError(0, "it is not an ordinary file")
            with path.open("rb") as stream:
                sources[file] = stream.read(min(path.stat().st_size, LARGEST_FILE) + 1)
        except OSError as error:
            errors.append(ContentError(file, 1, f"cannot read the file: {error.strerror}"))
    return sources, errors


def _saved_as_text(folder: Path) -> Iterator[ContentError]:
    """Yield an error for each `.yaml.txt` file. Notepad adds the `.txt` and Windows hides it."""
    for entry in sorted(folder.iterdir()):
        is_zones = fold(entry.name) == ZONES_FOLDER and entry.is_dir()
        paths = sorted(entry.iterdir()) if is_zones else [entry]
        for path in paths:
            meant = path.with_suffix("")
            is_world_file = _is_yaml(meant.name) and (is_zones or fold(meant.stem) == "world")
            if is_world_file and path.suffix.lower() == ".txt" and not meant.exists():
                message = f"the file's name ends in {path.suffix}; rename it to {meant.name}"
                yield ContentError(path.relative_to(folder).as_posix(), 1, message)


def classify_files(files: Iterable[str]) -> WorldLayout:
    """Sort file names into world.yaml and zones, noting misplaced or badly named files."""
    return _classified(frozenset(files))


@lru_cache(maxsize=2)  # Most edits keep the same files, and a large world has a thousand.
def _classified(files: frozenset[str]) -> WorldLayout:
    world_file, zone_files, errors = None, [], []
    first_files: dict[str, str] = {}
    for file in sorted(files, key=lambda file: (is_among_copies(file), file)):
        path = PurePosixPath(file)
        if path.suffix in (ORIGINAL_SUFFIX, NOTE_SUFFIX):
            continue
        if len(path.parts) == 1:
            if world_file:
                errors.append(ContentError(file, 1, f"{world_file} is already the world's file"))
            world_file = world_file or file
            continue
        try:
            zone = parse_id(path.stem)
        except ValueError as error:
            errors.append(ContentError(file, 1, f"the file's name is the zone's id, and {error}"))
            continue
        if zone == BASE_ZONE or is_in_copy(zone):
            errors.append(
                ContentError(file, 1, f"the zone id `{zone}` is reserved; rename the file")
            )
            continue
        zone = in_copy(zone) if is_among_copies(file) else zone
        if len(path.parts) > 2:
            errors.append(ContentError(file, 1, f"a zone file belongs directly in {ZONES_FOLDER}/"))
        elif first_files.setdefault(zone, file) != file:
            message = f"duplicate zone {quoted(zone)}; it is already {first_files[zone]}"
            errors.append(ContentError(file, 1, message))
        zone_files.append((zone, file))
    if world_file is None:
        message = "this file is missing; a world is a folder with world.yaml and zones/*.yaml"
        errors.append(ContentError(WORLD_FILE, 1, message))
    return WorldLayout(world_file, zone_files, errors)


SCHEMAS_FOLDER = "schemas"


WORLD_SCHEMA = "world.schema.json"


ZONE_SCHEMA = "zone.schema.json"


_SCHEMA_COMMENT = "# yaml-language-server: $schema="


def schema_comment(file: str) -> str:
    """Return the comment that opens a world file and tells editors where its JSON Schema is."""
    if "/" in file:
        return f"{_SCHEMA_COMMENT}../{SCHEMAS_FOLDER}/{ZONE_SCHEMA}\n"
    return f"{_SCHEMA_COMMENT}{SCHEMAS_FOLDER}/{WORLD_SCHEMA}\n"
