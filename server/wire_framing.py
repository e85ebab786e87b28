"""Sends batches of messages over the socket between the gateway and a game's process.

Each frame is a four-byte length followed by one encoded batch.
"""

import asyncio
import struct
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar, cast

import msgspec

from server.wire import WireMessage, encode

LONGEST_FRAME = 1 << 30
CONGESTED_BYTES = 1 << 20
_LENGTH = struct.Struct("!I")

Received = TypeVar("Received")


class BrokenFrame(Exception):
    """A frame was too long, or could not be decoded."""

    pass


def frame(batch: Sequence[WireMessage]) -> bytes:
    """Return the bytes that carry a batch over the socket."""
    body = encode(batch)
    return _LENGTH.pack(len(body)) + body


class WireEnd(asyncio.Protocol, Generic[Received]):
    """The asyncio protocol for either end of the socket between the gateway and the game.

    A broken frame closes the socket, since nothing after it could be trusted.
    """

    def __init__(
        self,
        decode: Callable[[bytearray], list[Received]],
        receive: Callable[[list[Received]], None],
        congested: Callable[[bool], None] = lambda _: None,
        congested_bytes: int = CONGESTED_BYTES,
    ) -> None:
        self._congested_bytes = congested_bytes
        self._decode = decode
        self._receive = receive
        self._congested = congested
        self.reads = 0
        """A count that grows whenever anything arrives, even an empty batch."""
        self._unread = bytearray()
        self._fault: BrokenFrame | None = None
        loop = asyncio.get_running_loop()
        self.ended: asyncio.Future[BrokenFrame | None] = loop.create_future()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(high=self._congested_bytes)

    def data_received(self, data: bytes) -> None:
        """Decode every whole frame, and deliver all their messages as one batch.

        That lets the receiver answer them all with one write.
        """
        self.reads += 1
        self._unread += data
        messages: list[Received] = []
        try:
            while (batch := self._next_batch()) is not None:
                messages += batch
        except BrokenFrame as fault:
            self._fault = fault
        if messages:
            self._receive(messages)
        if self._fault:
            self._transport.abort()

    def _next_batch(self) -> list[Received] | None:
        unread = self._unread
        if len(unread) < _LENGTH.size:
            return None
        (length,) = _LENGTH.unpack_from(unread)
        if length > LONGEST_FRAME:
            raise BrokenFrame(f"a frame of {length} bytes")
        end = _LENGTH.size + length
        if len(unread) < end:
            return None
        try:
            batch = self._decode(unread[_LENGTH.size : end])
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise BrokenFrame(str(error)) from None
        del unread[:end]
        return batch

    def pause_writing(self) -> None:
        self._congested(True)

    def resume_writing(self) -> None:
        self._congested(False)

    def connection_lost(self, exc: Exception | None) -> None:
        if not self.ended.done():
            self.ended.set_result(self._fault)

    def send(self, batch: Sequence[WireMessage]) -> None:
        if not self._transport.is_closing():
            self._transport.write(frame(batch))

    def close(self) -> None:
        """Close the socket once everything that was sent has been written."""
        self._transport.close()

    def abort(self) -> None:
        self._transport.abort()
