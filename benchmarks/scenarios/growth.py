"""The same jobs at their usual size and at ten times that."""

from collections.abc import Iterator, Mapping

from benchmarks.report import Row

FACTOR = 10
MOST_GROWTH = FACTOR * 1.25
"""No faster than the job, give or take the noise."""
LISTED = 12


def growth_rows(usual: Mapping[str, float], large: Mapping[str, float]) -> Iterator[Row]:
    """From costs in seconds. The worst are listed, and all go to the JSON."""
    ratios = {job: large[job] / usual[job] for job in usual}
    for place, job in enumerate(sorted(ratios, key=ratios.__getitem__, reverse=True)):
        measure = f"Growth: {job}, {usual[job] * 1000:,.2f} to {large[job] * 1000:,.2f} ms"
        yield Row(measure, ratios[job], "times", MOST_GROWTH, listed=place < LISTED)


def slowest_rows(label: str, costs: Mapping[str, float]) -> Iterator[Row]:
    for place, job in enumerate(sorted(costs, key=costs.__getitem__, reverse=True)):
        yield Row(f"{label}: {job}", costs[job] * 1000, "ms", listed=place < LISTED)
