"""`python -m benchmarks [SCENARIO...]`. Exits with 1 if a scenario fails or misses a target."""

import argparse
import gc
import resource
import sys
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import uvloop

from benchmarks.peers.evennia_peer import Evennia
from benchmarks.report import InvalidRun, ResultRow, print_table, write_json
from benchmarks.run import EvenniaFigures, RunOptions
from benchmarks.scenarios import (
    command_line,
    commands,
    crowd,
    disturb,
    edit,
    empty_server,
    fight,
    flood,
    instances,
    look,
    memory,
    restart,
    rules,
    simulating,
    workshop,
)
from benchmarks.usage import stolen_seconds

SCENARIOS: dict[str, Callable[[RunOptions], AsyncIterator[ResultRow]]] = {
    "look": look.look,
    "swings": simulating.swings,
    "start": empty_server.start,
    "idle": empty_server.idle,
    "fight": fight.fight,
    "rules": rules.rules,
    "crowd": crowd.crowd,
    "restart": restart.restart,
    "disturb": disturb.disturb,
    "edit": edit.edit,
    "workshop": workshop.workshop,
    "flood": flood.flood,
    "commands": commands.commands,
    "verbs": command_line.verbs,
    "memory": memory.memory,
    "instances": instances.instances,
}
BY_DEFAULT = ["look", "swings", "start", "idle", "fight", "rules", "restart", "disturb", "flood"]
GROUPS = {"wide": ["commands", "verbs"], "all": list(SCENARIOS)}
SIZES = ("players", "seconds", "rooms", "stored", "step", "browsers", "scale", "profile")
SWITCHES = ("uniform", "house_rules")


def _positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def positive_number(text: str) -> float:
        if not kind(text) > 0:
            raise ValueError(text)
        return kind(text)

    return positive_number


def _read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m benchmarks", description="See benchmarks/README.md."
    )
    add, whole, number = parser.add_argument, _positive(int), _positive(float)
    known = ", ".join((*SCENARIOS, *GROUPS))
    add("names", nargs="*", metavar="SCENARIO", help=f"{known} (default: {' '.join(BY_DEFAULT)})")
    add("--players", type=whole, metavar="N", help="players online; for flood, the abusers")
    add("--seconds", type=number, metavar="S", help="how long to measure")
    add("--rooms", type=whole, metavar="N", help="rooms in the generated world")
    add("--stored", type=whole, metavar="N", help="stored characters who are offline")
    add("--step", type=whole, metavar="N", help="fight: add N players until a target is missed")
    share = {
        "type": int,
        "choices": range(101),
        "default": RunOptions.browsers,
        "metavar": "PERCENT",
    }
    add("--browsers", **share, help="fight: the share of players who use the page")
    add("--uniform", action="store_true", help="fight and rules: make all the players alike")
    add("--no-house-rules", dest="house_rules", action="store_false", help="for fight and swings")
    add("--scale", type=number, default=1, help="multiplies wide's sizes, logins, and fights")
    add("--json", type=Path, metavar="FILE", help="also write every figure to FILE")
    add("--profile", type=Path, metavar="FILE", help="sample the server with py-spy")
    add("--evennia", action="store_true", help="install and measure Evennia too")
    add("--evennia-python", default=sys.executable, metavar="PATH", help="Python 3.12 or newer")
    cache = Path.home() / ".cache" / "losttrail" / "evennia"
    add("--evennia-folder", type=Path, default=cache, metavar="DIR", help="where it is kept")
    options = parser.parse_args()
    names = [name for word in options.names or BY_DEFAULT for name in GROUPS.get(word, [word])]
    if unknown := [name for name in names if name not in SCENARIOS]:
        parser.error(f"there is no scenario {unknown[0]}; choose from {known}")
    for file in filter(None, (options.json, options.profile)):
        if not file.parent.is_dir():
            parser.error(f"there is no folder {file.parent}")
    options.names = list(dict.fromkeys(names))
    return options


async def _measure_evennia(options: argparse.Namespace) -> EvenniaFigures:
    peer = Evennia(options.evennia_folder)
    await peer.prepare(options.evennia_python)
    return await peer.measure(min(options.seconds or 10, 10))


async def _collect(rows: AsyncIterator[ResultRow], into: list[ResultRow]) -> None:
    async for row in rows:
        into.append(row)


def main() -> int:
    options = _read_options()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    # The driver's own collections would show as the server's pauses.
    gc.disable()
    results: dict[str, list[ResultRow]] = {}
    failures: dict[str, str] = {}
    peer = None
    if options.evennia:
        try:
            peer = uvloop.run(_measure_evennia(options))
        except InvalidRun as fault:
            sys.exit(f"Evennia could not be measured: {fault}")
        results["evennia"] = peer.rows()
        print_table("evennia", results["evennia"])
    for name in options.names:
        began, stolen, results[name] = perf_counter(), stolen_seconds(), []
        with TemporaryDirectory(prefix="losttrail-benchmark-") as folder:
            run = RunOptions(
                Path(folder),
                evennia=peer,
                **{key: getattr(options, key) for key in SIZES + SWITCHES},
            )
            try:
                uvloop.run(_collect(SCENARIOS[name](run), results[name]))
            except (InvalidRun, OSError) as fault:
                failures[name] = str(fault)
        seconds = perf_counter() - began
        share = 100 * (stolen_seconds() - stolen) / seconds
        results[name].append(ResultRow("CPU withheld by the virtual machine's host", share, "%"))
        print_table(f"{name} ({seconds:.0f} s)", results[name])
        if name in failures:
            print(f"{name} FAILED: {failures[name]}\n", flush=True)
        if options.json:
            write_json(options.json, results, failures)
        gc.collect()
    return int(bool(failures) or any(row.missed for rows in results.values() for row in rows))


if __name__ == "__main__":
    sys.exit(main())
