"""Operating system calls for sockets: binding ports, setting options, and the open-file limit."""

import errno
import os
import socket
import sys
from contextlib import suppress
from functools import cache

import structlog

from server.errors import OperatorError

LISTEN_BACKLOG = 1024
SPARE_FILES = 256
# Left alone, the kernel keeps megabytes for a client that floods or never reads.
KERNEL_BUFFER_BYTES = 64 * 1024
# A link that died silently is noticed within three minutes. Output that is sent just before the
# keepalive probes give up starts the wait afresh, so each wait must be under half of that.
DEAD_LINK_SECONDS = 80
_PROBES = 4
_PROBE_SECONDS = 10
_IDLE_SECONDS = DEAD_LINK_SECONDS - _PROBES * _PROBE_SECONDS
# Python has no names for these two.
_MACOS_TCP_RXT_CONNDROPTIME = 0x80
_WINDOWS_TCP_MAXRT = 5
_NO_SUCH_ADDRESS = (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT)

log = structlog.get_logger()


def bind(host: str, port: int, port_setting: str) -> list[socket.socket]:
    """Listen on every address of this machine that `host` names, all on one port."""
    no_such_host = OperatorError(
        f"Cannot listen on {host!r}: it is not a name or address of this machine. "
        "Use --host 127.0.0.1 for this machine alone, or 0.0.0.0 for everyone."
    )
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, ValueError):
        raise no_such_host from None
    listeners: list[socket.socket] = []
    for family, _, _, _, address in dict.fromkeys(found):
        try:
            listener = socket.create_server(
                (address[0], port, *address[2:]),
                family=family,
                backlog=LISTEN_BACKLOG,
                dualstack_ipv6=address[0] == "::" and socket.has_dualstack_ipv6(),
            )
        except OSError as error:
            if error.errno in _NO_SUCH_ADDRESS:
                continue
            for listener in listeners:
                listener.close()
            in_use = error.errno == errno.EADDRINUSE
            cause = (
                "the port is already in use" if in_use else os.strerror(error.errno or 0).lower()
            )
            raise OperatorError(
                f"Cannot listen on {host} port {port}: {cause}. Choose another with {port_setting}."
            ) from None
        listener.setblocking(False)
        # Accepted sockets inherit these, and the receive window is agreed before the accept.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, KERNEL_BUFFER_BYTES)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER_BYTES)
        port = listener.getsockname()[1]
        listeners.append(listener)
    if not listeners:
        raise no_such_host
    return listeners


def set_client_options(client: socket.socket) -> None:
    """Set an accepted socket to send without delay, and to notice a link that has died."""
    # This fails only if the client has already gone, which its transport then finds.
    with suppress(OSError):
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        # A telnet Synch marks one of its two bytes as urgent, which would take it from the stream.
        client.setsockopt(socket.SOL_SOCKET, socket.SO_OOBINLINE, 1)
        for option, value in _dead_link_options().items():
            client.setsockopt(socket.IPPROTO_TCP, option, value)


@cache
def _dead_link_options() -> dict[int, int]:
    """Return this system's TCP options for giving up on a dead link, with their values.

    Keepalive probes test only an idle link, so unacknowledged output needs a limit of its own.
    """
    by_name = {
        "TCP_KEEPIDLE": _IDLE_SECONDS,
        "TCP_KEEPALIVE": _IDLE_SECONDS,  # The same option, as macOS spells it.
        "TCP_KEEPINTVL": _PROBE_SECONDS,
        "TCP_KEEPCNT": _PROBES,
        "TCP_USER_TIMEOUT": DEAD_LINK_SECONDS * 1000,
    }
    options = {getattr(socket, name): by_name[name] for name in by_name if hasattr(socket, name)}
    unnamed = {"darwin": _MACOS_TCP_RXT_CONNDROPTIME, "win32": _WINDOWS_TCP_MAXRT}
    if sys.platform in unnamed:
        options[unnamed[sys.platform]] = DEAD_LINK_SECONDS
    return options


def refuse_client(client: socket.socket, message: bytes) -> None:
    """Send a refused client a message without blocking, and close its socket."""
    with client, suppress(OSError):
        client.setblocking(False)
        client.send(message)
        # Closing on unread input would reset the link, and could take the message with it.
        client.recv(KERNEL_BUFFER_BYTES)


def raise_open_file_limit(connections: int) -> None:
    """Raise the soft limit on open files, often 1,024, to fit `connections` if allowed."""
    if sys.platform == "win32":
        return
    import resource

    needed = connections + SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= needed:
        return
    with suppress(OSError, ValueError):
        allowed = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        soft = allowed
    if soft < needed:
        log.warning("too few open files for max_connections", limit=soft, needed=needed)
