"""The state and behaviour of one player's connection that telnet and browsers share."""

from typing import Protocol

import structlog

from server.gateway.gmcp import Subscriptions, module_names
from server.gateway.input_queue import GameLink, InputQueue
from server.gateway.line_assembler import strip_controls
from server.gateway.scheduling import TimerHandle
from server.rate_limit import RateLimit
from server.wire import Attached, Client, Closed, Described, Output, Warned

LAGGING_BYTES = 4096
"""A client counts as lagging when this much output waits beyond the kernel's full buffer."""
LINGER_SECONDS = 2.0
WARNING_GAP_SECONDS = 1.0
LONGEST_CLIENT_NAME = 40
DESCRIPTIONS_PER_SECOND = 2
"""How often the game is told of changes to a client's settings.

The game answers each with the full GMCP state, which costs it far more than a command.
"""
DESCRIPTIONS_AT_ONCE = 20
DEFAULT_CLIENT = Client()
PING = ("Core.Ping", b"")

log = structlog.get_logger()


class Peer(Protocol):
    """The protocol-specific half of a connection: telnet, or a browser's WebSocket.

    A peer must call `Connection.lost` when the connection is gone for good.
    """

    def decode(self, data: bytes) -> bytes:
        """Handle the protocol bytes in `data`, and return the bytes that the player typed."""

    def send(self, output: Output) -> None: ...

    def unsent(self) -> int:
        """Return how many bytes are waiting to be sent to the client."""

    def pause(self, paused: bool) -> None:
        """Stop or resume reading from the client."""

    def close(self, linger: bool) -> None:
        """Close the socket. With `linger`, wait for the client to close its side first.

        Closing with input still unread would reset the link, and could lose the last output.
        """

    def abort(self) -> None: ...


def client_name(text: str) -> str:
    """Return the name that a client gave for itself, without control codes and cut to length."""
    return strip_controls(text).strip()[:LONGEST_CLIENT_NAME]


class Connection:
    """One player's connection: it passes input to the game and output to the client's peer."""

    def __init__(self, link: GameLink, number: int, address: str, peer: Peer) -> None:
        self.number = number
        self.address = address
        self.peer = peer
        self.input_queue = InputQueue(link, number, self)
        self.client = DEFAULT_CLIENT
        self.subscriptions: Subscriptions | None = None
        """The GMCP modules that the client wants, or None until it agrees to GMCP."""
        self.ticket: str | None = None
        self.hiding = False
        self.lagging = False
        """Whether more than `LAGGING_BYTES` wait. The peer sets it, and `caught_up` clears it."""
        self.closing = False
        self._link = link
        self._password_interrupted = self._missed_talk = False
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

    def describe(self, client: Client, resend_state: bool = False) -> None:
        """Tell the game the client's new settings, such as its width, if they have changed.

        `resend_state` tells the game even if nothing changed, so that it sends its full GMCP state.
        When changes come too fast, only the latest is passed on.
        """
        if self.closing or not (resend_state or client != self.client):
            return
        self.client, clock = client, self._link.clock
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
        self._description_rate.spend(1, self._link.clock.now())
        if not self.closing:
            self._link.post(Described(self.number, self.client))

    def switch_gmcp(self, on: bool) -> None:
        """Turn GMCP on or off for this client, forgetting its subscriptions."""
        self.subscriptions = Subscriptions() if on else None
        self.describe(self.client._replace(gmcp=on, modules=()))

    def receive_gmcp(self, name: str, body: object) -> None:
        """Handle a GMCP `Core` message from the client, and ignore any other."""
        if (subscriptions := self.subscriptions) is None:
            return
        resend_state = False
        match name.lower(), body:
            case "core.ping", _ if not self.closing:
                self.peer.send(Output(self.number, b"", False, self.hiding, [PING]))
            case "core.hello", {"client": str(client)} | {"Client": str(client)}:
                self.describe(self.client._replace(name=client_name(client)))
            case "core.supports.set", list(entries):
                # Mudlet's opening list leaves out the chat that its stock interface shows.
                implied = ["comm.channel"] if self.client.name.lower() == "mudlet" else []
                subscriptions.replace(module_names(entries) + implied)
                resend_state = True
            case "core.supports.add", list(entries):
                subscriptions.change(module_names(entries), is_subscribed=True)
                resend_state = True
            case "core.supports.remove", list(entries):
                subscriptions.change(module_names(entries), is_subscribed=False)
        self.describe(self.client._replace(modules=subscriptions.named()), resend_state)

    def warn(self, reason: str) -> None:
        """Tell the player why input was refused, but only once for a burst of the same reason."""
        now, last = self._link.clock.now(), self._warned_at.get(reason)
        self._warned_at[reason] = now
        if (last is None or now - last >= WARNING_GAP_SECONDS) and not self.closing:
            log.info("input refused", address=self.address, reason=reason)
            self._link.post(Warned(self.number, reason))

    # What the client is sent

    def output(self, output: Output) -> None:
        """Send the game's output to the client. A lagging client misses talk, or is dropped."""
        if self.closing:
            return
        if self.lagging:
            if output.droppable:
                self._missed_talk = True
                return
            if self.drop_if_overrun():
                return
        if output.gmcp:
            if subscriptions := self.subscriptions:
                output.gmcp = [each for each in output.gmcp if subscriptions.wants(each[0])]
            else:
                output.gmcp = ()
        self.hiding = output.hide_input
        self.peer.send(output)

    def notify(self, text: str) -> None:
        """Send the client a notice from the gateway itself. A half-typed password stays hidden."""
        self.output(Output(self.number, f"\r\n{text}\r\n".encode(), False, self.hiding))

    def caught_up(self) -> None:
        """Note that the client is reading again, and tell the player if talk was left out."""
        self.lagging = False
        if self._missed_talk and not self.closing:
            self._missed_talk = False
            reason = "Your connection fell behind, so some talk was left out."
            self._link.post(Warned(self.number, reason))

    def drop_if_overrun(self) -> bool:
        """Disconnect a client that has too much unread output, and return whether it did."""
        unsent = self.peer.unsent()
        if unsent <= self._link.settings.unread_output_bytes:
            return False
        self.drop("More was sent than your connection could carry.", unsent_bytes=unsent)
        return True

    # While the game's process is being replaced

    def attach(self) -> Attached:
        """Return the record by which a new game takes over this connection."""
        self._password_interrupted = self.hiding
        return Attached(self.number, self.address, self.client, self.ticket, self.hiding)

    def resume(self) -> None:
        """Let input flow to the game again after a pause.

        Input typed for a password question that the new game never asked is discarded, so that it
        cannot run as a command.
        """
        self.input_queue.resume(discard=self._password_interrupted)
        self._password_interrupted = False

    # Closing

    def drop(self, reason: str, **details: object) -> None:
        """Tell the player the reason, log it, and close the connection."""
        if not self.closing:
            log.info("connection dropped", address=self.address, reason=reason, **details)
            self.peer.send(Output(self.number, f"\r\n{reason} Disconnecting.\r\n".encode(), False))
            self.close()

    def close(self, linger: bool = True) -> None:
        """Begin to close the connection, and abort it if that takes `LINGER_SECONDS`."""
        if not self.closing:
            self._stop_playing()
            self._deadline = self._link.clock.call_later(LINGER_SECONDS, self.peer.abort)
        self.peer.close(linger and not self.input_queue.ended)

    def lost(self) -> None:
        """Clean up after the socket has gone for good."""
        if not self.closing:
            self._stop_playing()
        if self._deadline is not None:
            self._deadline.cancel()
        self._link.forget(self.number)

    def _stop_playing(self) -> None:
        self.closing = True
        self.input_queue.stop()
        self._link.post(Closed(self.number))
