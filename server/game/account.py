"""What is stored of a player beside the character. It is replaced, never changed."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from content.text.phrases import listed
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
    """Those that a player has been granted, to build in and nowhere else."""

    @property
    def acts_as(self) -> Role:
        """Whose commands it has."""
        return "builder" if self.zones and self.role == "player" else self.role

    @property
    def title(self) -> str:
        return self.role if self.role == self.acts_as else f"builder of {listed(list(self.zones))}"

    @property
    def is_confined(self) -> bool:
        return self.role == "player"


def outranks(role: Role, other: Role) -> bool:
    return ROLES.index(role) > ROLES.index(other)
