"""`losttrail plugins`, which lists the plugins that can be used and what each adds."""

import json
from typing import TYPE_CHECKING, Any

import typer

from server.cli.options import JsonOption, PluginsOption, use_plugins

if TYPE_CHECKING:
    from content.registry import Registry


def plugins(plugins: PluginsOption = None, as_json: JsonOption = False) -> None:
    """List the plugins that are installed, and what each adds. Exits with 1 if one is broken."""
    from functools import partial

    from content.loading import plugin_loader
    from content.text.errors import BrokenWorld
    from server.errors import OperatorError

    try:
        files = list(plugin_loader.folder_files(str(use_plugins(plugins) or "")))
    except BrokenWorld as broken:
        raise OperatorError(str(broken)) from None
    sources = [
        (
            point.name,
            f"{point.dist.name} {point.dist.version}" if point.dist else "losttrail",
            partial(plugin_loader.load_installed, point),
        )
        for point in plugin_loader.installed_plugins()
    ]
    sources += [(file.stem, str(file), partial(plugin_loader.load_file, file)) for file in files]
    found: list[dict[str, Any]] = []
    for name, source, load in sources:
        try:
            entries = load()
        except BrokenWorld as broken:
            found.append({"name": name, "source": source, "error": str(broken)})
        else:
            found.append({"name": entries.name, "source": source, **_additions(entries)})
    typer.echo(json.dumps(found, indent=2) if as_json else "\n".join(map(_described, found)))
    raise typer.Exit(1 if any("error" in plugin for plugin in found) else 0)


def _additions(entries: "Registry") -> dict[str, list[str]]:
    from content.loading.base_files import base_document

    stored = [name for kind, name in entries.origins if kind.startswith("state")]
    timers = [key.partition("/")[2] for key in entries.timers]
    documents = [base_document(*file) for file in entries.base_files]
    return {
        "commands": [*entries.commands],
        "events": [*dict.fromkeys(entries.events)],
        "conditions": [*entries.conditions],
        "steps": [*entries.steps],
        "fields": [
            f"{section}.{name}"
            for section in ("rooms", "creatures", "items")
            for name in entries.types_in(section)
        ],
        "state": [name for name in stored if name not in timers],
        "timers": timers,
        "rules": [*entries.rules],
        "base": [section for document in documents for section in document.tree or ()],
    }


def _described(plugin: dict[str, Any]) -> str:
    lines = [f"{plugin['name']}, from {plugin['source']}"]
    if "error" in plugin:
        lines.append(f"  {plugin['error']}")
    for kind, names in plugin.items():
        if isinstance(names, list) and names:
            lines.append(f"  {kind}: {', '.join(names)}")
    return "\n".join(lines)
