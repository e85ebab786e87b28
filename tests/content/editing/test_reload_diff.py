import gc
import pickle

import pytest

from content.editing.reload_diff import (
    DEFINITIONS_PER_CHUNK,
    MOST_ERRORS_SENT,
    CatalogSwap,
    find_changes,
)
from content.loading.loader import load_world
from tests.content.cellar import FILES, WORLD, changed, write

ATTIC = "rooms:\n" + "".join(f"  loft-{n}: {{name: Loft}}\n" for n in range(300))


def reloaded(folder, running, files):
    changes = pickle.loads(pickle.dumps(find_changes(write(folder, files), running.packed_sources)))
    succession = CatalogSwap(running, changes)
    steps = sum(1 for _ in succession.build())
    list(succession.release())
    assert succession.catalog == load_world(folder)
    assert succession.catalog.packed_sources == load_world(folder).packed_sources
    return changes, succession, steps


def test_only_what_changed_is_new(tmp_path):
    running = load_world(write(tmp_path))
    cellar = changed(("18-24", "30"), ("brass-key:", "iron-key:"), ("count: 2", "count: 3"))
    changes, succession, _ = reloaded(tmp_path, running, {"zones/cellar.yaml": cellar})
    assert changes.lines() == [
        "Changed 1 creature: cellar/cellar-rat",
        "Added 1 item: cellar/iron-key",
        "Removed 1 item: cellar/brass-key",
        "Changed the spawns of 1 room: cellar/store",
    ]
    assert succession.changed["items"] == ["cellar/iron-key"]
    assert succession.removed["items"] == ["cellar/brass-key"]
    assert succession.catalog.base is running.base
    assert succession.catalog.rooms is running.rooms
    assert succession.catalog.items["cellar/apron"] is running.items["cellar/apron"]
    assert "cellar/brass-key" in running.items


def test_a_zone_comes_and_goes_in_small_steps(tmp_path):
    running = load_world(write(tmp_path))
    _, succession, steps = reloaded(tmp_path, running, {"zones/attic.yaml": ATTIC})
    assert steps > 300 / DEFINITIONS_PER_CHUNK
    (tmp_path / "zones/attic.yaml").unlink()
    changes, succession, _ = reloaded(tmp_path, succession.catalog, {})
    assert changes.lines()[1].startswith("Removed 300 rooms: attic/loft-0, ")
    assert succession.catalog == running


def test_comments_change_nothing_but_overrides_and_the_order_of_lessons_do(tmp_path):
    first, second = "  a: {says: A, until: look}\n", "  b: {says: B, until: flee}\n"
    world = f"{WORLD}lessons:\n{first}{second}"
    running = load_world(write(tmp_path, FILES | {"world.yaml": world}))
    changes, _, _ = reloaded(tmp_path, running, {"world.yaml": f"{world}# A note.\n"})
    assert changes.lines() == ["Nothing has changed."]
    world = f"{WORLD}lessons:\n{second}{first}growth: {{coins: 7}}"
    changes, succession, _ = reloaded(tmp_path, running, {"world.yaml": world})
    assert changes.lines() == [
        "Changed the world's settings.",
        "Changed the world's rules or wording.",
    ]
    assert list(succession.catalog.heading.lessons) == ["b", "a"]


def test_errors_and_stale_changes_cannot_be_applied(tmp_path):
    running = load_world(write(tmp_path))
    stale, succession, _ = reloaded(tmp_path, running, {"zones/attic.yaml": ATTIC})
    write(tmp_path, {"zones/attic.yaml": ATTIC.replace("name", "nmae")})
    broken = find_changes(tmp_path, running.packed_sources)
    assert broken.lines()[0].startswith("zones/attic.yaml:2: unknown key")
    assert broken.lines()[-1].startswith(f"...and {300 - MOST_ERRORS_SENT} more")
    for catalog, changes in ((running, broken), (succession.catalog, stale)):
        with pytest.raises(ValueError):
            CatalogSwap(catalog, changes)


def test_a_large_reload_is_kept_from_the_collector(tmp_path, monkeypatch):
    monkeypatch.setattr("content.editing.reload_diff.MOST_CHUNKS_COLLECTED", 2)
    _, succession, _ = reloaded(tmp_path, load_world(write(tmp_path)), {"zones/attic.yaml": ATTIC})
    room = succession.catalog.rooms["attic/loft-299"]
    assert not any(tracked is room for tracked in gc.get_objects())
