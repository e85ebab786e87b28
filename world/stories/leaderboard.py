"""The leaderboard: the best kills of each boss, and the ratings of the best duellists."""

from collections.abc import Callable
from typing import TypeVar

from content.schema.values import TICKS_PER_SECOND
from content.text.messages import Message
from world.model.entities import Character, Creature
from world.model.facts import Notice
from world.model.facts.stories import SetRecord
from world.model.story_state import BossKill, Duels, RunRecord
from world.model.world import World
from world.rules.kill_credit import killers_of
from world.stories.flags import is_marked, set_mark

DUELLISTS_KEPT = 100
DELETED_NAME = "Someone"
"""Stored in place of a deleted character's name. No character may take this name."""
MOST_RATING_WON = 32
WIDEST_RATED_GAP = 3
"""The largest difference in level at which a duel changes ratings."""
REMATCH_TICKS = 24 * 60 * 60 * TICKS_PER_SECOND
"""How long before the same two players are rated again, so that friends cannot farm points."""

Feat = TypeVar("Feat", BossKill, RunRecord)

_MEASURES: dict[str, Callable[[BossKill], tuple[int, ...]]] = {
    "alone": lambda feat: (feat.ticks,),
    "lowest": lambda feat: (feat.level, feat.ticks),
    "together": lambda feat: (feat.ticks,),
}
"""The sort key of each kind of record. The lower key wins."""


def record_fighters(world: World, boss: Creature) -> None:
    """Record who has joined the fight with a boss. They may leave the game before it dies."""
    joining = boss.encounter.threat.keys() - boss.encounter.fought_by
    boss.encounter.fought_by |= joining
    for fighter in map(world.actors.get, joining):
        boss.encounter.touched_by_staff |= isinstance(fighter, Character) and fighter.is_staff


def record_boss_kill(world: World, boss: Creature) -> None:
    """Put a boss kill on the leaderboard if it beats a record and no staff took part.

    The time runs from when the boss last had full health, so wearing it down first gains nothing.
    """
    killers = killers_of(world, boss)
    if not killers or boss.summoned or boss.encounter.fought_since is None:
        return
    if boss.encounter.touched_by_staff or any(killer.is_staff for killer in killers):
        return
    level = boss.encounter.highest_killer_level
    feat = BossKill(
        tuple(killer.name for killer in killers), level, world.tick - boss.encounter.fought_since
    )
    is_alone = len(killers) == len(boss.encounter.fought_by.union(boss.encounter.hurt_by)) == 1
    held = dict(world.stories.board.feats.get(boss.type.id, {}))
    for kind in ("alone", "lowest") if is_alone else ("together",):
        if kind not in held or _MEASURES[kind](feat) < _MEASURES[kind](held[kind]):
            held[kind] = feat
            world.stories.board = world.stories.board._replace(
                feats={**world.stories.board.feats, boss.type.id: held}
            )
            for killer in killers:
                world.emit(SetRecord(killer, boss, kind, feat))


def record_duel(world: World, winner: Character, loser: Character) -> None:
    """Update both players' ratings after a duel, by the Elo formula."""
    if winner.is_staff or loser.is_staff:
        return
    pairs = (winner, f"duel {loser.name}"), (loser, f"duel {winner.name}")
    if abs(winner.level - loser.level) > WIDEST_RATED_GAP or is_marked(world, *pairs[0]):
        return
    for player, mark in pairs:
        set_mark(world, player, mark, REMATCH_TICKS)
    won, lost = winner.progress.duels or Duels(), loser.progress.duels or Duels()
    change = round(MOST_RATING_WON / (1 + 10 ** ((won.rating - lost.rating) / 400)))
    winner.progress.duels = Duels(won.rating + change, won.won + 1, won.lost)
    loser.progress.duels = Duels(lost.rating - change, lost.won, lost.lost + 1)
    everyone = {
        **world.stories.board.duellists,
        winner.name: winner.progress.duels,
        loser.name: loser.progress.duels,
    }
    best = sorted(everyone.items(), key=lambda entry: -entry[1].rating)[:DUELLISTS_KEPT]
    world.stories.board = world.stories.board._replace(duellists=dict(best))
    world.emit(
        Notice(
            winner,
            Message("rated", rating=winner.progress.duels.rating, change=f"{change:+}"),
            "notice",
        )
    )
    world.emit(
        Notice(
            loser,
            Message("rated", rating=loser.progress.duels.rating, change=f"{-change:+}"),
            "notice",
        )
    )


def remove_name(world: World, name: str) -> None:
    """Remove a deleted character's name from the leaderboard, since another may take the name.

    Its records stay.
    """
    board = world.stories.board

    def without_name(feat: Feat) -> Feat:
        return feat._replace(
            names=tuple(DELETED_NAME if each == name else each for each in feat.names)
        )

    world.stories.board = board._replace(
        feats={
            boss: {kind: without_name(feat) for kind, feat in held.items()}
            for boss, held in board.feats.items()
        },
        runs={key: tuple(map(without_name, runs)) for key, runs in board.runs.items()},
        duellists={other: duels for other, duels in board.duellists.items() if other != name},
    )
