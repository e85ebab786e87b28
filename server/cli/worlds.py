"""The subcommands that work on a world's folder: `new`, `check` and `schema`."""

import json
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from server.cli.options import JobsOption, JsonOption, PluginsOption, use_plugins
from server.errors import OperatorError

if TYPE_CHECKING:
    from content.catalog.catalog import Catalog
    from server.simulation.tasks import TaskResult

_COUNTS = ("zones", "rooms", "creatures", "items")


def _say(text: object) -> None:
    """Print text, escaping characters that the output's encoding lacks, as a Windows pipe's may."""
    encoding = sys.stdout.encoding
    typer.echo(str(text).encode(encoding, "backslashreplace").decode(encoding))


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    blank: Annotated[
        bool, typer.Option("--blank", help="Write one room on the `core` base, with no fantasy.")
    ] = False,
    example: Annotated[
        Literal["station", "ring"] | None,
        typer.Option(
            case_sensitive=False,
            help="Write `station`, the science-fiction game of the builders' tutorial, or `ring`, "
            "one boss under every house rule.",
        ),
    ] = None,
    plugin: Annotated[
        bool, typer.Option("--plugin", help="Write a plugin in Python, and not a world.")
    ] = False,
) -> None:
    """Write an editable copy of the shipped world, an example game, a blank world or a plugin."""
    if plugin and (blank or example):
        raise OperatorError("--plugin writes no world, so it goes without --blank and --example.")
    if plugin:
        _new_plugin(folder)
        return
    from content.loading.world_folder import SHIPPED_WORLD
    from content.tools.new_world import BLANK_WORLD, RING_WORLD, STATION_WORLD, write_new_world

    source, name = SHIPPED_WORLD, "a copy of the shipped world"
    if blank and example:
        raise OperatorError("Give either --blank or --example, not both.")
    if blank:
        source, name = BLANK_WORLD, "a blank world"
    elif example == "ring":
        source, name = RING_WORLD, "a copy of the ring"
    elif example:
        source, name = STATION_WORLD, "a copy of the station"
    try:
        write_new_world(folder, source)
    except OSError as error:
        raise OperatorError(f"Cannot write a world to {folder}: {error.strerror}.") from None
    typed = shlex.quote(str(folder))
    _say(
        f"Wrote {name} to {folder}. Edit its files, and then:\n"
        f"  losttrail check {typed}\n"
        f"  losttrail serve --world {typed}"
    )


def _new_plugin(folder: Path) -> None:
    from content.tools.new_plugin import write_new_plugin

    try:
        name = write_new_plugin(folder)
    except OSError as error:
        raise OperatorError(f"Cannot write a plugin to {folder}: {error.strerror}.") from None
    typed = shlex.quote(str(folder) if folder.is_absolute() else f"./{folder}")
    _say(
        f"Wrote the plugin {name} to {folder}. To install and test it:\n"
        f"  pip install pytest -e {typed}\n"
        f"  pytest {typed}\n"
        f"Then add {name} to `plugins` in your world.yaml, as in `plugins: [mail, board, {name}]`."
    )


def schema(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to write them to.")],
    world: Annotated[
        Path | None,
        typer.Option("--world", metavar="DIR", help="Include what this world's plugins add."),
    ] = None,
    plugins: PluginsOption = None,
) -> None:
    """Write the JSON Schemas by which editors complete and check world files."""
    from content.loading.loader import SHIPPED_WORLD, BrokenWorld, WorldFiles
    from content.tools.new_world import write_schemas
    from server.settings import read_settings

    # `schema my-world/schemas` is for the world around that folder.
    around = folder.parent if (folder.parent / "world.yaml").exists() else None
    world = world or around or read_settings().world
    if use_plugins(plugins) or world:
        try:
            WorldFiles.in_folder(world or SHIPPED_WORLD).check_plugins()
        except BrokenWorld as broken:
            raise OperatorError(str(broken)) from None
    try:
        paths = write_schemas(folder)
    except OSError as error:
        raise OperatorError(f"Cannot write the schemas to {folder}: {error.strerror}.") from None
    for path in paths:
        _say(f"Wrote {path}.")


def check(
    world: Annotated[
        Path | None,
        typer.Argument(metavar="[WORLD]", help="The world folder (default: the shipped world)."),
    ] = None,
    balance: Annotated[
        bool, typer.Option("--balance", help="Also fight every creature, and judge the results.")
    ] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ID", help="Judge just this zone, creature or expedition, or the `base`."
        ),
    ] = None,
    plugins: PluginsOption = None,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Report every fault in a world. Exits with 1 on errors, and 0 on warnings alone."""
    from content.checks.checker import CheckReport, check_world
    from content.loading.loader import SHIPPED_WORLD, BrokenWorld
    from content.text.phrases import counted
    from server.commands.building.command_checks import SERVER_CHECKS
    from server.settings import read_settings

    balance = balance or bool(only)
    use_plugins(plugins)
    report = check_world(read_settings(world=world).world or SHIPPED_WORLD, SERVER_CHECKS)
    if report.catalog and report.catalog.base.registry.origins:
        from server.plugins.command_clashes import check_plugin_commands

        try:
            check_plugin_commands(report.catalog)
        except BrokenWorld as broken:
            report = CheckReport(report.files, broken.errors)
    counts = {kind: report.count(kind) for kind in _COUNTS}
    errors, warnings = list(map(str, report.errors)), list(map(str, report.warnings))
    if as_json:
        answer: dict[str, object] = {**counts, "errors": errors, "warnings": warnings}
        if balance:
            answer["balance"] = report.catalog and _balance(report.catalog, only or [], jobs).json
        _say(json.dumps(answer, indent=2))
    else:
        for line in (*errors, *report.warning_lines()):
            _say(line)
        sizes = ", ".join(counted(count, kind.removesuffix("s")) for kind, count in counts.items())
        verdict = f"{counted(len(errors), 'error')}, {counted(len(warnings), 'warning')}"
        typer.secho(f"{sizes}: {verdict}.", fg="red" if errors else "green")
        if balance and report.catalog:
            from server.cli.simulator_console import print_blocks

            typer.echo()
            print_blocks(_balance(report.catalog, only or [], jobs).blocks)
    raise typer.Exit(1 if errors else 0)


def _balance(catalog: "Catalog", only: list[str], jobs: int | None) -> "TaskResult":
    from server.cli.simulator_console import refusals_as_errors, run_task
    from server.simulation.tasks import balance_task

    with refusals_as_errors(catalog):
        return run_task(balance_task(catalog, only), jobs)
