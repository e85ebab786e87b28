"""Containers, socials, and the rules that keep players fair to each other over things."""

from content.schema.locks import Lock, LockState
from content.schema.values import Count, Duration, Model, Percent, PlainPhrase, Pounds


class Container(Lock):
    holds: Pounds
    """How many pounds fit in it."""

    @property
    def first_state(self) -> LockState:
        """Without a key it starts open."""
        return self.starts or ("locked" if self.key else "open")


class Social(Model):
    alone: PlainPhrase
    """How it reads with no one named, as in `{actor} [smile].`"""
    at: PlainPhrase | None = None
    """How it reads with someone named, as in `{actor} [smile] at {target}.`"""


class Fairness(Model):
    gear_levels_above: Count
    """Gear further than this above its user's level works as gear only this far above."""
    corpse_claim: Duration
    """How long only its killers may take from a corpse."""
    killer_share: Percent
    """The share of the damage that makes someone a killer; a group's counts together."""
    unasked_load: Percent
    """How far a stranger's gifts may fill what someone can carry. Beyond it they are offers."""
    offer_lapses: Duration
    """How long an offer stands."""
