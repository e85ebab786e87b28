"""Start the server, play, SIGKILL a process at a random moment, and judge; over and over."""

import asyncio
import random
import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress
from typing import NamedTuple

import psutil

from tests.helpers import until, write_world
from tests.processes import serving
from tests.server.crashes.bots import KINDS, PARTIES, Party, world_texts
from tests.server.crashes.ledger import COINS, Verdict

VICTIMS = {
    "game": (False, ["old"]),
    "gateway": (False, ["gateway"]),
    "both": (False, ["old", "gateway"]),
    "old game in a hand-over": (True, ["old"]),
    "new game in a hand-over": (True, ["new"]),
    "gateway in a hand-over": (True, ["gateway"]),
}
"""Whether a restart is under way, and which processes are killed."""
HAND_OVER_SECONDS = 0.08
"""A little longer than these six bots' hand-over, so that kills fall in every part of it."""

TRACKED = (*KINDS, COINS)
NAMES = [name for names in PARTIES.values() for name in names]


class Crash(NamedTuple):
    victim: str
    outcome: str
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


async def _kill(server, data, victim, dice):
    restarting, names = VICTIMS[victim]
    processes = {"gateway": psutil.Process(server.process.pid), "old": server.game}
    if restarting:
        _, control = await asyncio.open_unix_connection(data / "control.sock")
        control.write(b"restart\n")
        await until(lambda: len(processes["gateway"].children()) == 2)
        [processes["new"]] = set(processes["gateway"].children()) - {processes["old"]}
        await until(lambda: "handing_over" in server.log)
        await asyncio.sleep(dice.uniform(0, HAND_OVER_SECONDS))
        control.close()
    for name in names:
        with suppress(psutil.NoSuchProcess):  # The old game may have left already.
            processes[name].kill()


async def _play_until_killed(server, data, parties, victim, seconds, saving, dice):
    """Returns the time of the kill, once the server has ended."""
    await asyncio.gather(*(party.gather() for party in parties))
    playing = [asyncio.create_task(party.play(saving)) for party in parties]
    await asyncio.wait(playing, timeout=seconds)
    for stopped in filter(asyncio.Task.done, playing):
        stopped.result()
    await _kill(server, data, victim, dice)
    killed_at = time.monotonic()
    bots = [bot for party in parties for bot in party.bots]
    for bot in bots:
        bot.halted = True
    survives = "gateway" not in VICTIMS[victim][1]
    # Answers already on their way still count, above all a last `Saved.`
    await (_until_playing_again(server) if survives else asyncio.wait(playing))
    for task in playing:
        task.cancel()
    for ending in await asyncio.gather(*playing, return_exceptions=True):
        if not isinstance(ending, OSError | asyncio.CancelledError):
            raise ending
    if survives:
        for bot in filter(lambda bot: bot.logged_in, bots):
            await bot.link.type("score", until=f"{bot.name}.*level")
        assert await server.stop() == 0, server.log
    await server.ended()
    return killed_at


async def _until_playing_again(server):
    """A login is answered only by a game that plays, and a second one only if it lasted."""
    for _ in range(2):
        link = await server.connect()
        await link.until("Name: ")
        await asyncio.sleep(0.1)


def _outcome(victim, log):
    if "gateway" in VICTIMS[victim][1]:
        return "stopped" if victim == "both" else "saved and stopped"
    if "game_crashed" in log:
        return "recovered"
    return "played on" if "restart_failed" in log else "restarted"


def _judge(party, stored, killed_at, outcome):
    verdict = party.ledger.judge(stored, killed_at, rolled_back=outcome == "recovered")
    if verdict.actions_lost and outcome not in ("recovered", "stopped"):
        return Verdict(f"{verdict.actions_lost} actions are gone, though no playing game died")
    return verdict


async def crashes(folder, victims, seed, longest_play=1.5, **options):
    """One database lives through every kill. In about half the rounds, no bot saves or quits."""
    dice = random.Random(seed)
    world = write_world(folder / "world", world_texts())
    for number, victim in enumerate(victims):
        async with serving(folder, world=world, seed=number, **options) as server:
            if number == 0:
                await asyncio.gather(*(_sign_up(server, name) for name in NAMES))
            parties = [
                Party(way, server, stored_holdings(folder, way), random.Random(dice.random()))
                for way in PARTIES
            ]
            seconds, saving = dice.uniform(longest_play / 10, longest_play), dice.random() < 0.5
            killed_at = await _play_until_killed(
                server, folder / "data", parties, victim, seconds, saving, dice
            )
        outcome = _outcome(victim, server.log)
        verdicts = [
            _judge(party, stored_holdings(folder, party.way), killed_at, outcome)
            for party in parties
        ]
        yield Crash(victim, outcome, verdicts, sum((party.deeds for party in parties), Counter()))


async def _sign_up(server, name):
    link = await server.sign_up(name)
    link.send("quit")
    assert "Saved." in await link.rest()
