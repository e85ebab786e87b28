"""Whom it affects when a reload takes a race, a calling, a skill or a spell out of the base."""

from collections import defaultdict
from typing import Any

from sqlmodel import Session, select

from content.phrases import counted
from content.schema.base import Base
from server.game.roster import Roster
from server.store.faults import StoreUnavailable
from server.store.store import Store
from server.store.tables import Profile

MOST_NAMED = 10

_CONSEQUENCES = {
    "race": "They go without its changes to their statistics.",
    "calling": "They keep its name, and no more.",
    "skill": "Their ranks and points are held until it returns, or they `train forget` it.",
    "spell": "They cannot cast it, and keep any tactics that do.",
}

Removal = tuple[str, str]
"""A kind and an id."""


async def whom_it_affects(before: Base, after: Base, roster: Roster, store: Store) -> list[str]:
    """A line for each thing that is gone. To rename one is to remove it and add another."""
    gone = [
        (kind, name)
        for kind in _CONSEQUENCES
        for name in getattr(before, f"{kind}s")
        if name not in getattr(after, f"{kind}s")
    ]
    if not gone:
        return []
    try:
        await roster.save()
        affected = await store.read(lambda session: _affected(session, before, gone))
    except StoreUnavailable as fault:
        listed = ", ".join(f"the {kind} {name}" for kind, name in gone)
        return [f"This removes {listed}. Whom that affects cannot be read just now: {fault}."]
    return [_line(kind, name, affected[kind, name]) for kind, name in gone]


def _affected(session: Session, base: Base, gone: list[Removal]) -> dict[Removal, list[str]]:
    affected: dict[Removal, list[str]] = defaultdict(list)
    rows = select(Profile.name, Profile.race, Profile.calling, Profile.skills)
    for name, race, calling, skills in session.exec(rows.execution_options(yield_per=500)):
        held = {"race": race, "calling": calling}
        for kind, thing in gone:
            if held.get(kind) == thing or _has_learned(base, skills, kind, thing):
                affected[kind, thing].append(name)
    return affected


def _has_learned(base: Base, skills: Any, kind: str, thing: str) -> bool:
    if not isinstance(skills, dict):  # A damaged record.
        return False
    if kind == "spell":
        spell = base.spells[thing]
        return bool(skills.get(spell.school, 0) >= spell.rank)
    return kind == "skill" and bool(skills.get(thing))


def _line(kind: str, thing: str, names: list[str]) -> str:
    if not names:
        return f"Removing the {kind} {thing} affects no character."
    shown = ", ".join(sorted(names)[:MOST_NAMED]) + (", ..." if names[MOST_NAMED:] else "")
    whom = counted(len(names), "character")
    return f"Removing the {kind} {thing} affects {whom}: {shown}. {_CONSEQUENCES[kind]}"
