"""The messages between the gateway, which holds the sockets, and the game.

Each side sends one batch for a turn of its loop. Batches arrive in order, after any delay: no
message about a connection has an answer, and none relies on taking effect at once. A connection is
only a number here, never reused, and messages about one that is gone are ignored.
"""

import asyncio
import zlib
from collections.abc import Callable, Sequence
from typing import Generic, Literal, NamedTuple, TypeVar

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


class WireMessage(msgspec.Struct, tag=True, array_like=True, gc=False):
    """Its class's name and then its fields, in order."""


# From the gateway to the game.


class Opened(WireMessage):
    connection: int
    address: str


class Readdressed(WireMessage):
    """A browser has resumed its session from another address."""

    connection: int
    address: str


class Described(WireMessage):
    """Something about the client changed, or it asked for GMCP afresh."""

    connection: int
    client: Client


class Line(WireMessage):
    """One typed line, free of control characters. If the game is busy, it waits there."""

    connection: int
    text: str


class Warned(WireMessage):
    """A limit refused some input, and the player should read why."""

    connection: int
    reason: str


class InputEnded(WireMessage):
    """The client sends no more but still reads. The game answers its lines, then sends `Close`."""

    connection: int


class Closed(WireMessage):
    """Sent once for each `Opened`, whichever side ended the connection."""

    connection: int


# From the game to the gateway.


class Output(WireMessage):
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


class Close(WireMessage):
    """End the connection after what has been written."""

    connection: int


class Playing(WireMessage):
    """Whose connection this is, said only after the password. None: it is no one's any more."""

    connection: int
    ticket: str | None
    """Means nothing to the gateway, which hands it to the next game in `Attached`."""


class Listing(WireMessage):
    """MSSP variables for listing sites. Sent at the start, and again when they change."""

    variables: dict[str, str]


class RestartWanted(WireMessage):
    """An admin typed `restart`."""

    connection: int


class RestartEnded(WireMessage):
    """Goes to whichever game plays afterwards."""

    connection: int
    """That of the admin who asked, or 0 for the shell."""
    succeeded: bool
    text: str


# The gateway's orders to a game's process, each in a batch of its own.


class Start(WireMessage):
    """Open the database and play. The answer is `Started` or `Failed`."""

    cause: Literal["start", "restart", "crash"] = "start"
    snapshot: bytes | None = None
    connections: Sequence[Attached] = ()


class HandOver(WireMessage):
    """No input follows. The answer is `Snapshot`, or `Failed` from a game that plays on."""


class Stop(WireMessage):
    """Save, say goodbye and end. The answer is `Stopped`."""


class StatusWanted(WireMessage):
    """Also the gateway's ping. The answer is `Status`, or an empty batch while no game plays."""


# The process's answers. The first two keep their shape in every version, so that a gateway can
# always tell why it cannot use a game.


class Loaded(WireMessage):
    """The code and the world are in memory, and the database is untouched."""

    version: str


class Failed(WireMessage):
    reason: str


class Started(WireMessage):
    """Sent before anything has changed, so until then the snapshot may be used again."""

    world_name: str
    claim_code: str | None
    note: str
    """For the admin, if the snapshot could not be used."""


class Snapshot(WireMessage):
    """All is saved and the database is closed. The process waits, in case it must `Start` again."""

    data: bytes


class Stopped(WireMessage):
    """Also sent unasked, after `shutdown`."""

    failure: str = ""


class Status(WireMessage):
    saving: bool
    rows: list[tuple[str, str]]
    """As the `status` command shows them."""
    figures: dict[str, int | float]


ToGame = Opened | Readdressed | Described | Line | Warned | InputEnded | Closed | RestartEnded
ToGateway = Output | Close | Playing | Listing | RestartWanted
Order = Start | HandOver | Stop | StatusWanted
Answer = Loaded | Failed | Started | Snapshot | Stopped | Status

encode = msgspec.msgpack.Encoder().encode
decode_for_game = msgspec.msgpack.Decoder(list[ToGame | Order]).decode
decode_for_gateway = msgspec.msgpack.Decoder(list[ToGateway | Answer]).decode


def version() -> str:
    """`VERSION`, and a checksum that changes by itself when a message or a field is added."""
    shapes = [kind.__name__ + str(kind.__struct_fields__) for kind in WireMessage.__subclasses__()]
    described = repr((sorted(shapes), Client._fields, Attached._fields))
    return f"{VERSION}-{zlib.crc32(described.encode()):08x}"


Sent = TypeVar("Sent", bound=WireMessage)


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
