"""What is stored of a player beside the character. Both records are replaced, never changed."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from server.screen.prompt import DEFAULT_PROMPT

Role = Literal["player", "builder", "admin"]
ROLES: tuple[Role, ...] = get_args(Role)
Detail = Literal["full", "brief", "summary"]


@dataclass(frozen=True, slots=True)
class Preferences:
    """None means: as the client reports."""

    prompt: str = DEFAULT_PROMPT
    aliases: dict[str, str] = field(default_factory=dict)
    ignored: tuple[str, ...] = ()
    brief: bool = False
    detail: Detail | None = None
    rolls: bool | None = None
    colour: bool | None = None
    width: int | None = None
    screen_reader: bool | None = None
    chat: bool = True
    tutorial: bool = True


@dataclass(frozen=True, slots=True)
class Account:
    password_hash: str = field(repr=False)
    created_at: int
    role: Role = "player"
    lessons: tuple[str, ...] = ()
    """Those that are done."""
    preferences: Preferences = field(default_factory=Preferences)
