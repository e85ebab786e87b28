"""The commands `report`, with which a player complains, and `reports`, for admins."""

from content.text.messages import Message
from server.commands.framework.arguments import first_word, required
from server.commands.framework.registry import command
from server.commands.framework.save_confirmation import confirm
from server.game.player import Player
from server.game.roster import Roster
from server.game.word_matching import whole_number
from server.operations.reports import Reports, is_by
from server.screen.text import format_timestamp, styled
from server.store import queries
from server.store.store import Store
from server.store.tables import Report
from world.model.refusal import Refusal

MOST_LISTED = 50
SUMMARY_LENGTH = 60
WRAP_INDENT = 4
"""Quoted text wraps deeper than the game's own lines, so that it cannot pass for one."""


@command("Talking", in_full=True, works_unseen=True)
async def report(player: Player, text: str, reports: Reports, roster: Roster) -> None:
    """Tell the admins of abuse or of a fault. Your words are stored with the place, the time,
    and what `history` and `history fight` show you now, private talk included.

    report Bob keeps following me and calling me names
    """
    made = reports.file(player, required(text, "report-what"))
    await confirm(player, Message("report-filed", number=made.id), roster)


@command("Admin", role="admin", in_full=True, audited=False)
async def reports_(
    player: Player, text: str, reports: Reports, roster: Roster, store: Store
) -> None:
    """Read and close players' reports. Times are UTC.

    reports                       lists the open ones
    reports 12                    shows one, with what its maker had just seen
    reports close 12 Bob warned   with a note for other admins
    reports close bob             all that Bob has made
    reports closed                lists the latest that were closed
    """
    word, rest = first_word(text)
    if word == "close":
        await _close(player, rest, reports, roster)
    elif word == "closed":
        await roster.save()
        closed = await store.read(lambda session: queries.closed_reports(session, MOST_LISTED))
        _list(player, closed, Message("reports-none-closed"))
    elif not word:
        _list(player, list(reports.open.values()), Message("reports-none-open"))
    elif (number := whole_number(text)) is not None:
        found = reports.open.get(number)
        if found is None:
            await roster.save()
            found = await store.read(lambda session: queries.report(session, number))
        if found is None:
            raise Refusal("report-unknown", number=number)
        _show(player, found)
    else:
        raise Refusal("reports-usage")


async def _close(player: Player, text: str, reports: Reports, roster: Roster) -> None:
    which, outcome = first_word(required(text, "reports-close-which"))
    found = [
        each for each in reports.open.values() if which in (str(each.id), each.reporter.lower())
    ]
    if not found:
        raise Refusal("report-not-open")
    for each in found:
        reports.close(each, player, outcome)
        if (reporter := roster.online(each.reporter)) and is_by(each, reporter):
            reporter.tell("report-was-closed", number=each.id, tone="notice")
    numbers = ", ".join(str(each.id) for each in found)
    await confirm(player, Message("reports-closed", numbers=numbers), roster)


def _list(player: Player, reports: list[Report], if_none: Message) -> None:
    for each in reports[-MOST_LISTED:]:
        words = each.text[:SUMMARY_LENGTH] + ("..." if each.text[SUMMARY_LENGTH:] else "")
        _quote(player, f"{each.id}. {format_timestamp(each.at)} {each.reporter}: {words}")
    if older := len(reports[:-MOST_LISTED]):
        player.tell("reports-older", count=f"{older:,}", number=reports[0].id)
    if not reports:
        player.tell(if_none)


def _show(player: Player, report: Report) -> None:
    date = format_timestamp(report.at)
    player.tell(
        "report-heading",
        number=report.id,
        name=report.reporter,
        date=date,
        room=report.room,
        tone="title",
    )
    _quote(player, player.message_text("report-text", name=report.reporter, text=report.text))
    for topic, lines in report.seen.items():
        player.tell(
            "report-seen" if lines else "report-seen-none",
            topic=topic,
            name=report.reporter,
            tone="title",
        )
        for line in lines:
            _quote(player, line)
    if report.closed_at is not None:
        closing = player.message_text(
            "report-closed-by",
            name=report.closed_by,
            date=format_timestamp(report.closed_at),
            note=report.outcome,
        )
        player.write(closing.strip(), "notice")


def _quote(player: Player, line: str) -> None:
    player.send(styled(line, "plain", player.display, hang=WRAP_INDENT))
