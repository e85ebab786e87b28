"""The client behind `losttrail connect`.

At a keyboard, the prompt and the half-typed line stay at the bottom while a fight scrolls above
them. On a pipe, lines go in and plain text comes out.
"""

import asyncio
import codecs
import os
import re
import shutil
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from prompt_toolkit import ANSI, Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import to_plain_text
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import BufferControl, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput, ConditionalProcessor, PasswordProcessor
from prompt_toolkit.output import create_output
from prompt_toolkit.renderer import print_formatted_text
from prompt_toolkit.styles import Style
from telnetlib3 import TelnetWriter
from telnetlib3.telopt import CHARSET, EOR, GA, GMCP, IAC, MCCP2_COMPRESS, NAWS, SB, SE, TTYPE

from server.errors import OperatorError

CONNECT_SECONDS = 10
READ_BYTES = 64 * 1024

_UNFINISHED_COLOUR = re.compile(r"(?:\x1b\[?[0-9;]*)?\Z")


class ServerConnection:
    """A telnet connection to the server, read as text.

    It negotiates only hidden typing, the window's size, and the GMCP module Echo.
    """

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self.writer = reader, writer
        self._telnet = TelnetWriter(self, None, client=True)  # type: ignore[arg-type]
        self._telnet.always_wont |= {TTYPE, CHARSET}
        self._telnet.always_dont |= {CHARSET, EOR, MCCP2_COMPRESS}
        self._telnet.set_ext_send_callback(NAWS, lambda: shutil.get_terminal_size()[::-1])
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._held_back = ""
        self._size: os.terminal_size | None = None
        self.at_prompt = False
        self.echoes = False
        """Whether the server echoes each line with passwords masked, so that we need not."""
        self._received = bytearray()
        self._wants_echo = False

    def ask_for_echo(self, remember: Callable[[str], None]) -> None:
        """Have the server echo typed lines. `remember` gets each one that is safe to keep."""

        def receive(name: str, body: Any) -> None:
            if name == "Echo.Start":
                self.echoes = True
            elif name == "Echo.Line" and self.echoes and not self.hiding:
                self._received += f"{body['text']}\n".encode()
                if body["text"] and not body["masked"]:
                    remember(body["text"])

        self._wants_echo = True
        self._telnet.always_do.add(GMCP)
        self._telnet.environ_encoding = "utf-8"  # It decodes GMCP with this.
        self._telnet.set_ext_callback(GMCP, receive)

    @property
    def hiding(self) -> bool:
        return self._telnet.will_echo

    def is_closing(self) -> bool:
        return self.writer.is_closing()

    async def read(self) -> str | None:
        """Return the next text from the server, or None once it has closed the connection."""
        try:
            data = await self._reader.read(READ_BYTES)
        except OSError as error:
            raise OperatorError(f"The connection was lost: {_cause(error)}.") from None
        if not data:
            return None
        for byte in data:
            if self._telnet.feed_byte(bytes([byte])):
                self._received.append(byte)
        shown, self._received = self._received, bytearray()
        if self._wants_echo and self._telnet.remote_option.enabled(GMCP):
            self._wants_echo = False
            self._telnet.send_gmcp("Core.Supports.Set", ["Echo 1"])
        self.at_prompt = data.endswith(IAC + GA)
        text = self._held_back + self._decoder.decode(shown).replace("\r", "")
        whole = _UNFINISHED_COLOUR.sub("", text)
        self._held_back = text[len(whole) :]
        return whole

    def write(self, data: bytes) -> None:
        if not self.is_closing():
            # RuntimeError: a pipe has ended, and our side of the connection with it.
            with suppress(RuntimeError):
                self.writer.write(data)

    def report_size(self) -> None:
        """Tell the server the terminal's size, if it has changed."""
        size = shutil.get_terminal_size()
        if self._telnet.local_option.enabled(NAWS) and size != self._size:
            self._size = size
            payload = size.columns.to_bytes(2) + size.lines.to_bytes(2)
            self.write(IAC + SB + NAWS + payload.replace(IAC, IAC + IAC) + IAC + SE)


class TerminalClient:
    """The interactive client: an input line at the bottom, with the game's text above it."""

    def __init__(self, remote: ServerConnection) -> None:
        self._remote = remote
        self._last_line = ""
        """The text received since the last line end, which is usually the prompt."""
        self._replaceable = False
        self._typed = Buffer(multiline=False, accept_handler=self._enter)
        remote.ask_for_echo(self._remember)
        keys = KeyBindings()
        keys.add("c-c")(lambda _: remote.writer.close())
        keys.add("c-d", filter=Condition(lambda: not self._typed.text))(
            lambda _: remote.writer.close()
        )
        line = BufferControl(
            self._typed,
            [
                ConditionalProcessor(PasswordProcessor(), Condition(lambda: remote.hiding)),
                BeforeInput(lambda: ANSI(self._last_line)),
            ],
        )
        self._application: Application[None] = Application(
            Layout(Window(line, wrap_lines=True, dont_extend_height=True)),
            key_bindings=keys,
            erase_when_done=True,
            before_render=lambda _: remote.report_size(),
            output=create_output(always_prefer_tty=True),
        )

    async def play(self) -> None:
        await self._application.run_async(pre_run=self._start_listening)

    def _start_listening(self) -> None:
        self._application.create_background_task(self._listen())

    async def _listen(self) -> None:
        remote, was_hiding = self._remote, False
        try:
            while (text := await remote.read()) is not None:
                if was_hiding and not remote.hiding:
                    self._typed.reset()  # Otherwise half a password would come into view.
                was_hiding = remote.hiding
                if text:
                    self._show(text)
                    self._replaceable = remote.at_prompt
                self._application.invalidate()
        except OperatorError as lost:
            self._application.exit(exception=lost)
        else:
            self._application.exit()

    def _show(self, text: str) -> None:
        if self._replaceable and text.startswith("\n"):
            self._last_line, text = "", text[1:]
        lines, line_end, self._last_line = (self._last_line + text).rpartition("\n")
        if line_end:
            self._application.renderer.erase()
            print_formatted_text(self._application.output, ANSI(lines + line_end), Style([]))

    def _remember(self, line: str) -> None:
        if self._typed.history.get_strings()[-1:] != [line]:
            self._typed.history.append_string(line)
            self._typed.reset(self._typed.document)  # This makes it read its history again.

    def _enter(self, typed: Buffer) -> bool:
        text = typed.text
        self._remote.write(text.encode("utf-8", "replace") + b"\r\n")
        self._replaceable = False
        # A reset keeps the line out of the history. A pasted block may hold a password.
        if self._remote.hiding or self._remote.echoes:
            typed.reset()
        else:
            first, _, pasted = text.partition("\n")
            self._show(f"{first}\n")
            if pasted:
                typed.reset()
        return False


async def _play_from_pipe(remote: ServerConnection) -> None:
    """Send standard input to the server, and print its text without colours."""
    loop = asyncio.get_running_loop()

    def finish() -> None:
        with suppress(OSError):
            remote.writer.write_eof()

    def pass_on() -> None:
        # Unbuffered, because a thread that waits inside a buffer would hold up the exit.
        last = b"\n"
        with suppress(RuntimeError):  # The loop has closed.
            while data := os.read(0, READ_BYTES):
                loop.call_soon_threadsafe(remote.write, data.replace(IAC, IAC + IAC))
                last = data[-1:]
            if last not in b"\r\n":
                loop.call_soon_threadsafe(remote.write, b"\r\n")
            loop.call_soon_threadsafe(finish)

    threading.Thread(target=pass_on, daemon=True).start()
    while (text := await remote.read()) is not None:
        sys.stdout.buffer.write(to_plain_text(ANSI(text)).encode())
        sys.stdout.flush()


def _cause(error: OSError) -> str:
    known = error.errno is not None and error.errno > 0
    reason = os.strerror(error.errno or 0) if known else error.strerror
    return (reason or "no answer").lower()


async def play(host: str, port: int) -> None:
    """Connect to a server, and play until either side closes the connection."""
    # One line needs no cursor reports, and an unanswered request for one prints a warning.
    os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            remote = ServerConnection(*await asyncio.open_connection(host, port))
    except (OSError, UnicodeError) as error:
        cause = _cause(error) if isinstance(error, OSError) else "that is not a host's name"
        raise OperatorError(
            f"Cannot connect to {host} port {port}: {cause}. Is `losttrail serve` running there?"
        ) from None
    try:
        await (TerminalClient(remote).play() if sys.stdin.isatty() else _play_from_pipe(remote))
    finally:
        remote.writer.close()
