"""A baseline server: telnetlib3 with its defaults, answering every read with 409 bytes."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import telnetlib3

PROMPT = "> "
REPLY = f"\r\nExits: north\r\n{PROMPT}".rjust(409, ".")


@asynccontextmanager
async def echoing() -> AsyncIterator[tuple[int, int]]:
    """Run the echo server in its own process, and give its pid and port."""
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", __file__, stdout=asyncio.subprocess.PIPE
    )
    try:
        assert process.stdout
        yield process.pid, int(await process.stdout.readline())
    finally:
        process.kill()
        await process.wait()


async def _shell(reader: Any, writer: Any) -> None:
    writer.write(REPLY)
    while await reader.read(1024):
        writer.write(REPLY)


async def _serve() -> None:
    server = await telnetlib3.create_server("127.0.0.1", 0, shell=_shell)
    assert server.sockets
    print(server.sockets[0].getsockname()[1], flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(_serve())
