"""Reads what comes first on an accepted socket, before any protocol has it."""

import asyncio
import socket
import struct
import sys

from server.addresses import player_address

TLS_HANDSHAKE_BYTE = b"\x16"
LONGEST_PROXY_LINE = 107


async def read_proxy_header(client: socket.socket) -> str | None:
    """Read a PROXY protocol header of either version, and return the player's address from it.

    Returns None if it names no one, as in a proxy's health check. Nothing past the header is read.
    Raises `ConnectionError` if the socket does not start with a header.
    """
    from proxyprotocol import ProxyProtocolIncompleteError
    from proxyprotocol.detect import ProxyProtocolDetect
    from proxyprotocol.result import is_ipv4, is_ipv6

    loop, header = asyncio.get_running_loop(), b""
    while True:
        try:
            result = ProxyProtocolDetect().unpack(header)
            return (
                player_address(result.peername[0]) if is_ipv4(result) or is_ipv6(result) else None
            )
        except ProxyProtocolIncompleteError as incomplete:
            wanted = incomplete.want_read
        except (ValueError, struct.error):
            break
        if wanted.want_line and len(header) >= LONGEST_PROXY_LINE:
            break
        if not (more := await loop.sock_recv(client, wanted.want_bytes or 1)):
            break
        header += more
    raise ConnectionError("the proxy sent no valid PROXY protocol header")


async def begins_tls_handshake(client: socket.socket) -> bool:
    """Wait for a client's first byte, leave it unread, and return whether it starts TLS."""
    if sys.platform == "win32":
        return True  # The event loop there cannot wait on a socket without reading it.
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(client, readable.set)
    try:
        await readable.wait()
    finally:
        loop.remove_reader(client)
    return client.recv(1, socket.MSG_PEEK) == TLS_HANDSHAKE_BYTE
