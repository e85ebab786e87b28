"""Restores one character from a backup into a game that has moved on since."""

import itertools
from dataclasses import dataclass, field
from typing import Any

from sqlmodel import Session, col, select

from server.errors import OperatorError
from server.store import queries
from server.store.checkpoint_records import StoredCharacter
from server.store.tables import Belonging, Profile, Vitals, WorldValue

LAST_ID = "last_id"
"""The world value that holds the highest id given so far, so that no item's id is used again."""

_ACCESS = ("password_hash", "role", "zones")
"""The columns that keep their present values, so that a new password or a demotion stands."""


@dataclass
class Restoration:
    """What `restore_character` did, for the report to the operator."""

    coins_before: int | None
    """The coins that the character had before, or None if it had been deleted."""
    coins: int
    restored: int = 0
    kept: int = 0
    """How many items the character has gained since the backup, and keeps."""
    left_out: list[tuple[str, str]] = field(default_factory=list)
    """The items that another character has now, each as its kind and that owner."""


def restore_character(
    session: Session, earlier: StoredCharacter, create_coins: bool
) -> Restoration:
    """Replace a character's stored rows with those from a backup, duplicating no item.

    The present rows are not validated, since they may be the damage that is being repaired. Coins
    cannot be traced, and any that the character no longer has may be in another's purse. So it gets
    no more than it has now, unless the caller asks to `create_coins`.
    """
    name = earlier.profile.name
    profile, vitals = session.get(Profile, name), session.get(Vitals, name)
    if profile and profile.created_at != earlier.profile.created_at:
        raise OperatorError(
            f"The {name} of the backup was deleted, and someone else has the name now. "
            "Nothing was changed."
        )
    held = max(0, vitals.coins) if vitals and isinstance(vitals.coins, int) else 0
    coins = earlier.vitals.coins if create_coins else min(held, earlier.vitals.coins)
    outcome = Restoration(held if profile else None, coins)
    access: dict[str, Any] = {"role": "player", "zones": []}
    if profile:
        access = {column: getattr(profile, column) for column in _ACCESS}
    session.merge(Profile(**earlier.profile.model_dump() | access))
    session.merge(Vitals(**earlier.vitals.model_dump(exclude={"coins"}), coins=coins))
    _restore_items(session, name, earlier.belongings, outcome)
    return outcome


def _restore_items(
    session: Session, name: str, earlier: list[Belonging], outcome: Restoration
) -> None:
    """Give a character back the items that it had in the backup, except those others own."""
    highest = session.get(WorldValue, LAST_ID) or WorldValue(name=LAST_ID, value=0)
    used = [highest.value, queries.last_id(session, Belonging), *(item.id for item in earlier)]
    new_ids = itertools.count(max(used) + 1)
    ids: dict[int | None, int] = {}
    """The new id of each restored item, by its id in the backup."""
    for item in earlier:
        now = session.get(Belonging, item.id)
        if now and now.kind != item.kind:  # Format 1 could give a lost item's id to another.
            ids[item.id] = next(new_ids)
        elif now and now.owner not in (None, name):
            outcome.left_out.append((item.kind, str(now.owner)))
        else:
            ids[item.id] = item.id
    returning = [item for item in earlier if item.id in ids]
    for item in returning:
        place: dict[str, Any] = {"id": ids[item.id], "container": ids.get(item.container)}
        session.merge(Belonging(**item.model_dump() | place))
    outcome.restored = len(returning)

    slots, restored = {item.slot for item in returning}, list(ids.values())
    others = select(Belonging).where(col(Belonging.id).not_in(restored))
    for item in session.exec(others.where(Belonging.owner == name)).all():
        outcome.kept += 1
        item.slot = None if item.slot in slots else item.slot
    # What was put since into a bag that comes back stays where the bag lay.
    left_behind = others.where(
        col(Belonging.container).in_(restored), col(Belonging.owner).is_(None)
    )
    for item in session.exec(left_behind).all():
        item.container = None
    highest.value = next(new_ids)
    session.add(highest)
