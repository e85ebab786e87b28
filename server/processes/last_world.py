"""A copy of the running world's files, on which a crashed game comes back if they are broken."""

import asyncio
import os
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec
import structlog

from content.catalog.catalog import Catalog
from content.loading.loader import BrokenWorld, load_texts
from world.model.world import World

FILE_NAME = "last-world"
CHECK_SECONDS = 0.5

log = structlog.get_logger()


class LastWorld:
    def __init__(self, data: Path) -> None:
        self._file = data / FILE_NAME
        self._written: Mapping[str, bytes] | None = None

    def load(self) -> Catalog | None:
        """None if there is no copy, or none that the installed code can load."""
        try:
            packed = msgspec.msgpack.decode(self._file.read_bytes(), type=dict[str, bytes])
            return load_texts({file: zlib.decompress(source) for file, source in packed.items()})
        except (OSError, msgspec.DecodeError, zlib.error, BrokenWorld) as error:
            log.warning("last_world_unusable", reason=str(error))
            return None

    def forget(self) -> None:
        with suppress(OSError):
            self._file.unlink()

    async def keep_updated(self, world: World) -> None:
        while True:
            await self.update(world.catalog)
            await asyncio.sleep(CHECK_SECONDS)

    async def update(self, catalog: Catalog) -> None:
        """If the copy cannot be written, the one before stays."""
        if catalog.packed_sources is not self._written:
            self._written = catalog.packed_sources
            try:
                await asyncio.to_thread(self._write, catalog.packed_sources)
            except OSError as error:
                log.warning("last_world_not_kept", file=str(self._file), reason=error.strerror)

    def _write(self, packed: Mapping[str, bytes]) -> None:
        # The copy need only outlast a process and not the machine, so nothing is synced.
        unfinished = self._file.with_suffix(".new")
        flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)
        with os.fdopen(os.open(unfinished, flags, 0o600), "wb") as stream:
            stream.write(msgspec.msgpack.encode(packed))
        unfinished.replace(self._file)
