"""The socket in the data folder by which `losttrail status` and `restart` reach a running server.

A request is one word on a line, and the reply is one JSON object. Only the server's own user may
open the socket.
"""

import asyncio
import json
import os
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, chdir, suppress
from pathlib import Path
from typing import Any

from server.errors import OperatorError

SOCKET_NAME = "control.sock"
REQUEST_SECONDS = 5

Reply = dict[str, Any]


def _unix_socket() -> socket.socket:
    if not hasattr(socket, "AF_UNIX"):
        raise OSError(0, "This system has no Unix sockets")
    return socket.socket(socket.AF_UNIX)


def _connect(client: socket.socket, data: Path) -> None:
    """Connect to the control socket of a data folder."""
    # A socket's path may be only about 100 bytes long, so it is always named from its own folder.
    with chdir(data):
        client.connect(SOCKET_NAME)


def ask(data: Path, request: str, seconds: float | None = None) -> Reply:
    """Send a request to a data folder's server, and return its reply. Raises `OperatorError`."""
    try:
        with _unix_socket() as client:
            client.settimeout(seconds)
            _connect(client, data)
            client.sendall(f"{request}\n".encode())
            with client.makefile("rb") as stream:
                reply = stream.readline()
    except (FileNotFoundError, ConnectionRefusedError):
        raise OperatorError(f"No server is running on the data folder {data}.") from None
    except PermissionError:
        raise OperatorError(f"Only the user that runs the server on {data} may ask it.") from None
    except OSError as error:
        reason = (error.strerror or "it did not answer").lower()
        raise OperatorError(f"Cannot reach the server on {data}: {reason}.") from None
    if not reply:
        raise OperatorError(f"The server on {data} stopped before it answered.")
    return dict(json.loads(reply))


def bind(data: Path) -> socket.socket:
    """Create the data folder's control socket and listen on it. Raises `OSError`.

    A socket left by a server that was killed is replaced, but a running server's is not.
    """
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _unix_socket() as probe:
        try:
            _connect(probe, data)
        except (FileNotFoundError, ConnectionRefusedError):
            (data / SOCKET_NAME).unlink(missing_ok=True)
    listener = _unix_socket()
    try:
        with chdir(data):
            listener.bind(SOCKET_NAME)
        # No one can connect before `listen`.
        (data / SOCKET_NAME).chmod(0o600)
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


@asynccontextmanager
async def serve_requests(
    listener: socket.socket, data: Path, verbs: Mapping[str, Callable[[], Awaitable[Reply]]]
) -> AsyncIterator[None]:
    """Answer requests on the control socket during the block, and then remove its file."""

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, ValueError):
            request = await asyncio.wait_for(reader.readline(), REQUEST_SECONDS)
            if verb := verbs.get(request.decode().strip()):
                writer.write(json.dumps(await verb()).encode() + b"\n")
        writer.close()

    path = data / SOCKET_NAME
    ours = path.stat()
    server = await asyncio.start_server(answer, sock=listener)
    try:
        yield
    finally:
        with suppress(OSError):
            # The folder may have been replaced meanwhile, and have another server by now.
            if os.path.samestat(ours, path.stat()):
                path.unlink()
        server.close()
