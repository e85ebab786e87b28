"""The main loop of a game's process: it plays, hands over or stops as the gateway orders."""

import asyncio
import os
import signal
import socket
import sys
import traceback
from contextlib import ExitStack, closing
from itertools import groupby
from types import FrameType
from typing import cast

import structlog

from content.catalog.catalog import Catalog
from content.loading.loader import SHIPPED_WORLD, BrokenWorld, load_to_serve
from content.loading.plugin_loader import use_plugin_folder
from server import wire
from server.assembly import Game
from server.commands.framework.registry import command_table
from server.errors import OperatorError
from server.game.player import Player
from server.garbage_collection import paced_by_ticks
from server.logs import configure_logging
from server.plugins.command_clashes import check_plugin_commands
from server.processes.event_loop import run, stopped_by_signals
from server.processes.fallback_world import LastWorld
from server.settings import Settings, read_settings
from server.store.store import Store
from server.version import installed_version
from server.wire import (
    Failed,
    HandOver,
    Loaded,
    Order,
    Snapshot,
    Start,
    Started,
    StatusWanted,
    Stop,
    Stopped,
    ToGame,
)
from server.wire_framing import WireEnd

log = structlog.get_logger()


class TicksStuck(Exception):
    """The game's time has stopped. It still answers pings, so the gateway cannot tell."""


def load(options: dict[str, object], after_crash: bool = False) -> "GameHost":
    """Load the settings and the world.

    This leaves the database alone, so another game may be playing.
    """
    settings = read_settings(**options)
    configure_logging(settings.log_level)
    use_plugin_folder(settings.plugins)
    try:
        catalog, faults = load_to_serve(settings.world or SHIPPED_WORLD)
        check_plugin_commands(catalog)
    except BrokenWorld as broken:
        if after_crash and (last := LastWorld(settings.data).load()):
            log.error("last_world_served", fault=str(broken.errors[0]))
            return GameHost(settings, last, is_last_world=True)
        raise OperatorError(str(broken)) from None
    first_fault_by_file = {fault.file: fault for fault in reversed(faults)}
    for fault in first_fault_by_file.values():
        log.warning("draft_set_aside", fault=str(fault))
    return GameHost(settings, catalog)


def _log_stack(_signal: int, frame: FrameType | None) -> None:
    """Log the current stack. The gateway signals for this just before it kills a hung game."""
    log.error("game_stuck", exception="".join(traceback.format_stack(frame)).rstrip())


class GameHost:
    """Carries out the gateway's orders in a process that has loaded the world."""

    def __init__(self, settings: Settings, catalog: Catalog, is_last_world: bool = False) -> None:
        self._last_world = LastWorld(settings.data)
        self._is_last_world = is_last_world
        self._has_played = False
        self._settings = settings
        self._catalog = catalog
        self._commands = command_table()
        self._orders: asyncio.Queue[Order] = asyncio.Queue()
        self._game: Game | None = None

    def run(self, gateway: socket.socket) -> None:
        if sys.platform != "win32":
            signal.signal(signal.SIGUSR1, _log_stack)
        try:
            with paced_by_ticks():
                run(self._run_until_signalled(gateway))
        except TicksStuck:
            sys.exit(1)  # The gateway starts another game, as after any crash.

    async def _run_until_signalled(self, gateway: socket.socket) -> None:
        with stopped_by_signals(self._order_stop):
            await self.follow_orders(gateway)

    async def follow_orders(self, gateway: socket.socket) -> None:
        """Connect to the gateway, and start, hand over or stop games until the last ends."""
        end = self._wire_end = WireEnd(
            wire.decode_for_game, self._receive, self._congested, congested_bytes=0
        )
        await asyncio.get_running_loop().connect_accepted_socket(lambda: end, gateway)
        end.ended.add_done_callback(self._order_stop)
        end.send([Loaded(wire.version())])
        while isinstance(start := await self._orders.get(), Start):
            answer = await self._host_one_game(start)
            end.send([answer])
            if not isinstance(answer, Snapshot):
                await end.ended  # The gateway closes first, once it has read that answer.
                return
        end.close()
        await end.ended

    def _congested(self, is_congested: bool) -> None:
        if self._game:
            self._game.outbox.set_congested(is_congested)

    def _order_stop(self, *_: object) -> None:
        self._orders.put_nowait(Stop())

    def _receive(self, batch: list[ToGame | Order]) -> None:
        for are_orders, messages in groupby(batch, lambda message: isinstance(message, Order)):
            if are_orders:
                for order in messages:
                    self._take(cast(Order, order))
            elif self._game:
                self._game.receive(cast(list[ToGame], list(messages)))

    def _take(self, order: Order) -> None:
        if not isinstance(order, StatusWanted):
            self._orders.put_nowait(order)
        else:
            self._wire_end.send([self._game.status.report()] if self._game else [])

    async def _host_one_game(self, start: Start) -> Snapshot | Stopped | Failed:
        """Open the database and play one game. Return the message that says how it ended.

        The database is closed on return, so the next game may open it.
        """
        with ExitStack() as stack:
            try:
                # In a thread, so that the gateway's pings are answered through a long migration.
                store = await asyncio.to_thread(Store.open, self._settings)
                stack.enter_context(closing(store))
                game = Game(self._settings, self._catalog, store, self._commands)
                game.status.processes.append(os.getppid())
                game.connect(self._wire_end.send)
                self._prepare_last_world(game, start)
                note = game.resume(start)
            except OperatorError as error:
                return Failed(str(error))
            except Exception as error:
                log.exception("start_failed")
                return Failed(f"The game failed as it started: {error!r}. The log has more.")
            self._wire_end.send([Started(self._catalog.heading.name, game.staff.claim_code, note)])
            if start.cause != "start":
                log.info("game_replaced", version=installed_version(), cause=start.cause)
            self._game = game
            game.start_background_tasks()
            game.tasks.start(self._last_world.keep_updated(game.world))
            try:
                return await self._play(game)
            finally:
                self._game, self._catalog = None, game.world.catalog

    def _prepare_last_world(self, game: Game, start: Start) -> None:
        """Drop an earlier server's copy of the world, and warn admins if playing on a copy."""

        def brief(admin: Player) -> None:
            if game.world.catalog is self._catalog:
                admin.write(admin.message_text("crashed-onto-last-world") + "\n", "danger")

        if start.cause == "start":
            self._last_world.forget()  # An earlier server's copy may be of another world.
        if self._is_last_world:
            game.staff.admin_notices.append(brief)
        elif not self._has_played:  # After a failed restart, the files are the ones that failed.
            self._last_world.keep_plugins(self._settings.plugins)
        self._has_played = True

    async def _play(self, game: Game) -> Snapshot | Stopped:
        while isinstance(await self._next_order(game), HandOver):
            try:
                snapshot = await game.hand_over()
            except OperatorError as error:
                self._wire_end.send([Failed(str(error))])
            else:
                return Snapshot(snapshot)
        stopped = await _stop(game)
        if self._wire_end.ended.done():
            log.error("gateway_lost", outcome=stopped.failure or "Everything is saved.")
        return stopped

    async def _next_order(self, game: Game) -> Order:
        """Wait for the gateway's next order. The game's own `shutdown` counts as a `Stop`.

        If the game's ticks get stuck meanwhile, save it and raise `TicksStuck`.
        """
        order = asyncio.create_task(self._orders.get())
        stuck = asyncio.create_task(game.ticker.until_stuck())
        waits = [order, stuck, asyncio.create_task(game.stopping.wait())]
        done, _ = await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        if done == {stuck}:
            log.error("ticks_stuck", tick=game.world.tick)
            await game.halt()
            await game.last_save.make()
            raise TicksStuck
        return Stop() if game.stopping.is_set() else order.result()


async def _stop(game: Game) -> Stopped:
    """Stop time and input, so that nothing more can change; then save and say goodbye."""
    await game.halt()
    ending = await game.last_save.make()
    for session in game.sessions.still_open():
        session.close(session.message_text("shutdown-goodbye", outcome=ending.news))
    game.outbox.send()
    return Stopped(ending.failure)
