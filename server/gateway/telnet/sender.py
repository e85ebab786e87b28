"""Writes everything that is sent on one telnet connection, one socket write for each `Output`.

We send ECHO and GMCP ourselves, and not through telnetlib3, because they must share one write with
the text. We also compress (MCCP2) ourselves: the library's compression replaces a method of the
transport, which uvloop forbids, and cannot be ended when the connection closes.
"""

import asyncio
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from telnetlib3.telopt import CMD_EOR, ECHO, GA, GMCP, IAC, MCCP2_COMPRESS, SB, SE, WILL, WONT

from server.wire import Output

GO_AHEAD = IAC + GA
END_OF_RECORD = IAC + CMD_EOR
_GMCP_FRAME = IAC + SB + GMCP + b"%b%b%b" + IAC + SE

# zlib's defaults take 262 KiB a stream. A 2 KiB window still spans the last few replies.
_WINDOW_BITS = 11
_MEMORY_LEVEL = 3


class Sender(asyncio.WriteTransport):
    """Encodes and compresses a telnet connection's output.

    telnetlib3 uses it as its transport, so that the library's bytes are compressed along with ours.
    """

    __slots__ = ("_compressor", "_gathered", "_transport", "client_echoes", "hiding", "prompt_end")

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._compressor: zlib._Compress | None = None
        self._gathered: list[bytes] | None = None
        self.prompt_end = GO_AHEAD
        self.hiding = False
        self.client_echoes = False
        """Whether the client refused to hide what is typed."""

    def output(self, output: Output) -> None:
        """Write the text of an `Output` with its GMCP, its change of echo and its end of prompt."""
        # UTF-8 never holds the byte IAC, so neither text nor JSON needs escaping.
        data = output.text
        if output.after_hidden_line and not self.client_echoes:
            data = b"\r\n" + data
        if output.hide_input != self.hiding:
            self.hiding = output.hide_input
            self.client_echoes = False
            data = IAC + (WILL if self.hiding else WONT) + ECHO + data
        if output.gmcp:
            frames = [
                _GMCP_FRAME % (name.encode(), b" " if body else b"", body)
                for name, body in output.gmcp
            ]
            # GMCP goes ahead of the text, so that a client's trigger on the text finds the new
            # state.
            data = b"".join(frames) + data
        if output.prompt:
            data += self.prompt_end
        if data:
            self.write(data)

    def write(self, data: Any) -> None:
        if self._compressor is not None:
            data = self._compressor.compress(data) + self._compressor.flush(zlib.Z_SYNC_FLUSH)
        if self._gathered is not None:
            self._gathered.append(data)
        # A reset closes the transport a turn before we are told, and uvloop raises meanwhile.
        elif not self._transport.is_closing():
            self._transport.write(data)

    @contextmanager
    def one_write(self) -> Iterator[None]:
        """Gather the block's writes into one, since telnetlib3 writes each command separately."""
        gathered = self._gathered = []
        try:
            yield
        finally:
            self._gathered = None
            if gathered and not self._transport.is_closing():
                self._transport.write(b"".join(gathered))

    def start_compressing(self) -> None:
        self.write(IAC + SB + MCCP2_COMPRESS + IAC + SE)
        self._compressor = zlib.compressobj(wbits=_WINDOW_BITS, memLevel=_MEMORY_LEVEL)

    def stop_compressing(self) -> None:
        compressor, self._compressor = self._compressor, None
        if compressor is not None:
            self.write(compressor.flush())

    def finish(self) -> None:
        """Turn the client's echo back on and end compression, before the connection closes."""
        self.output(Output(0, b"", prompt=False))
        self.stop_compressing()

    def is_closing(self) -> bool:
        return self._transport.is_closing()

    def close(self) -> None:
        self._transport.close()

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self._transport.get_extra_info(name, default)

    def set_protocol(self, protocol: asyncio.BaseProtocol) -> None:
        """Do nothing. telnetlib3 calls this to detach from a transport that is closing anyway."""
