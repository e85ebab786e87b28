"""A stepped clock, an echoing game, and two kinds of client: in memory and on a real socket."""

import asyncio

from server.gateway.pacing import Backlog, Clock
from server.gateway.telnet.connection import Connection, Shared
from server.gateway.telnet.sequences import Parsers
from server.settings import Settings
from server.wire import Client, Close, Closed, Described, InputEnded, Line, Opened, Output, Warned

LISTING = {"NAME": "Lost\x01trail", "PLAYERS": "3"}


class Alarm:
    def __init__(self, due, callback):
        self.due, self.callback = due, callback

    def cancel(self):
        self.callback = None


class SteppedTime:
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
    for _ in range(count):
        await asyncio.sleep(0)


class EchoGame:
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
    """One connection in memory: its transport, and a wire with no delay."""

    def __init__(self, tls=False, **limits):
        self.time, self.game = SteppedTime(), EchoGame()
        self.game.send = self.receive
        self.writes, self.paused, self.ended = [], False, False
        settings, clock, connections = Settings(**limits), self.time.clock, {}
        parsers = Parsers(settings.subnegotiation_bytes)
        shared = Shared(
            settings,
            self.game.hear,
            lambda: LISTING,
            clock,
            Backlog(clock),
            parsers,
            connections,
            connections.pop,
        )
        self.connection = Connection(shared, 1, "127.0.0.1", tls)
        self.connection.connection_made(self)
        self.greeting = self.take()

    def take(self):
        data, self.writes = b"".join(self.writes), []
        return data

    def send(self, data):
        self.connection.data_received(data)
        return self.take()

    def show(self, text="", **details):
        self.connection.output(Output(1, text.encode(), **details))
        return self.take()

    def receive(self, batch):
        for message in batch:
            if isinstance(message, Output):
                self.connection.output(message)
            else:
                self.connection.close()

    def close(self):
        self.ended = True

    def write(self, data):
        self.writes.append(data)

    def is_closing(self):
        return self.ended

    def can_write_eof(self):
        return False

    def set_write_buffer_limits(self, high, low):
        pass

    def pause_reading(self):
        self.paused = True

    def resume_reading(self):
        self.paused = False

    def abort(self):
        self.ended = True
