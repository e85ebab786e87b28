"""Judges an expedition's first tier, and its boons."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean

from content.schema.values import TICKS_PER_SECOND
from server.simulation.world_targets import Judgement
from world.simulation.balance.expeditions import CallingReport, measure_calling
from world.simulation.balance.talent_value import MOST_BEST_SHARE
from world.simulation.runner.expedition_runs import ExpeditionTrial, RunResult
from world.simulation.runner.sampling import JobRunner

LEAST_ATTENTIVE_FINISHES = 0.7
MOST_TACTICS_FINISHES = 0.25


def _finishes(runs: Sequence[RunResult]) -> float:
    return fmean(run.is_finished for run in runs)


def _shares(shares: dict[str, float]) -> str:
    return ", ".join(f"{name} {share:.0%}" for name, share in shares.items())


def expedition_judgements(
    key: str, trial: ExpeditionTrial | None, run: JobRunner
) -> Iterator[Judgement]:
    """Play an expedition with every calling and judge the results, or say how to ask for that."""
    if trial is None:
        yield Judgement(f"The expedition {key}", None, f"takes minutes; ask with `--only {key}`")
        return
    jobs = [partial(measure_calling, trial, calling) for calling in trial.arena.base.callings]
    reports: list[CallingReport] = run("playing expeditions", jobs)
    attentive = {report.calling: _finishes(report.attentive) for report in reports}
    tactics = {report.calling: _finishes(report.tactics) for report in reports}
    runs = [one for report in reports for one in report.attentive]
    figures = f"{_shares(attentive)}, of {len(reports[0].attentive)} runs each"
    if lengths := [one.fighting_ticks for one in runs if one.is_finished]:
        figures += f"; {fmean(lengths) / TICKS_PER_SECOND / 60:.0f} minutes of fighting"
    yield Judgement(
        f"{key}: attentive play finishes at least {LEAST_ATTENTIVE_FINISHES:.0%} of runs at tier 1",
        min(attentive.values()) >= LEAST_ATTENTIVE_FINISHES,
        figures,
    )
    yield Judgement(
        f"{key}: tactics finish at most {MOST_TACTICS_FINISHES:.0%} of them",
        max(tactics.values()) <= MOST_TACTICS_FINISHES,
        _shares(tactics),
    )
    offered = Counter(boon for one in runs for offer, _ in one.picks for boon in offer)
    taken = Counter(boon for one in runs for _, boon in one.picks)
    best = {boon: taken[boon] / offered[boon] for boon in sorted(offered)}
    yield Judgement(
        f"{key}: each boon is the best pick in some of its offers, up to {MOST_BEST_SHARE:.0%}",
        all(0 < share <= MOST_BEST_SHARE for share in best.values()) if best else None,
        _shares(best),
    )
