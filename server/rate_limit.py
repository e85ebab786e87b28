"""A rate limit that allows short bursts."""


class RateLimit:
    """A token bucket, stored as `ready_at`: the time from which its owner may spend again."""

    __slots__ = ("_burst_seconds", "_per_second", "ready_at")

    def __init__(self, per_second: float, burst_seconds: float = 2.0) -> None:
        self._per_second = per_second
        self._burst_seconds = burst_seconds
        self.ready_at = float("-inf")

    def spend(self, amount: float, now: float) -> None:
        """Use up `amount`, which moves `ready_at` later. The caller checks `ready_at` first."""
        full = now - self._burst_seconds
        start = self.ready_at if self.ready_at > full else full
        self.ready_at = start + amount / self._per_second

    def available(self, now: float) -> float:
        """Return how many single units could be spent now, one after another."""
        if now < self.ready_at:
            return 0
        return 1 + min(now - self.ready_at, self._burst_seconds) * self._per_second
