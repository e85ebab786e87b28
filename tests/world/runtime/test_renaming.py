"""A rename leaves no old id anywhere in a live world, whatever is going on in it."""

import dataclasses
import re
import zlib
from collections.abc import Mapping

from msgspec import Struct
from pydantic import BaseModel

from content.editing.renaming import FileRenamer
from content.loading.loader import WorldFiles
from content.schema.sections import ZONE_SECTIONS
from tests.world.stories.test_random_stories import RandomStories
from world.runtime.reloading import apply_catalog

OLD_ID = re.compile(r"keep/(?!new-)\w")
IN_STORED_IDS = {"marks", "blocked_until", "ReactionRun.key"}
NOT_STATE = {"World.catalog", "World.base", "World.tables", "World.events"}


def with_every_id_renamed(catalog):
    files = WorldFiles({file: zlib.decompress(one) for file, one in catalog.packed_sources.items()})
    for section in ZONE_SECTIONS:
        for own in files.zones["keep"].ids[section]:
            edited = FileRenamer(files, section, "keep", own, f"new-{own}").edited()
            files = WorldFiles(files.sources | edited, [files])
    return files.catalog


def named_parts(value):
    if isinstance(value, BaseModel):
        return type(value).model_fields
    if dataclasses.is_dataclass(value):
        return [field.name for field in dataclasses.fields(value)]
    return value.__struct_fields__ if isinstance(value, Struct) else ()


def fields_with_old_ids(world):
    """Walk everything that the world holds, and yield the field of each old id in it."""
    waiting, seen = [("World", world), ("timers", list(world.timers))], {}
    while waiting:
        field, value = waiting.pop()
        if isinstance(value, str):
            if OLD_ID.search(value):
                yield f"{field}: {value}"
        elif id(value) not in seen:
            seen[id(value)] = value
            if isinstance(value, Mapping):
                value = [*value, *value.values()]
            if isinstance(value, list | tuple | set | frozenset):
                waiting += ((field, inner) for inner in value)
            for name in named_parts(value):
                path = f"{type(value).__name__}.{name}"
                if not {name, path} & (IN_STORED_IDS | NOT_STATE):
                    waiting.append((path, getattr(value, name, None)))


def test_no_old_id_is_left_and_play_goes_on_once_it_is_undone():
    play = RandomStories(1)
    world, catalog = play.world, play.world.catalog
    renamed = with_every_id_renamed(catalog)
    assert any(fields_with_old_ids(world))
    for _ in range(8):
        play.play(60)
        actors, timers = dict(world.actors), list(world.timers)
        list(apply_catalog(world, renamed))
        assert set(fields_with_old_ids(world)) == set()
        list(apply_catalog(world, catalog))
        assert world.actors == actors and set(timers) <= set(world.timers)
        play.check()
        play.facts.clear()
