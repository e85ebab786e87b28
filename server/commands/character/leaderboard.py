"""The board of records."""

from content.text.phrases import capitalised, listed
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.word_matching import choose
from server.screen.descriptions.quests import record_time
from world.model.story_state import Feat

MOST_BOSSES_SHOWN = 40
DUELLISTS_SHOWN = 10

_TITLES = {"alone": "Fastest alone", "lowest": "Lowest alone", "together": "Fastest group"}


def _feat_line(title: str, feat: Feat) -> str:
    return f"  {title}: {listed(list(feat.names))}, level {feat.level}, {record_time(feat.ticks)}."


def _write_bosses(player: Player) -> None:
    """In a world with many, those nearest to the player's level."""
    catalog, feats = player.world.catalog, player.world.board.feats
    creatures = catalog.creatures
    bosses = [boss for boss in feats if boss in creatures and not catalog.is_draft(boss)]
    bosses.sort(key=lambda boss: abs(creatures[boss].level - player.character.level))
    for boss in sorted(bosses[:MOST_BOSSES_SHOWN], key=lambda boss: creatures[boss].level):
        player.write(f"{capitalised(creatures[boss].name)}, level {creatures[boss].level}", "title")
        for kind, title in _TITLES.items():
            if feat := feats[boss].get(kind):
                player.write(_feat_line(title, feat))
    if not bosses:
        player.write("No boss has been beaten yet.")


def _write_duels(player: Player) -> None:
    best = list(player.world.board.duellists.items())[:DUELLISTS_SHOWN]
    if best:
        player.table(("Duellist", "Rating", "Won", "Lost"), [(name, *of) for name, of in best])
    else:
        player.write("No duel has been rated yet.")
    if (own := player.character.duels) and player.name not in dict(best):
        player.write(f"Your rating is {own.rating}: won {own.won}, lost {own.lost}.")


@command("Quests", "board")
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
