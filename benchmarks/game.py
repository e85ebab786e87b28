"""Running `losttrail serve` for a benchmark, and logging players in to it."""

import asyncio
import os
import re
import resource
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from time import perf_counter
from typing import Literal

import psutil

from benchmarks.browser import BrowserClient
from benchmarks.characters import PASSWORD, CharacterSeed
from benchmarks.client import ACCEPT_GMCP, HOST, TIMEOUT_SECONDS, LoadClient
from benchmarks.report import InvalidRun
from benchmarks.usage import installed_program

MANY_FROM_ONE_ADDRESS = {"CONNECTIONS_PER_ADDRESS": 100_000, "MAX_CONNECTIONS": 100_000}
ANY_RATE = {**MANY_FROM_ONE_ADDRESS, "COMMANDS_PER_SECOND": 10**6, "INPUT_BYTES_PER_SECOND": 10**9}
LOGINS_AT_ONCE = 50
SUBCOMMAND_TIMEOUT_SECONDS = 600
SWING_SECONDS = 2.5


def environment(settings: Mapping[str, object]) -> dict[str, str]:
    """Return the environment for a server with these settings and none of the caller's own.

    The caller's settings could point at a real database.
    """
    kept = {
        key: text for key, text in os.environ.items() if not key.upper().startswith("LOSTTRAIL_")
    }
    kept.pop("PYTHONDONTWRITEBYTECODE", None)  # An installation has its modules compiled.
    return kept | {f"LOSTTRAIL_{name}": str(value) for name, value in settings.items()}


async def run_subcommand(*arguments: str | Path) -> float:
    """Run `losttrail ARGUMENTS`, and return the seconds that it took."""
    began = perf_counter()
    process = await asyncio.create_subprocess_exec(
        installed_program("losttrail"),
        *arguments,
        env=environment({}),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        output, _ = await asyncio.wait_for(process.communicate(), SUBCOMMAND_TIMEOUT_SECONDS)
    except TimeoutError:
        await _stop(process)
        raise InvalidRun(
            f"`losttrail {arguments[0]}` took over {SUBCOMMAND_TIMEOUT_SECONDS} s"
        ) from None
    if process.returncode:
        raise InvalidRun(f"`losttrail {arguments[0]}` failed: {output.decode()[-1000:]}")
    return perf_counter() - began


def client_kind(number: int, browsers: int) -> Literal["browser", "gmcp", "plain"]:
    """Return the client of a numbered player, where `browsers` percent of all use the page."""
    if (number + 1) * browsers // 100 > number * browsers // 100:
        return "browser"
    return "plain" if number % 4 else "gmcp"


class ServedGame:
    def __init__(self, gateway: int, log: Path) -> None:
        self.pids, self.port, self.log = [gateway], 0, log
        """The processes that serve players: the gateway, and then the game."""
        self.web_port = 0
        self.sources: dict[CharacterSeed, str] = {}
        """The source address of each character that does not connect from 127.0.0.1."""
        self.clients: set[LoadClient] = set()

    def find_processes(self) -> None:
        self.pids[1:] = [child.pid for child in psutil.Process(self.pids[0]).children()]

    async def connect(self, browser: bool = False, source: str | None = None) -> LoadClient:
        kind, port = (BrowserClient, self.web_port) if browser else (LoadClient, self.port)
        client = await kind.connect(port, "Name: ", source=source)
        self.clients.add(client)
        return client

    def hang_up(self, client: LoadClient) -> None:
        self.clients.discard(client)
        client.transport.abort()

    async def log_in(
        self, seed: CharacterSeed, gmcp: bool = False, browser: bool = False
    ) -> LoadClient:
        client = await self.connect(browser, self.sources.get(seed))
        if gmcp:
            client.transport.write(ACCEPT_GMCP)
        await client.ask(f"{seed.name} {PASSWORD}", "Exits:")
        if gmcp and b"Char.Vitals" not in client.last_reply:
            raise InvalidRun("a client that accepted GMCP was sent none")
        if isinstance(client, BrowserClient) and not client.panels:
            raise InvalidRun("a browser was sent no panels")
        return client

    async def log_in_all(
        self, seeds: Sequence[CharacterSeed], gmcp: bool = True, browsers: int = 0
    ) -> list[LoadClient]:
        """Log in many characters, and return their clients.

        `browsers` is the percent that use the page. With `gmcp`, every fourth telnet client takes
        GMCP.
        """
        gate = asyncio.Semaphore(LOGINS_AT_ONCE)

        async def enter(number: int, seed: CharacterSeed) -> LoadClient:
            async with gate:
                kind = client_kind(number, browsers)
                return await self.log_in(seed, gmcp and kind == "gmcp", kind == "browser")

        return await asyncio.gather(*(enter(*numbered) for numbered in enumerate(seeds)))


async def start_fights(clients: Sequence[LoadClient], to_a_room: int = 2) -> None:
    """Have each client attack an ox of its own.

    The attacks are spread over the time of one swing, as real players' would be.
    """

    async def attack(number: int, client: LoadClient) -> None:
        await asyncio.sleep(SWING_SECONDS * number / len(clients))
        await client.ask(f"kill {number % to_a_room + 1}.ox", "You attack")

    await asyncio.gather(*(attack(*numbered) for numbered in enumerate(clients)))


@asynccontextmanager
async def serving(
    data: Path,
    world: Path | None,
    settings: Mapping[str, object] = ANY_RATE,
    memory_cap: int | None = None,
) -> AsyncIterator[ServedGame]:
    """Run a server for the length of the block.

    It is an error if the server logs an error, or does not save and stop when asked.
    """
    log = data.with_name(f"{data.name}.log")
    with log.open("wb") as log_file:
        process = await asyncio.create_subprocess_exec(
            *(
                installed_program("losttrail"),
                "serve",
                "--host",
                HOST,
                "--port",
                "0",
                "--data",
                data,
            ),
            *("--web-port", "0"),
            *(("--world", world) if world else ()),
            env=environment(settings),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=log_file,
        )
    game = ServedGame(process.pid, log)
    try:
        game.port = await _announced_port(process, log, b"listening on ")
        game.web_port = await _announced_port(process, log, b"http://")
        game.find_processes()
        if memory_cap:
            for pid in game.pids:
                resource.prlimit(pid, resource.RLIMIT_DATA, (memory_cap, memory_cap))
        yield game
    finally:
        await _stop(process)
        for client in list(game.clients):
            game.hang_up(client)
    errors = [
        line
        for line in log.read_text().splitlines()
        if '"level": "error"' in line and "repeats left out" not in line
    ]
    if errors or process.returncode:
        raise InvalidRun(f"the server ended with {process.returncode}, and logged: {errors[:3]}")


async def _announced_port(process: asyncio.subprocess.Process, log: Path, after: bytes) -> int:
    assert process.stdout
    async for line in process.stdout:
        if announced := re.search(after + rb"[\d.]+:(\d+)", line):
            return int(announced[1])
    raise InvalidRun(f"the server did not start: {log.read_text()[-2000:]}")


async def _stop(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        process.terminate()
    try:
        await asyncio.wait_for(process.wait(), TIMEOUT_SECONDS)
    except TimeoutError:
        process.kill()
        await process.wait()
