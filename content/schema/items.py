"""The models of an item and its uses: weapon, armor, potion and container."""

from content.schema.ids import (
    DamageTypeId,
)
from content.schema.locks import Lock, LockState
from content.schema.values import (
    DamageRange,
    Model,
    Number,
    Pounds,
    Verb,
)


class Container(Lock):
    holds: Pounds
    """How many pounds fit in it."""

    @property
    def initial_state(self) -> LockState:
        """Return the state that the container starts in. Without a key, the default is open."""
        return self.starts or ("locked" if self.key else "open")


class NaturalArmor(Model):
    rating: Number | None = None
    """Armor rating."""
    bonus: Number = 0
    """Armor bonus, added to the rating."""


class Attack(Model):
    rating: Number | None = None
    """Weapon rating."""
    bonus: Number = 0
    """Weapon bonus, added to the rating."""
    damage: DamageRange | None = None
    """The damage roll."""
    type: DamageTypeId | None = None
    """The damage type, such as slash, pierce, crush or fire."""
    verb: Verb | None = None
    """The verb of a hit, such as `bite`; by default one of the damage type's."""
