"""Restricts telnetlib3's negotiation to the options that we offer, and bounds its work.

Left to itself the library agrees to nearly any option, answers for as long as a client keeps
asking, and stores subnegotiations of up to a megabyte. Here every other option is refused once, and
an option gets only a few answers in a connection's life, so negotiation always ends. The library
still does the negotiating.
"""

from collections import deque
from collections.abc import Callable
from typing import Any, cast

from telnetlib3 import TelnetWriter
from telnetlib3.telopt import (
    ACCEPTED,
    AO,
    AYT,
    BRK,
    CHARSET,
    DO,
    DONT,
    EC,
    ECHO,
    EL,
    EOR,
    GMCP,
    IAC,
    IP,
    IS,
    MCCP2_COMPRESS,
    MSSP,
    NAWS,
    REQUEST,
    SB,
    SE,
    TM,
    TTYPE,
    WILL,
    WONT,
)

from server.gateway.line_assembler import ERASE_CHARACTER, ERASE_LINE

ANSWERS_PER_OPTION = 8

# Compressing inside TLS would let the sizes of packets give secrets away.
SERVER_OPTIONS_UNDER_TLS = (CHARSET, EOR, GMCP, MSSP)
SERVER_OPTIONS = (*SERVER_OPTIONS_UNDER_TLS, MCCP2_COMPRESS)
CLIENT_OPTIONS = (TTYPE, NAWS, CHARSET)

_UNFINISHED = (DO, DONT, WILL, WONT, SB)
_HANDLED_COMMANDS = (IP, AO, BRK, AYT, EC, EL)
_NAWS_LENGTH = 5
_NONE: Any = frozenset()


class OptionTable(dict[bytes, bool]):
    """The on or off state of each telnet option.

    It replaces the library's table, which refers back to the writer and so makes a reference cycle.
    """

    __slots__ = ()

    def enabled(self, option: bytes) -> bool:
        return self.get(option) is True


def _ignore(_command: bytes) -> None:
    pass


class Negotiator(TelnetWriter):
    """A `TelnetWriter` that negotiates only our options, and reports each to `on_option`.

    It keeps no table or callback for what we refuse, which saves a third of a connection's memory.
    """

    slc_simulated = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.environ_encoding = "utf-8"
        self.slctab = {}
        self.pending_option, self.local_option, self.remote_option = (
            cast(Any, OptionTable()) for _ in range(3)
        )
        self.always_will = self.always_wont = self.always_do = self.always_dont = _NONE
        self.passive_do = self.rejected_do = self.rejected_will = self.directional_refusals = _NONE
        self.set_iac_callback(SE, _ignore)
        self.longest_subnegotiation = 0
        self.sequence_length = 0
        """How many bytes of an unfinished telnet sequence have arrived, or 0."""
        self._server_options = (
            SERVER_OPTIONS_UNDER_TLS if self.get_extra_info("ssl_object") else SERVER_OPTIONS
        )
        self._answers: dict[bytes, int] = {}

    def set_iac_callback(self, cmd: bytes, func: Callable[..., Any]) -> None:
        super().set_iac_callback(cmd, func if cmd in _HANDLED_COMMANDS else _ignore)

    def set_slc_callback(self, slc_byte: bytes, func: Callable[..., Any]) -> None:
        pass

    def set_ext_callback(self, cmd: bytes, func: Callable[..., Any]) -> None:
        if cmd in (*CLIENT_OPTIONS, GMCP):
            super().set_ext_callback(cmd, func)

    def set_ext_send_callback(self, cmd: bytes, func: Callable[..., Any]) -> None:
        if cmd == CHARSET:
            super().set_ext_send_callback(cmd, func)

    def offer(self) -> None:
        """Send the opening offers and requests for every option that we support."""
        for option in self._server_options:
            self.iac(WILL, option)
        for option in CLIENT_OPTIONS:
            self.iac(DO, option)

    def may_answer(self, subject: bytes, most: int = ANSWERS_PER_OPTION) -> bool:
        """Count one answer about `subject`, and return whether it is within the quota."""
        given = self._answers.get(subject, 0)
        self._answers[subject] = min(given + 1, most)
        return given < most

    def feed_byte(self, byte: bytes) -> bool:
        if self._oversized() and byte != IAC and not self.iac_received:
            self.sequence_length += 1
            return False
        try:
            return super().feed_byte(byte)
        finally:
            unfinished = self.iac_received or self.cmd_received in _UNFINISHED
            self.sequence_length = self.sequence_length + 1 if unfinished else 0

    def _oversized(self) -> bool:
        framing = len(IAC + SB + IAC)
        return self.sequence_length > self.longest_subnegotiation + framing

    def handle_do(self, opt: bytes) -> bool:
        if opt == ECHO and self.protocol.on_echo(refused=False):
            return False
        if opt not in self._server_options:
            self._refuse(WONT, opt)
            return False
        if not self.local_option.enabled(opt):
            if not (self.may_answer(WILL + opt) and super().handle_do(opt)):
                return False
            self.local_option[opt] = True
            self.protocol.on_option(opt, True)
        return True

    def handle_dont(self, opt: bytes) -> None:
        if opt == ECHO:
            self.protocol.on_echo(refused=True)
        elif self.local_option.enabled(opt):
            self.iac(WONT, opt)
            self.protocol.on_option(opt, False)

    def handle_will(self, opt: bytes) -> None:
        if opt not in CLIENT_OPTIONS:
            self._refuse(DONT, opt)
        elif not self.remote_option.enabled(opt) and self.may_answer(DO + opt):
            self.iac(DO, opt)
            super().handle_will(opt)

    def handle_wont(self, opt: bytes) -> None:
        if self.remote_option.enabled(opt):
            self.iac(DONT, opt)

    def _refuse(self, verb: bytes, option: bytes) -> None:
        if self.may_answer(verb + option, most=1):
            self.send_iac(IAC + verb + option)

    def handle_ip(self, _byte: bytes) -> None:
        """Allow the next timing mark to be answered, since after Ctrl-C telnet waits for that."""
        self._answers.pop(WONT + TM, None)

    def handle_ao(self, _byte: bytes) -> None:
        self.handle_ip(_byte)

    def handle_brk(self, _byte: bytes) -> None:
        self.handle_ip(_byte)

    def handle_ayt(self, _byte: bytes) -> None:
        self.write(b"\r\n[Yes]\r\n")

    def handle_ec(self, _byte: bytes) -> None:
        self.protocol.reader.feed_data(ERASE_CHARACTER.encode())

    def handle_el(self, _byte: bytes) -> None:
        self.protocol.reader.feed_data(ERASE_LINE.encode())

    def handle_send_client_charset(self, _charsets: list[str]) -> Any:
        """Choose UTF-8 from the client's character sets, or return None to reject all."""
        return next((name for name in _charsets if name.upper() in ("UTF-8", "UTF8")), None)

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        option, kind = buf[0], buf[1] if len(buf) > 1 else b""
        if self._oversized():
            self.protocol.on_oversized()
        elif option == TTYPE and kind == IS:
            # The library gives up on a name that is not ASCII, and the answers after it matter.
            super().handle_subnegotiation(deque(byte if byte.isascii() else b"?" for byte in buf))
        elif (
            (option == NAWS and len(buf) == _NAWS_LENGTH)
            or (option == GMCP and self.local_option.enabled(GMCP))
            or (option == CHARSET and kind in (REQUEST, ACCEPTED) and self.may_answer(SB + CHARSET))
        ):
            super().handle_subnegotiation(buf)
