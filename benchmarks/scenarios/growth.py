"""Result rows that compare the cost of jobs at their usual size and at ten times that."""

from collections.abc import Iterator, Mapping

from benchmarks.report import ResultRow

FACTOR = 10
MOST_GROWTH = FACTOR * 1.25
"""The most that a cost may grow: as much as the job, and a quarter more for noise."""
LISTED = 12


def growth_rows(usual: Mapping[str, float], large: Mapping[str, float]) -> Iterator[ResultRow]:
    """Yield how much each job's cost grew, worst first. Only the worst are printed."""
    ratios = {job: large[job] / usual[job] for job in usual}
    for place, job in enumerate(sorted(ratios, key=lambda job: ratios[job], reverse=True)):
        measure = f"Growth: {job}, {usual[job] * 1000:,.2f} to {large[job] * 1000:,.2f} ms"
        yield ResultRow(measure, ratios[job], "times", MOST_GROWTH, listed=place < LISTED)


def slowest_rows(label: str, costs: Mapping[str, float]) -> Iterator[ResultRow]:
    for place, job in enumerate(sorted(costs, key=lambda job: costs[job], reverse=True)):
        yield ResultRow(f"{label}: {job}", costs[job] * 1000, "ms", listed=place < LISTED)
