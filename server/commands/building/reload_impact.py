"""Reports which characters are affected when a change removes something they hold or use."""

import pickle
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sqlmodel import Session, col, select

from content.editing.reload_diff import CatalogChanges
from content.schema.base import Base
from content.text.messages import Message
from content.text.phrases import counted
from server.game.roster import Roster
from server.store.errors import StoreUnavailable
from server.store.store import Store
from server.store.tables import Belonging, Profile, Vitals

MOST_NAMED = 10
MOST_LINES = 30

_KINDS_IN_THE_BASE = ("race", "calling", "skill", "spell")
_CONSEQUENCES = {
    "race": Message("removal-of-race"),
    "calling": Message("removal-of-calling"),
    "skill": Message("removal-of-skill"),
    "spell": Message("removal-of-spell"),
    "item": Message("removal-of-item"),
    "room": Message("removal-of-room"),
    "quest": Message("removal-of-quest"),
}

Removal = tuple[str, str]
"""The kind and the stored id of a removed definition."""


async def describe_removals(
    before: Base, changes: CatalogChanges, roster: Roster, store: Store
) -> list[str]:
    """Return a line on each removed definition, naming the characters that it affects.

    An id that is changed by hand counts as a removal. The game is saved first, so the store covers
    online characters.
    """
    after = pickle.loads(changes.wholes["base"]) if "base" in changes.wholes else before
    from_the_base = [
        (kind, name)
        for kind in _KINDS_IN_THE_BASE
        for name in getattr(before, f"{kind}s")
        if name not in getattr(after, f"{kind}s")
    ]
    gone = [*from_the_base, *changes.withdrawn]
    if not gone:
        return []
    try:
        if not await roster.save():
            return [after.message_text("removal-unreadable", reason=Message("removal-not-saved"))]
        affected = await store.read(lambda session: _affected(session, before, set(gone)))
    except StoreUnavailable as fault:
        return [after.message_text("removal-unreadable", reason=str(fault))]
    told = [removal for removal in gone if removal in affected or removal in from_the_base]
    lines = [
        _line(removal[0], changes.withdrawn.get(removal, removal[1]), affected.get(removal, set()))
        for removal in told[:MOST_LINES]
    ]
    if untold := len(told[MOST_LINES:]):
        lines.append(Message("removal-more", removals=counted(untold, "more removal")))
    return [after.message_text(line) for line in lines]


def _affected(session: Session, base: Base, gone: set[Removal]) -> dict[Removal, set[str]]:
    affected: dict[Removal, set[str]] = defaultdict(set)
    for name, held in _holdings(session, base, {kind for kind, _ in gone}):
        if held in gone:
            affected[held].add(name)
    return affected


def _holdings(session: Session, base: Base, kinds: set[str]) -> Iterator[tuple[str, Removal]]:
    """Yield (character name, (kind, id)) for each thing of these kinds that a character has."""

    def rows(query: Any) -> Any:
        return session.exec(query.execution_options(yield_per=500))

    if "item" in kinds:
        owned = select(Belonging.owner, Belonging.kind).where(col(Belonging.owner).is_not(None))
        yield from ((name, ("item", item)) for name, item in rows(owned))
    if "room" in kinds:
        yield from ((name, ("room", room)) for name, room in rows(select(Vitals.name, Vitals.room)))
    if "quest" in kinds:
        for name, progress in rows(select(Profile.name, Profile.progress)):
            yield from (
                (name, ("quest", quest)) for quest in _mapping(_mapping(progress).get("quests"))
            )
    if kinds.intersection(_KINDS_IN_THE_BASE):
        profiles = select(Profile.name, Profile.race, Profile.calling, Profile.skills)
        for name, race, calling, skills in rows(profiles):
            held = [("race", race), ("calling", calling), *_learned(base, _mapping(skills))]
            yield from ((name, each) for each in held)


def _mapping(stored: object) -> dict[str, Any]:
    """Return a stored value if it is a dict, or else {}, since a damaged row may hold anything."""
    return stored if isinstance(stored, dict) else {}


def _learned(base: Base, skills: dict[str, int]) -> Iterator[Removal]:
    yield from (("skill", skill) for skill, ranks in skills.items() if ranks)
    for name, spell in base.spells.items():
        if skills.get(spell.school, 0) >= spell.rank:
            yield "spell", name


def _line(kind: str, thing: str, names: set[str]) -> Message:
    if not names:
        return Message("removal-affects-no-one", kind=kind, id=thing)
    shown = ", ".join(sorted(names)[:MOST_NAMED]) + (", ..." if len(names) > MOST_NAMED else "")
    whom = counted(len(names), "character")
    return Message(
        "removal-affects",
        kind=kind,
        id=thing,
        characters=whom,
        names=shown,
        consequence=_CONSEQUENCES[kind],
    )
