"""Options that several subcommands share. None leaves a setting as the environment has it."""

from pathlib import Path
from typing import Annotated

import typer

DataOption = Annotated[
    Path | None, typer.Option("--data", metavar="DIR", help="The data folder (default: ./data).")
]
WorldOption = Annotated[
    Path | None,
    typer.Option("--world", metavar="DIR", help="The world folder (default: the shipped world)."),
]
JobsOption = Annotated[
    int | None, typer.Option("--jobs", metavar="N", help="Processes (default: one for each core).")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON for scripts.")]
PluginsOption = Annotated[
    Path | None,
    typer.Option("--plugins", metavar="DIR", help="Also load each Python file in this folder."),
]


def use_plugins(option: Path | None) -> Path | None:
    """Have every world that is read from now on load a folder of plugins, and return the folder."""
    from content.loading.plugin_loader import use_plugin_folder
    from server.settings import read_settings

    folder = read_settings(plugins=option).plugins
    use_plugin_folder(folder)
    return folder
