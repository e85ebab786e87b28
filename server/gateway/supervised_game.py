"""The gateway's handle on one game process: it sends orders, awaits answers, and can kill it."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Self, TypeVar

import psutil

from server import wire
from server.gateway.scheduling import Clock
from server.gateway.spawn_game import GameChild
from server.gateway.watchdog import TimeLimits, Watchdog
from server.wire import Answer, Failed, Loaded, Order, StatusWanted, Stopped, ToGateway, WireMessage
from server.wire_framing import WireEnd

EXIT_SECONDS = 10

Expected = TypeVar("Expected", bound=Answer)
GameMessages = list[ToGateway | Answer]


class GameFailed(Exception):
    """A game's process failed to do as ordered. The message says why, for an admin."""


class SupervisedGame:
    """One game process, with the wire to it and the watchdog that kills it if it hangs."""

    def __init__(
        self,
        child: GameChild,
        receive: Callable[[Self, GameMessages], None],
        on_check: Callable[[Self], None],
        clock: Clock,
    ) -> None:
        """`on_check` is called once a second, and whenever `is_reading` changes."""
        self._child = child
        self._clock = clock
        self._on_check = partial(on_check, self)
        self.pid = child.process.pid
        self.wire_end = WireEnd(wire.decode_for_gateway, partial(receive, self), self._congested)
        self.watchdog = Watchdog(self, clock, self._on_check)
        self.is_reading = True
        self._is_loaded = False
        self.stopped: Stopped | None = None
        """The process's `Stopped` message, if it ended on purpose."""
        self._answers: asyncio.Queue[Answer | None] = asyncio.Queue()
        self.ended = asyncio.create_task(self._run_until_exit())
        """A task that finishes when the process has exited, with a sentence that says why."""

    async def _run_until_exit(self) -> str:
        process = self._child.process
        loop = asyncio.get_running_loop()
        await loop.connect_accepted_socket(lambda: self.wire_end, self._child.socket)
        fault = await self.wire_end.ended
        self.watchdog.stop()
        self._congested(True)
        deadline = self._clock.call_later(0 if fault else EXIT_SECONDS, self.kill)
        status = await asyncio.to_thread(process.wait)
        deadline.cancel()
        assert process.stdin
        process.stdin.close()
        self._answers.put_nowait(None)
        if fault:
            return f"The game sent a broken message ({fault})."
        if seconds := self.watchdog.killed_after:
            return f"The game did not answer within {seconds} seconds."
        if status < 0:
            return (
                f"The game's process was ended by signal {-status} ({signal.strsignal(-status)})."
            )
        return f"The game's process ended with status {status}."

    def _congested(self, is_congested: bool) -> None:
        self.is_reading = not is_congested
        self._on_check()

    def receive_answer(self, answer: Answer) -> None:
        """Take the process's answer to an order, and pass it to whoever waits in `ask`."""
        self.watchdog.note_answer()
        if isinstance(answer, Stopped):
            self.stopped = answer
            # We close first, because a write to a closed socket would lose what is yet to be read.
            self.wire_end.close()
        else:
            self._answers.put_nowait(answer)

    def send(self, message: WireMessage) -> None:
        self.wire_end.send([message])

    async def until_loaded(self, limits: TimeLimits) -> None:
        """Wait for the process to load, and check its wire version. Raises `GameFailed`."""
        game_version = (await self._expect(Loaded, limits)).version
        self._is_loaded = True
        if game_version != wire.version():
            raise GameFailed(
                f"The installed code speaks version {game_version} of the wire, and the running "
                f"gateway {wire.version()}. This upgrade needs the server to be stopped and "
                "started."
            )

    async def ask(self, order: Order, kind: type[Expected], limits: TimeLimits) -> Expected:
        """Send an order and return its answer. Raises `GameFailed`.

        A process that does not answer within the time limits is killed.
        """
        self.send(order)
        return await self._expect(kind, limits)

    async def _expect(self, kind: type[Expected], limits: TimeLimits) -> Expected:
        self.watchdog.set_limits(limits)
        try:
            is_gone = self.ended.done() and self._answers.empty()
            answer = None if is_gone else await self._answers.get()
        finally:
            self.watchdog.set_limits(TimeLimits())
        if isinstance(answer, kind):
            return answer
        if isinstance(answer, Failed):
            raise GameFailed(answer.reason)
        self.kill()
        raise GameFailed(await self.ended)

    async def discard(self) -> None:
        """Kill a process that is not playing, and so has nothing to save, and wait for it."""
        self.kill()
        await self.ended

    # For the watchdog

    def reads(self) -> int:
        return self.wire_end.reads

    def cpu_seconds(self) -> float:
        try:
            used = psutil.Process(self.pid).cpu_times()
        except psutil.Error:  # It has just ended.
            return 0.0
        return used.user + used.system

    def ping(self) -> None:
        # A process that fails to load ends without reading, and its reason would be lost.
        if self._is_loaded:
            self.send(StatusWanted())

    def ask_for_stack(self) -> None:
        """Signal the process to log where it is stuck."""
        if self._is_loaded and sys.platform != "win32":
            self._child.process.send_signal(signal.SIGUSR1)

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self._child.process.kill()
