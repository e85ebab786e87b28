"""What is stored of a player beside the character. It is replaced, never changed."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from server.screen.preferences import Preferences

Role = Literal["player", "builder", "admin"]
ROLES: tuple[Role, ...] = get_args(Role)


@dataclass(frozen=True, slots=True)
class Account:
    password_hash: str = field(repr=False)
    created_at: int
    role: Role = "player"
    lessons: tuple[str, ...] = ()
    """Those that are done."""
    preferences: Preferences = field(default_factory=Preferences)
    zones: tuple[str, ...] = ()
    """Those that it has been granted, to build in."""


def outranks(role: Role, other: Role) -> bool:
    return ROLES.index(role) > ROLES.index(other)
