"""Two ways to load a server: at a fixed pace, or as fast as it replies.

Each ends by itself, and every command that it sends must be answered.
"""

import asyncio
from collections.abc import Awaitable, Iterator, Sequence
from functools import partial
from math import inf
from time import perf_counter

from benchmarks.client import TIMEOUT_SECONDS, LoadClient, TimedRequest, request
from benchmarks.report import InvalidRun, ResultRow, percentile

PACE_SECONDS = 2.0
REPLY_TARGET_MS = 50
LOOK = request("look", "Exits:")
MIX = (
    LOOK,
    request("score", "Experience"),
    request("aggression 60", "aggression"),
    request("aim head", "You (?:will )?aim"),
    request("say Hold the line, and mind the horns.", 'You say, "'),
    LOOK,
    request("score", "Experience"),
    request("aggression 40", "aggression"),
    request("aim none", "You stop aiming"),
    request("say This one is tougher than it looks.", 'You say, "'),
)
FIGHTING_MIX = (
    *MIX[:5],
    request("guard", "You will guard|You raise your guard"),
    *MIX[5:],
    request("bash", "You will bash|You throw your weight|You can bash again|Bash takes"),
)


class Replies:
    """The reply times of one run.

    Times count from when a command was due, so a stall cannot hide the commands behind it.
    """

    def __init__(self) -> None:
        self.seconds: list[float] = []
        self.driver_lag: list[float] = []
        self._came_at: list[float] = []

    def note(self, due: float) -> None:
        now = perf_counter()
        self.seconds.append(now - due)
        self._came_at.append(now)

    @property
    def longest_pause(self) -> float:
        """The longest time in which a reply was owed and none came, to anyone."""
        longest, owed_since = 0.0, inf
        # Backwards, because the first reply after a pause need not be the one owed longest.
        for place in reversed(range(len(self.seconds))):
            came_at = self._came_at[place]
            owed_since = min(owed_since, came_at - self.seconds[place])
            previous = self._came_at[place - 1] if place else -inf
            longest = max(longest, came_at - max(owed_since, previous))
        return longest

    def rows(self, subject: str) -> Iterator[ResultRow]:
        yield ResultRow(f"{subject} p50", percentile(self.seconds, 50) * 1000, "ms")
        yield ResultRow(
            f"{subject} p99", percentile(self.seconds, 99) * 1000, "ms", REPLY_TARGET_MS
        )
        yield ResultRow(f"{subject} worst of {len(self.seconds):,}", max(self.seconds) * 1000, "ms")


async def paced_load(
    clients: Sequence[LoadClient],
    during: Awaitable[object],
    pace: float = PACE_SECONDS,
    mix: Sequence[TimedRequest] = MIX,
) -> Replies:
    """Have each client send commands at a fixed pace, answered or not, until `during` is done."""
    replies, ending = Replies(), asyncio.ensure_future(during)
    began, gap, sent = perf_counter(), pace / len(clients), 0
    while not ending.done():
        while (due := began + sent * gap) <= (now := perf_counter()):
            lap, place = divmod(sent, len(clients))
            clients[place].send(mix[(lap + place) % len(mix)], due, replies.note)
            replies.driver_lag.append(now - due)
            sent += 1
        await asyncio.sleep(0.001)
    ending.result()
    await _all_answered(clients)
    return replies


async def closed_loop(clients: Sequence[LoadClient], command: TimedRequest, seconds: float) -> int:
    """Have each client repeat a command as soon as it is answered. Return how many replies."""
    deadline, count = perf_counter() + seconds, 0

    def again(client: LoadClient, _: float) -> None:
        nonlocal count
        count += 1
        if perf_counter() < deadline:
            client.send(command, 0, callbacks[client])

    callbacks = {client: partial(again, client) for client in clients}
    for client in clients:
        client.send(command, 0, callbacks[client])
    await asyncio.sleep(seconds)
    await _all_answered(clients)
    return count


async def _all_answered(clients: Sequence[LoadClient]) -> None:
    deadline = perf_counter() + TIMEOUT_SECONDS
    while waiting := [client for client in clients if client.awaited]:
        if dropped := sum(client.closed for client in waiting):
            raise InvalidRun(f"the server dropped {dropped} players")
        if perf_counter() > deadline:
            answer, read = waiting[0].awaited[0][0].pattern, waiting[0].unmatched[:400]
            raise InvalidRun(
                f"{len(waiting)} players wait for replies, one for {answer!r} after {read!r}"
            )
        await asyncio.sleep(0.005)
