"""Sample rows for the store's tests, and a fake game that hands them over as checkpoints."""

from pathlib import Path

from server.store import queries
from server.store.checkpoint_records import CharacterRows, Checkpoint
from server.store.checkpointer import Checkpointer
from server.store.tables import AuditEntry, Belonging, Profile, Sanction, Vitals

HERE = Path(__file__).parent


def profile(name, **changes):
    usual = Profile(
        name=name, password_hash="hash", role="player", created_at=1_800_000_000, race="human",
        statistics={"strength": 61}, skills={"axes": 2}, tactics=["feint"], lessons=["aiming"],
        preferences={"colour": True, "prompt": "é ☃ >"},
    )  # fmt: skip
    return usual.model_dump() | changes


def vitals(name, **changes):
    usual = Vitals(
        name=name, room="cellar/stairs", health=41, level=3, experience=1200, coins=55,
        meters={"essence": 20},
        aggression=60, aim="head", posture="standing", effects="",
    )  # fmt: skip
    return usual.model_dump() | changes


def owned(item_id, owner, slot=None):
    """Return the row of an item that a character has."""
    return Belonging(id=item_id, kind="cellar/cleaver", owner=owner, slot=slot).model_dump()


def dropped(item_id):
    """Return the model of an item that lies in a room."""
    return Belonging(id=item_id, kind="cellar/apron", room="cellar/store", decays_at=4_000_000_000)


def stored(profile, vitals, belongings):
    return CharacterRows(profile, vitals, belongings).as_stored()


def sanction(kind, subject, reason, until=None):
    return Sanction(kind=kind, subject=subject, reason=reason, imposed_by="Ann", until=until)


def by_key(*sanctions):
    """Return sanctions keyed as a checkpoint holds them."""
    return {(sanction.kind, sanction.subject): sanction for sanction in sanctions}


def audited(at, staff, action, **fields):
    return AuditEntry(at=at, staff=staff, action=action, **fields)


async def read_audit(store, limit, staff=None):
    return await store.read(lambda session: queries.audit(session, limit, staff))


def arrival(name, *item_ids, **changes):
    """Return the changes that make a new character, as arguments for `Game.commit`."""
    return {
        "profiles": {name: profile(name)},
        "vitals": {name: vitals(name, **changes)},
        "belongings": {item_id: owned(item_id, name) for item_id in item_ids},
    }


class Game:
    """A fake game, whose next snapshot is whatever a test puts in `changes`."""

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
