"""SIGKILL the real server while bots play, and count the restarts that lost or doubled anything.

python -m benchmarks.crashes --kills 200
"""

import argparse
import asyncio
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.processes import LOSTTRAIL
from tests.server.crashes.trial import TORN_LOSTTRAIL, crashes


async def measure(folder: Path, kills: int, seed: int, command: tuple[str, ...]) -> bool:
    deeds: Counter[str] = Counter()
    losses: list[float] = []
    unsound = 0
    async for crash in crashes(folder, kills, seed, command=command):
        faults = [verdict.fault for verdict in crash.verdicts if verdict.fault]
        unsound += bool(faults)
        deeds += crash.deeds
        losses.append(max(verdict.seconds_lost for verdict in crash.verdicts))
        outcome = faults[0] if faults else f"sound, {losses[-1]:.2f} s of play lost"
        print(f"Kill {len(losses)}: {outcome}", flush=True)
    print(f"{deeds.total():,} actions: {dict(deeds.most_common())}")
    print(f"{unsound} of {kills} restarts had something doubled, lost or unsaved after `Saved.`")
    print(f"Play lost: median {statistics.median(losses):.2f} s, worst {max(losses):.2f} s")
    return not unsound


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--torn", action="store_true", help="break the checkpoint on purpose")
    options = parser.parse_args()
    command = TORN_LOSTTRAIL if options.torn else LOSTTRAIL
    with tempfile.TemporaryDirectory(prefix="losttrail-crashes-") as folder:
        sound = asyncio.run(measure(Path(folder), options.kills, options.seed, command))
    sys.exit(not sound)


if __name__ == "__main__":
    main()
