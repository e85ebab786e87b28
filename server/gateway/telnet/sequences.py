"""Separates telnet sequences from typed bytes, with telnetlib3's state machine.

The machine is large and slow, and between sequences it holds nothing that we need. So it sees only
the bytes of sequences, and a connection borrows one only while a sequence is unfinished.
"""

from collections import deque
from typing import NamedTuple

from telnetlib3.stream_writer import Option, TelnetWriter
from telnetlib3.telopt import AO, BRK, DO, DONT, EC, EL, IAC, IP, SB, SE, WILL, WONT

from server.gateway.telnet.lines import ERASE_CHARACTER, ERASE_LINE

SPARE_PARSERS = 8
_UNFINISHED = (DO, DONT, WILL, WONT, SB)


class Command(NamedTuple):
    verb: bytes
    option: bytes = b""
    payload: bytes = b""


class Piece(NamedTuple):
    """What one run of bytes held."""

    typed: bytes
    commands: list[Command]
    oversized: bool
    """A subnegotiation passed the limit here, and is being dropped."""


class Parser(TelnetWriter):
    """Reports what it reads and answers nothing; `options.py` decides what to agree to."""

    def __init__(self, limit: int) -> None:
        super().__init__(None, None, server=True)  # type: ignore[arg-type]
        # The stock tables point back at the writer, a cycle that only the collector could free.
        self.pending_option = Option("pending", self.log)
        self.local_option = Option("local", self.log)
        self.remote_option = Option("remote", self.log)
        self._limit = limit
        self._typed = bytearray()
        self._commands: list[Command] = []
        self.sequence_length = 0
        """Bytes so far of the unfinished sequence; 0 between sequences."""
        for interrupt in (IP, AO, BRK):
            self.set_iac_callback(interrupt, lambda _: self._commands.append(Command(IP)))
        self.set_iac_callback(EC, lambda _: self._typed.extend(ERASE_CHARACTER.encode()))
        self.set_iac_callback(EL, lambda _: self._typed.extend(ERASE_LINE.encode()))
        self.set_iac_callback(SE, self.handle_nop)

    def split(self, data: bytes) -> Piece:
        position, oversized = 0, False
        while position < len(data):
            if not self.sequence_length:
                start = data.find(IAC, position)
                if start < 0:
                    self._typed += data[position:]
                    break
                self._typed += data[position:start]
                position = start
            byte = data[position : position + 1]
            position += 1
            if self.feed_byte(byte):
                self._typed += byte
            unfinished = self.iac_received or self.cmd_received in _UNFINISHED
            self.sequence_length = self.sequence_length + 1 if unfinished else 0
            if len(self._sb_buffer) > self._limit:
                self._sb_buffer.clear()
                self._sb_overflow = oversized = True
        piece = Piece(bytes(self._typed), self._commands, oversized)
        self._typed.clear()
        self._commands = []
        return piece

    def handle_do(self, opt: bytes) -> bool:
        self._commands.append(Command(DO, opt))
        return False

    def handle_dont(self, opt: bytes) -> None:
        self._commands.append(Command(DONT, opt))

    def handle_will(self, opt: bytes) -> None:
        self._commands.append(Command(WILL, opt))

    def handle_wont(self, opt: bytes) -> None:
        self._commands.append(Command(WONT, opt))

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        self._commands.append(Command(SB, buf.popleft(), b"".join(buf)))


class Parsers:
    """Lends parsers, and keeps a few because they are slow to build."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._spare: list[Parser] = []

    def borrow(self) -> Parser:
        return self._spare.pop() if self._spare else Parser(self._limit)

    def give_back(self, parser: Parser) -> None:
        if parser.sequence_length or len(self._spare) >= SPARE_PARSERS:
            parser.close()
        else:
            self._spare.append(parser)
