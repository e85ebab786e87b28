"""Keeps a copy of the running world's files, and of the operator's plugins, in the data folder.

If the game crashes while the real files have errors, it starts again from this copy.
"""

import asyncio
import os
import shutil
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec
import structlog

from content.catalog.catalog import Catalog
from content.loading.loader import BrokenWorld, load_texts
from content.loading.plugin_loader import use_plugin_folder
from world.model.world import World

FILE_NAME = "last-world"
PLUGINS_NAME = "last-plugins"
PLUGIN_SUFFIXES = (".py", ".yaml")
CHECK_SECONDS = 0.5

log = structlog.get_logger()


class LastWorld:
    """The file that holds the sources of the last world that was served."""

    def __init__(self, data: Path) -> None:
        self._file = data / FILE_NAME
        self._plugins = data / PLUGINS_NAME
        self._written: Mapping[str, bytes] | None = None
        self._is_failing = False

    def load(self) -> Catalog | None:
        """Load the copy. Return None if there is none, or the installed code cannot load it."""
        if self._plugins.is_dir():
            use_plugin_folder(self._plugins)
        try:
            packed = msgspec.msgpack.decode(self._file.read_bytes(), type=dict[str, bytes])
            return load_texts({file: zlib.decompress(source) for file, source in packed.items()})
        except (OSError, msgspec.DecodeError, zlib.error, BrokenWorld) as error:
            log.warning("last_world_unusable", reason=str(error))
            return None

    def forget(self) -> None:
        """Delete the copy."""
        with suppress(OSError):
            self._file.unlink()

    def keep_plugins(self, folder: Path | None) -> None:
        """Replace the copy of the operator's plugins. They change only when a game starts."""
        shutil.rmtree(self._plugins, ignore_errors=True)
        if folder is None:
            return
        try:
            self._plugins.mkdir(mode=0o700)
            for file in folder.iterdir():
                if file.suffix.lower() in PLUGIN_SUFFIXES:
                    shutil.copy(file, self._plugins)
        except OSError as error:
            log.warning("last_world_not_kept", file=str(self._plugins), reason=error.strerror)

    async def keep_updated(self, world: World) -> None:
        """Rewrite the copy whenever the world is edited or reloaded, until cancelled."""
        while True:
            await self.update(world.catalog)
            await asyncio.sleep(CHECK_SECONDS)

    async def update(self, catalog: Catalog) -> None:
        """Write the catalog's sources if they have changed. A failed write is tried again."""
        if catalog.packed_sources is not self._written:
            try:
                await asyncio.to_thread(self._write, catalog.packed_sources)
            except OSError as error:
                if not self._is_failing:
                    log.warning("last_world_not_kept", file=str(self._file), reason=error.strerror)
                self._is_failing = True
            else:
                self._written, self._is_failing = catalog.packed_sources, False

    def _write(self, packed: Mapping[str, bytes]) -> None:
        # The copy need only outlast a process and not the machine, so nothing is synced.
        unfinished = self._file.with_suffix(".new")
        flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)
        with os.fdopen(os.open(unfinished, flags, 0o600), "wb") as stream:
            stream.write(msgspec.msgpack.encode(packed))
        unfinished.replace(self._file)
