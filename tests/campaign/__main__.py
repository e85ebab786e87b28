"""`python -m tests.campaign [CALLING] [--seed N]...`: play the story to its end, and report.

With no calling it plays and compares them all, and fails if one misses a target.
"""

import argparse
import asyncio
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from structlog.testing import capture_logs

from tests.campaign.plans import PLANS
from tests.campaign.playing import MOST_REST, MOST_SPREAD, play_campaign


def play(calling, seed, transcript=None):
    with TemporaryDirectory() as folder, capture_logs():
        return asyncio.run(play_campaign(Path(folder), calling, seed, transcript))


def compare(seeds):
    """Prints each calling's medians. Returns whether every target is met."""
    print("Calling   Hours  Range       Kills  Deaths  Wind-ups  Resting  Finished")
    hours, is_sound = [], True
    for calling in PLANS:
        runs = [play(calling, seed) for seed in seeds]
        times = sorted(run.hours for run in runs)
        rest = median(run.share("resting") for run in runs)
        finished = sum(run.has_finished_the_story for run in runs)
        hours.append(median(times))
        is_sound &= rest <= MOST_REST and finished == len(runs)
        print(
            f"{calling:9}{hours[-1]:6.1f}  {times[0]:.1f} to {times[-1]:.1f}"
            f"{median(run.kills for run in runs):7.0f}{median(run.deaths for run in runs):8.0f}"
            f"{median(run.warnings for run in runs):10.0f}{rest:9.0%}  {finished} of {len(runs)}"
        )
    spread = max(hours) / min(hours)
    print(f"The slowest takes {spread:.2f} times as long as the quickest.")
    return is_sound and spread <= MOST_SPREAD


parser = argparse.ArgumentParser(prog="python -m tests.campaign", description=__doc__)
parser.add_argument("calling", nargs="?", choices=PLANS)
parser.add_argument("--seed", type=int, nargs="+", default=[1])
parser.add_argument("--transcript", action="store_true", help="also print a calling's screen")
options = parser.parse_args()

if options.calling is None:
    sys.exit(0 if compare(options.seed) else 1)
for seed in options.seed:
    print(play(options.calling, seed, sys.stdout if options.transcript else None).report())
