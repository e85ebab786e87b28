"""The `records` command, which shows the leaderboards for bosses and duels."""

from content.text.messages import Message
from content.text.phrases import capitalised, listed
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.word_matching import choose
from server.screen.descriptions.quests import format_record_time
from world.model.story_state import BossKill

MOST_BOSSES_SHOWN = 40
DUELLISTS_SHOWN = 10

_TITLES = {
    "alone": Message("records-fastest-alone"),
    "lowest": Message("records-lowest-alone"),
    "together": Message("records-fastest-group"),
}


def _write_feat(player: Player, title: Message, feat: BossKill) -> None:
    names, time = listed(list(feat.names)), format_record_time(feat.ticks)
    line = player.message_text(
        "records-feat", title=title, names=names, level=feat.level, time=time
    )
    player.write(f"  {line}")


def _write_bosses(player: Player) -> None:
    """Write each boss's records. If there are many, keep those nearest the player's level."""
    catalog, feats = player.world.catalog, player.world.stories.board.feats
    creatures = catalog.creatures
    bosses = [boss for boss in feats if boss in creatures and not catalog.is_draft(boss)]
    bosses.sort(key=lambda boss: abs(creatures[boss].level - player.character.level))
    for boss in sorted(bosses[:MOST_BOSSES_SHOWN], key=lambda boss: creatures[boss].level):
        name, level = capitalised(creatures[boss].name), creatures[boss].level
        player.tell("records-boss", name=name, level=level, tone="title")
        for kind, title in _TITLES.items():
            if feat := feats[boss].get(kind):
                _write_feat(player, title, feat)
    if not bosses:
        player.tell("records-no-bosses")


def _write_duels(player: Player) -> None:
    best = list(player.world.stories.board.duellists.items())[:DUELLISTS_SHOWN]
    if best:
        player.table(
            (
                Message("heading-duellist"),
                Message("heading-rating"),
                Message("heading-won"),
                Message("heading-lost"),
            ),
            [(name, *of) for name, of in best],
        )
    else:
        player.tell("records-no-duels")
    if (own := player.character.progress.duels) and player.name not in dict(best):
        player.tell("records-own-rating", rating=own.rating, won=own.won, lost=own.lost)


@command("Quests", "board", works_unseen=True)
def records(player: Player, text: str) -> None:
    """Read the board of records.

        records
        records bosses
        records duels

    A boss's time runs from when it was last unhurt. A duel is rated if you are within three levels
    of each other, and have not met in a rated duel that day.
    """
    which = choose(text, ("bosses", "duels"), "board") if text else ""
    if which != "duels":
        _write_bosses(player)
    if which != "bosses":
        _write_duels(player)
