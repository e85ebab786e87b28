"""The real `losttrail` in a process of its own, and a player's end of a real socket.

async with serving(tmp_path, world=write_world(tmp_path / "world", TEXTS)) as server:
    ann = await server.sign_up("Ann")
    assert "Saved." in await ann.type("save")
    assert await server.stop() == 0
"""

import asyncio
import os
import re
import shutil
import signal
import sys
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import asynccontextmanager, suppress

import psutil
import pytest

from tests.helpers import PASSWORD, PATIENCE_SECONDS

LOSTTRAIL = (sys.executable, "-m", "server")
GO_AHEAD = b"\xff\xf9"
SIGN_UP_ANSWERS = ("yes", PASSWORD, PASSWORD, "", "", "", "")

_TELNET = re.compile(rb"\xff(?:[\xfb-\xfe].|\xfa.*?\xff\xf0|[\xef-\xf9])", re.DOTALL)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def environment(**settings):
    """Return this process's environment, with only the given Losttrail settings."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("LOSTTRAIL_")}
    return kept | {f"LOSTTRAIL_{name.upper()}": str(value) for name, value in settings.items()}


def installed(*names):
    # Debian puts TinTin++ in /usr/games, which is not on root's path.
    folders = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"])
    for name in names:
        if path := shutil.which(name, path=folders):
            return path
    if os.environ.get("LOSTTRAIL_TEST_CLIENTS") == "required":
        pytest.fail(f"{names[0]} is not installed, and LOSTTRAIL_TEST_CLIENTS requires it")
    pytest.skip(f"{names[0]} is not installed")


def readable(data):
    """Decode received bytes, leaving out telnet sequences, colour and carriage returns."""
    text = _TELNET.sub(b"", data).decode("utf-8", "replace")
    return _COLOUR.sub("", text).replace("\r\n", "\n")


class Link:
    """A client that answers no telnet offer. `received` is every byte that has been read."""

    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer
        self.received = b""

    @classmethod
    async def open(cls, port, **options):
        return cls(*await asyncio.open_connection("127.0.0.1", port, **options))

    def send(self, *lines):
        self.writer.write("".join(f"{line}\r\n" for line in lines).encode())

    async def reply(self):
        """Read and return the text up to the next telnet Go Ahead."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            try:
                data = await self.reader.readuntil(GO_AHEAD)
            except asyncio.IncompleteReadError as ended:
                raise ConnectionError(f"closed after {readable(ended.partial)!r}") from None
        self.received += data
        return readable(data)

    async def until(self, pattern):
        """Read whole replies until the regular expression matches, and return them."""
        text = ""
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not re.search(pattern, text):
                    text += await self.reply()
        except TimeoutError:
            raise AssertionError(f"{pattern!r} did not come; what came: {text!r}") from None
        return text

    async def type(self, line, until=None):
        """Send a line and return the reply. Give `until` if a swing or the like may come first."""
        self.send(line)
        return await (self.until(until) if until else self.reply())

    async def rest(self):
        """Read and return the text up to the server's closing of the connection."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            data = await self.reader.read()
        self.received += data
        self.hang_up()
        return readable(data)

    def hang_up(self):
        self.writer.close()


class Connector:
    """Opens connections to the game on a port. `hang_up` closes all that it opened."""

    def __init__(self, port=None):
        self.port = port
        self._links = []

    async def connect(self):
        self._links.append(link := await Link.open(self.port))
        return link

    async def sign_up(self, name):
        link = await self.connect()
        link.send(name, *SIGN_UP_ANSWERS)
        await link.until(f"Welcome, {name}")
        return link

    async def log_in(self, name, password=PASSWORD):
        link = await self.connect()
        link.send(name, password)
        await link.until("Exits: ")
        return link

    def hang_up(self):
        for link in self._links:
            link.hang_up()


class Server(Connector):
    """A running `losttrail serve`. `printed` is its standard output, and `log` its error output."""

    def __init__(self, process, log_file):
        super().__init__()
        self.process = process
        self.printed = ""
        self._log_file = log_file

    @property
    def log(self):
        return self._log_file.read_text(encoding="utf-8")

    @property
    def game(self):
        """The game's process. During a restart there are two, and this is the older."""
        return min(psutil.Process(self.process.pid).children(), key=psutil.Process.create_time)

    async def until_printed(self, pattern):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not (found := re.search(pattern, self.printed)):
                line = await self.process.stdout.readline()
                assert line, f"the server ended before printing {pattern!r}: {self.log}"
                self.printed += line.decode()
        return found

    async def until_listening(self):
        await self.until_printed("Ctrl-C saves and stops")
        self.port = int(re.search(r"listening on \S+:(\d+)", self.printed)[1])

    async def ended(self):
        """Wait for the server to exit, and return its exit status."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            self.printed += (await self.process.stdout.read()).decode()
            return await self.process.wait()

    async def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return await self.ended()


def _reset_signal_handlers():
    """Restore the default signal handlers, which nohup and background jobs set to ignore."""
    for number in (signal.SIGHUP, signal.SIGINT):
        signal.signal(number, signal.SIG_DFL)


@asynccontextmanager
async def starting(folder, command=LOSTTRAIL, **settings):
    """Start `losttrail serve` in `folder`, with its data in `folder/data`. Kill it on leaving."""
    chosen = {"port": 0, "web_port": "off", "seed": 1, "commands_per_second": 1000, **settings}
    log_file = folder / f"server-{len(list(folder.glob('server-*.log')))}.log"
    with log_file.open("wb") as log:
        process = await asyncio.create_subprocess_exec(
            *command,
            "serve",
            cwd=folder,
            env=environment(**chosen),
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=log,
            preexec_fn=_reset_signal_handlers if os.name == "posix" else None,
        )
    server = Server(process, log_file)
    try:
        yield server
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        server.hang_up()
        await server.ended()


@asynccontextmanager
async def serving(folder, command=LOSTTRAIL, **settings):
    """Like `starting`, and also wait until the server listens."""
    async with starting(folder, command, **settings) as server:
        await server.until_listening()
        yield server
