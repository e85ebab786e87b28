"""Start the server, play, SIGKILL it at a random moment, restart it and judge; over and over."""

import asyncio
import random
import sqlite3
import sys
import time
from collections import Counter
from contextlib import closing
from typing import NamedTuple

from tests.helpers import write_world
from tests.processes import LOSTTRAIL, serving
from tests.server.crashes.bots import KINDS, PARTIES, Party, world_texts
from tests.server.crashes.ledger import COINS, Verdict

_TEARING = """
from server.cli import main
from server.game.checkpoints import Checkpoints
whole, held_back = Checkpoints.gather, {}
def torn(checkpoints):
    global held_back
    checkpoint = whole(checkpoints)
    checkpoint.belongings, held_back = held_back, checkpoint.belongings
    return checkpoint
Checkpoints.gather = torn
main()
"""
TORN_LOSTTRAIL = (sys.executable, "-c", _TEARING)
"""A server broken on purpose: items land one checkpoint after the coins that paid for them."""

TRACKED = (*KINDS, COINS)
NAMES = [name for names in PARTIES.values() for name in names]


class Crash(NamedTuple):
    verdicts: list[Verdict]
    deeds: Counter


def stored_holdings(folder, way):
    with closing(sqlite3.connect(folder / "data" / "losttrail.db")) as database:
        purses = database.execute("SELECT name, coins FROM vitals").fetchall()
        items = database.execute("SELECT coalesce(owner, room), kind FROM belongings").fetchall()
    holdings = Counter((holder, kind.removeprefix("town/")) for holder, kind in items)
    holdings.update({(name, COINS): coins for name, coins in purses})
    holders = (*PARTIES[way], f"town/{way}-market")
    return +Counter(
        {key: count for key, count in holdings.items() if key[0] in holders and key[1] in TRACKED}
    )


async def _play_until_killed(process, parties, seconds, saving):
    await asyncio.gather(*(party.gather() for party in parties))
    playing = [asyncio.create_task(party.play(saving)) for party in parties]
    stopped, _ = await asyncio.wait(playing, timeout=seconds)
    killed_at = time.monotonic()
    process.kill()
    # Answers already on their way still count, above all a last `Saved.`
    for ending in await asyncio.gather(*playing, return_exceptions=True):
        if stopped or not isinstance(ending, OSError):
            raise ending
    await process.wait()
    return killed_at


async def crashes(folder, kills, seed, longest_play=2.5, command=LOSTTRAIL):
    """One game lives through every kill. In every other round, no bot saves or quits."""
    dice = random.Random(seed)
    world = write_world(folder / "world", world_texts())
    parties, killed_at = [], 0.0
    for number in range(kills + 1):
        async with serving(folder, command, world=world, seed=number) as server:
            if number == 0:
                await asyncio.gather(*(_sign_up(server, name) for name in NAMES))
            stored = {way: stored_holdings(folder, way) for way in PARTIES}
            if parties:
                verdicts = [party.ledger.judge(stored[party.way], killed_at) for party in parties]
                yield Crash(verdicts, sum((party.deeds for party in parties), Counter()))
            if number == kills:
                return
            parties = [
                Party(way, server, stored[way], random.Random(dice.random())) for way in PARTIES
            ]
            seconds = dice.uniform(longest_play / 10, longest_play)
            killed_at = await _play_until_killed(server.process, parties, seconds, number % 2 == 0)


async def _sign_up(server, name):
    link = await server.sign_up(name)
    link.send("quit")
    assert "Saved." in await link.rest()
