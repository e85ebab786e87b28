"""Which thing a player means by `rat`, `cel rat`, `2.rat`, `all` or `all.rat`."""

import re
from collections.abc import Iterable
from typing import Protocol, TypeVar

from content.phrases import without_article
from content.schema.values import fold
from world.entities import Actor
from world.refusal import Refusal


class Named(Protocol):
    @property
    def keywords(self) -> tuple[str, ...]: ...


Thing = TypeVar("Thing", bound=Named)

_ORDINAL = re.compile(r"([1-9][0-9]{0,5})\.\s*(.+)")
SELF_WORDS = ("me", "self", "myself")


def matching(text: str, things: Iterable[Thing]) -> list[Thing]:
    """Those with every word typed among their keywords or, if none, as the start of one."""
    words = dict.fromkeys(without_article(fold(text)).split())
    if not words:
        return []
    exact = near = list(things)
    for word in words:
        exact = [thing for thing in exact if word in thing.keywords]
    if exact:
        return exact
    for word in words:
        near = [thing for thing in near if any(key.startswith(word) for key in thing.keywords)]
    return near


def find(text: str, things: Iterable[Thing]) -> Thing | None:
    ordinal = _ORDINAL.fullmatch(text)
    index = int(ordinal[1]) - 1 if ordinal else 0
    found = matching(ordinal[2] if ordinal else text, things)
    return found[index] if index < len(found) else None


def means_many(text: str) -> bool:
    return text.lower() == "all" or text[:4].lower() in ("all.", "all ")


def select(text: str, things: Iterable[Thing]) -> list[Thing]:
    if means_many(text):
        return matching(text[4:], things) if text[4:] else list(things)
    found = find(text, things)
    return [found] if found else []


def actor_here(seeker: Actor, text: str, preferred: type[Actor]) -> Actor:
    """By preference, a player called Rat is never in the way of `kill rat`, nor a rat in theirs."""
    if text.lower() in SELF_WORDS:
        return seeker
    others = [actor for actor in seeker.room.occupants.values() if actor is not seeker]
    others.sort(key=lambda actor: not isinstance(actor, preferred))
    found = find(text, others) or find(text, (seeker,))
    if found is None:
        raise Refusal(f"You see no one called '{text}' here.")
    return found
