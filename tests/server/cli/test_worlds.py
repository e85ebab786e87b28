"""`losttrail check`, `new` and `schema`."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft7Validator
from ruamel.yaml import YAML
from typer.testing import CliRunner

from content.checks.checker import check_world
from content.loading.base_files import BASE_FOLDER
from content.loading.loader import SHIPPED_WORLD, load_world
from server.cli import app
from server.errors import OperatorError
from tests.content.cellar import CELLAR, FILES, WORLD, changed, write

SCHEMAS = Path(__file__).parents[3] / "schemas"


def run(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)


def cellar_in(folder, *pairs):
    return write(folder, FILES | {"zones/cellar.yaml": changed(*pairs)})


def test_a_sound_world(tmp_path):
    result = run("check", write(tmp_path), "--json")
    counts = {"zones": 1, "rooms": 2, "creatures": 1, "items": 3}
    assert json.loads(result.stdout) == counts | {"errors": [], "warnings": []}
    assert result.exit_code == 0


def test_errors_fail_the_check_and_are_never_markup(tmp_path):
    result = run("check", cellar_in(tmp_path, ("level: 1", 'level: "[/bold]"')))
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "zones/cellar.yaml:15: `level` must be a whole number, not `[/bold]`",
        "1 zone, 2 rooms, 1 creature, 3 items: 1 error, 0 warnings.",
    ]


def test_warnings_alone_pass(tmp_path):
    result = run("check", cellar_in(tmp_path, ("{south: stairs}", "")))
    assert result.exit_code == 0
    assert result.stdout.startswith("zones/cellar.yaml:7: warning: one-way exit")


@pytest.mark.parametrize(
    ("pairs", "line", "words"),
    [
        ([("creatures:", "  vault: {name: Vault}\ncreatures:")], 12, "unreachable"),
        ([("creature: cellar-rat", "item: apron")], 13, "never spawns"),
        ([("18-24", "900")], 18, "`health` is 900, far from"),
        ([("damage: 1-4", "damage: 100-400")], 25, "`weapon.damage` is 100-400"),
        ([("pbn: 5", "tactics: cast spark")], 19, "not among its `spells`"),
        ([("passive", "aggressive"), ("stairs}", "stairs}\n    safe: yes")], 40, "safe room"),
        ([("stairs}", "stairs}\n    arena: yes")], 40, "no risk"),
    ],
)
def test_warnings(tmp_path, pairs, line, words):
    [warning] = check_world(cellar_in(tmp_path, *pairs)).warnings
    assert (warning.file, warning.line) == ("zones/cellar.yaml", line)
    assert words in warning.message


@pytest.mark.parametrize("field", ["experience: 0\n    coins: 0", "trainer: yes"])
def test_a_creature_that_gives_nothing_may_stand_in_an_arena(tmp_path, field):
    folder = cellar_in(tmp_path, ("stairs}", "stairs}\n    arena: yes"), ("pbn: 5", field))
    assert check_world(folder).warnings == []


def test_a_flood_of_one_warning_does_not_bury_another(tmp_path):
    vaults = "".join(f"  vault-{number}: {{name: Vault}}\n" for number in range(2000))
    folder = cellar_in(tmp_path, ("creatures:", f"{vaults}creatures:"), ("18-24", "900"))
    *examples, rest, rare, hint, verdict = run("check", folder).stdout.splitlines()
    assert len(examples) == 5 and all("unreachable" in line for line in examples)
    assert rest == "...and 1,995 more of these unreachable rooms."
    assert "`health` is 900" in rare and "--json" in hint and "2,001 warnings" in verdict
    assert len(json.loads(run("check", folder, "--json").stdout)["warnings"]) == 2001


def test_new_copies_the_shipped_world_and_points_editors_to_the_schemas(tmp_path):
    assert run("new", tmp_path / "a/b").exit_code == 0
    assert load_world(tmp_path / "a/b") == load_world(SHIPPED_WORLD)
    for path in tmp_path.rglob("*.yaml"):
        comment, _, schema = path.read_text("utf-8").splitlines()[0].partition("=")
        assert comment == "# yaml-language-server: $schema"
        assert (path.parent / schema).is_file()


def test_new_overwrites_nothing(tmp_path):
    for taken in (write(tmp_path), tmp_path / "world.yaml"):
        with pytest.raises(OperatorError, match="not an empty folder"):
            run("new", taken)
    assert (tmp_path / "world.yaml").read_text() == WORLD


def test_the_published_schemas_are_current(tmp_path):
    run("schema", tmp_path)
    fresh = {path.name: path.read_text() for path in tmp_path.iterdir()}
    published = {path.name: path.read_text() for path in SCHEMAS.iterdir()}
    is_current = fresh == published
    assert is_current, "run `python -m content.tools.reference`"


def complaints(kind, text):
    schema = json.loads((SCHEMAS / f"{kind}.schema.json").read_text())
    errors = Draft7Validator(schema).iter_errors(YAML(typ="safe", pure=True).load(text))
    return [error.message for error in errors]


def test_an_editor_accepts_what_loads():
    for path in SCHEMAS.iterdir():
        Draft7Validator.check_schema(json.loads(path.read_text()))
    base = [WORLD + path.read_text("utf-8") for path in BASE_FOLDER.glob("*/*.yaml")]
    for text in (
        *base,
        WORLD + "races: {elf: ~}",
        (SHIPPED_WORLD / "world.yaml").read_text("utf-8"),
    ):
        assert complaints("world", text) == []
    loose = changed(
        ("north: store", "N: store, up: "),
        ("pbn: 5", "shop:\n    trainer: Yes\n    weak spot: eye\n    loot: {item: apron}"),
        ("armor: {rating", "armour: {rating"),
        ("n: 60", "n: 60%"),
    )
    for text in (CELLAR, loose, *(p.read_text("utf-8") for p in SHIPPED_WORLD.glob("zones/*"))):
        assert complaints("zone", text) == []


@pytest.mark.parametrize(
    "pair",
    [
        ("aggression:", "agression:"),
        ("damage: 1-4", "damge: 1-4"),
        ("north:", "nroth:"),
        ("n: 60", "n: 160"),
        ("level: 1", "level: one"),
        ("    level: 1\n", ""),
    ],
)
def test_an_editor_marks_a_slip(pair):
    assert complaints("zone", changed(pair))


def test_a_narrow_pipe_takes_any_script(tmp_path):
    folder = cellar_in(tmp_path, ("quadruped", "鼠"))
    result = CliRunner(charset="cp1252").invoke(app, ["check", str(folder)], catch_exceptions=False)
    assert "unknown body `\\u9f20`" in result.stdout


def test_new_writes_one_world_or_the_other(tmp_path):
    with pytest.raises(OperatorError, match="not both"):
        run("new", tmp_path, "--blank", "--example", "station")
    assert run("new", tmp_path, "--example", "castle").exit_code == 2
    assert list(tmp_path.iterdir()) == []
