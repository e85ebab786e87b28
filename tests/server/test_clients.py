"""Real clients, each on a terminal of its own, typed at and read as a player would."""

import asyncio
import os
import re
import socket
import termios
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager, suppress

import pytest

from tests.helpers import PASSWORD, PATIENCE_SECONDS
from tests.processes import LOSTTRAIL, SIGN_UP_ANSWERS, environment, installed
from tests.server.listening import listening
from tests.server.quick_world import QUICK_WORLD

COLUMNS = 60
# A client that redraws its input line may step back over it with a backspace.
_ESCAPES = re.compile(r"\x08|\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*\x07|[(]B|[=>78])")

TINTIN_SCRIPT = r"""#nop A script must begin with a command.
#event {IAC WILL GMCP} {#send {\xFF\xFD\xC9\}}
#event {IAC SB GMCP Char.Vitals IAC SE} {#variable vitals {%0}}
#alias {report} {#showme {GMCP says $vitals[maxhp] health};#info mccp}
#event {SESSION DISCONNECTED} {#gts #end}
#session game 127.0.0.1 PORT
"""
TINYFUGUE_SCRIPT = "/def -hDISCONNECT leave = /quit -y\n/connect 127.0.0.1 PORT\n"


def command_for(client, port, folder):
    script = folder / "script"
    if client == "tintin":
        script.write_text(TINTIN_SCRIPT.replace("PORT", str(port)))
        return installed("tt++"), "-G", script
    if client == "tinyfugue":
        script.write_text(TINYFUGUE_SCRIPT.replace("PORT", str(port)))
        return installed("tf5"), "-n", "-v", f"-f{script}"
    if client == "telnet":
        return installed("telnet"), "127.0.0.1", str(port)
    return *LOSTTRAIL, "connect", "--port", str(port)


class Screen:
    """All that a client has drawn on its terminal, and the keyboard."""

    def __init__(self, terminal):
        self.terminal = terminal
        self.drawn = b""
        self._read = 0
        self._changed = asyncio.Event()

    def take_output(self):
        self.drawn += os.read(self.terminal, 65536)
        self._changed.set()

    @property
    def text(self):
        return _ESCAPES.sub("", self.drawn.decode("utf-8", "replace"))

    async def until(self, pattern):
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not (found := re.compile(pattern).search(self.text, self._read)):
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise AssertionError(f"{pattern!r} is not on the screen:\n{self.text}") from None
        self._read = found.end()

    def press(self, keys):
        os.write(self.terminal, keys.encode())

    async def type(self, line, until):
        self.press(f"{line}\r")
        await self.until(until)


@asynccontextmanager
async def on_a_terminal(command, home):
    terminal, clients_end = os.openpty()
    termios.tcsetwinsize(clients_end, (24, COLUMNS))
    modes = termios.tcgetattr(clients_end)
    variables = environment() | {"TERM": "xterm", "LANG": "C.UTF-8", "HOME": str(home)}
    process = await asyncio.create_subprocess_exec(
        *command,
        **dict.fromkeys(("stdin", "stdout", "stderr"), clients_end),
        env={name: variables[name] for name in variables.keys() - {"COLUMNS", "LINES"}},
        start_new_session=True,
    )
    screen = Screen(terminal)
    asyncio.get_running_loop().add_reader(terminal, screen.take_output)
    try:
        yield screen
        await asyncio.wait_for(process.wait(), PATIENCE_SECONDS)
        assert termios.tcgetattr(clients_end)[3] & termios.ECHO == modes[3] & termios.ECHO
        screen.status = process.returncode
    finally:
        asyncio.get_running_loop().remove_reader(terminal)
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        os.close(terminal)
        os.close(clients_end)


@pytest.fixture
async def server(tmp_path):
    async with listening(tmp_path / "data", QUICK_WORLD) as server:
        server.game.tasks.start(server.game.ticker.run())
        yield server


async def sign_up(screen):
    await screen.until("Name:")
    questions = ("Create this", "Choose a pass", "Repeat the", "reader", "race", "calling", "pt]")
    for answer, question in zip(("Ann", *SIGN_UP_ANSWERS), (*questions, "HP: "), strict=True):
        await screen.type(answer, until=question)


@pytest.mark.parametrize("client", ["telnet", "tintin", "tinyfugue", "connect"])
async def test_a_client_signs_up_and_wins_a_fight(server, tmp_path, client):
    async with on_a_terminal(command_for(client, server.port, tmp_path), tmp_path) as screen:
        await sign_up(screen)
        ann = server.game.roster.online("Ann")
        # TinyFugue keeps the last column for itself.
        assert ann.session.client.width == COLUMNS - (client == "tinyfugue")
        screen.press("kill")
        await screen.until("kill")  # Typing shows again.
        await screen.type(" rat", until=r"\[To hit -?\d+ \| TPD \d+ \| TPO \d+ \| d100 \d+\]")
        await screen.until(r"You gain \d+ experience")
        if client == "tintin":
            await screen.type("report", until=r"GMCP says \d+ health")
            await screen.until(r"MCCP2: TOTAL IN: +[1-9]")
        await screen.type("quit", until="Saved. Goodbye.")
    assert "sesame" not in screen.text
    assert re.search(rb"\x1b\[[0-9;]*36[0-9;]*m(\x1b\[[0-9;]*m)*Exits", screen.drawn)


async def test_connect_edits_lines_and_keeps_passwords_out_of_its_history(server, tmp_path):
    up, left, erase, erase_line, interrupt = "\x1b[A", "\x1b[D", "\x7f", "\x15", "\x03"
    async with on_a_terminal(command_for("connect", server.port, tmp_path), tmp_path) as screen:
        await sign_up(screen)
        # The editor reloads its history as it draws the next prompt, so wait for that too.
        said = '(?s)You say, "世é!界".*>'
        await screen.type(f"junk{erase_line}say 世é界界{erase}{left}!", until=said)
        await screen.type(up, until=said)
        await screen.type(f"{up}{up}", until="no command 'yes'")
        screen.press(interrupt)
    assert screen.status == 0
    assert "sesame" not in screen.text


async def test_connect_neither_shows_nor_recalls_a_password_after_a_command(server, tmp_path):
    up, interrupt = "\x1b[A", "\x03"
    async with on_a_terminal(command_for("connect", server.port, tmp_path), tmp_path) as screen:
        await sign_up(screen)
        await screen.type("say hello", until="(?s)You say.*>")
        await screen.type(f"delete {PASSWORD}", until=r"(?s)delete \*{4}\s+`delete` alone.*>")
        await screen.type(up, until='You say, "hello"')
        screen.press(interrupt)
    assert "sesame" not in screen.text


async def connect_on_a_pipe(port, typed):
    process = await asyncio.create_subprocess_exec(
        *(*LOSTTRAIL, "connect", "--port", str(port)),
        **dict.fromkeys(("stdin", "stdout", "stderr"), PIPE),
    )
    shown, errors = await asyncio.wait_for(process.communicate(typed.encode()), PATIENCE_SECONDS)
    return process.returncode, shown.decode(), errors.decode()


async def test_connect_on_a_pipe_answers_every_line_in_plain_text(server):
    typed = "\n".join(["Ann", *SIGN_UP_ANSWERS, "say héllo"])
    status, shown, errors = await connect_on_a_pipe(server.port, typed)
    assert (status, errors) == (0, "")
    assert 'You say, "héllo"\n' in shown
    assert shown.replace("\n", "").isprintable()
    assert PASSWORD not in shown


async def test_connect_says_when_no_server_is_there():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        status, shown, errors = await connect_on_a_pipe(port, "")
    assert (status, shown) == (1, "")
    assert errors == (
        f"Cannot connect to 127.0.0.1 port {port}: connection refused. "
        "Is `losttrail serve` running there?\n"
    )
