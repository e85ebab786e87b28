"""The server's life: start, run until told to stop, save, and say goodbye."""

import asyncio
import shlex
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import structlog

from content.catalog import Catalog
from server.assembly import Game
from server.commands.registry import command_table
from server.errors import OperatorError
from server.game.garbage import paced_by_ticks
from server.gateway.network import Endpoint, Network
from server.settings import Settings
from server.store.store import Store

log = structlog.get_logger()

LAST_SAVE_TRIES = 5


async def serve(settings: Settings, catalog: Catalog) -> None:
    with closing(Store.open(settings)) as store:
        game = Game(settings, catalog, store, command_table())
        network = Network(settings, game.receive)
        game.connect(network.receive)
        with _stopped_by_signals(game.stopping.set), paced_by_ticks():
            _announce(catalog, await network.listen(), game.staff.claim_code)
            game.start_time()
            await game.stopping.wait()
            await _stop(game, network)


@contextmanager
def _stopped_by_signals(stop: Callable[[], None]) -> Iterator[None]:
    """Afterwards the signals are ignored, so that a second one cannot spoil the exit."""
    loop = asyncio.get_running_loop()
    numbers = [signal.SIGINT, signal.SIGTERM]
    # Under nohup, a closed terminal is meant to leave the game running.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    for number in numbers:
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)


def tell_operator(text: str) -> None:
    """The game does not depend on anyone still reading its console."""
    with suppress(OSError):
        print(text, flush=True)


def _announce(catalog: Catalog, endpoints: list[Endpoint], claim_code: str | None) -> None:
    for host, port, tls in endpoints:
        address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        tell_operator(f"{catalog.heading.name} is listening on {address}{' (TLS)' if tls else ''}")
    if claim_code:
        tell_operator(f"There is no admin yet. To become one, log in and type: claim {claim_code}")
    host, port, _ = endpoints[0]
    host = "localhost" if host in ("0.0.0.0", "::") else host
    # As it was started, because another terminal may not have the virtual environment on its path.
    program = shlex.quote(sys.argv[0]) if Path(sys.argv[0]).stem == "losttrail" else "losttrail"
    tell_operator(
        f"Connect with a MUD client, with `telnet {host} {port}`,\n"
        f"or from another terminal with `{program} connect --host {host} --port {port}`.\n"
        "Ctrl-C saves and stops."
    )


async def _stop(game: Game, network: Network) -> None:
    """Nothing can change once the last checkpoint is taken: time and input stop first."""
    await game.halt()
    saved = False
    for attempt in range(LAST_SAVE_TRIES):
        await asyncio.sleep(1 if attempt else 0)
        if saved := await game.roster.save():
            break
    news = "Everything is saved." if saved else "The last moments could not be saved."
    for session in game.sessions.still_open():
        session.close(f"The server is shutting down. {news} Goodbye.")
    game.outbox.send()
    await network.stop()
    if not saved:
        raise OperatorError(f"{news} The cause: {game.checkpoints.checkpointer.trouble}")
    log.info("stopped")
    tell_operator("Saved. Goodbye.")
