"""The snapshot that one game process hands to the next.

Sessions are kept apart from the game's state, in a form that never changes. So typed lines survive
a restart even if the new code cannot read the rest.
"""

from dataclasses import dataclass
from typing import Any

import msgspec

from combat.dice import DiceState
from server.game.account import Account
from server.handover.world_snapshot import WorldSnapshot
from server.screen.fights.recaps import RecapState
from world.model.entities import Character

VERSION = 5
"""Raise this when a value changes its meaning. Changed fields and types are detected without it."""


class SessionSnapshot(msgspec.Struct):
    """The state of one connection's input and prompt."""

    typed_ahead: list[str] = []
    input_ended: bool = False
    silent_ticks: int = 0
    at_prompt: bool = False
    interrupted: bool = False
    """True if the session was in a dialogue or a slow command."""
    answer_next: bool = False
    """True if the next line may answer a question that is gone, and so may be a password."""


class GameSnapshot(msgspec.Struct):
    """The outer message of a snapshot, which every release can decode."""

    version: int
    sessions: dict[int, SessionSnapshot]
    game: bytes
    """A packed `GameState`, or empty if packing failed."""
    checksum: int = 0
    """The CRC-32 of `game`.

    Damaged bytes often still unpack, into wrong values that would be saved.
    """


@dataclass(frozen=True)
class PlayerSnapshot:
    """A player's character and account, with the attributes of its `Player` and its `View`."""

    character: Character
    account: Account
    connection: int | None
    player: dict[str, Any]
    view: dict[str, Any]


@dataclass(frozen=True)
class GameState:
    """Everything live in a game, apart from its sessions."""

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
