"""The fields that doors and containers share, since both open, close and lock."""

from typing import Annotated, Literal

from content.schema.ids import ItemId
from content.schema.values import TICKS_PER_SECOND, Duration, Folded, Model

LockState = Literal["open", "closed", "locked"]


class Lock(Model):
    key: ItemId | None = None
    """The item that locks and unlocks it."""
    starts: Annotated[LockState, Folded] | None = None
    """Open, closed or locked; by default locked if it has a key, and otherwise closed."""
    resets: Duration = 120 * TICKS_PER_SECOND
    """How long after its last use it goes back to the state in `starts`."""

    @property
    def initial_state(self) -> LockState:
        return self.starts or ("locked" if self.key else "closed")
