"""The work of `check --balance`, spread over every core."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

import typer

from content.catalog import Catalog
from content.phrases import counted
from server.children import FRESH_PROCESSES, follow_parent, interrupts_held
from server.cli.simulating import progress_bar
from server.reports.balance import balance_json, balance_text
from world.simulation.balance import Balance, judge
from world.simulation.results import Results
from world.simulation.survey import Effort, Trial, run_trial, survey

FIGHTS_PER_BATCH = 1000

_catalog: Catalog
"""A worker's copy of the world, sent once."""


def _start_worker(catalog: Catalog) -> None:
    global _catalog
    _catalog = catalog
    follow_parent()


def _run_in_worker(trial: Trial) -> Results:
    return run_trial(_catalog, trial)


def measure_balance(catalog: Catalog) -> Balance:
    pool = ProcessPoolExecutor(
        mp_context=FRESH_PROCESSES, initializer=_start_worker, initargs=(catalog,)
    )

    def run(stage: str, trials: list[Trial]) -> Iterator[Results]:
        if not trials:
            return
        batch = max(1, FIGHTS_PER_BATCH // trials[0].fights)
        with interrupts_held():  # The pool starts its workers as it is given work.
            measured = pool.map(_run_in_worker, trials, chunksize=batch)
        with progress_bar(stage) as progress:
            for done, results in enumerate(measured, 1):
                progress(done, len(trials))
                yield results

    try:
        return judge(survey(catalog, run, Effort()))
    finally:
        pool.shutdown(cancel_futures=True)


def as_json(catalog: Catalog) -> dict[str, object]:
    return balance_json(measure_balance(catalog))


def show(catalog: Catalog) -> None:
    balance = measure_balance(catalog)
    failures = sum(measure.holds is False for measure in balance.measures)
    typer.echo(f"\n{balance_text(balance)}\n")
    verdict = f"{counted(len(balance.problems), 'problem')}, {counted(failures, 'target')} missed"
    typer.secho(f"Balance: {verdict}.", fg="green" if balance.holds else "yellow")
