"""The `recap` command, which sums up a player's last fight."""

from collections.abc import Iterator

from combat.arithmetic import rounded
from content.schema.values import TICKS_PER_SECOND, Answer
from content.text.messages import Message
from content.text.phrases import capitalised, listed
from server.commands.framework.registry import command
from server.game.player import Player
from server.screen.fights.missed_chances import MissedChance
from server.screen.fights.recaps import (
    MAX_ROWS,
    FighterTotals,
    FightRecord,
    Luck,
    Recaps,
    TurningPoint,
    WindUpRecord,
)
from server.screen.text import styled
from world.model.refusal import Refusal
from world.rules.unit_messages import time_amount

EVEN_LUCK_PERCENT = 10
EVEN_LUCK_DAMAGE = 2
_RESPONSES: dict[Answer | None, Message] = {
    "guard": Message("recap-guarded"),
    "evade": Message("recap-evaded"),
    "hold": Message("recap-held"),
    "stop": Message("recap-stopped"),
    None: Message("recap-no-answer"),
}
_NEEDED: dict[Answer, Message] = {
    "guard": Message("recap-needed-guard"),
    "evade": Message("recap-needed-evade"),
    "hold": Message("recap-needed-hold"),
    "stop": Message("recap-needed-stop"),
}


@command("Fighting", chainable=True)
def recap(player: Player, text: str, recaps: Recaps) -> None:
    """Go over your last fight: who did what, how each wind-up was met, and how the dice fell.

    It names the one or two turns at which another choice would have helped you most.

    Luck sets the damage that was rolled, overkill included, beside the exact average for the very
    same swings<magic: and spells>. So it tells you whether you lost to the dice or to your choices.
    """
    fight = recaps.last_fight_of(player.character)
    if fight is None or not fight.shares:
        raise Refusal("recap-no-fight")
    seconds = max(1, rounded(fight.last_blow_at - fight.began_at, TICKS_PER_SECOND))
    player.tell(
        "recap-heading-ongoing" if player.character.combat.target else "recap-heading",
        time=time_amount(seconds),
        tone="title",
    )
    _show_shares(player, fight)
    if lines := [_windup_line(player, fight, windup) for windup in fight.windups]:
        player.tell("recap-windups", tone="title")
        player.send(styled("\n".join(lines), "plain", player.display, hang=2))
    if points := [_turning_point(player, fight, point) for point in fight.turning_points]:
        player.tell("recap-turning-points", tone="title")
        player.write("\n".join(map(player.message_text, points)))
    own = fight.shares.get(player.name)
    if own and (missed := [_missed_line(fight, chance) for chance in own.missed.worst()]):
        player.tell("recap-missed-heading", tone="title")
        text = "\n".join(map(player.message_text, missed))
        player.send(styled(text, "plain", player.display, hang=2))
    if own and (luck := list(_luck_lines(own))):
        player.tell("recap-luck", tone="title")
        player.write("\n".join(map(player.message_text, luck)))


def _show_shares(player: Player, fight: FightRecord) -> None:
    """Show a table of the damage dealt, taken and healed by each fighter, players first."""
    rows = [
        (
            "You" if name == player.name else capitalised(name),
            share.dealt,
            share.taken,
            share.healed,
        )
        for name, share in sorted(fight.shares.items(), key=lambda row: not row[1].is_character)
    ]
    player.table(
        ("", Message("heading-dealt"), Message("heading-taken"), Message("heading-healed")), rows
    )
    if fight.unlisted:
        player.tell("recap-more-fighters", count=f"{fight.unlisted:,}")


def _response(windup: WindUpRecord, name: str) -> Message:
    """Return what the named fighter did about a wind-up, such as "guarded, in vain"."""
    answer = windup.answers[name]
    if name in windup.interrupted:
        return Message("recap-interrupted")
    if answer is None and name in windup.missed:
        return Message("recap-missed")
    if name in windup.weak:
        return Message("recap-weak-answer", response=_RESPONSES[answer])
    if answer in (None, "stop", windup.needed, windup.stance):
        return _RESPONSES[answer]
    return Message("recap-wrong-answer", response=_RESPONSES[answer])


def _windup_line(player: Player, fight: FightRecord, windup: WindUpRecord) -> str:
    """Return a sentence on what a wind-up called for, who did what, and how it ended."""
    names_by_response: dict[str, list[str]] = {}
    for name in windup.answers:
        response = player.message_text(_response(windup, name))
        names_by_response.setdefault(response, []).append("you" if name == player.name else name)
    clauses = [
        Message("recap-response", names=listed(names[:MAX_ROWS]), response=response)
        for response, names in names_by_response.items()
    ]
    if windup.how == "coming":
        clauses.append(Message("recap-still-coming"))
    elif windup.how == "dropped":
        clauses.append(Message("recap-never-landed"))
    elif windup.how == "landed" and windup.damage:
        clauses.append(Message("recap-did-damage", damage=windup.damage))
    elif not clauses:
        clauses.append(Message("recap-did-no-damage" if windup.how == "landed" else "recap-lost"))
    return player.message_text(
        "recap-windup-choice" if player.world.tables.moves.answers_compete else "recap-windup",
        second=rounded(windup.began_at - fight.began_at, TICKS_PER_SECOND),
        maker=windup.maker,
        move=windup.move,
        needed=Message("recap-needed-ally") if windup.for_ally else _NEEDED[windup.needed],
        outcome="; ".join(map(player.message_text, clauses)),
    )


def _missed_line(fight: FightRecord, chance: MissedChance) -> Message:
    """Return a sentence on what another choice would have done at one turn."""
    second, damage = rounded(chance.tick - fight.began_at, TICKS_PER_SECOND), chance.damage
    if not chance.move:
        return Message(
            "recap-missed-opening", second=second, aggression=chance.aggression, damage=damage
        )
    return Message(
        "recap-missed-unpaid" if chance.lacking else "recap-missed-answer",
        second=second,
        answer=Message("recap-missed-guard" if chance.stance == "guard" else "recap-missed-evade"),
        move=chance.move,
        damage=damage,
        meter=chance.lacking,
    )


def _turning_point(player: Player, fight: FightRecord, point: TurningPoint) -> Message:
    """Return a sentence on when a part broke, a clock advanced or a creature grew."""
    second = rounded(point.tick - fight.began_at, TICKS_PER_SECOND)
    who = "you" if point.who == player.name else point.who
    if point.kind == "part":
        return Message(
            "recap-broke-part", second=second, who=who, whose=point.whose, part=point.what
        )
    if point.kind == "clock":
        return Message("recap-clock", second=second, who=who, effect=point.what)
    return Message("recap-grew", second=second, who=who, players=point.what)


def _luck_lines(share: FighterTotals) -> Iterator[Message]:
    """Yield a comparison of rolled and average damage, for damage dealt and then damage taken."""
    for luck, is_dealing in ((share.luck_dealing, True), (share.luck_taking, False)):
        if luck.expected:
            yield Message(
                "recap-luck-dealing" if is_dealing else "recap-luck-taking",
                rolled=f"{luck.rolled:,}",
                average=f"{rounded(*luck.expected.as_integer_ratio()):,}",
                verdict=_verdict(luck, more_is_good=is_dealing),
            )


def _verdict(luck: Luck, more_is_good: bool) -> Message:
    """Return how far the rolled damage was from the average, and whether that was good luck."""
    percent = round(100 * (luck.rolled / luck.expected - 1))
    if abs(percent) < EVEN_LUCK_PERCENT or abs(luck.rolled - luck.expected) < EVEN_LUCK_DAMAGE:
        return Message("recap-luck-even")
    if percent > 0:
        return Message(
            "recap-luck-more-good" if more_is_good else "recap-luck-more-bad", percent=percent
        )
    return Message(
        "recap-luck-less-bad" if more_is_good else "recap-luck-less-good", percent=-percent
    )
