"""A player's account: password, role, preferences and the rest that is not the character's."""

import math
from dataclasses import dataclass, field
from typing import Literal, get_args

from content.text.phrases import listed
from server.screen.preferences import Preferences

Role = Literal["player", "builder", "admin"]
ROLES: tuple[Role, ...] = get_args(Role)


@dataclass(frozen=True, slots=True)
class Account:
    """A player's account. It is replaced whole on a change, which is how checkpoints notice.

    This is a frozen dataclass, and not a `Record`, because pydantic converts it to and from rows.
    """

    password_hash: str = field(repr=False)
    created_at: int
    role: Role = "player"
    lessons: tuple[str, ...] = ()
    """The ids of the tutorial's lessons that the player has finished."""
    preferences: Preferences = field(default_factory=Preferences)
    zones: tuple[str, ...] = ()
    """The zones that a player has been granted, to build in them and nowhere else."""

    @property
    def acts_as(self) -> Role:
        """The role whose commands the account has. A player with a zone acts as a builder."""
        return "builder" if self.zones and self.role == "player" else self.role

    @property
    def title(self) -> str:
        """The role as staff read it, such as "admin" or "builder of moor"."""
        return self.role if self.role == self.acts_as else f"builder of {listed(list(self.zones))}"

    @property
    def is_confined(self) -> bool:
        """Whether the account may build only in the zones that it has been granted."""
        return self.role == "player"

    def ignores(self, name: str, holder: "Account | None") -> bool:
        """Return whether a name is ignored. Its `holder` is not, if made since it was."""
        if name not in self.preferences.ignored:
            return False
        since = self.preferences.ignored_since.get(name, math.inf)
        return holder is None or holder.created_at <= since


def outranks(role: Role, other: Role) -> bool:
    return ROLES.index(role) > ROLES.index(other)
