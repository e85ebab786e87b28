"""What a player has chosen to read, and how."""

from dataclasses import dataclass, field
from typing import Literal

from server.screen.prompt import DEFAULT_PROMPT

Detail = Literal["full", "brief", "summary"]


@dataclass(frozen=True, slots=True)
class Preferences:
    """None means: as the client reports."""

    prompt: str = DEFAULT_PROMPT
    aliases: dict[str, str] = field(default_factory=dict)
    ignored: tuple[str, ...] = ()
    ignored_since: dict[str, int] = field(default_factory=dict)
    """Format 1 kept no such dates."""
    brief: bool = False
    detail: Detail | None = None
    rolls: bool | None = None
    colour: bool | None = None
    width: int | None = None
    screen_reader: bool | None = None
    chat: bool = True
    ambient: bool = True
    tutorial: bool = True
