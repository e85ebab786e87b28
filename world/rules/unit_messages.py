"""Messages for a number with its unit, such as `1 coin` or `3 seconds`, to nest in refusals."""

from content.schema.durations import in_one_unit
from content.schema.values import TICKS_PER_SECOND
from content.text.messages import Message


def coins_amount(count: int) -> Message:
    return Message("amount-coin" if count == 1 else "amount-coins", count=f"{count:,}")


def ranks_amount(count: int) -> Message:
    return Message("amount-rank" if count == 1 else "amount-ranks", count=f"{count:,}")


def seconds_amount(count: int) -> Message:
    return Message("amount-second" if count == 1 else "amount-seconds", count=f"{count:,}")


def training_points_amount(count: int) -> Message:
    return Message("amount-point" if count == 1 else "amount-points", count=f"{count:,}")


def time_amount(seconds: int) -> Message:
    """Return a length of time, rounded to one unit, such as `3 minutes`."""
    count, unit = in_one_unit(seconds)
    return Message(f"amount-{unit}" if count == 1 else f"amount-{unit}s", count=f"{count:,}")


def ticks_amount(ticks: int) -> Message:
    """Return a wait of so many ticks as a length of time, which is never less than a second."""
    return time_amount(max(1, ticks // TICKS_PER_SECOND))
