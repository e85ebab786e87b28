"""A cache on disk of the measurements behind verdicts.

A job is a pure function with its arguments, and an arena's repr is the digest of every definition
that its fights can see. So a job's repr, with a digest of the program's own code, is its key: an
edit to one creature changes the keys of that creature's jobs alone. The files are JSON, and any
that cannot be read or written is treated as absent.
"""

import hashlib
import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, get_type_hints

import msgspec

import combat
import content
import world
from server.settings import Settings
from world.simulation.runner.sampling import LONG_STAGES, JobRunner

DAYS_KEPT = 30
"""An entry that has not been used for this long is deleted."""
_SUFFIX = ".verdict.json"


def cache_folder(settings: Settings) -> Path:
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    return settings.cache or Path(user_cache, "losttrail")


@cache
def _code_digest() -> bytes:
    digest = hashlib.sha256(sys.version.encode())
    for package in (combat, content, world):
        for file in sorted(Path(package.__path__[0]).rglob("*.py")):
            digest.update(file.read_bytes())
    return digest.digest()


@dataclass(frozen=True)
class CachedJobs:
    """A `JobRunner` that looks up the jobs of the long stages, and passes on all that it lacks."""

    folder: Path
    run: JobRunner

    def __call__(self, stage: str, jobs: Sequence[Any], /) -> list[Any]:
        if stage not in LONG_STAGES:
            return self.run(stage, jobs)
        entries = [CacheEntry(self._file_for(job), job) for job in jobs]
        found = [entry.read() for entry in entries]
        missing = [entry for entry, result in zip(entries, found, strict=True) if result is None]
        if missing:
            self._forget_the_unused()
        fresh = iter(self.run(stage, [entry.fill for entry in missing]))
        return [next(fresh) if result is None else result for result in found]

    def _file_for(self, job: "partial[Any]") -> Path:
        call = f"{job.func.__module__}.{job.func.__qualname__}{job.args!r}{job.keywords!r}"
        key = hashlib.sha256(_code_digest() + call.encode(errors="surrogatepass")).hexdigest()
        return self.folder / f"{key}{_SUFFIX}"

    def _forget_the_unused(self) -> None:
        oldest = time.time() - DAYS_KEPT * 24 * 60 * 60
        with suppress(OSError):
            for file in self.folder.glob(f"*{_SUFFIX}"):
                if file.stat().st_mtime < oldest:
                    file.unlink()


@dataclass(frozen=True)
class CacheEntry:
    file: Path
    job: "partial[Any]"

    def read(self) -> Any:
        """Return the job's stored result, or None."""
        try:
            result_type = get_type_hints(self.job.func)["return"]
            result = msgspec.json.decode(self.file.read_bytes(), type=result_type)
        except (OSError, msgspec.DecodeError):
            return None
        with suppress(OSError):
            self.file.touch()
        return result

    def fill(self) -> Any:
        """Run the job and store its result at once, so that an interrupted run loses little."""
        result = self.job()
        with suppress(OSError):
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self.file.write_bytes(msgspec.json.encode(result))
        return result
