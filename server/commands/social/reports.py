"""Complaints: a player makes one, and an admin reads and closes it."""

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
HANG = 4
"""Players' words wrap deeper than any line of the game's own, so that they cannot pass for one."""


@command("Talking", in_full=True)
async def report(player: Player, text: str, reports: Reports, roster: Roster) -> None:
    """Tell the admins of abuse or of a fault. Your words are stored with the place, the time,
    and what `history` and `history fight` show you now, private talk included.

    report Bob keeps following me and calling me names
    """
    made = reports.file(player, required(text, "Say what happened, as in `report Bob is rude`."))
    done = (
        f"Report {made.id} is with the admins. It holds your words, the place, the time, and the "
        "talk and fight that you have just seen."
    )
    await confirm(player, done, roster)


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
        _list(player, closed, "No closed reports are kept.")
    elif not word:
        _list(player, list(reports.open.values()), "There are no open reports.")
    elif (number := whole_number(text)) is not None:
        found = reports.open.get(number)
        if found is None:
            await roster.save()
            found = await store.read(lambda session: queries.report(session, number))
        if found is None:
            raise Refusal(f"There is no report {number}.")
        _show(player, found)
    else:
        raise Refusal("Give `reports` alone, or with a number, `close` or `closed`.")


async def _close(player: Player, text: str, reports: Reports, roster: Roster) -> None:
    which, outcome = first_word(required(text, "Close which? Give a number, or who made them."))
    found = [
        each for each in reports.open.values() if which in (str(each.id), each.reporter.lower())
    ]
    if not found:
        raise Refusal("There is no such open report. `reports` lists them.")
    for each in found:
        reports.close(each, player, outcome)
        if (reporter := roster.online(each.reporter)) and is_by(each, reporter):
            reporter.write(f"An admin has read your report {each.id}, and closed it.", "notice")
    await confirm(player, f"Closed: {', '.join(str(each.id) for each in found)}.", roster)


def _list(player: Player, reports: list[Report], if_none: str) -> None:
    for each in reports[-MOST_LISTED:]:
        words = each.text[:SUMMARY_LENGTH] + ("..." if each.text[SUMMARY_LENGTH:] else "")
        _quote(player, f"{each.id}. {format_timestamp(each.at)} {each.reporter}: {words}")
    if older := len(reports[:-MOST_LISTED]):
        player.write(f"And {older:,} older, from number {reports[0].id}.")
    if not reports:
        player.write(if_none)


def _show(player: Player, report: Report) -> None:
    heading = (
        f"Report {report.id}, by {report.reporter}, {format_timestamp(report.at)}, in {report.room}"
    )
    player.write(heading, "title")
    _quote(player, f"{report.reporter} wrote: {report.text}")
    for topic, lines in report.seen.items():
        player.write(f"{topic} that {report.reporter} had seen:{'' if lines else ' none'}", "title")
        for line in lines:
            _quote(player, line)
    if report.closed_at is not None:
        closing = (
            f"Closed by {report.closed_by}, {format_timestamp(report.closed_at)}. {report.outcome}"
        )
        player.write(closing.strip(), "notice")


def _quote(player: Player, line: str) -> None:
    player.send(styled(line, "plain", player.display, hang=HANG))
