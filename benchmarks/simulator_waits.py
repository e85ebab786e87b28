"""How long a builder waits for the simulator, on a copy of the shipped world.

Run it with `python benchmarks/simulator_waits.py`. Give it the `losttrail` program of another
version, to time that one's `simulate` and `check --balance` in the same run.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from content.editing.editor import apply_edit
from content.editing.operations import Set
from content.loading.loader import load_world

SIMULATE = ("simulate", "warrior:9", "old-grindle", "--play", "attentive")
TUNE = ("tune", "old-grindle", "--win", "60%")
CHECK = ("check", "--balance")
EDITS = (("fen/mud-crab", "80"), ("fen/old-grindle", "1500"))
"""An ordinary creature and a boss, each with a new health."""


def time_command(label: str, program: Path, arguments: tuple[str, ...], folder: Path) -> None:
    """Print the wall time and the CPU time that a command takes, its workers included."""
    settings = {"LOSTTRAIL_WORLD": str(folder / "world"), "LOSTTRAIL_CACHE": str(folder / "cache")}
    before, began = os.times(), perf_counter()
    subprocess.run(
        [program, *arguments], env=os.environ | settings, capture_output=True, check=True
    )
    seconds, after = perf_counter() - began, os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])
    print(f"{label:<48}{seconds:7.1f} s{cpu:7.1f} s of CPU", flush=True)


def copy_of_the_world(program: Path, folder: Path) -> Path:
    subprocess.run([program, "new", folder / "world"], capture_output=True, check=True)
    return folder


def main(other: Path | None) -> None:
    ours = Path(sys.executable).with_name("losttrail")
    with TemporaryDirectory() as scratch:
        if other:
            folder = copy_of_the_world(other, Path(scratch, "other"))
            time_command("simulate, the other version", other, SIMULATE, folder)
            time_command("check --balance, the other version", other, CHECK, folder)
        folder = copy_of_the_world(ours, Path(scratch, "ours"))
        time_command("simulate", ours, SIMULATE, folder)
        time_command("tune", ours, TUNE, folder)
        time_command("check --balance, cold", ours, CHECK, folder)
        time_command("check --balance, unchanged", ours, CHECK, folder)
        for creature, health in EDITS:
            sources = load_world(folder / "world").packed_sources
            apply_edit(folder / "world", sources, [Set("creature", creature, "health", health)])
            time_command(f"check --balance, after editing {creature}", ours, CHECK, folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
