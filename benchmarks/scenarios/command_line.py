"""Times every `losttrail` subcommand, start-up included, at its usual size and ten times it."""

from collections.abc import AsyncIterator
from pathlib import Path

from typer.main import get_group

from benchmarks.characters import offline_characters, store_characters
from benchmarks.client import HOST
from benchmarks.game import run_subcommand, serving
from benchmarks.report import InvalidRun, ResultRow
from benchmarks.run import RunOptions
from benchmarks.scenarios.empty_server import seconds_to_prompt
from benchmarks.scenarios.growth import FACTOR, growth_rows
from benchmarks.worlds import DESCRIPTION, ZONE_ROOMS, write_world
from server.cli import app


async def verbs(run: RunOptions) -> AsyncIterator[ResultRow]:
    usual = await _time(run, 1)
    if missing := set(get_group(app).commands) - {job.split()[0] for job in usual}:
        raise InvalidRun(f"no sample for the verbs: {', '.join(sorted(missing))}")
    for row in growth_rows(usual, await _time(run, FACTOR)):
        yield row._replace(listed=True)


async def _time(run: RunOptions, factor: int) -> dict[str, float]:
    rooms, stored, fights, creatures = (
        max(2, round(usual * run.scale)) * factor
        for usual in (run.rooms or 10_000, run.stored or 10_000, 1000, 3)
    )
    folder = run.folder / f"size-{factor}"
    world, data, backup = write_world(folder / "world", rooms), folder / "data", folder / "backup"
    everyone = offline_characters(stored)
    await store_characters(data, everyone)
    jobs: dict[str, tuple[str | Path, ...]] = {
        "new": (folder / "new",),
        "schema": (folder / "schemas",),
        "check": (world,),
        "check --balance": (write_world(folder / "small", creatures),),
        "simulate --world": (world, "warrior:1", "z0/beast-0", "--json"),
        "simulate --fights": (str(fights), "warrior:5", "footpad", "--json"),
        "tune --world": (world, "z0/beast-0", "--win", "60%", "--json"),
        "import circle": (_write_circle(folder / "circle", rooms), folder / "imported"),
        "role": (everyone[-1].name, "builder", "--data", data),
        "backup": (backup, "--data", data),
        "restore": (backup, "--data", folder / "restored"),
    }
    seconds = {job: await run_subcommand(*job.split(), *rest) for job, rest in jobs.items()}
    seconds["serve"] = await seconds_to_prompt(folder, world)
    async with serving(data, world) as game:
        for verb in ("status", "restart"):
            seconds[verb] = await run_subcommand(verb, "--data", data)
        seconds["connect"] = await run_subcommand(
            "connect", "--host", HOST, "--port", str(game.port)
        )
    return seconds


def _write_circle(folder: Path, rooms: int) -> Path:
    """Write a CircleMUD world: one long road, with a mob and an object in every third room."""
    for zone, first in enumerate(range(0, rooms, ZONE_ROOMS)):
        numbers = range(first, min(first + ZONE_ROOMS, rooms))
        peopled = numbers[::3]
        resets = "".join(f"M 0 {n} 1 {n}\nO 0 {n} 1 {n}\n" for n in peopled)
        texts = {
            "zon": f"#{zone}\nMoor {zone}~\n{first} {first + ZONE_ROOMS - 1} 15 2\n{resets}S\n",
            "wld": "".join(
                f"#{n}\nOpen Moor~\n{DESCRIPTION}\n~\n{zone} 0 0\n"
                f"D0\n~\n~\n0 -1 {(n + 1) % rooms}\nD2\n~\n~\n0 -1 {(n - 1) % rooms}\nS\n"
                for n in numbers
            ),
            "mob": "".join(
                f"#{n}\nbeast~\na moor beast~\nA beast is here.\n~\n~\n0 0 0 S\n"
                "3 19 8 2d6+30 1d4+0\n30 900\n8 8 0\n"
                for n in peopled
            ),
            "obj": "".join(
                f"#{n}\nblade~\na rusty blade~\nA blade lies here.~\n~\n"
                "5 0 8193\n0 2 4 3\n4 100 10\n"
                for n in peopled
            ),
        }
        for kind, text in texts.items():
            (folder / kind).mkdir(parents=True, exist_ok=True)
            (folder / kind / f"{zone}.{kind}").write_text(f"{text}$\n")
    return folder
