"""The plain messages between the side that holds sockets and the side that plays the game.

A connection is only a number here, never reused. Messages about one that is gone are ignored.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol


class Client(NamedTuple):
    """What a client has told us about itself so far."""

    name: str = ""
    width: int = 80
    colour: bool = True
    screen_reader: bool = False
    gmcp: bool = False


class Output(NamedTuple):
    """All that one turn of the loop has for a connection: one write."""

    text: str
    """Wrapped and coloured, with CR LF line ends."""
    prompt: bool = True
    """The text ends in a prompt or a question, so GA or EOR follows it."""
    hide_input: bool = False
    """What is typed next is a password. The first output without this shows typing again."""
    gmcp: Sequence[tuple[str, Mapping[str, object]]] = ()


class GameSide(Protocol):
    def opened(self, connection: int, address: str) -> None: ...

    def described(self, connection: int, client: Client) -> None:
        """Something about the client changed, or it asked for GMCP afresh."""

    def line(self, connection: int, text: str) -> None:
        """One typed line, free of control characters and escape codes."""

    def warned(self, connection: int, message: str) -> None:
        """A limit refused some input, and the player should read why."""

    def closed(self, connection: int) -> None:
        """Sent once for each `opened`, whichever side ended the connection."""

    def listing(self) -> Mapping[str, str]:
        """MSSP variables for listing sites."""


class SocketSide(Protocol):
    def output(self, connection: int, output: Output) -> None: ...

    def hold(self, connection: int) -> None:
        """Queue this connection's lines until `release`, while the game waits on slow work."""

    def release(self, connection: int) -> None: ...

    def close(self, connection: int) -> None:
        """End the connection after what has been written."""
