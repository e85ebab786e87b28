"""`all` keeps back what a quest under way needs."""

import pytest

from content.loading.loader import load_texts
from tests.server.harness import running

ZONE = """
rooms: {hall: {name: The Hall}}
creatures: {furrier: {name: the furrier, level: 5, shop: {sells: pelt}}}
items:
  pelt: {name: a pelt, weight: 0, value: 10}
  crate: {name: a crate, fixed: yes, container: {holds: 500}}
quests: {furs: {name: Furs, giver: furrier, goals: {bring: pelt, count: 2}}}
spawns:
  - {creature: furrier, room: hall}
  - {item: crate, room: hall}
  - {item: pelt, room: hall, count: 3}
"""


@pytest.fixture
async def stage(tmp_path):
    catalog = load_texts({"world.yaml": "name: W\nstart: keep/hall", "zones/keep.yaml": ZONE})
    async with running(tmp_path / "data", catalog) as stage:
        yield stage


@pytest.mark.parametrize("line", ["drop all", "sell all", "give all to bob", "put all in crate"])
async def test_all_leaves_enough_for_the_quest(ann, bob, line):
    await ann.type("talk furrier", "get all.pelt")
    assert "You keep a pelt (x2) for a quest." in await ann.type(line)
    assert "Quest finished: Furs." in await ann.type("talk furrier")
    assert "pelt" not in await ann.type("inventory")


async def test_what_is_named_still_goes(ann):
    await ann.type("talk furrier", "get all.pelt", "drop all.pelt")
    assert "Still to do" in await ann.type("talk furrier")
