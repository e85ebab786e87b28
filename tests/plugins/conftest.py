import re
from pathlib import Path
from textwrap import dedent

import pytest

from content.loading.plugin_loader import FOLDER_VARIABLE, forget_loaded_plugins
from content.registry import BUILT_IN, activate
from tests.server.conftest import logs  # noqa: F401

DOCS = Path(__file__).parents[2] / "docs"
REFERENCE = (DOCS / "reference/plugins.md").read_text()
TUTORIAL = (DOCS / "developers/plugins.md").read_text()
TUTORIAL_FILES = dict(re.findall(r"```\w+\n# (\S+)\n(.*?)```", TUTORIAL, re.DOTALL))


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Put a file into the operator's folder, or take it out with None, as before a new process."""
    folder = tmp_path / "plugins"
    folder.mkdir()
    monkeypatch.setenv(FOLDER_VARIABLE, str(folder))

    def install(name, code):
        file = folder / f"{name}.py"
        if code is None:
            file.unlink()
        elif "Plugin(" in code:
            file.write_text(dedent(code))
        else:
            file.write_text(f"from losttrail import *\nplugin = Plugin('{name}')\n{dedent(code)}")
        forget_loaded_plugins()
        return file

    yield install
    forget_loaded_plugins()
    activate(BUILT_IN)
