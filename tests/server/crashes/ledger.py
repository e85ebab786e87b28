"""What a party of bots owned after each of its actions, worked out apart from the server.

A party acts one command at a time and shares nothing with another. So after a crash its stored
holdings must equal one entry of its ledger exactly: anything else was doubled, lost or torn.
"""

import math
import time
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

COINS = "coins"


@dataclass
class Entry:
    holdings: Counter
    """By (character or room, kind of item or COINS)."""
    answered_at: float = math.inf


class Verdict(NamedTuple):
    fault: str | None
    seconds_lost: float = 0.0
    """How long before the kill the oldest lost action was answered."""
    actions_lost: int = 0


class Ledger:
    def __init__(self, holdings):
        self.entries = [Entry(holdings, 0.0)]
        self._saved = 0
        self._last_changes = {}

    @property
    def holdings(self):
        return self.entries[-1].holdings

    def expect(self, changes):
        """Call before sending the command: it may land though no answer comes."""
        holdings = self.holdings.copy()
        holdings.update(changes)
        self._last_changes = changes
        self.entries.append(Entry(+holdings))

    def answered(self):
        self.entries[-1].answered_at = time.monotonic()

    def saved(self):
        self._saved = len(self.entries) - 1

    def judge(self, stored, killed_at, rolled_back=False):
        """With `rolled_back`, a last command that the gateway held may have run on older state."""
        matches = self._matching(stored)
        if not matches and rolled_back and self.entries[-1].answered_at == math.inf:
            before = stored.copy()
            before.subtract(self._last_changes)
            matches = self._matching(before)
        if not matches:
            return Verdict(f"the party never owned this: {dict(stored)}")
        if matches[-1] < self._saved:
            return Verdict(f"{self._saved - matches[-1]} actions before `Saved.` are gone")
        lost = [entry for entry in self.entries[matches[-1] + 1 :] if entry.answered_at < math.inf]
        if not lost:
            return Verdict(None)
        return Verdict(None, max(0.0, killed_at - lost[0].answered_at), len(lost))

    def _matching(self, holdings):
        return [place for place, entry in enumerate(self.entries) if entry.holdings == holdings]
