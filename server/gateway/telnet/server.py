"""One telnet connection, as a telnetlib3 `TelnetServer` that is adapted for a MUD.

It waits for no negotiation, has no idle timeout of its own, and stays in line mode. The library
decodes bytes only as fast as the connection's `InputQueue` allows.

We ask for terminal types ourselves, because the library's cycle of requests also asks for ENVIRON.
"""

import asyncio
import re
from contextlib import suppress
from typing import cast

from telnetlib3 import TelnetReader, TelnetServer
from telnetlib3.telopt import CHARSET, EOR, GMCP, MCCP2_COMPRESS, MSSP

from server.gateway.connection import DEFAULT_CLIENT, LAGGING_BYTES, Connection, client_name
from server.gateway.input_queue import SLICE_BYTES
from server.gateway.line_assembler import strip_controls
from server.gateway.relay import Relay
from server.gateway.telnet.negotiation import Negotiator
from server.gateway.telnet.sender import END_OF_RECORD, GO_AHEAD, Sender
from server.wire import Output, allowed_width

ENDLESS_FACTOR = 8
"""A client is disconnected once a subnegotiation is this many times its size limit."""

_IAC = 255
_TERMINAL_TYPES_ASKED = 3
_MTTS = re.compile(r"MTTS (\d{1,9})", re.IGNORECASE)
_MTTS_ANSI, _MTTS_SCREEN_READER = 1, 64


class TypedBytesReader(TelnetReader):
    """Collects the bytes between telnet sequences, for `LineAssembler` to make lines of."""

    typed = b""

    def feed_data(self, data: bytes) -> None:
        self.typed += data


class MudServer(TelnetServer):
    """The asyncio protocol of one telnet client, and the `Peer` of its `Connection`."""

    reader: TypedBytesReader
    writer: Negotiator
    connection: Connection

    def __init__(self, relay: Relay, number: int, address: str) -> None:
        super().__init__(
            encoding=False,
            line_mode=True,
            timeout=0,
            reader_factory=TypedBytesReader,
            writer_factory=Negotiator,
        )
        self._relay, self._number, self._address = relay, number, address
        self._terminal_types: tuple[str, ...] = ()

    # What the transport tells us

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._socket = cast(asyncio.Transport, transport)
        self._socket.set_write_buffer_limits(high=LAGGING_BYTES, low=0)
        self._sender = Sender(self._socket)
        super().connection_made(self._sender)
        # The library hangs up if its first data looks like TLS, and it never sees plain typing.
        super().data_received(b"")
        writer = self.writer
        writer.longest_subnegotiation = self._relay.settings.subnegotiation_bytes
        with self._sender.one_write():
            writer.offer()
        self.connection = self._relay.open(self._number, self._address, self)
        writer.set_ext_callback(GMCP, self.connection.receive_gmcp)

    def data_received(self, data: bytes) -> None:
        if not self.connection.closing:
            self.connection.input_queue.feed(data)
        elif len(data) > SLICE_BYTES:
            self.pause(True)

    def eof_received(self) -> bool:  # type: ignore[override]
        """Keep the socket open to answer the waiting lines, unless it uses TLS.

        A TLS connection cannot be half closed.
        """
        self.connection.input_queue.end()
        return not self.connection.closing and self._socket.can_write_eof()

    def pause_writing(self) -> None:
        self.connection.lagging = True

    def resume_writing(self) -> None:
        self.connection.caught_up()

    def connection_lost(self, exc: Exception | None) -> None:
        # Closing the writer calls this again.
        if connection := vars(self).pop("connection", None):
            connection.lost()
            super().connection_lost(None)
            self.writer.close()

    # What the connection asks of us

    def decode(self, data: bytes) -> bytes:
        if _IAC not in data and not self.writer.sequence_length:
            return data
        with self._sender.one_write():
            super().data_received(data)
        writer, connection = self.writer, self.connection
        if writer.sequence_length > writer.longest_subnegotiation * ENDLESS_FACTOR:
            connection.drop("Your client sent a telnet message with no end.")
        elif connection.lagging:
            connection.drop_if_overrun()
        typed, self.reader.typed = self.reader.typed, b""
        return typed

    def send(self, output: Output) -> None:
        self._sender.output(output)

    def unsent(self) -> int:
        return self._socket.get_write_buffer_size()

    def pause(self, paused: bool) -> None:
        if self._socket.is_closing():
            return
        if paused:
            self._socket.pause_reading()
        else:
            self._socket.resume_reading()

    def close(self, linger: bool) -> None:
        if self._socket.is_closing():
            return
        self._sender.finish()
        if linger and self._socket.can_write_eof():
            self.pause(False)
            with suppress(OSError):
                self._socket.write_eof()
        else:
            self._socket.close()

    def abort(self) -> None:
        self._socket.abort()

    # Negotiation

    def begin_negotiation(self) -> None:
        """Do nothing, since `connection_made` has sent the offers ahead of the banner."""

    def check_negotiation(self, final: bool = False) -> bool:
        """Report negotiation as finished. Each option takes effect whenever it is agreed."""
        return True

    def on_option(self, option: bytes, on: bool) -> None:
        """Apply one of our options that the client has just accepted or turned off."""
        if option == EOR:
            self._sender.prompt_end = END_OF_RECORD if on else GO_AHEAD
        elif option == GMCP:
            self.connection.switch_gmcp(on)
        elif option == MCCP2_COMPRESS and on:
            self._sender.start_compressing()
        elif option == MCCP2_COMPRESS:
            self._sender.stop_compressing()
        elif option == MSSP and on:
            listing = self._relay.listing.variables | self._relay.ports
            self.writer.send_mssp(
                {strip_controls(name): strip_controls(value) for name, value in listing.items()}
            )
        elif option == CHARSET and on:
            self.writer.request_charset()

    def on_echo(self, refused: bool) -> bool:
        """Note whether the client refused to hide typing, and return whether we had asked it to."""
        self._sender.client_echoes = refused
        return self._sender.hiding

    def on_oversized(self) -> None:
        limit = self.writer.longest_subnegotiation
        self.connection.warn(
            f"Your client sent a telnet message over {limit} bytes; it was ignored."
        )

    def on_naws(self, rows: int, cols: int) -> None:
        width = allowed_width(cols or DEFAULT_CLIENT.width)
        self.connection.describe(self.connection.client._replace(width=width))

    def on_request_charset(self) -> list[str]:
        return ["UTF-8"]

    def on_charset(self, charset: str) -> None:
        """Keep to UTF-8, the only character set that we offer, whichever the client named."""
        self.writer.environ_encoding = "utf-8"

    def on_ttype(self, ttype: str) -> None:
        """Record a terminal type from the client, and ask for the next if there may be one.

        Under MTTS the three answers are the client's name, its terminal, and a set of capability
        bits.
        """
        answer, earlier, client = client_name(ttype), self._terminal_types, self.connection.client
        if len(earlier) >= _TERMINAL_TYPES_ASKED or answer in earlier[1:]:
            return
        self._terminal_types = (*earlier, answer)
        if match := _MTTS.fullmatch(answer):
            bits = int(match[1])
            colour, screen_reader = bool(bits & _MTTS_ANSI), bool(bits & _MTTS_SCREEN_READER)
            self.connection.describe(client._replace(colour=colour, screen_reader=screen_reader))
            return
        name = client.name or ("" if earlier else answer)
        colour = client.colour and answer.lower() != "dumb"
        self.connection.describe(client._replace(name=name, colour=colour))
        # Windows telnet answers ANSI first, and switches to a poorer terminal at each new request.
        settled = not earlier and answer == "ANSI"
        if len(earlier) + 1 < _TERMINAL_TYPES_ASKED and not settled:
            self.writer.request_ttype()
