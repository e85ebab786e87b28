from operator import ior, setitem

import pytest

from world.model.empty_mapping import EMPTY


@pytest.mark.parametrize(
    "change",
    [
        lambda: setitem(EMPTY, "key", 1),
        lambda: ior(EMPTY, {"key": 1}),
        lambda: EMPTY.update(key=1),
        lambda: EMPTY.setdefault("key", 1),
    ],
)
def test_the_shared_empty_mapping_cannot_be_changed(change):
    with pytest.raises(TypeError):
        change()
    assert not EMPTY
