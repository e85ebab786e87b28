"""Uses an installed Losttrail from a folder outside the checkout: smoke.py PROGRAM FOLDER."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

from aiohttp import ClientSession

from tests.processes import environment, readable, serving

program, folder = sys.argv[1], Path(sys.argv[2])


def run(*arguments, typed=""):
    return subprocess.run(
        [program, *arguments],
        cwd=folder,
        env=environment(),
        input=typed,
        stdout=subprocess.PIPE,
        text=True,
        timeout=60,
        check=True,
    ).stdout


async def play():
    async with serving(folder, command=[program], web_port=0) as server:
        ann = await server.sign_up("Ann")
        assert "Trailsend Square" in readable(ann.received)
        await ann.type("save", until="Saved")
        assert "Name:" in run("connect", "--port", str(server.port), typed="quit\n")
        url = (await server.until_printed(r"Play in a browser at (\S+)"))[1]
        async with ClientSession(raise_for_status=True) as http:
            assert "<title>Losttrail</title>" in await (await http.get(url)).text()
            await http.get(f"{url}scripts/main.js")
        assert await server.stop() == 0, server.log


asyncio.run(play())
run("new", "copy")
shipped, copy = (json.loads(run("check", *world, "--json")) for world in ([], ["copy"]))
assert copy["errors"] == []
assert copy["rooms"] == shipped["rooms"] > 0
run("new", "station", "--example", "station")
assert json.loads(run("check", "station", "--json"))["rooms"] == 15
print(f"It served the shipped world, and copied and checked its {copy['rooms']} rooms.")
