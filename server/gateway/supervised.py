"""One game's process, as the gateway sees it: given orders, waited for, and ended."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Self, TypeVar

from server import wire
from server.gateway.child import Child
from server.processes.wire_ends import WireEnd
from server.wire import Answer, Failed, Loaded, Message, Order, Stopped, ToGateway

LOAD_SECONDS = 600
EXIT_SECONDS = 10

Expected = TypeVar("Expected", bound=Answer)
Batch = list[ToGateway | Answer]


class GameFailed(Exception):
    """The message says why, as a sentence for an admin."""


class Supervised:
    def __init__(
        self,
        child: Child,
        receive: Callable[[Self, Batch], None],
        blocked: Callable[[Self, bool], None],
    ) -> None:
        """`blocked` hears when the process stops reading, for a while or for good."""
        self._child = child
        self._blocked = partial(blocked, self)
        self.pid = child.process.pid
        self.wire_end = WireEnd(wire.decode_for_gateway, partial(receive, self), self._blocked)
        self.stopped: Stopped | None = None
        """Its last word, if it ended on purpose."""
        self._answers: asyncio.Queue[Answer | None] = asyncio.Queue()
        self._silent_for = 0.0
        self.ended = asyncio.create_task(self._live())
        """Done once the process is gone, with a sentence on how it went."""

    async def _live(self) -> str:
        process = self._child.process
        loop = asyncio.get_running_loop()
        await loop.connect_accepted_socket(lambda: self.wire_end, self._child.socket)
        fault = await self.wire_end.ended
        self._blocked(True)
        deadline = loop.call_later(0 if fault else EXIT_SECONDS, self.kill)
        status = await asyncio.to_thread(process.wait)
        deadline.cancel()
        assert process.stdin
        process.stdin.close()
        self._answers.put_nowait(None)
        if fault:
            return f"The game sent a broken message ({fault})."
        if self._silent_for:
            return f"The game did not answer within {self._silent_for:g} seconds."
        if status < 0:
            return (
                f"The game's process was ended by signal {-status} ({signal.strsignal(-status)})."
            )
        return f"The game's process ended with status {status}."

    def hear(self, answer: Answer) -> None:
        if isinstance(answer, Stopped):
            self.stopped = answer
            # We close first, because a write to a closed socket would lose what is yet to be read.
            self.wire_end.close()
        else:
            self._answers.put_nowait(answer)

    def send(self, message: Message) -> None:
        self.wire_end.send([message])

    async def until_loaded(self) -> None:
        theirs = (await self._expect(Loaded, LOAD_SECONDS)).version
        if theirs != wire.version():
            raise GameFailed(
                f"The installed code speaks version {theirs} of the wire, and the running gateway "
                f"{wire.version()}. This upgrade needs the server to be stopped and started."
            )

    async def ask(self, order: Order, kind: type[Expected], seconds: float) -> Expected:
        """Raises `GameFailed`. A process that does not answer in time is killed."""
        self.send(order)
        return await self._expect(kind, seconds)

    async def _expect(self, kind: type[Expected], seconds: float) -> Expected:
        deadline = self.kill_after(seconds)
        try:
            answer = (
                None if self.ended.done() and self._answers.empty() else await self._answers.get()
            )
        finally:
            deadline.cancel()
        if isinstance(answer, kind):
            return answer
        if isinstance(answer, Failed):
            raise GameFailed(answer.reason)
        self.kill()
        raise GameFailed(await self.ended)

    def kill_after(self, seconds: float) -> asyncio.TimerHandle:
        def give_up() -> None:
            self._silent_for = seconds
            self.kill()

        return asyncio.get_running_loop().call_later(seconds, give_up)

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self._child.process.kill()

    async def discard(self) -> None:
        """For a process that is not playing, and so has nothing to lose."""
        self.kill()
        await self.ended
