"""Finds and imports plugins, and joins their entries into the registry of one world.

Code comes from two places only: installed packages that the world names, and the folder that the
operator names. Nothing in a world's own folder is ever run.
"""

import hashlib
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module, metadata
from pathlib import Path
from types import ModuleType
from typing import Any

from content.registry import BUILT_IN, Registry
from content.text.errors import BrokenWorld, ContentError
from content.text.suggestions import Suggester

ENTRY_POINT_GROUP = "losttrail.plugins"
FOLDER_VARIABLE = "LOSTTRAIL_PLUGINS"
BUNDLED = {"mail": "losttrail.bundled.mail", "board": "losttrail.bundled.board"}
_OWN_CODE = tuple(
    str(Path(__file__).parents[2] / package) + os.sep
    for package in ("combat", "content", "world", "server")
)

under_test: dict[str, Registry] = {}
"""The entries of the plugins that a test has passed to `TestGame`, which need not be installed."""


class MissingPlugin(Exception):
    """A world names a plugin that is neither installed nor in the operator's folder."""


@dataclass(eq=False, repr=False)
class WorldRegistry(Registry):
    """The entries of a world's plugins, over ours."""

    names: tuple[str, ...] = ()
    folder: str = ""
    plugins: list[Registry] = field(default_factory=list)

    def __reduce__(self) -> tuple[Any, ...]:
        """Send another process only the names, so that it loads the same plugins for itself."""
        return _load_registry, (self.names, self.folder)

    def __repr__(self) -> str:
        """Name the registry by its plugins' code, so that a cache's key changes with that."""
        return f"WorldRegistry({self._code_digest})"

    @cached_property
    def _code_digest(self) -> str:
        digest = hashlib.sha256()
        for main_file in sorted({Path(origin.file) for origin in self.origins.values()}):
            packages = [one for one in main_file.parents if (one / "__init__.py").exists()]
            is_in_package = main_file.parent in packages
            for file in sorted(packages[-1].rglob("*.py")) if is_in_package else [main_file]:
                with suppress(OSError):
                    digest.update(file.read_bytes())
        return digest.hexdigest()


def use_plugin_folder(folder: Path | None) -> None:
    """Have this process, and each that it starts, also load the plugins in a folder."""
    if folder:
        os.environ[FOLDER_VARIABLE] = str(folder.absolute())


def load_registry(names: tuple[str, ...]) -> Registry:
    """Return the registry for a world that names these plugins.

    Raises MissingPlugin, or BrokenWorld with the file and line at which a plugin is wrong.
    """
    folder = os.environ.get(FOLDER_VARIABLE, "")
    return _load_registry(names, folder) if names or folder else BUILT_IN


def forget_loaded_plugins() -> None:
    """Have the next world load its plugins afresh, as a new process would."""
    _load_registry.cache_clear()


@cache
def _load_registry(names: tuple[str, ...], folder: str) -> Registry:
    in_folder = [load_file(file) for file in folder_files(folder)]
    installed = installed_plugins() if names else []
    plugins = []
    for name in names:
        if name in under_test:
            plugins.append(under_test[name])
        elif found := [point for point in installed if point.name == name]:
            plugins += map(load_installed, found)
        elif name not in (plugin.name for plugin in in_folder):
            advice = Suggester().advice(name, [point.name for point in installed])
            raise MissingPlugin(f"the plugin `{name}` is not installed{advice}")
    registry = WorldRegistry(names=names, folder=folder, plugins=[*plugins, *in_folder])
    for plugin in registry.plugins:
        for (kind, name), origin in plugin.origins.items():
            try:
                registry.claim(kind, name, origin)
            except ValueError as clash:
                raise BrokenWorld([ContentError(origin.file, origin.line, str(clash))]) from None
        registry.include(plugin)
    registry.lay_over(BUILT_IN)
    return registry


def installed_plugins() -> list[metadata.EntryPoint]:
    """Return our own plugins and those of installed packages, without importing any."""
    bundled = [metadata.EntryPoint(*pair, ENTRY_POINT_GROUP) for pair in BUNDLED.items()]
    return [*bundled, *metadata.entry_points(group=ENTRY_POINT_GROUP)]


def folder_files(folder: str) -> Iterator[Path]:
    """Yield the Python files of the operator's folder, if one is named, in order of name."""
    try:
        files = sorted(Path(folder).iterdir()) if folder else []
    except OSError as error:
        message = f"cannot open the folder of plugins: {error.strerror}"
        raise BrokenWorld([ContentError(folder, 1, message)]) from None
    for file in files:
        if file.suffix.lower() == ".py" and not file.name.startswith(("_", ".", "#", "~")):
            yield file


def load_installed(point: metadata.EntryPoint) -> Registry:
    """Import an installed plugin, and return its entries."""
    try:
        module = import_module(point.module)
    except (Exception, SystemExit) as error:
        raise _load_failure(point.name, point.value, error) from None
    entries = _entries_in(module, point.attr or "plugin")
    if entries.name != point.name:
        message = f"the plugin is installed as `{point.name}`, and calls itself `{entries.name}`"
        origin = entries.origins["name", entries.name]
        raise BrokenWorld([ContentError(origin.file, origin.line, message)])
    return entries


def load_file(file: Path) -> Registry:
    """Run a file of the operator's folder, and return its plugin's entries."""
    module = ModuleType(f"losttrail_folder_plugin_{file.stem}")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    try:
        # An import could take cached bytecode for an edit that was made within the same second.
        exec(compile(file.read_bytes(), file, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise _load_failure(file.stem, str(file), error) from None
    return _entries_in(module, "plugin")


def _entries_in(module: ModuleType, attribute: str) -> Registry:
    entries = getattr(getattr(module, attribute, None), "_entries", None)
    if not isinstance(entries, Registry):
        message = f'a plugin needs a line such as `{attribute} = Plugin("name")`'
        raise BrokenWorld([ContentError(str(module.__file__), 1, message)])
    return entries


def _load_failure(name: str, file: str, error: BaseException) -> BrokenWorld:
    """Report an exception at the last line of the plugin's own code that it came through."""
    line, cause = 1, str(error)
    frames = traceback.extract_tb(error.__traceback__)
    for frame in frames:
        # The top level of the first module is the plugin's, and the rest may be its libraries.
        is_first = line == 1 and frame.name == "<module>"
        is_beside = Path(frame.filename).parent == Path(file).parent and line > 1
        if (is_first or is_beside) and not frame.filename.startswith(_OWN_CODE):
            file, line = frame.filename, frame.lineno or 1
    if isinstance(error, SyntaxError):
        file, line, cause = error.filename or file, error.lineno or 1, error.msg
    message = f"the plugin `{name}` failed to load: {type(error).__name__}: {cause}"
    return BrokenWorld([ContentError(file, line, message)])
