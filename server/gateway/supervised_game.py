"""One game's process, as the gateway sees it: given orders, watched, and ended."""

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
    """The message says why, as a sentence for an admin."""


class SupervisedGame:
    def __init__(
        self,
        child: GameChild,
        receive: Callable[[Self, GameMessages], None],
        checked: Callable[[Self], None],
        clock: Clock,
    ) -> None:
        """`checked` is called once a second, and whenever `is_reading` changes."""
        self._child = child
        self._clock = clock
        self._on_check = partial(checked, self)
        self.pid = child.process.pid
        self.wire_end = WireEnd(wire.decode_for_gateway, partial(receive, self), self._congested)
        self.watchdog = Watchdog(self, clock, self._on_check)
        self.is_reading = True
        self._is_loaded = False
        self.stopped: Stopped | None = None
        """Its last word, if it ended on purpose."""
        self._answers: asyncio.Queue[Answer | None] = asyncio.Queue()
        self.ended = asyncio.create_task(self._run_until_exit())
        """Done once the process is gone, with a sentence on how it went."""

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
        self.watchdog.note_answer()
        if isinstance(answer, Stopped):
            self.stopped = answer
            # We close first, because a write to a closed socket would lose what is yet to be read.
            self.wire_end.close()
        else:
            self._answers.put_nowait(answer)

    def send(self, message: WireMessage) -> None:
        self.wire_end.send([message])

    async def until_loaded(self, patience: TimeLimits) -> None:
        theirs = (await self._expect(Loaded, patience)).version
        self._is_loaded = True
        if theirs != wire.version():
            raise GameFailed(
                f"The installed code speaks version {theirs} of the wire, and the running gateway "
                f"{wire.version()}. This upgrade needs the server to be stopped and started."
            )

    async def ask(self, order: Order, kind: type[Expected], patience: TimeLimits) -> Expected:
        """Raises `GameFailed`. A process that does not answer in time is killed."""
        self.send(order)
        return await self._expect(kind, patience)

    async def _expect(self, kind: type[Expected], patience: TimeLimits) -> Expected:
        self.watchdog.set_limits(patience)
        try:
            answer = (
                None if self.ended.done() and self._answers.empty() else await self._answers.get()
            )
        finally:
            self.watchdog.set_limits(TimeLimits())
        if isinstance(answer, kind):
            return answer
        if isinstance(answer, Failed):
            raise GameFailed(answer.reason)
        self.kill()
        raise GameFailed(await self.ended)

    async def discard(self) -> None:
        """For a process that is not playing, and so has nothing to lose."""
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
        if self._is_loaded and sys.platform != "win32":
            self._child.process.send_signal(signal.SIGUSR1)

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self._child.process.kill()
