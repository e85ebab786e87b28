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
"""The version of the wire. Raise it whenever older code could misread a message."""

WIDTHS = range(20, 251)


def allowed_width(columns: int) -> int:
    """Return the screen width nearest to `columns` that the server supports."""
    return min(max(columns, WIDTHS[0]), WIDTHS[-1])


class Client(NamedTuple):
    """The name and capabilities that a client has reported so far.

    This is a NamedTuple because it crosses the wire as an array, and `version` reads its fields.
    """

    name: str = ""
    width: int = 80
    colour: bool = True
    screen_reader: bool = False
    gmcp: bool = False
    modules: tuple[str, ...] = ()
    """The GMCP modules that the client asked for by name, in lower case."""


class Attached(NamedTuple):
    """An open connection that a new game takes over from the one before.

    Like `Client`, this is a NamedTuple because it crosses the wire as an array.
    """

    connection: int
    address: str
    client: Client
    ticket: str | None
    """The ticket of the connection's last `Playing` message, which names its character."""
    hiding: bool
    """Whether a password was being typed, so that the next line must not be shown or run."""


class WireMessage(msgspec.Struct, tag=True, array_like=True, gc=False):
    """The base of all messages. Each is encoded as its class's name and then its fields."""


# From the gateway to the game.


class Opened(WireMessage):
    """A client has connected."""

    connection: int
    address: str


class Readdressed(WireMessage):
    """A browser has resumed its session from another address."""

    connection: int
    address: str


class Described(WireMessage):
    """A client's capabilities have changed, or it has asked for the full GMCP state again."""

    connection: int
    client: Client


class Line(WireMessage):
    """A typed line, free of control characters. If its session is busy, the game queues it."""

    connection: int
    text: str


class RequestPart(WireMessage):
    """A piece of a request from the workshop page. A request's pieces together are its JSON."""

    connection: int
    number: int
    """The page's number for the request, which its replies carry."""
    index: int
    text: str
    more: bool


class Warned(WireMessage):
    """A limit refused some input, and the player should read why."""

    connection: int
    reason: str


class PageAddress(WireMessage):
    """Where the browser page is served. Each game is told, since only the gateway knows."""

    url: str
    connection: int = 0


class InputEnded(WireMessage):
    """A client will send no more, but still reads. The game answers it, then sends `Close`."""

    connection: int


class Closed(WireMessage):
    """A connection has ended. This is sent once for each `Opened`, whichever side closed it."""

    connection: int


# From the game to the gateway.


class Output(WireMessage):
    """All that one turn of the game's loop has for a connection, to be sent as one write."""

    connection: int
    text: bytes
    """The text in UTF-8, wrapped and coloured, with CR LF line ends."""
    prompt: bool = True
    """Whether the text ends in a prompt or a question, so that GA or EOR must follow it."""
    hide_input: bool = False
    """Whether the next line is a password. The first output without this shows typing again."""
    gmcp: Sequence[tuple[str, bytes]] = ()
    """Each message's name, and its body as JSON."""
    after_hidden_line: bool = False
    """Whether the last line was hidden, so that the client still needs a line break."""
    question: bool = False
    """Whether the prompt is a question, and not the character's gauges."""
    droppable: bool = False
    """Whether this holds only other players' talk and actions, which a lagging client skips."""


class Close(WireMessage):
    """Asks the gateway to close a connection, after sending the output so far."""

    connection: int


class Playing(WireMessage):
    """Tells the gateway which character has logged in on a connection, or None after it leaves."""

    connection: int
    ticket: str | None
    """Identifies the character. The gateway only keeps it, for the next game's `Attached`."""


class Listing(WireMessage):
    """MSSP variables for listing sites. Sent at the start, and again when they change."""

    variables: dict[str, str]
    theme: str = ""
    emblem: str = ""
    """How the browser page looks. Neither is told to listing sites."""


class RestartWanted(WireMessage):
    """An admin typed `restart`."""

    connection: int


class RestartEnded(WireMessage):
    """The outcome of a restart, sent to whichever game is playing afterwards."""

    connection: int
    """The connection of the admin who asked, or 0 for the command line."""
    succeeded: bool
    text: str


# The gateway's orders to a game's process, each in a batch of its own.


class Start(WireMessage):
    """Orders a game to open the database and play. The answer is `Started` or `Failed`."""

    cause: Literal["start", "restart", "crash"] = "start"
    snapshot: bytes | None = None
    connections: Sequence[Attached] = ()


class HandOver(WireMessage):
    """Orders a game to save and pack its state for a restart. No input follows this order.

    The answer is `Snapshot`, or `Failed` from a game that goes on playing.
    """


class Stop(WireMessage):
    """Orders a game to save, say goodbye to players and exit. The answer is `Stopped`."""


class StatusWanted(WireMessage):
    """Asks a game for its status, and also serves as the gateway's ping.

    The answer is `Status`, or an empty batch from a process that is not playing.
    """


# The process's answers. The first two keep their shape in every version, so that a gateway can
# always tell why it cannot use a game.


class Loaded(WireMessage):
    """The process has loaded the code and the world, and has not yet touched the database."""

    version: str


class Failed(WireMessage):
    """The process could not load, or could not carry out an order."""

    reason: str


class Started(WireMessage):
    """The game has opened the database and is about to play.

    This is sent before anything changes, so until it arrives the snapshot may be used again.
    """

    world_name: str
    claim_code: str | None
    note: str
    """A note for the admin, if the snapshot could not be used."""


class Snapshot(WireMessage):
    """The packed state of a game that has saved everything and closed the database.

    The process then waits, in case the new game fails and it must `Start` again.
    """

    data: bytes


class Stopped(WireMessage):
    """The game has ended, after a `Stop` order or its own `shutdown` command."""

    failure: str = ""


class Status(WireMessage):
    """A game's report of its health, for `losttrail status`."""

    saving: bool
    rows: list[tuple[str, str]]
    """Labels and values, as the `status` command shows them."""
    figures: dict[str, int | float]
    version: str = ""
    """The version of the game's code, which after a restart may differ from the gateway's."""


ToGame = (
    Opened
    | Readdressed
    | Described
    | Line
    | RequestPart
    | Warned
    | InputEnded
    | Closed
    | RestartEnded
    | PageAddress
)
ToGateway = Output | Close | Playing | Listing | RestartWanted
Order = Start | HandOver | Stop | StatusWanted
Answer = Loaded | Failed | Started | Snapshot | Stopped | Status

encode = msgspec.msgpack.Encoder().encode
decode_for_game = msgspec.msgpack.Decoder(list[ToGame | Order]).decode
decode_for_gateway = msgspec.msgpack.Decoder(list[ToGateway | Answer]).decode


def version() -> str:
    """Return `VERSION` with a checksum that changes whenever a message or a field is added."""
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
