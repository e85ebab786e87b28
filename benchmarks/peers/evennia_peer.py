"""Evennia from PyPI, in an environment of its own, with only telnet on and only on loopback.

The environment and a seeded game are made once and kept. Portal and server count together.
"""

import asyncio
import os
import shutil
import socket
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from time import perf_counter

import psutil

from benchmarks.characters import PASSWORD, name_of
from benchmarks.client import HOST, TIMEOUT_SECONDS, LoadClient
from benchmarks.load import LOOK, closed_loop
from benchmarks.report import InvalidRun
from benchmarks.run import EvenniaFigures
from benchmarks.usage import CpuMeter, resident_bytes
from benchmarks.worlds import DESCRIPTION

RELEASE = "evennia==6.1.0"
NAMES = [name_of(number) for number in range(100)]
SCRIPTS = Path(__file__).with_name("evennia_scripts.py")
SETTINGS = f"""
import os

TELNET_INTERFACES = ["{HOST}"]
AMP_HOST = AMP_INTERFACE = "{HOST}"
TELNET_PORTS = [int(os.environ["PEER_TELNET_PORT"])]
AMP_PORT = int(os.environ["PEER_AMP_PORT"])
WEBSERVER_ENABLED = WEBCLIENT_ENABLED = WEBSOCKET_CLIENT_ENABLED = False
SSH_ENABLED = SSL_ENABLED = GAME_INDEX_ENABLED = False
IRC_ENABLED = RSS_ENABLED = GRAPEVINE_ENABLED = DISCORD_ENABLED = False
MAX_CONNECTION_RATE = MAX_COMMAND_RATE = 1_000_000
CREATION_THROTTLE_LIMIT = LOGIN_THROTTLE_LIMIT = None
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
"""


class Evennia:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.game = self.folder / "game"
        self.programs = self.folder / "env" / "bin"
        self.port, amp_port = _free_ports()
        self._environment = os.environ | {
            "PATH": f"{self.programs}{os.pathsep}{os.environ['PATH']}",
            "PEER_TELNET_PORT": str(self.port),
            "PEER_AMP_PORT": str(amp_port),
            "EVENNIA_SUPERUSER_USERNAME": "owner",
            "EVENNIA_SUPERUSER_EMAIL": "",
            "EVENNIA_SUPERUSER_PASSWORD": PASSWORD,
        }

    async def prepare(self, python: str) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        if not (self.programs / "evennia").exists():
            await self._run(python, "-m", "venv", "env", inside=self.folder)
            await self._run(self.programs / "pip", "install", RELEASE, inside=self.folder)
        if (self.game / "seeded").exists():
            return
        if (self.game / "server" / "conf").exists():
            shutil.rmtree(self.game)
        await self._run("evennia", "--init", "game", inside=self.folder)
        with (self.game / "server" / "conf" / "settings.py").open("a") as settings:
            settings.write(SETTINGS)
        await self._run("evennia", "migrate")
        # The first start makes the first room, and then restarts.
        async with self._running():
            await asyncio.sleep(15)
        await self._run("python", "-P", SCRIPTS, "seed", PASSWORD, DESCRIPTION, *NAMES)
        (self.game / "seeded").touch()

    async def measure(self, seconds: float) -> EvenniaFigures:
        began = perf_counter()
        async with self._running():
            clients = [await self._first_prompt()]
            start = perf_counter() - began
            pids = self._pids()
            # The first ten load the code that a login needs.
            clients += [await self._log_in(name) for name in NAMES[:10]]
            before = resident_bytes(pids)
            clients += await asyncio.gather(*map(self._log_in, NAMES[10:]))
            await closed_loop(clients[1:], LOOK, seconds / 5)
            memory = (resident_bytes(pids) - before) / len(NAMES[10:])
            with CpuMeter(pids) as meter:
                looks = await closed_loop(clients[1:], LOOK, seconds)
            if clients[1].last_reply.count(b"Plaa") < 9:
                raise InvalidRun(f"Evennia's room lacks its players: {clients[1].last_reply!r}")
            for client in clients:
                client.transport.abort()
        swing = float((await self._run("python", "-P", SCRIPTS, "swing")).split()[-1])
        return EvenniaFigures(meter.cpu / looks, memory, start, swing)

    async def _first_prompt(self) -> LoadClient:
        return await LoadClient.connect(self.port, "Welcome to", reply_end=b"")

    async def _log_in(self, name: str) -> LoadClient:
        client = await self._first_prompt()
        await client.ask(f"connect {name} {PASSWORD}", "Exits:")
        return client

    @asynccontextmanager
    async def _running(self) -> AsyncIterator[None]:
        """Start Evennia for the length of the block, and stop it afterwards.

        It waits for the launcher to finish, because a client that connects sooner is never greeted.
        """
        for stale in self.game.glob("server/*.pid"):
            stale.unlink()
        try:
            await asyncio.wait_for(self._run("evennia", "start"), TIMEOUT_SECONDS)
            yield
        finally:
            processes = [psutil.Process(pid) for pid in self._pids() if psutil.pid_exists(pid)]
            with suppress(TimeoutError, InvalidRun):
                await asyncio.wait_for(self._run("evennia", "stop"), 60)
            for survivor in psutil.wait_procs(processes, timeout=3)[1]:
                survivor.kill()

    def _pids(self) -> list[int]:
        return [int(file.read_text()) for file in self.game.glob("server/*.pid")]

    async def _run(self, *command: str | Path, inside: Path | None = None) -> str:
        # The output goes to a file, because the daemons would hold a pipe open.
        log = self.folder / "last-command.log"
        with log.open("wb") as output:
            process = await asyncio.create_subprocess_exec(
                *command,
                cwd=inside or self.game,
                env=self._environment,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            await process.wait()
        finally:
            with suppress(ProcessLookupError):
                process.kill()
        if process.returncode:
            raise InvalidRun(f"{command[0]} {command[1]} failed: {log.read_text()[-2000:]}")
        return log.read_text()


def _free_ports() -> list[int]:
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server((HOST, 0))) for _ in range(2)]
        return [listener.getsockname()[1] for listener in held]
