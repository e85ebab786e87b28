"""Hill climbing on noisy scores: improving one play by changing a few of its options at a time.

Every trial changes several choices at once, and its score counts towards each of those changes, by
ridge regression. A change is tried as often as it is likely to be a gain, which is Thompson
sampling. Gains are measured in standard deviations of a batch's scores, so the same numbers serve
in a fight that is close and in one that is hopeless.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import hypot
from random import Random
from statistics import fmean, pstdev

from combat.record import Record

DARING = 1.5
"""How many times its error a gain is varied by in a draw."""
MOST_UPSET = 2
"""A trial takes no more changes once the variance that they add to its score comes to this."""
FADING = 0.5
"""The share of what is known that is forgotten for each unit of gain, as the play has moved on."""
LIKELY_SHIFT = 0.4
"""How much an option's gain may differ between two unlike plays."""
_FITTING_PASSES = 4

Change = tuple[int, int]
"""The index of a choice, and of the option to take in it."""


@dataclass(slots=True)
class Belief:
    """What an option is thought to gain over the one that is picked, with its standard error."""

    gain: float
    error: float


class Evidence(Record, frozen=True):
    """What one batch of trials showed about one change."""

    change: Change
    instead_of: int
    gain: float
    trials: float


class Climber:
    def __init__(
        self, picks: Sequence[int], beliefs: dict[Change, Belief], seed: int, way: Collection[int]
    ) -> None:
        self.picks = list(picks)
        """The option of each choice that seems best so far."""
        self._beliefs = beliefs
        """For every option but those."""
        self._way = way
        """The choices that set it apart from the other climbers."""
        self._random = Random(seed)

    def draw(self, keeps_way: bool) -> list[Change]:
        """Choose the changes for one trial."""
        gauss = self._random.gauss
        # A choice is left alone in half of the trials, to measure its changes against.
        kept = {choice for choice in range(len(self.picks)) if self._random.getrandbits(1)}
        kept.update(self._way if keeps_way else ())
        guesses = [
            (gauss(belief.gain, DARING * belief.error), change)
            for change, belief in self._beliefs.items()
        ]
        changes: dict[int, int] = {}
        upset = 0.0
        for guess, (choice, option) in sorted(guesses, reverse=True):
            if guess > 0 and upset < MOST_UPSET and choice not in changes and choice not in kept:
                changes[choice], belief = option, self._beliefs[choice, option]
                upset += belief.gain**2 + belief.error**2
        return list(changes.items())

    def picks_with(self, changes: Sequence[Change]) -> list[int]:
        changed = dict(changes)
        return [changed.get(choice, pick) for choice, pick in enumerate(self.picks)]

    def analyze(self, trials: Sequence[list[Change]], scores: Sequence[float]) -> list[Evidence]:
        """Work out what each change gained, allowing for the others that it was tried with."""
        spread = pstdev(scores) or 1
        residuals = [score / spread for score in scores]
        tried_in: dict[Change, list[int]] = {}
        for index, changes in enumerate(trials):
            for change in changes:
                tried_in.setdefault(change, []).append(index)
        unchanged = {choice: set(range(len(trials))) for choice, _ in tried_in}
        for (choice, _), indices in tried_in.items():
            unchanged[choice].difference_update(indices)
        fitted, found = dict.fromkeys(tried_in, 0.0), {}
        for _ in range(_FITTING_PASSES):
            for change, indices in tried_in.items():
                if not (others := unchanged[change[0]]):
                    continue
                lead = fmean([residuals[at] for at in indices])
                lead -= fmean([residuals[at] for at in others])
                weight = 1 / (1 / len(indices) + 1 / len(others))
                found[change] = Evidence(
                    change, self.picks[change[0]], fitted[change] + lead, weight
                )
                gain = _updated(self._beliefs[change], found[change]).gain
                for at in indices:
                    residuals[at] -= gain - fitted[change]
                fitted[change] = gain
        return list(found.values())

    def learn(self, evidence: Sequence[Evidence], trust: float = 1) -> None:
        """Take in its own evidence or, with less trust, that of a climber elsewhere."""
        for one in evidence:
            if self.picks[one.change[0]] == one.instead_of:
                self._beliefs[one.change] = _updated(self._beliefs[one.change], one, trust)

    def climb(self, errors: float) -> None:
        """Make each change whose gain is more than this many standard errors."""
        gained = 0.0
        for choice in range(len(self.picks)):
            rivals = {change: one for change, one in self._beliefs.items() if change[0] == choice}
            sure = [change for change, one in rivals.items() if one.gain > errors * one.error]
            if not sure:
                continue
            best = max(sure, key=lambda change: rivals[change].gain)
            step = self._beliefs.pop(best)
            for change in rivals.keys() - {best}:
                rivals[change].gain -= step.gain
            self._beliefs[choice, self.picks[choice]] = Belief(-step.gain, step.error)
            self.picks[choice] = best[1]
            gained += max(0, step.gain - 1.5 * step.error)
        self.forget(min(0.5, FADING * gained))

    def forget(self, share: float) -> None:
        """Doubt what is known, since it was learned with a play that has changed."""
        for belief in self._beliefs.values():
            belief.error = hypot(belief.error, share * belief.gain, share * LIKELY_SHIFT)
            belief.gain *= 1 - share


def _updated(belief: Belief, evidence: Evidence, trust: float = 1) -> Belief:
    old, new = belief.error**-2, evidence.trials * trust
    return Belief((old * belief.gain + new * evidence.gain) / (old + new), (old + new) ** -0.5)
