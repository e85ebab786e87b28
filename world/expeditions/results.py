"""What lasts of an expedition: the tiers that a character has opened, its prize, and the board."""

from content.text.messages import Message
from world.characters.training import gain_experience
from world.fighting.experience import fair_share
from world.model.entities import Character
from world.model.expeditions import ExpeditionRun
from world.model.facts import Notice
from world.model.story_state import ExpeditionProgress, RunRecord
from world.model.world import World
from world.rules.unit_messages import coins_amount

RUNS_KEPT = 10
"""How many runs the board keeps of all time, and how many of the latest day."""


def progress_on(character: Character, expedition_id: str, day: int) -> ExpeditionProgress:
    """Return a character's progress, with the day's counts at zero if a new day has begun."""
    progress = character.progress.expeditions.get(expedition_id, ExpeditionProgress())
    return progress if progress.day >= day else ExpeditionProgress(progress.best_tier, day)


def _set_progress(character: Character, expedition_id: str, progress: ExpeditionProgress) -> None:
    character.progress.expeditions = {**character.progress.expeditions, expedition_id: progress}


def highest_open_tier(character: Character, expedition_id: str) -> int:
    return progress_on(character, expedition_id, 0).best_tier + 1


def count_attempt(character: Character, run: ExpeditionRun) -> int:
    """Count a start, and return its number. The board prefers a run that was not scouted first."""
    progress = progress_on(character, run.id, run.day)
    attempts = {**progress.attempts, run.tier: progress.attempts.get(run.tier, 0) + 1}
    _set_progress(character, run.id, progress._replace(attempts=attempts))
    return attempts[run.tier]


def pay_prize(world: World, run: ExpeditionRun, character: Character) -> None:
    """Open the next tier, and pay for each tier that has not been paid for on the run's day."""
    if 2 * run.members[character.name].victories <= run.stage:
        world.emit(Notice(character, Message("expedition-missed-most")))
        return
    progress = progress_on(character, run.id, run.day)
    tiers, prize = max(0, run.tier - progress.paid_tier), run.expedition.prize
    best = max(progress.best_tier, run.tier)
    paid = progress.paid_tier + tiers
    _set_progress(character, run.id, progress._replace(best_tier=best, paid_tier=paid))
    if best > progress.best_tier:
        world.emit(Notice(character, Message("expedition-tier-opened", tier=best + 1), "good"))
    if not tiers:
        world.emit(Notice(character, Message("expedition-paid-already", tier=progress.paid_tier)))
        return
    if coins := tiers * prize.coins:
        character.progress.coins += coins
        world.ledger.coin_flow["expedition"] += coins
        world.emit(Notice(character, Message("expedition-paid", coins=coins_amount(coins)), "good"))
    if share := tiers * prize.experience:
        level = run.expedition.level
        gain_experience(
            world, character, fair_share(world.base, share, character.level, level, run.level)
        )


def record_run(world: World, run: ExpeditionRun, party: list[Character]) -> None:
    """Put a finished run on the board, where each party has its best of all time and of the day."""
    if not run.is_ranked or world.catalog.is_draft(run.id):
        return
    attempt = max(member.attempt for member in run.members.values())
    ticks, names = world.tick - run.started_at, tuple(sorted(run.party))
    record = RunRecord(names, run.tier, run.level, attempt, ticks, run.day)
    board = world.stories.board
    runs = [*board.runs.get(run.id, ()), record]
    of_day = best_runs(runs, max(one.day for one in runs))
    kept = tuple(dict.fromkeys((*best_runs(runs), *of_day)))
    world.stories.board = board._replace(runs={**board.runs, run.id: kept})
    if record in of_day:
        message = Message("expedition-ranked", place=of_day.index(record) + 1)
        for one in party:
            world.emit(Notice(one, message, "good"))


def best_runs(runs: list[RunRecord], day: int | None = None) -> list[RunRecord]:
    """Rank each party's best run: by tier, then lower level, fewer attempts and less time."""
    best: dict[tuple[str, ...], RunRecord] = {}
    for run in sorted(runs, key=lambda one: (-one.tier, one.level, one.attempt, one.ticks)):
        if day in (None, run.day):
            best.setdefault(run.names, run)
    return list(best.values())[:RUNS_KEPT]
