"""Learning which options are best while trying many at once.

Every trial draws one option of each choice, and its score counts towards all of them. The scores
are explained as a sum of one effect for each option, by ridge regression. An option is then drawn
as often as it is likely to be the best of its choice, which is Thompson sampling. So the hopeless
are soon left out, and the later trials compare the close calls among otherwise good options.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean

LIKELY_EFFECT = 0.1
"""The standard deviation of an option's effect on the score, before any trial."""
HANDICAP = 0.04
"""How much worse than a choice's first option the others are taken to be, before any trial."""
DARING = 1.3
"""How many times its error an option's effect is varied by in a draw."""
FADING = 0.85
"""The weight that a trial keeps at each new round, since the other options have moved on."""
_FITTING_PASSES = 3


@dataclass(slots=True)
class Trial:
    picks: Sequence[int]
    """The index of the option that was drawn for each choice."""
    score: float
    seed: int
    """Trials with one seed share much of their luck, so they are compared with each other."""
    lucks: Sequence[float]
    """Figures that affect the score and average zero whatever is picked."""
    weight: float = 1
    residual: float = 0
    """The part of the score that the effects do not explain."""


class Experiment:
    def __init__(self, option_counts: Sequence[int], seed: int) -> None:
        self._random = Random(seed)
        self._priors = [[0.0] + [-HANDICAP] * (count - 1) for count in option_counts]
        self._effects = [list(prior) for prior in self._priors]
        self._errors = [[LIKELY_EFFECT] * count for count in option_counts]
        self._trials: list[Trial] = []
        self._latest_level = 0.0

    def draw(self, choice: int) -> int:
        """Pick an option of one choice for the next trial."""
        pairs = zip(self._effects[choice], self._errors[choice], strict=True)
        guesses = [self._random.gauss(effect, DARING * error) for effect, error in pairs]
        return guesses.index(max(guesses))

    def ranking(self, choice: int) -> list[int]:
        """List the options of one choice, with the one that now seems best first."""
        effects, errors = self._effects[choice], self._errors[choice]
        # An option that has hardly been tried may owe its effect to luck.
        return sorted(range(len(effects)), key=lambda index: errors[index] / 2 - effects[index])

    def best_picks(self) -> list[int]:
        return [self.ranking(choice)[0] for choice in range(len(self._effects))]

    def close_seconds(self, count: int) -> list[list[int]]:
        """Return the best picks with one of them changed, for the changes that could gain most."""
        best, changes = self.best_picks(), []
        for choice, (effects, errors) in enumerate(zip(self._effects, self._errors, strict=True)):
            for option in range(len(effects)):
                if option != best[choice]:
                    hope = effects[option] + 2 * errors[option] - effects[best[choice]]
                    changes.append((hope, [*best[:choice], option, *best[choice + 1 :]]))
        return [picks for _, picks in sorted(changes, reverse=True)[:count]]

    def expected_score(self) -> float:
        """Return the score to expect from the best picks."""
        return self._latest_level + self._explained(self.best_picks())

    def learn(self, trials: list[Trial]) -> None:
        """Add a round of trials, and work out every option's effect again."""
        for trial in self._trials:
            trial.weight *= FADING
        self._trials += trials
        by_seed: dict[int, list[Trial]] = {}
        for trial in self._trials:
            trial.residual = trial.score - self._explained(trial.picks)
            by_seed.setdefault(trial.seed, []).append(trial)
        latest_seeds = {trial.seed for trial in trials}
        self._latest_level = 0
        for _ in range(_FITTING_PASSES):
            # A seed's level also takes up how well the options of its round work together.
            levels = {seed: _remove_mean(group) for seed, group in by_seed.items()}
            self._latest_level += fmean(levels[seed] for seed in latest_seeds)
            for index in range(len(trials[0].lucks)):
                _remove_luck(self._trials, index)
            noise = self._noise(len(by_seed))
            for choice in range(len(self._effects)):
                self._fit(choice, noise)

    def _noise(self, levels: int) -> float:
        """Return the variance of what is unexplained, allowing for all that has been fitted."""
        count = len(self._trials)
        fitted = levels + sum(len(effects) - 1 for effects in self._effects) / 2
        squares = sum([trial.residual**2 for trial in self._trials])
        return max(1e-4, squares / max(count - fitted, count / 4))

    def _explained(self, picks: Sequence[int]) -> float:
        return sum([effects[pick] for effects, pick in zip(self._effects, picks, strict=True)])

    def _fit(self, choice: int, noise: float) -> None:
        """Work out the effects of one choice's options, with those of the others held still."""
        trials = self._trials
        old, prior_weight = self._effects[choice], noise / LIKELY_EFFECT**2
        weights = [prior_weight] * len(old)
        sums = [prior_weight * prior for prior in self._priors[choice]]
        for trial in trials:
            pick = trial.picks[choice]
            weights[pick] += trial.weight
            sums[pick] += trial.weight * (trial.residual + old[pick])
        new = [total / weight for total, weight in zip(sums, weights, strict=True)]
        for trial in trials:
            pick = trial.picks[choice]
            trial.residual -= new[pick] - old[pick]
        self._effects[choice] = new
        self._errors[choice] = [sqrt(noise / weight) for weight in weights]


def _remove_mean(trials: list[Trial]) -> float:
    mean = fmean([trial.residual for trial in trials])
    for trial in trials:
        trial.residual -= mean
    return mean


def _remove_luck(trials: list[Trial], index: int) -> None:
    squares = sum([trial.lucks[index] ** 2 for trial in trials])
    products = sum([trial.lucks[index] * trial.residual for trial in trials])
    slope = products / squares if squares else 0
    for trial in trials:
        trial.residual -= slope * trial.lucks[index]
