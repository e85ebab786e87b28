"""A game's data is served with its own world, however that has been edited or moved."""

from contextlib import closing

import pytest

from content.loading.loader import load_texts
from server.assembly import Game
from server.commands.framework.registry import command_table
from server.errors import OperatorError
from server.settings import Settings
from server.store.store import Store
from tests.server.store.conftest import Place


def world(name, *zones):
    files = {f"zones/{zone}.yaml": "rooms: {hall: {name: Hall}}\n" for zone in zones}
    return load_texts({"world.yaml": f"name: {name}\nstart: {zones[0]}/hall\n", **files})


async def serve(data, folder, name, *zones, **settings):
    chosen = Settings(data=data, world=folder, **settings)
    with closing(Store.open(chosen)) as store:
        game = Game(chosen, world(name, *zones), store, command_table())
        assert await game.roster.save()
        await game.halt()


@pytest.mark.parametrize(
    ("before", "after", "is_same"),
    [
        (("here", "Fen", "a", "b"), (None, "Fen", "a", "b"), False),
        (("here", "Fen", "a", "b"), ("there", "Moor", "a", "b"), False),
        (("here", "Fen", "a", "b"), ("there", "Fen", "c"), False),
        (("here", "Fen", "a", "b"), ("here", "Moor", "c"), False),
        ((None, "Fen", "a", "b"), ("here", "Fen", "c"), False),
        (("here", "Fen", "a", "b"), ("there", "Fen", "a", "b"), True),
        (("here", "Fen", "a", "b"), ("here", "Moor", "a", "b"), True),
        (("here", "Fen", "a", "b"), ("here", "Fen", "c"), True),
        ((None, "Fen", "a", "b"), ("here", "Moor", "a", "b", "c"), True),
        ((None, "Fen", "a", "b"), (None, "Moor", "c"), True),
    ],
)
async def test_another_world_is_refused_until_it_is_adopted(tmp_path, before, after, is_same):
    await serve(tmp_path, *before)
    if not is_same:
        stored = Place(tmp_path).contents(["world_values"])
        with pytest.raises(OperatorError, match=r"of the world 'Fen' .*--adopt-world"):
            await serve(tmp_path, *after)
        assert Place(tmp_path).contents(["world_values"]) == stored
        await serve(tmp_path, *after, adopt_world=True)
    await serve(tmp_path, *after)


async def test_the_first_format_is_known_by_where_its_characters_stand(tmp_path):
    Place(tmp_path).load_first_format()
    with pytest.raises(OperatorError, match="such as cellar"):
        await serve(tmp_path, None, "Fen", "a")
    await serve(tmp_path, None, "Fen", "cellar")
