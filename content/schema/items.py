"""TODO: say what this module does."""

from content.schema.locks import Lock, LockState
from content.schema.values import Pounds


class Container(Lock):
    holds: Pounds
    """How many pounds fit in it."""

    @property
    def initial_state(self) -> LockState:
        """Without a key it starts open."""
        return self.starts or ("locked" if self.key else "open")
