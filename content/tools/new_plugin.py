"""Writes a new plugin: a package that installs, with one command and a test."""

import re
from pathlib import Path
from string import Template

from content.loading.plugin_loader import BUNDLED
from content.loading.world_folder import is_missing_or_empty

TEMPLATES = Path(__file__).with_name("plugin_template")


def write_new_plugin(folder: Path) -> str:
    """Write a plugin that is named after its folder, and return the name.

    Raise OSError unless the folder is new or empty, and its name can be a plugin's.
    """
    words = re.sub(r"[^a-z0-9]+", "-", folder.resolve().name.lower()).strip("-")
    name = words.removeprefix("losttrail-")
    if not re.fullmatch(r"[a-z][a-z0-9-]{0,39}", name):
        raise OSError(0, "its name must start with a letter, and be at most 40 long")
    if name in BUNDLED:
        raise OSError(0, f"Losttrail has a plugin called {name} already")
    if not is_missing_or_empty(folder):
        raise FileExistsError(0, "it exists, and is not an empty folder")
    package = f"losttrail_{name.replace('-', '_')}"
    templates = {
        "pyproject.toml": "pyproject.toml",
        f"{package}/__init__.py": "plugin.py",
        "tests/test_hello.py": "test.py",
    }
    for file, template in templates.items():
        text = Template((TEMPLATES / f"{template}.template").read_text("utf-8"))
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(text.substitute(name=name, package=package), "utf-8")
    return name
