"""Looking back on a fight."""

from collections.abc import Iterator

from combat.arithmetic import rounded
from content.schema.values import TICKS_PER_SECOND, Answer
from content.text.phrases import capitalised, listed
from server.commands.framework.registry import command
from server.game.player import Player
from server.screen.fights.luck import Luck
from server.screen.fights.recaps import MAX_ROWS, FighterTotals, FightRecord, Recaps, WindUpRecord
from server.screen.text import spoken_time, styled
from world.model.refusal import Refusal

EVEN_LUCK_PERCENT = 10
EVEN_LUCK_DAMAGE = 2
_DONE: dict[Answer | None, str] = {
    "guard": "guarded",
    "evade": "evaded",
    "hold": "held back",
    "stop": "stopped it",
    None: "did not answer",
}
_NEEDED: dict[Answer, str] = {
    "guard": "a guard",
    "evade": "evading",
    "hold": "holding back",
    "stop": "stopping",
}


@command("Fighting")
def recap(player: Player, text: str, recaps: Recaps) -> None:
    """Go over your last fight: who did what, how each wind-up was met, and how the dice fell.

    Luck sets the damage that was rolled, overkill included, beside the exact average for the very
    same swings and spells. So it tells you whether you lost to the dice or to your choices.
    """
    fight = recaps.last_fight_of(player.character)
    if fight is None or not fight.shares:
        raise Refusal("There is no fight to go over yet.")
    seconds = max(1, rounded(fight.last_blow_at - fight.began_at, TICKS_PER_SECOND))
    heading = "This fight so far" if player.character.target else "Your last fight"
    player.write(f"{heading}: {spoken_time(seconds)}", "title")
    _show_shares(player, fight)
    if lines := [_windup(player.name, fight, windup) for windup in fight.windups]:
        player.write("Wind-ups", "title")
        player.send(styled("\n".join(lines), "plain", player.display, hang=2))
    if (own := fight.shares.get(player.name)) and (luck := list(_luck(own))):
        player.write("Luck", "title")
        player.write("\n".join(luck))


def _show_shares(player: Player, fight: FightRecord) -> None:
    rows = [
        (
            "You" if name == player.name else capitalised(name),
            share.dealt,
            share.taken,
            share.healed,
        )
        for name, share in sorted(fight.shares.items(), key=lambda row: not row[1].is_character)
    ]
    player.table(("", "Dealt", "Taken", "Healed"), rows)
    if fight.unlisted:
        player.write(f"And {fight.unlisted:,} more.")


def _deed(windup: WindUpRecord, name: str) -> str:
    answer = windup.answers[name]
    if answer is None and name in windup.missed:
        return "tried, and missed"
    return _DONE[answer] + (", in vain" if answer not in (None, windup.needed) else "")


def _windup(reader: str, fight: FightRecord, windup: WindUpRecord) -> str:
    by_deed: dict[str, list[str]] = {}
    for name in windup.answers:
        by_deed.setdefault(_deed(windup, name), []).append("you" if name == reader else name)
    clauses = [f"{listed(names[:MAX_ROWS])} {deed}" for deed, names in by_deed.items()]
    if windup.how == "coming":
        clauses.append("it has yet to land")
    elif windup.how == "dropped":
        clauses.append("it never landed")
    elif windup.how == "landed" and (windup.damage or not clauses):
        clauses.append(f"it did {windup.damage}" if windup.damage else "it did no damage")
    elif not clauses:
        clauses.append("it was lost")
    second = rounded(windup.began_at - fight.began_at, TICKS_PER_SECOND)
    what = f"At {second} s, {windup.maker}'s {windup.move} called for {_NEEDED[windup.needed]}"
    return f"{what}: {'; '.join(clauses)}."


def _luck(share: FighterTotals) -> Iterator[str]:
    for luck, subject, more_is_good in (
        (share.luck_dealing, "Your dice", True),
        (share.luck_taking, "The dice against you", False),
    ):
        if expected := luck.expected:
            average = rounded(*expected.as_integer_ratio())
            verdict = _verdict(luck, more_is_good)
            figures = f"gave {luck.rolled:,} damage, where the average is {average:,}"
            yield f"{subject} {figures}: {verdict}."


def _verdict(luck: Luck, more_is_good: bool) -> str:
    percent = round(100 * (luck.rolled / luck.expected - 1))
    if abs(percent) < EVEN_LUCK_PERCENT or abs(luck.rolled - luck.expected) < EVEN_LUCK_DAMAGE:
        return "about even"
    fortune = "good" if (percent > 0) == more_is_good else "bad"
    return f"{abs(percent)}% {'more' if percent > 0 else 'less'}, which was {fortune} luck"
