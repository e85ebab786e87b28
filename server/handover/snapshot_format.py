"""What one game hands the next. The sessions stand apart from the world, in a form that does not
change, so that typed lines outlast a world that the new code cannot read."""

from dataclasses import dataclass
from typing import Any

import msgspec

from combat.dice import DiceState
from server.game.account import Account
from server.handover.world_snapshot import WorldSnapshot
from server.screen.fights.recaps import RecapState
from world.model.entities import Character

VERSION = 4
"""Raised when a value changes its meaning. A change of fields or types is found without it."""


class SessionSnapshot(msgspec.Struct):
    typed_ahead: list[str] = []
    input_ended: bool = False
    silent_ticks: int = 0
    at_prompt: bool = False
    interrupted: bool = False
    """It was in a dialogue or a slow command."""
    answer_next: bool = False
    """Its next line may be meant for a question that is gone, and may be a password."""


class GameSnapshot(msgspec.Struct):
    version: int
    sessions: dict[int, SessionSnapshot]
    game: bytes
    """A packed `GameState`, or nothing if that could not be written."""
    checksum: int = 0
    """Of `game`. Much damage would still unpack, into wrong values that were then stored."""


@dataclass(frozen=True)
class PlayerSnapshot:
    character: Character
    account: Account
    connection: int | None
    player: dict[str, Any]
    view: dict[str, Any]


@dataclass(frozen=True)
class GameState:
    world: WorldSnapshot
    players: list[PlayerSnapshot]
    recaps: RecapState
    wording_dice: DiceState
    started_at: int
    claim_code: str | None
    shutdown: tuple[int, str] | None
    throttles: dict[str, list[tuple[int, str]]]
    undo: dict[str, list[Any]]
    edited_at: float
