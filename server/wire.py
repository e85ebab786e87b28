"""The messages between the gateway, which holds the sockets, and the game.

Each side sends one batch for a turn of its loop. Batches arrive in order, after any delay: no
message has an answer, and none relies on taking effect at once. A connection is only a number
here, never reused, and messages about one that is gone are ignored.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

import msgspec

VERSION = 1
"""Raised whenever a side of the older version could misread a message."""

WIDTHS = range(20, 251)


def allowed_width(columns: int) -> int:
    return min(max(columns, WIDTHS[0]), WIDTHS[-1])


class Client(NamedTuple):
    """What a client has told us about itself so far."""

    name: str = ""
    width: int = 80
    colour: bool = True
    screen_reader: bool = False
    gmcp: bool = False
    modules: tuple[str, ...] = ()
    """The GMCP modules that it asked for by name, in lower case."""


class Attached(NamedTuple):
    """An open connection that a new game takes over from the one before."""

    connection: int
    address: str
    client: Client
    ticket: str | None
    """From its last `Playing`."""
    hiding: bool
    """It was typing a password, so its next line must be neither shown nor run."""


class Message(msgspec.Struct, tag=True, array_like=True, gc=False):
    """Its class's name and then its fields, in order."""


# From the gateway to the game.


class Opened(Message):
    connection: int
    address: str


class Described(Message):
    """Something about the client changed, or it asked for GMCP afresh."""

    connection: int
    client: Client


class Line(Message):
    """One typed line, free of control characters. If the game is busy, it waits there."""

    connection: int
    text: str


class Warned(Message):
    """A limit refused some input, and the player should read why."""

    connection: int
    reason: str


class InputEnded(Message):
    """The client sends no more but still reads. The game answers its lines, then sends `Close`."""

    connection: int


class Closed(Message):
    """Sent once for each `Opened`, whichever side ended the connection."""

    connection: int


# From the game to the gateway.


class Output(Message):
    """All that one turn of the game's loop has for a connection: one write."""

    connection: int
    text: bytes
    """UTF-8, wrapped and coloured, with CR LF line ends."""
    prompt: bool = True
    """The text ends in a prompt or a question, so GA or EOR follows it."""
    hide_input: bool = False
    """What is typed next is a password. The first output without this shows typing again."""
    gmcp: Sequence[tuple[str, bytes]] = ()
    """Each message's name, and its body as JSON."""
    after_hidden_line: bool = False
    """A client that hid the last line did not show its end either, and is owed a line break."""
    question: bool = False
    """The prompt is a question, and not the character's gauges."""
    droppable: bool = False
    """Only what other players said or did, which a client that lags is better off without."""


class Close(Message):
    """End the connection after what has been written."""

    connection: int


class Playing(Message):
    """Whose connection this is, said only after the password. None: it is no one's any more."""

    connection: int
    ticket: str | None
    """Means nothing to the gateway, which hands it to the next game in `Attached`."""


class Listing(Message):
    """MSSP variables for listing sites. Sent at the start, and again when they change."""

    variables: dict[str, str]


FromConnection = Opened | Described | Line | Warned | InputEnded | Closed
ToGame = FromConnection
ToGateway = Output | Close | Playing | Listing

encode = msgspec.msgpack.Encoder().encode
decode_for_game = msgspec.msgpack.Decoder(list[ToGame]).decode
decode_for_gateway = msgspec.msgpack.Decoder(list[ToGateway]).decode

Sent = TypeVar("Sent", bound=Message)


class Batcher(Generic[Sent]):
    """Gathers the messages of one turn of the loop, and delivers them together."""

    def __init__(self, deliver: Callable[[list[Sent]], None]) -> None:
        self._deliver = deliver
        self._batch: list[Sent] = []

    def post(self, message: Sent) -> None:
        if not self._batch:
            asyncio.get_running_loop().call_soon(self.send)
        self._batch.append(message)

    def send(self) -> None:
        batch, self._batch = self._batch, []
        if batch:
            self._deliver(batch)
