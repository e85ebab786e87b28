from pathlib import Path

from server.store.checkpointer import Checkpointer
from server.store.records import Belonging, Checkpoint, Profile, Vitals

HERE = Path(__file__).parent


def profile(name, **changes):
    return Profile(
        name, "hash", "player", 1_800_000_000, "human", {"strength": 61}, {"axes": 2},
        ["feint"], ["aiming"], {"colour": True, "prompt": "é ☃ >"},
    )._replace(**changes)  # fmt: skip


def vitals(name, **changes):
    usual = Vitals(name, "cellar/stairs", 41, 20, 3, 1200, 55, 60, "head", "standing", "")
    return usual._replace(**changes)


def owned(item_id, owner, slot=None):
    return Belonging(item_id, "cellar/cleaver", owner, slot, None, None)


def dropped(item_id):
    return Belonging(item_id, "cellar/apron", None, None, "cellar/store", 4_000_000_000)


def arrival(name, *item_ids, **changes):
    """The changes that make a new character."""
    return {
        "profiles": {name: profile(name)},
        "vitals": {name: vitals(name, **changes)},
        "belongings": {item_id: owned(item_id, name) for item_id in item_ids},
    }


class Game:
    """As much of a game as the store sees."""

    def __init__(self, store):
        self.store = store
        self.changes = Checkpoint()
        self.snapshots = 0
        self.told = []
        self.checkpointer = Checkpointer(store, self.snapshot, self.told.append)

    def snapshot(self):
        self.snapshots += 1
        taken, self.changes = self.changes, Checkpoint()
        return taken

    async def commit(self, **changes):
        self.changes = Checkpoint(**changes)
        return await self.checkpointer.commit()
