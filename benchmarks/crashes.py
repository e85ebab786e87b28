"""SIGKILL each process while bots play, and count the kills that lost or doubled anything.

python -m benchmarks.crashes --kills 200
"""

import argparse
import asyncio
import os
import statistics
import sys
import tempfile
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

from tests.processes import LOSTTRAIL
from tests.server.crashes.trial import VICTIMS, crashes

# This code goes in `sitecustomize`, which every Python runs as it starts, the game's process too.
TEARING = """
from server.game.checkpoints import Checkpoints
whole, held_back = Checkpoints.gather, {}
def torn(checkpoints):
    global held_back
    checkpoint = whole(checkpoints)
    checkpoint.belongings, held_back = held_back, checkpoint.belongings
    return checkpoint
Checkpoints.gather = torn
"""


def torn_server(folder: Path) -> tuple[str, ...]:
    """Return the command of a server that is broken on purpose, to prove the trial works.

    That server saves items one checkpoint after the coins that paid for them.
    """
    (folder / "sitecustomize.py").write_text(TEARING)
    return ("env", f"PYTHONPATH={folder}{os.pathsep}{Path(__file__).parents[1]}", *LOSTTRAIL)


async def measure(folder: Path, kills: int, seed: int, command: tuple[str, ...]) -> bool:
    deeds: Counter[str] = Counter()
    outcomes: Counter[tuple[str, str]] = Counter()
    losses: list[float] = []
    unsound = 0
    async for crash in crashes(folder, islice(cycle(VICTIMS), kills), seed, command=command):
        faults = [verdict.fault for verdict in crash.verdicts if verdict.fault]
        unsound += bool(faults)
        deeds += crash.deeds
        outcomes[crash.victim, crash.outcome] += 1
        lost = max(verdict.seconds_lost for verdict in crash.verdicts)
        if crash.outcome in ("recovered", "stopped"):
            losses.append(lost)
        verdict = faults[0] if faults else f"sound, {lost:.2f} s of play lost"
        print(f"Kill {outcomes.total()}, {crash.victim}: {crash.outcome}; {verdict}", flush=True)
    print(f"{deeds.total():,} actions: {dict(deeds.most_common())}")
    for (victim, outcome), count in sorted(outcomes.items()):
        print(f"{victim}: {outcome} {count} times")
    print(f"{unsound} of {kills} kills left something doubled, lost or unsaved after `Saved.`")
    median, worst = statistics.median(losses), max(losses)
    print(f"Play lost when a playing game died: median {median:.2f} s, worst {worst:.2f} s")
    return not unsound


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--torn", action="store_true", help="break the checkpoint on purpose")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="losttrail-crashes-") as folder:
        command = torn_server(Path(folder)) if options.torn else LOSTTRAIL
        sound = asyncio.run(measure(Path(folder), options.kills, options.seed, command))
    sys.exit(not sound)


if __name__ == "__main__":
    main()
