"""Everything that goes out on one connection. One `Output` is one write to the transport."""

import asyncio
import zlib

from telnetlib3.telopt import CMD_EOR, ECHO, GA, IAC, MCCP2_COMPRESS, SB, SE, WILL, WONT

from server.gateway.telnet import gmcp
from server.wire import Output

GO_AHEAD = IAC + GA
END_OF_RECORD = IAC + CMD_EOR

# zlib's defaults take 262 KiB a stream. A 2 KiB window still spans the last few replies.
_WINDOW_BITS = 11
_MEMORY_LEVEL = 3


class Sender:
    __slots__ = (
        "_compressor",
        "_transport",
        "client_echoes",
        "hiding",
        "prompt_end",
        "subscriptions",
    )

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._compressor: zlib._Compress | None = None
        self.prompt_end = GO_AHEAD
        self.subscriptions: gmcp.Subscriptions | None = None
        """None until the client agrees to GMCP."""
        self.hiding = False
        self.client_echoes = False
        """The client refused to hide typing."""

    def output(self, output: Output) -> None:
        hide_input = output.hide_input
        # UTF-8 never holds the byte IAC, so text needs no escaping.
        data = output.text
        if output.after_hidden_line and not self.client_echoes:
            data = b"\r\n" + data
        if hide_input != self.hiding:
            self.hiding = hide_input
            self.client_echoes = False
            data = IAC + (WILL if hide_input else WONT) + ECHO + data
        if output.gmcp and self.subscriptions is not None:
            wants = self.subscriptions.wants
            frames = [gmcp.frame(name, body) for name, body in output.gmcp if wants(name)]
            # Ahead of the text, so that a trigger on the text finds the new state.
            data = b"".join(frames) + data
        if output.prompt:
            data += self.prompt_end
        if data:
            self.write(data)

    def write(self, data: bytes) -> None:
        if self._compressor is not None:
            data = self._compressor.compress(data) + self._compressor.flush(zlib.Z_SYNC_FLUSH)
        # A reset closes the transport a turn before we are told, and uvloop raises meanwhile.
        if not self._transport.is_closing():
            self._transport.write(data)

    def subnegotiate(self, option: bytes, payload: bytes = b"") -> None:
        self.write(IAC + SB + option + payload + IAC + SE)

    def start_compressing(self) -> None:
        self.subnegotiate(MCCP2_COMPRESS)
        self._compressor = zlib.compressobj(wbits=_WINDOW_BITS, memLevel=_MEMORY_LEVEL)

    def stop_compressing(self) -> None:
        compressor, self._compressor = self._compressor, None
        if compressor is not None:
            self.write(compressor.flush())

    def finish(self) -> None:
        """Leave the client as we found it: showing what is typed, and reading plain bytes."""
        self.output(Output(0, b"", prompt=False))
        self.stop_compressing()
