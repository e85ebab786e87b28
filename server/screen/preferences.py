"""A player's stored choices of what to read and how it is shown."""

from dataclasses import dataclass, field
from typing import Literal

from server.screen.prompt import DEFAULT_PROMPT

Detail = Literal["full", "brief", "summary"]


@dataclass(frozen=True, slots=True)
class Preferences:
    """A player's settings for output. A field that is None follows what the client reports."""

    prompt: str = DEFAULT_PROMPT
    aliases: dict[str, str] = field(default_factory=dict)
    ignored: tuple[str, ...] = ()
    ignored_since: dict[str, int] = field(default_factory=dict)
    """When each name was ignored. Accounts stored in format 1 have no such dates."""
    brief: bool = False
    detail: Detail | None = None
    rolls: bool | None = None
    colour: bool | None = None
    width: int | None = None
    screen_reader: bool | None = None
    chat: bool = True
    ambient: bool = True
    tutorial: bool = True
