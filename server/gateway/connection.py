"""One player's connection, whatever kind of client is at the far end of it."""

from typing import Protocol

import structlog

from server.gateway.gmcp import Subscriptions, module_names
from server.gateway.input_queue import GameLink, InputQueue
from server.gateway.line_assembler import strip_controls
from server.gateway.scheduling import TimerHandle
from server.rate_limit import RateLimit
from server.wire import Attached, Client, Closed, Described, Output, Warned

LAGGING_BYTES = 4096
"""This much waits for a client only once the kernel's buffer for it is full as well."""
LINGER_SECONDS = 2.0
WARNING_GAP_SECONDS = 1.0
LONGEST_CLIENT_NAME = 40
DESCRIPTIONS_PER_SECOND = 2
"""The game answers each with the full GMCP state, which costs it far more than a command."""
DESCRIPTIONS_AT_ONCE = 20
DEFAULT_CLIENT = Client()
PING = ("Core.Ping", b"")

log = structlog.get_logger()


class Peer(Protocol):
    """One kind of client on one socket. It calls `lost` when the connection is gone for good."""

    def decode(self, data: bytes) -> bytes:
        """Act on whatever in `data` is protocol, and return what was typed."""

    def send(self, output: Output) -> None: ...

    def unsent(self) -> int:
        """Bytes that wait to go out."""

    def pause(self, paused: bool) -> None:
        """Stop or resume reading."""

    def close(self, linger: bool) -> None:
        """Lingering waits for the client's own close; input left unread would reset the link."""

    def abort(self) -> None: ...


def client_name(text: str) -> str:
    return strip_controls(text).strip()[:LONGEST_CLIENT_NAME]


class Connection:
    def __init__(self, uplink: GameLink, number: int, address: str, peer: Peer) -> None:
        self.number = number
        self.address = address
        self.peer = peer
        self.input_queue = InputQueue(uplink, number, self)
        self.client = DEFAULT_CLIENT
        self.subscriptions: Subscriptions | None = None
        """None until the client agrees to GMCP."""
        self.ticket: str | None = None
        self.hiding = False
        self.lagging = False
        """The peer sets this while more than `LAGGING_BYTES` wait, and then calls `caught_up`."""
        self.closing = False
        self._uplink = uplink
        self._interrupted = self._missed_talk = False
        self._warned_at: dict[str, float] = {}
        self._deadline: TimerHandle | None = None
        burst_seconds = DESCRIPTIONS_AT_ONCE / DESCRIPTIONS_PER_SECOND
        self._description_rate = RateLimit(DESCRIPTIONS_PER_SECOND, burst_seconds)
        self._description_waits = False

    # What the client sends

    def decode(self, data: bytes) -> bytes:
        return self.peer.decode(data)

    def pause(self, paused: bool) -> None:
        self.peer.pause(paused)

    def describe(self, client: Client, afresh: bool = False) -> None:
        """`afresh` asks for the full GMCP state, even if nothing about the client has changed.

        Of descriptions that come too fast, the game hears only the latest.
        """
        if self.closing or not (afresh or client != self.client):
            return
        self.client, clock = client, self._uplink.clock
        wait = self._description_rate.ready_at - clock.now()
        if self._description_waits:
            return
        if wait > 0:
            self._description_waits = True
            clock.call_later(wait, self._post_description)
        else:
            self._post_description()

    def _post_description(self) -> None:
        self._description_waits = False
        self._description_rate.spend(1, self._uplink.clock.now())
        if not self.closing:
            self._uplink.post(Described(self.number, self.client))

    def switch_gmcp(self, on: bool) -> None:
        self.subscriptions = Subscriptions() if on else None
        self.describe(self.client._replace(gmcp=on, modules=()))

    def receive_gmcp(self, name: str, body: object) -> None:
        if (subscriptions := self.subscriptions) is None:
            return
        afresh = False
        match name.lower(), body:
            case "core.ping", _ if not self.closing:
                self.peer.send(Output(self.number, b"", False, self.hiding, [PING]))
            case "core.hello", {"client": str(client)} | {"Client": str(client)}:
                self.describe(self.client._replace(name=client_name(client)))
            case "core.supports.set", list(entries):
                # Mudlet's opening list leaves out the chat that its stock interface shows.
                implied = ["comm.channel"] if self.client.name.lower() == "mudlet" else []
                subscriptions.replace(module_names(entries) + implied)
                afresh = True
            case "core.supports.add", list(entries):
                subscriptions.change(module_names(entries), wanted=True)
                afresh = True
            case "core.supports.remove", list(entries):
                subscriptions.change(module_names(entries), wanted=False)
        self.describe(self.client._replace(modules=subscriptions.named()), afresh)

    def warn(self, reason: str) -> None:
        """Say why input was refused, but only once for a burst of it."""
        now, last = self._uplink.clock.now(), self._warned_at.get(reason)
        self._warned_at[reason] = now
        if (last is None or now - last >= WARNING_GAP_SECONDS) and not self.closing:
            log.info("input refused", address=self.address, reason=reason)
            self._uplink.post(Warned(self.number, reason))

    # What the client is sent

    def output(self, output: Output) -> None:
        if self.closing:
            return
        if self.lagging:
            if output.droppable:
                self._missed_talk = True
                return
            if self.drop_if_overrun():
                return
        if output.gmcp:
            wanted = self.subscriptions
            output.gmcp = [each for each in output.gmcp if wanted.wants(each[0])] if wanted else ()
        self.hiding = output.hide_input
        self.peer.send(output)

    def notify(self, text: str) -> None:
        """The gateway's own words. A password that is half typed stays hidden."""
        self.output(Output(self.number, f"\r\n{text}\r\n".encode(), False, self.hiding))

    def caught_up(self) -> None:
        self.lagging = False
        if self._missed_talk and not self.closing:
            self._missed_talk = False
            reason = "Your connection fell behind, so some talk was left out."
            self._uplink.post(Warned(self.number, reason))

    def drop_if_overrun(self) -> bool:
        unsent = self.peer.unsent()
        if unsent <= self._uplink.settings.unread_output_bytes:
            return False
        self.drop("More was sent than your connection could carry.", unsent_bytes=unsent)
        return True

    # While one game gives way to another

    def attach(self) -> Attached:
        self._interrupted = self.hiding
        return Attached(self.number, self.address, self.client, self.ticket, self.hiding)

    def resume(self) -> None:
        """What was typed for a password question that is now gone must not run as commands."""
        self.input_queue.resume(discard=self._interrupted)
        self._interrupted = False

    # The end

    def drop(self, reason: str, **details: object) -> None:
        if not self.closing:
            log.info("connection dropped", address=self.address, reason=reason, **details)
            self.peer.send(Output(self.number, f"\r\n{reason} Disconnecting.\r\n".encode(), False))
            self.close()

    def close(self, linger: bool = True) -> None:
        if not self.closing:
            self._stop_playing()
            self._deadline = self._uplink.clock.call_later(LINGER_SECONDS, self.peer.abort)
        self.peer.close(linger and not self.input_queue.ended)

    def lost(self) -> None:
        if not self.closing:
            self._stop_playing()
        if self._deadline is not None:
            self._deadline.cancel()
        self._uplink.forget(self.number)

    def _stop_playing(self) -> None:
        self.closing = True
        self.input_queue.stop()
        self._uplink.post(Closed(self.number))
