"""The builders' tutorial, followed from its own text, gives the station that is shipped."""

import json
import re
import shlex
from pathlib import Path

from ruamel.yaml import YAML
from typer.testing import CliRunner

from content.checks.checker import check_world
from content.loading.world_folder import world_files
from server.cli import app
from tests.helpers import flowed
from tests.server.workbench import building

PAGE = (Path(__file__).parents[2] / "docs/builders/tutorial.md").read_text("utf-8")
BLOCKS = re.findall(r"^```(\w*)\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)
# All that the page may leave to the shipped files: these fields, and one zone.
PROSE = {
    *("description", "details", "ambient", "variants", "keywords", "room_line", "greeting"),
    *("talk", "death", "says", "reminder", "thanks"),
}
EXTRA_ZONE = "ring"


def run(line, folder):
    """Run one of the page's command lines, with `folder` for the world that it names."""
    words = [str(folder) if word in ("my-station", "DIR") else word for word in shlex.split(line)]
    result = CliRunner().invoke(app, words[1:], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def save(example, folder):
    """Write an example to the file that its first line names, or add it to the end."""
    name, continued = re.match(r"# (\S+\.yaml)(, continued)?\n", example).groups()
    with (folder / name).open("a" if continued else "w") as file:
        file.write(example)


def values_in(folder):
    """Return every single value in a world's files, by its path of file, keys and positions."""

    def walk(tree, path):
        if isinstance(tree, dict | list) and tree:
            for key, inner in tree.items() if isinstance(tree, dict) else enumerate(tree):
                yield from walk(inner, (*path, key))
        else:
            yield path, flowed(str(tree))

    files = ((path.stem, YAML(typ="safe").load(path)) for path in world_files(folder))
    return {path: value for name, tree in files for path, value in walk(tree, (name,))}


async def test_the_steps_play_as_written_and_give_the_station(tmp_path):
    world, shipped = tmp_path / "world", tmp_path / "shipped"
    (_, opening), *steps = BLOCKS
    run(opening.splitlines()[0], world)
    run(re.search(r"`(losttrail new DIR --example.*?)`", PAGE)[1], shipped)
    async with building(tmp_path, {}) as bea:
        await bea.type("width 80")
        (world / re.search(r"Delete `(.*?)`", PAGE)[1]).unlink()
        for language, text in steps:
            if language == "yaml":
                save(text, world)
            elif language == "sh":
                assert (
                    json.loads(run(f"{text} --fights 10 --jobs 1 --json", world))["win_rate"] == 0
                )
            else:
                for line, shown in re.findall(r"^> (.*)\n((?:(?!> ).*\n)*)", text, re.MULTILINE):
                    reply = flowed(await bea.type(line))
                    parts = [flowed(part) for part in shown.split("...\n") if part]
                    assert parts and all(part in reply for part in parts), line
                report = check_world(world)
                assert report.errors == report.warnings == [], text

    built, whole = values_in(world), values_in(shipped)
    assert {path: whole.get(path) for path in built} == built
    left_out = {
        path
        for path, value in whole.items()
        if path not in built and EXTRA_ZONE not in (path[0], value.partition("/")[0])
    }
    assert {path for path in left_out if not PROSE & set(path)} == {("world", "help", "station")}
