"""What a builder starts from: a copy of the shipped world, and the JSON Schemas beside it."""

from pathlib import Path

from content.reading.folder import SHIPPED_WORLD, is_vacant, world_files
from content.reference.json_schemas import world_schema, zone_schema

SCHEMAS_FOLDER = "schemas"
WORLD_SCHEMA = "world.schema.json"
ZONE_SCHEMA = "zone.schema.json"

_SCHEMA_COMMENT = "# yaml-language-server: $schema="


def schema_comment(file: str) -> str:
    """The first line of a world's file, by which editors find its schema."""
    if "/" in file:
        return f"{_SCHEMA_COMMENT}../{SCHEMAS_FOLDER}/{ZONE_SCHEMA}\n"
    return f"{_SCHEMA_COMMENT}{SCHEMAS_FOLDER}/{WORLD_SCHEMA}\n"


def write_schemas(folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    texts = {folder / WORLD_SCHEMA: world_schema(), folder / ZONE_SCHEMA: zone_schema()}
    for path, text in texts.items():
        path.write_bytes(text.encode())
    return list(texts)


def write_new_world(folder: Path) -> None:
    """Raises FileExistsError unless the folder is new or empty."""
    if not is_vacant(folder):
        raise FileExistsError(0, "it exists, and is not an empty folder")
    for path in world_files(SHIPPED_WORLD):
        file = path.relative_to(SHIPPED_WORLD).as_posix()
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_bytes(schema_comment(file).encode() + path.read_bytes())
    write_schemas(folder / SCHEMAS_FOLDER)
