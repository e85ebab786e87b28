"""Writes a new world for a builder: a copy of one that is shipped, with JSON Schemas beside it."""

from pathlib import Path

from content.loading.world_folder import (
    SCHEMAS_FOLDER,
    SHIPPED_WORLD,
    WORLD_SCHEMA,
    ZONE_SCHEMA,
    is_missing_or_empty,
    schema_comment,
    world_files,
)
from content.tools.reference.json_schemas import world_schema, zone_schema

BLANK_WORLD = SHIPPED_WORLD.parent / "blank"
STATION_WORLD = SHIPPED_WORLD.parent / "station"
RING_WORLD = SHIPPED_WORLD.parent / "ring"


def write_schemas(folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    texts = {folder / WORLD_SCHEMA: world_schema(), folder / ZONE_SCHEMA: zone_schema()}
    for path, text in texts.items():
        path.write_bytes(text.encode())
    return list(texts)


def write_new_world(folder: Path, source: Path = SHIPPED_WORLD) -> None:
    """Copy a world into a folder. Raise FileExistsError unless the folder is new or empty."""
    if not is_missing_or_empty(folder):
        raise FileExistsError(0, "it exists, and is not an empty folder")
    for path in world_files(source):
        file = path.relative_to(source).as_posix()
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_bytes(schema_comment(file).encode() + path.read_bytes())
    write_schemas(folder / SCHEMAS_FOLDER)
