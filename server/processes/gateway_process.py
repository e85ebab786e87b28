"""The main routine of the gateway's process, which is the one that `losttrail serve` runs in."""

import asyncio
import shlex
import sys
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, nullcontext
from functools import cache
from pathlib import Path

import structlog

from server import control_socket
from server.errors import OperatorError
from server.garbage_collection import freeze_loaded_objects
from server.gateway.network import Endpoint, Network
from server.gateway.spawn_game import GameChild
from server.gateway.supervisor import Supervisor
from server.nonblocking_writer import NonblockingWriter
from server.processes.event_loop import stopped_by_signals
from server.settings import Settings
from server.version import installed_version
from server.wire import Started

log = structlog.get_logger()

CONSOLE_SECONDS = 0.5


async def serve(
    settings: Settings, first: GameChild, start_child: Callable[[bool], GameChild]
) -> None:
    """Start a game, open the ports, and supervise the game until the server stops."""
    supervisor = Supervisor(settings, start_child, _tell_claim_code)
    freeze_loaded_objects()
    started = await supervisor.start(first)
    with stopped_by_signals(supervisor.stop):
        try:
            endpoints = await supervisor.network.listen()
        except OperatorError:
            supervisor.stop()
            await supervisor.run()
            raise
        async with AsyncExitStack() as stack:
            stack.push_async_callback(supervisor.network.stop)
            await stack.enter_async_context(_serve_control_socket(settings.data, supervisor))
            log.info("started", version=installed_version())
            _announce(started, endpoints, supervisor.network)
            if page := supervisor.network.page:
                supervisor.network.relay.tell_page_address(page.url)
            await supervisor.run()
    log.info("stopped")
    tell_operator("Saved. Goodbye.")


def _serve_control_socket(data: Path, supervisor: Supervisor) -> AbstractAsyncContextManager[None]:
    """Return a context that answers `losttrail status` and `losttrail restart`."""

    async def status() -> control_socket.Reply:
        if found := await supervisor.status():
            reply = {"up": True, "saving": found.saving, "version": found.version}
            return {**reply, **found.figures, "rows": found.rows}
        return {"up": False, "saving": False, "reason": "The game is not answering."}

    async def restart() -> control_socket.Reply:
        ending = await asyncio.shield(supervisor.restart())
        return {"succeeded": ending.succeeded, "text": ending.text}

    try:
        return control_socket.serve_requests(
            control_socket.bind(data), data, {"status": status, "restart": restart}
        )
    except OSError as error:
        # Some file systems cannot hold a socket, and the game plays as well without one.
        log.warning("no_control_socket", folder=str(data), reason=error.strerror)
        return nullcontext()


@cache
def _console() -> NonblockingWriter:
    return NonblockingWriter(sys.stdout.fileno())


def tell_operator(text: str) -> None:
    """Print a line on the console, without depending on anyone still reading it."""
    _console().write(text)
    _console().drain(CONSOLE_SECONDS)


def _tell_claim_code(started: Started) -> None:
    if code := started.claim_code:
        tell_operator(f"There is no admin yet. To become one, log in and type: claim {code}")


def _announce(started: Started, endpoints: list[Endpoint], network: Network) -> None:
    """Print where the server is listening, and how to connect."""
    for endpoint in endpoints:
        host, port = endpoint.host, endpoint.port
        security = " (TLS)" if endpoint.tls else ""
        address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        tell_operator(f"{started.world_name} is listening on {address}{security}")
    _tell_claim_code(started)
    if network.page:
        tell_operator(f"Play in a browser at {network.page.url}")
    elif network.why_no_page:
        tell_operator(f"Serving telnet alone, with no page for browsers. {network.why_no_page}")
    if endpoints:
        tell_operator(_how_to_connect(endpoints[0]))
    tell_operator("Ctrl-C saves and stops.")


def _how_to_connect(endpoint: Endpoint) -> str:
    host, port = endpoint.reachable_host, endpoint.port
    if endpoint.tls:
        return f"Connect with a MUD client that has TLS, to {host} port {port}."
    # As it was started, because another terminal may not have the virtual environment on its path.
    program = shlex.quote(sys.argv[0]) if Path(sys.argv[0]).stem == "losttrail" else "losttrail"
    return (
        f"Connect with a MUD client, with `telnet {host} {port}`,\n"
        f"or from another terminal with `{program} connect --host {host} --port {port}`."
    )
