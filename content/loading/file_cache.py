"""Caches parsed world files in the worker process, so each job parses only what has changed."""

import zlib
from collections.abc import Mapping
from pathlib import Path

from content.catalog.catalog import Catalog
from content.loading.garbage_collector import collector_paused
from content.loading.interrupted_edit import Contents
from content.loading.loader import WorldFiles
from content.registry import activate
from content.text.errors import BrokenWorld, EditRefused

PackedSources = Mapping[str, bytes]
"""Each file's compressed text, as in a running Catalog's `packed_sources`."""


class FileCache:
    """Keeps two parsed worlds: the running one, and the latest other, which may run next."""

    def __init__(self) -> None:
        self._kept: list[WorldFiles] = []

    def running(self, packed: PackedSources) -> WorldFiles:
        """Return the parsed files of the world that the server is running."""
        files = next((one for one in self._kept if one.packed == packed), None)
        if files is None:
            sources = {file: zlib.decompress(source) for file, source in packed.items()}
            with collector_paused():
                files = WorldFiles(sources, self._kept, loads_plugins=True)
            try:
                files.check_plugins()
            except BrokenWorld as broken:  # The code on disk has changed since the game started.
                raise EditRefused(f"A plugin must be mended first.\n{broken}") from None
        activate(files.registry)
        self._kept = [files, *(one for one in self._kept if one is not files)][:2]
        return files

    def in_folder(self, folder: Path) -> WorldFiles:
        return self._keep(WorldFiles.in_folder(folder, self._kept, with_copies=True))

    def edited(self, files: WorldFiles, edited: Contents) -> WorldFiles:
        """Return a world with some of its files replaced, added or removed."""
        sources = {**files.sources, **edited}
        kept = {file: source for file, source in sources.items() if source is not None}
        return self._keep(WorldFiles(kept, [files, *self._kept]))

    def _keep(self, files: WorldFiles) -> WorldFiles:
        self._kept[1:] = [files]
        return files


worker_files = FileCache()


@collector_paused()
def running_catalog(running: PackedSources) -> Catalog:
    """Return the worker process's own copy of the catalog that the server is running."""
    return worker_files.running(running).catalog
