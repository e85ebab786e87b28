"""`python -m tests.campaign [CALLING] [--seed N]`: play from level 1 to 20, and report."""

import argparse
import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from structlog.testing import capture_logs

from tests.campaign.plans import PLANS
from tests.campaign.playing import play_campaign

parser = argparse.ArgumentParser(prog="python -m tests.campaign", description=__doc__)
parser.add_argument("calling", nargs="?", choices=PLANS, default="warrior")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--transcript", action="store_true", help="also print the player's screen")
options = parser.parse_args()

with TemporaryDirectory() as folder, capture_logs():
    transcript = sys.stdout if options.transcript else None
    journal = asyncio.run(play_campaign(Path(folder), options.calling, options.seed, transcript))
print(journal.report())
