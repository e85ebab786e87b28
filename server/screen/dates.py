"""Dates as staff read them."""

from datetime import UTC, datetime


def dated(at: int) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M:%S}"
