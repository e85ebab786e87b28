"""Fakes for the gateway's tests: a stepped clock, an echoing game and a connection in memory."""

import asyncio

from server.gateway.relay import Relay
from server.gateway.scheduling import Clock
from server.gateway.telnet.server import MudServer
from server.settings import Settings
from server.wire import (
    Client,
    Close,
    Closed,
    Described,
    InputEnded,
    Line,
    Listing,
    Opened,
    Output,
    Warned,
)

LISTING = {"NAME": "Lost\x01trail", "PLAYERS": "3"}


class Alarm:
    """A call that `SteppedTime` has scheduled."""

    def __init__(self, due, callback):
        self.due, self.callback = due, callback

    def cancel(self):
        self.callback = None


class SteppedTime:
    """A clock that moves only when a test calls `advance`."""

    def __init__(self):
        self.seconds = 0.0
        self.alarms = []
        self.clock = Clock(lambda: self.seconds, self.call_later)

    def call_later(self, delay, callback):
        self.alarms.append(Alarm(self.seconds + delay, callback))
        return self.alarms[-1]

    async def advance(self, seconds):
        end = self.seconds + seconds
        await turns()
        while due := [alarm for alarm in self.alarms if alarm.due <= end]:
            alarm = min(due, key=lambda alarm: alarm.due)
            self.alarms.remove(alarm)
            if alarm.callback:
                self.seconds = alarm.due
                alarm.callback()
                await turns(3)
        self.seconds = end
        await turns()


async def turns(count=10):
    """Let the event loop run this many turns."""
    for _ in range(count):
        await asyncio.sleep(0)


class EchoGame:
    """A game that answers each line with that line in brackets, and records what it is told."""

    def __init__(self):
        self.send = None
        self._hiding = False
        self.addresses, self.lines, self.warnings, self.clients, self.gone = [], [], [], [], []

    @property
    def client(self):
        return self.clients[-1] if self.clients else Client()

    def receive(self, batch):
        for message in batch:
            self.hear(message)

    def hear(self, message):
        match message:
            case Opened(connection, address):
                self.addresses.append(address)
                self.send([Output(connection, b"Name: ")])
            case Described(_, client):
                self.clients.append(client)
            case Line(connection, text):
                self.lines.append(text)
                hidden, self._hiding = self._hiding, text == "hide"
                self.send(
                    [Output(connection, f"[{text}]".encode(), True, self._hiding, (), hidden)]
                )
                if text == "quit":
                    self.send([Close(connection)])
            case Warned(_, reason):
                self.warnings.append(reason)
            case InputEnded(connection):
                self.send([Close(connection)])
            case Closed(connection):
                self.gone.append(connection)


class Link:
    """One telnet connection in memory. It is its own transport, and reaches the game at once."""

    def __init__(self, tls=False, **limits):
        self.time, self.game = SteppedTime(), EchoGame()
        self.relay = Relay(Settings(**limits), self.game.receive, self.time.clock)
        self.relay.listing = Listing(LISTING)
        self.game.send = self.relay.receive
        self.writes, self.paused, self.ended, self.unsent = [], False, False, 0
        self._details = {"ssl_object": object()} if tls else {}
        self.protocol = MudServer(self.relay, self.relay.limits.admit("127.0.0.1"), "127.0.0.1")
        self.protocol.connection_made(self)
        self.connection = self.protocol.connection
        self.greeting = self.take()

    def take(self):
        """Return the bytes written to the client since the last call."""
        self.relay._to_game.send()
        data, self.writes = b"".join(self.writes), []
        return data

    def send(self, data):
        """Send bytes as the client, and return the bytes that it gets back."""
        self.protocol.data_received(data)
        return self.take()

    def show(self, text="", **details):
        """Send output as the game, and return the bytes that the client gets."""
        self.connection.output(Output(1, text.encode(), **details))
        return self.take()

    def close(self):
        self.ended = True

    write_eof = abort = close

    def write(self, data):
        self.writes.append(data)

    def get_extra_info(self, name, default=None):
        return self._details.get(name, default)

    def get_write_buffer_size(self):
        return self.unsent

    def is_closing(self):
        return self.ended

    def can_write_eof(self):
        return not self._details

    def set_write_buffer_limits(self, high, low):
        pass

    def pause_reading(self):
        self.paused = True

    def resume_reading(self):
        self.paused = False
