"""Exact arithmetic. Nothing in the rules is a float, and rounding takes halves up."""

from collections.abc import Sequence

AVERAGE_STATISTIC = 60


def rounded(numerator: int, denominator: int) -> int:
    """The nearest whole number to a fraction whose denominator is positive."""
    return (2 * numerator + denominator) // (2 * denominator)


def percent_of(amount: int, percent: int) -> int:
    return (amount * percent + 50) // 100


def statistic_bonus(statistic: int) -> int:
    """Return +1 for each two whole points above the average, or -1 for each two below it."""
    pairs = abs(statistic - AVERAGE_STATISTIC) // 2
    return pairs if statistic >= AVERAGE_STATISTIC else -pairs


def shares(total: int, weights: Sequence[int]) -> list[int]:
    """Divide a total by weight, so that the shares add up exactly."""
    whole = sum(weights)
    portions = [total * weight // whole for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda index: -(total * weights[index] % whole))
    for index in by_remainder[: total - sum(portions)]:
        portions[index] += 1
    return portions
