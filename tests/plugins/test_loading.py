"""Finding, loading and refusing plugins, and what they add to builders' files."""

import json

import jsonschema
import pytest
import yaml
from typer.testing import CliRunner

from content.loading.file_cache import FileCache
from content.loading.loader import BrokenWorld, WorldFiles, load_texts
from content.text.errors import EditRefused
from content.tools.reference.json_schemas import zone_schema
from server.cli import app
from server.commands.framework.registry import command_table
from server.game.account import ROLES
from server.plugins.command_clashes import check_plugin_commands
from tests.plugins.conftest import TUTORIAL_FILES

HEADING = "name: Test\nstart: test/start\nbase: core\n"
POND = TUTORIAL_FILES["zones/test.yaml"]


def files(world="", zone="rooms: {start: {name: Start}}"):
    return {"world.yaml": HEADING + world, "zones/test.yaml": zone}


def errors_of(**parts):
    with pytest.raises(BrokenWorld) as broken:
        check_plugin_commands(load_texts(files(**parts)))
    return [str(error).rpartition("/")[2] for error in broken.value.errors]


def command_named(name):
    return f"@plugin.command(name='{name}')\ndef run(game, player, text): ...\n"


def test_a_missing_plugin_is_the_only_error(install):
    assert errors_of(world="plugins: [mial]", zone=POND) == [
        "world.yaml:4: the plugin `mial` is not installed; did you mean `mail`?"
    ]


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("x = (", "bad.py:3: the plugin `bad` failed to load: SyntaxError"),
        ("def f():\n  1 / 0\nf()", "bad.py:4: the plugin `bad` failed to load: ZeroDivisionError"),
        ("import json\njson.loads('')", "bad.py:4: the plugin `bad` failed to load: JSONDecode"),
        ("raise SystemExit", "bad.py:3: the plugin `bad` failed to load: SystemExit"),
        ("plugin = None", 'bad.py:1: a plugin needs a line such as `plugin = Plugin("name")`'),
        ("plugin.field('rooms', 'exits', int)", "`exits` cannot be a plugin's field of rooms"),
        ("@plugin.step\ndef say(game, scene): ...", "`say` cannot be a plugin's step"),
        ("@plugin.condition\ndef flag(game, scene): ...", "`flag` cannot be a plugin's condition"),
        (
            "@plugin.command()\nasync def f(a, b, c): ...",
            "plain `def f(game, player, text)`",
        ),
        ("@plugin.command\ndef f(a, b, c): ...", "write `@plugin.command()`"),
        (command_named("look"), "bad.py:3: the plugin `bad` cannot have `look`, which is one of"),
        (command_named("inv"), "cannot have `inv`, which already runs `inventory`"),
        (command_named("smile"), "cannot have `smile`"),
        (
            "from losttrail import *\nplugin = Plugin('bad', base='''\nsocials:\n x: {alon: a}''')",
            "bad.py:4: unknown key `alon`",
        ),
    ],
)
def test_a_broken_plugin_is_reported_with_its_line(install, code, error):
    install("bad", code)
    assert error in errors_of()[0]


@pytest.mark.parametrize(
    "code",
    [
        command_named("jig"),
        "plugin.field('items', 'glow', int)",
        "from losttrail import *\nplugin = Plugin('same')",
        "from losttrail import *\nplugin = Plugin(__name__[-3:], base='messages: {hi: Hi.}')",
    ],
)
def test_two_plugins_cannot_claim_one_name(install, code):
    install("one", code)
    install("two", code)
    with pytest.raises(BrokenWorld, match="already") as broken:
        load_texts(files())
    assert "one.py" in str(broken.value) and "two.py" in str(broken.value)


def test_no_plugin_takes_a_word_that_works(install):
    before = command_table().in_world(load_texts(files("plugins: [mail]")).base).words
    install("greedy", "".join(map(command_named, ["aaa", "looker", "mailbag", "smiles", "quiz"])))
    after = command_table().in_world(load_texts(files("plugins: [mail]")).base).words
    for role in ROLES:
        assert {word: after[role][word].name for word in before[role]} == {
            word: command.name for word, command in before[role].items()
        }
    assert after["player"]["looke"].name == "looker"
    assert not {"smile", "qui"} & after["player"].keys()
    install("greedy", command_named("mai"))
    assert "`mai`, which already runs `mail`" in errors_of(world="plugins: [mail]")[0]


def test_an_edit_or_a_reload_cannot_add_a_plugin(install):
    def sources(world):
        return {name: text.encode() for name, text in files(world).items()}

    edited = WorldFiles(sources("plugins: [mail]"), [WorldFiles(sources(""))])
    with pytest.raises(BrokenWorld, match=r"world.yaml:4: .* takes effect with `restart`"):
        _ = edited.catalog
    assert "mail" not in edited.world_file.registry.commands


def test_a_worker_refuses_edits_only_while_a_plugin_is_broken_on_disk(install):
    running, cache = load_texts(files()).packed_sources, FileCache()
    install("bad", "1 / 0")
    with pytest.raises(EditRefused, match=r"bad\.py:3"):
        cache.running(running)
    install("bad", "")
    assert cache.running(running).catalog


@pytest.mark.parametrize(
    ("right", "wrong", "error"),
    [
        ("catch: trout", "catch: trot", "4: unknown item `trot`; did you mean `trout`?"),
        ("chance: 100", "chance: 101", "4: `chance` must be at most 100, not `101`"),
        ("stock: 2", "stok: 2", "4: unknown key `stok`; did you mean `stock`?"),
        ("catch: trout, ", "", "4: `fishing` needs `catch`"),
        ("caught 2", "caught two", "7: an entry of `if`: after `caught`, input should be a valid"),
        ("restock: yes", "restock: maybe", "8: `restock` must be yes or no"),
    ],
)
def test_what_builders_write_for_a_plugin_is_checked(install, right, wrong, error):
    install("fishing", TUTORIAL_FILES["plugins/fishing.py"])
    [found] = errors_of(zone=POND.replace(right, wrong))
    assert found.startswith(f"test.yaml:{error}")


def test_the_schema_has_the_plugins_fields_and_only_while_they_are_loaded(install):
    install("fishing", TUTORIAL_FILES["plugins/fishing.py"])
    load_texts(files(zone=POND))
    schema = json.loads(zone_schema())
    jsonschema.validate(yaml.safe_load(POND), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(POND.replace("stock: 2", "stok: 2")), schema)
    install("fishing", None)
    assert "test.yaml:4: unknown key `fishing`" in errors_of(zone=POND)[0]


def test_the_command_line_lists_what_each_plugin_adds(install):
    install("fishing", TUTORIAL_FILES["plugins/fishing.py"])
    install("bad", "1 / 0")
    result = CliRunner().invoke(app, ["plugins", "--json"])
    listed = {plugin["name"]: plugin for plugin in json.loads(result.output)}
    assert listed["mail"]["commands"] == ["mail", "unmail"]
    assert listed["fishing"]["fields"] == ["rooms.fishing"]
    assert listed["fishing"]["timers"] == ["bite", "recover"]
    assert "bad.py:3" in listed["bad"]["error"]
    assert result.exit_code == 1
