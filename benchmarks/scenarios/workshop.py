"""How soon the workshop page draws a large zone and a first chart, in Chromium."""

import shutil
from collections.abc import AsyncIterator
from statistics import median
from time import perf_counter

from benchmarks.characters import ADMIN, PASSWORD, character_seeds, store_characters
from benchmarks.client import HOST
from benchmarks.game import serving, start_fights
from benchmarks.load import paced_load
from benchmarks.report import InvalidRun, ResultRow
from benchmarks.run import RunOptions
from benchmarks.scenarios.fight import check_fighting
from benchmarks.worlds import write_world

ROUNDS = 5
TARGET_MS = 1000
COLUMNS, ROWS = 40, 25
STALE_CHART = "[data-chart=aggression].stale"
FRESH_CHART = "[data-chart=aggression]:not(.stale) .chart"
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
CREATURES = """\
creatures:
  wolf: {name: a wolf, level: 5}
  king: {name: the king, level: 5, build: boss, moves: heavy-blow}
"""


def _large_zone() -> str:
    def room(x: int, y: int) -> str:
        steps = {"east": (x + 1, y), "west": (x - 1, y), "north": (x, y + 1), "south": (x, y - 1)}
        inside = (
            (way, to) for way, to in steps.items() if 0 <= to[0] < COLUMNS and 0 <= to[1] < ROWS
        )
        exits = ", ".join(f"{way}: r{to[0]}-{to[1]}" for way, to in inside)
        return f"  r{x}-{y}: {{name: Maze {x} {y}, description: Hedges., exits: {{{exits}}}}}\n"

    return "rooms:\n" + "".join(room(x, y) for x in range(COLUMNS) for y in range(ROWS))


async def workshop(run: RunOptions) -> AsyncIterator[ResultRow]:
    if not (chromium := shutil.which("chromium")):
        raise InvalidRun("this needs `chromium`, and the extra `browser` of losttrail")
    from playwright.async_api import async_playwright

    count, data = run.players or 200, run.folder / "data"
    players = character_seeds(count, to_a_room=2, first_room=1)
    world = write_world(run.folder / "world", run.rooms or 1000, 2 + count // 2, oxen=2)
    (world / "zones/maze.yaml").write_text(_large_zone())
    (world / "zones/den.yaml").write_text("rooms: {den: {name: The Den}}\n" + CREATURES)
    await store_characters(data, [ADMIN, *players])
    times: dict[str, list[float]] = {}
    async with serving(data, world) as game, async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )
        page = await browser.new_page()
        page.set_default_timeout(300_000)  # The worker first reads the whole world.
        await page.goto(f"http://{HOST}:{game.web_port}/workshop")
        await page.get_by_label("Name").fill(f"{ADMIN.name} {PASSWORD}")
        await page.keyboard.press("Enter")
        await page.wait_for_selector(".room")
        page.set_default_timeout(30_000)
        clients = await game.log_in_all(players)
        await start_fights(clients)

        async def time_until(name: str, began: float, *selectors: str) -> None:
            for selector in selectors:
                await page.wait_for_function("(one) => !!document.querySelector(one)", arg=selector)
            await page.evaluate(PAINTED)
            times.setdefault(name, []).append(perf_counter() - began)

        async def build() -> None:
            for number in range(ROUNDS):
                began = perf_counter()
                await page.select_option("#zones", "maze")
                last_room = f".room[data-focus=r{COLUMNS - 1}-{ROWS - 1}]"
                await time_until("A zone of 1,000 rooms is drawn", began, last_room)
                await page.select_option("#zones", "den")
                for name in ("a wolf", "the king"):
                    await page.get_by_role("button", name=name).click()
                    await page.wait_for_selector(FRESH_CHART)
                    await page.fill("#field-health", str(300 + number))
                    began = perf_counter()
                    await page.keyboard.press("Enter")
                    await time_until(
                        f"From an edit of {name} to its chart", began, STALE_CHART, FRESH_CHART
                    )

        replies = await paced_load(clients, build())
        check_fighting(clients)
    for name, each in times.items():
        yield ResultRow(f"{name}: median", median(each) * 1000, "ms", TARGET_MS)
    for row in replies.rows("Players' reply meanwhile"):
        yield row
