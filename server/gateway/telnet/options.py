"""Which telnet options we offer and agree to, and what a client says about itself through them.

Negotiation always goes quiet: an answer to our offer is not answered, a request for the state
already in force is not answered, and each option gets only a few answers in a connection's life.
"""

import re
from collections.abc import Callable, Mapping

from telnetlib3.mud import gmcp_decode, mssp_encode
from telnetlib3.telopt import (
    ACCEPTED,
    CHARSET,
    DO,
    DONT,
    ECHO,
    EOR,
    GMCP,
    IAC,
    IP,
    IS,
    MCCP2_COMPRESS,
    MSSP,
    NAWS,
    REJECTED,
    REQUEST,
    SB,
    SEND,
    TM,
    TTYPE,
    WILL,
    WONT,
)

from server.gateway.telnet import gmcp
from server.gateway.telnet.lines import plain
from server.gateway.telnet.sender import END_OF_RECORD, GO_AHEAD, Sender
from server.gateway.telnet.sequences import Command
from server.wire import Client, allowed_width

LONGEST_NAME = 40
ANSWERS_PER_OPTION = 8
UNDESCRIBED = Client()

_TERMINAL_TYPES_ASKED = 3
_MTTS = re.compile(r"MTTS (\d{1,9})", re.IGNORECASE)
_MTTS_ANSI, _MTTS_SCREEN_READER = 1, 64

_TLS_OFFERS = (
    *(DO + option for option in (TTYPE, NAWS, CHARSET)),
    *(WILL + option for option in (CHARSET, EOR, GMCP, MSSP)),
)
# Compressing inside TLS would let the sizes of packets give secrets away.
_OFFERS = (*_TLS_OFFERS, WILL + MCCP2_COMPRESS)


class Options:
    __slots__ = (
        "_agreed",
        "_answers",
        "_listing",
        "_sender",
        "_terminal_types",
        "client",
        "wants_state",
    )

    def __init__(self, sender: Sender, listing: Callable[[], Mapping[str, str]], tls: bool) -> None:
        self._sender = sender
        self._listing = listing
        self._agreed: dict[bytes, bool | None] = dict.fromkeys(_TLS_OFFERS if tls else _OFFERS)
        """The client's word on each of our offers; None until it gives one."""
        self._answers: dict[bytes, int] = {}
        self._terminal_types: tuple[str, ...] = ()
        self.client = UNDESCRIBED
        self.wants_state = False
        """Set by a new GMCP subscription; whoever tells the game clears it."""

    def offer(self) -> None:
        self._sender.write(b"".join(IAC + offer for offer in self._agreed))

    def receive(self, command: Command) -> None:
        verb, option, payload = command
        if verb == IP:
            # After Ctrl-C, telnet shows nothing until its next timing mark is answered.
            self._answers.pop(WONT + TM, None)
        elif verb == SB:
            self._subnegotiated(option, payload)
        elif option == ECHO and verb in (DO, DONT) and self._sender.hiding:
            self._sender.client_echoes = verb == DONT
        elif verb in (DO, DONT):
            self._negotiate(WILL, WONT, option, wanted=verb == DO)
        else:
            self._negotiate(DO, DONT, option, wanted=verb == WILL)

    def _may_answer(self, subject: bytes, most: int = ANSWERS_PER_OPTION) -> bool:
        given = self._answers.get(subject, 0)
        self._answers[subject] = min(given + 1, most)
        return given < most

    def _negotiate(self, yes: bytes, no: bytes, option: bytes, wanted: bool) -> None:
        offer = yes + option
        if offer not in self._agreed:
            if wanted and self._may_answer(no + option, most=1):
                self._sender.write(IAC + no + option)
            return
        before = self._agreed[offer]
        if wanted == before:
            return
        if before is not None:
            if wanted and not self._may_answer(offer):
                return
            self._sender.write(IAC + (yes if wanted else no) + option)
        self._agreed[offer] = wanted
        self._switch(option, wanted)

    def _switch(self, option: bytes, on: bool) -> None:
        sender = self._sender
        if option == EOR:
            sender.prompt_end = END_OF_RECORD if on else GO_AHEAD
        elif option == GMCP:
            sender.subscriptions = gmcp.Subscriptions() if on else None
            self.client = self.client._replace(gmcp=on)
            self.wants_state = on
        elif option == MCCP2_COMPRESS:
            if on:
                sender.start_compressing()
            else:
                sender.stop_compressing()
        elif option == MSSP and on:
            listing = {plain(name): plain(value) for name, value in self._listing().items()}
            sender.subnegotiate(MSSP, mssp_encode({**listing}))
        elif option == TTYPE and on:
            self._terminal_types = ()
            sender.subnegotiate(TTYPE, SEND)
        elif option == CHARSET and on and self._may_answer(REQUEST + CHARSET, most=1):
            sender.subnegotiate(CHARSET, REQUEST + b" UTF-8")

    def _subnegotiated(self, option: bytes, payload: bytes) -> None:
        if option == NAWS and len(payload) == 4:
            width = int.from_bytes(payload[:2]) or UNDESCRIBED.width
            self.client = self.client._replace(width=allowed_width(width))
        elif option == TTYPE and payload[:1] == IS:
            self._terminal_type(_name(payload[1:].decode("utf-8", "replace")))
        elif option == CHARSET and payload[:1] == REQUEST and self._may_answer(SB + CHARSET):
            names = payload.removeprefix(REQUEST + b"[TTABLE]\x01").removeprefix(REQUEST)
            offered = names[1:].split(names[:1]) if names else []
            ours = [name for name in offered if name.upper() in (b"UTF-8", b"UTF8")]
            self._sender.subnegotiate(CHARSET, ACCEPTED + ours[0] if ours else REJECTED)
        elif option == GMCP and self._sender.subscriptions is not None:
            try:
                name, body = gmcp_decode(payload)
            except ValueError:
                return
            self._gmcp(name.lower(), body, self._sender.subscriptions)

    def _terminal_type(self, answer: str) -> None:
        """Under MTTS the answers are the client's name, its terminal, and a set of bits."""
        earlier = self._terminal_types
        if len(earlier) >= _TERMINAL_TYPES_ASKED or answer in earlier[1:]:
            return
        self._terminal_types = (*earlier, answer)
        if match := _MTTS.fullmatch(answer):
            bits = int(match[1])
            self.client = self.client._replace(
                colour=bool(bits & _MTTS_ANSI), screen_reader=bool(bits & _MTTS_SCREEN_READER)
            )
            return
        if not earlier and not self.client.name:
            self.client = self.client._replace(name=answer)
        if answer.lower() == "dumb":
            self.client = self.client._replace(colour=False)
        # Windows telnet starts with ANSI, and takes each further request as an order to be worse.
        settled = not earlier and answer == "ANSI"
        if self._agreed[DO + TTYPE] and len(earlier) + 1 < _TERMINAL_TYPES_ASKED and not settled:
            self._sender.subnegotiate(TTYPE, SEND)

    def _gmcp(self, name: str, body: object, subscriptions: gmcp.Subscriptions) -> None:
        match name, body:
            case "core.ping", _:
                self._sender.write(gmcp.PING)
            case "core.hello", {"client": str(client)} | {"Client": str(client)}:
                self.client = self.client._replace(name=_name(client))
            case "core.supports.set", list(entries):
                # Mudlet's opening list leaves out the chat that its stock interface shows.
                implied = ["comm.channel"] if self.client.name.lower() == "mudlet" else []
                subscriptions.replace(gmcp.module_names(entries) + implied)
                self.wants_state = True
            case "core.supports.add", list(entries):
                subscriptions.change(gmcp.module_names(entries), wanted=True)
                self.wants_state = True
            case "core.supports.remove", list(entries):
                subscriptions.change(gmcp.module_names(entries), wanted=False)


def _name(text: str) -> str:
    return plain(text).strip()[:LONGEST_NAME]
