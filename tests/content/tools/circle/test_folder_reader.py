"""Finding and reading the files, damaged ones too, and what becomes of the destination."""

import errno
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from content.loading.loader import load_base
from content.tools.circle import folder_reader, items, word_hints
from content.tools.circle.importer import import_circle
from content.tools.circle.report import LeftOut
from content.tools.circle.scanner import ImportFailed
from server.cli import app
from server.errors import OperatorError
from tests.content.tools.circle.samples import CIRCLE, TBA, bare_room, imported, write_files


def written(folder, files):
    import_circle(write_files(folder / "source", files), folder / "world")
    return {path.name: path.read_text() for path in (folder / "world").rglob("*.*")}


@pytest.mark.parametrize(
    "saved",
    [
        lambda name, text: (name, text.replace("\n", "\r\n")),
        lambda name, text: (name, text.replace("\n", "\n\r")),
        lambda name, text: (name, "\ufeff" + text.rstrip()),
        lambda name, text: (name.upper(), text),
        lambda name, text: (f"world/{name}", text),
        lambda name, text: (f"lib/world/{name}", text),
    ],
)
def test_files_saved_another_way_give_the_same_world(tmp_path, saved):
    other = dict(saved(*file) for file in TBA.items())
    assert written(tmp_path / "other", other) == written(tmp_path / "clean", TBA)


def test_spaces_after_a_closing_tilde_spare_the_tildes_inside_lines(tmp_path):
    spaced = TBA | {"wld/12.wld": TBA["wld/12.wld"].replace("\n", "  \n")}
    assert written(tmp_path / "spaced", spaced) == written(tmp_path / "clean", TBA)


def test_the_index_decides_and_the_rest_is_named(tmp_path):
    files = {
        "wld/index": "12.wld\r\n13.wld\r\n14.wld\r\n15.wld\r\n$\r\n16.wld\r\n",
        "wld/14.wld": "$~\n",
        "wld/15.wld": "",
        "wld/16.wld": bare_room(1600) + "$\n",
        "qst/12.qst": "$~\n",
    }
    world, report = imported(tmp_path, TBA | files)
    assert len(world.rooms) == 2
    assert report.notes[LeftOut.ABSENT_FILE] == ["wld/13.wld"]
    assert report.notes[LeftOut.EMPTY_FILE] == ["wld/15.wld"]
    assert report.notes[LeftOut.QUEST_FILE] == ["qst/12.qst"]
    assert "wld/16.wld" in report.summary()


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("wld/12.wld", "1 -1 1201", "1 -1", ":13: expected an exit's door flag, key and room"),
        ("wld/12.wld", "S\nT 1200\n", "", ":26: expected an exit (D)"),
        ("wld/12.wld", "$~", "", ":37: expected the next room's #number or the closing $"),
        ("wld/12.wld", "$~", "#1202\nLoft", ":39: the file ends before the ~ that closes its name"),
        ("mob/12.mob", "0d0+30", "many", ":20: expected its level"),
        ("mob/12.mob", "8 8 1\nE\n", "8 8 1\n", ":12: expected an ability or the closing E"),
        ("obj/12.obj", "0 2 4 3", "0 2", ":7: expected its four values, but found '0 2'"),
        ("obj/12.obj", "4 100 10 0 0", "4 100 10 0 0\nI saw it~", ":9: expected an extra"),
        ("wld/12.wld", "S\nT 1200\n", "S\nL mill.lua\nD3\n", ":28: expected the next room's"),
        ("zon/12.zon", "1200 1299", "1299 1200", ":4: the zone's first room"),
        ("zon/12.zon", "E 1 1201 99 6", "E 1 cap", ":8: expected a reset"),
        ("shp/12.shp", "1.20", "dear", ":6: expected a profit"),
        ("shp/12.shp", "Ci", "C\0i\0", ":1: this is binary or UTF-16"),
    ],
)
def test_damage_gets_its_file_and_line(tmp_path, name, old, new, message):
    with pytest.raises(ImportFailed, match=re.escape(str(Path(name)) + message)):
        imported(tmp_path, TBA | {name: TBA[name].replace(old, new)})
    assert not (tmp_path / "world").exists()


@pytest.mark.parametrize(
    ("files", "message"),
    [({}, "is not a folder"), ({"a": ""}, "no wld folder"), ({"wld/0.wld": "$"}, "no rooms")],
)
def test_a_source_that_is_no_world(tmp_path, files, message):
    with pytest.raises(ImportFailed, match=message):
        imported(tmp_path, files)


@pytest.mark.parametrize("given", ["area/Mill.ARE", "area", "."])
def test_area_files_are_named_as_another_format(tmp_path, given):
    folder = write_files(tmp_path / "rom", {"area/Mill.ARE": "#AREA\nmill.are~\nThe Mill~\n#$\n"})
    with pytest.raises(ImportFailed, match=r"another format: \.are files are for ROM"):
        import_circle(folder / given, tmp_path / "world")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "\r\r\r\n"),
        lambda text: text.replace("\n", "\n\r\r"),
        lambda text: text.replace("The ", "The\r"),
    ],
)
def test_lines_are_numbered_as_an_editor_shows_them_whatever_the_stray_returns(tmp_path, saved):
    def error_text(folder, text):
        with pytest.raises(ImportFailed) as raised:
            imported(folder, TBA | {"wld/12.wld": text})
        return str(raised.value).removeprefix(str(folder))

    damaged = TBA["wld/12.wld"].replace("S\n$~", "stray words\nS\n$~")
    assert error_text(tmp_path / "a", saved(damaged)) == error_text(tmp_path / "b", damaged)


def test_an_oversized_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(folder_reader, "LARGEST_FILE", 10)
    with pytest.raises(ImportFailed, match="is larger than"):
        imported(tmp_path, TBA)


def test_a_full_disk_leaves_nothing(tmp_path, monkeypatch):
    folder, real_open = write_files(tmp_path / "source", TBA), Path.open

    def fail_last(path, *arguments, **options):
        if path.name == "world.yaml":
            raise OSError(errno.ENOSPC, "No space left")
        return real_open(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", fail_last)
    with pytest.raises(ImportFailed, match="No space left"):
        import_circle(folder, tmp_path / "new" / "world")
    assert list(tmp_path.iterdir()) == [folder]


def test_the_command_imports_once_and_never_overwrites(tmp_path):
    world = tmp_path / "[bold]world"
    arguments = ["import", "circle", str(write_files(tmp_path / "source", TBA)), str(world)]
    first = CliRunner().invoke(app, arguments)
    assert first.exit_code == 0
    assert "Reading rooms" in first.stderr
    assert "2  rooms" in first.stdout
    assert str(world) in first.stdout
    (world / "world.yaml").write_text("mine")
    second = CliRunner().invoke(app, arguments)
    assert isinstance(second.exception, OperatorError)
    assert "already exists" in str(second.exception)
    assert (world / "world.yaml").read_text() == "mine"


def test_every_guess_is_known_to_the_base():
    base = load_base()
    assert set(word_hints.BODIES.values()) <= set(base.bodies)
    assert set(word_hints.BUILDS.values()) <= set(base.builds)
    assert set(word_hints.STYLES.values()) <= set(base.styles)
    assert {effect for effect, _ in items._EFFECTS.values()} <= set(base.effects)


NUMBERS = st.sampled_from(["0", "-1", "1", "5", "10", "1200", "1201", "99999", "9" * 20, "9" * 40])
SCRAPS = st.sampled_from(["", "~", "\n", "$", "#", "*", "@", "<<", ": ", "- ", "&a", "\x1b", "S"])
EDITS = st.tuples(st.integers(0, 999), NUMBERS | SCRAPS | st.text(max_size=6))


@settings(max_examples=60)
@given(st.sampled_from([TBA, CIRCLE]), st.sampled_from(sorted(TBA)), st.lists(EDITS, max_size=3))
def test_fuzz_edited_files_give_a_clear_error_or_a_world(files, name, edits):
    content = files[name] if isinstance(files[name], bytes) else files[name].encode()
    pieces = re.split(rb"([\s~]+)", content)
    for position, scrap in edits:
        pieces[position * 2 % (len(pieces) + 1)] = scrap.encode()
    with tempfile.TemporaryDirectory() as folder:
        try:
            world, report = imported(Path(folder), files | {name: b"".join(pieces)})
        except ImportFailed as error:
            assert re.search(rf"{Path(name).name}:\d+: \w|holds no rooms", str(error))
            assert not Path(folder, "world").exists()
        else:
            assert len(world.rooms) == report.imported["rooms"]


@settings(max_examples=40)
@given(st.lists(SCRAPS.map(str.encode) | st.text().map(str.encode) | st.binary()).map(b"".join))
@example(b"<<")
@example(b"null")
@example(b"a, b")
def test_fuzz_any_text_gives_a_world(text):
    text = text.replace(b"~", b"") + b"~\n"
    files = {
        "wld/0.wld": b"#1\n      " + text * 2 + b"0 0 0\nE\n" + text * 2 + b"S\n$",
        "obj/0.obj": b"#1\n      " + text * 4 + b"16 0 1\n0 0 0 0\n1 1 1\n$",
    }
    with tempfile.TemporaryDirectory() as folder:
        world, _ = imported(Path(folder), files)
    assert world.rooms[world.heading.start].name
