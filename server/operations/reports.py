"""Players' reports. Open ones are kept in memory, and each change goes into the next checkpoint."""

import itertools
from dataclasses import InitVar, dataclass

from content.text.messages import Message
from content.text.phrases import counted
from server.accounts.staff import Staff
from server.game.checkpoints import Checkpoints
from server.game.game_time import GameTime
from server.game.player import Player
from server.store.checkpoint_records import StartupState
from server.store.tables import Report
from world.model.refusal import Refusal

MOST_OPEN_EACH = 5


def is_by(report: Report, player: Player) -> bool:
    """Return whether this player made the report, and not an earlier holder of their name."""
    return report.reporter == player.name and report.at >= player.account.created_at


@dataclass
class Reports:
    """Files and closes the reports that players make to the admins."""

    startup: InitVar[StartupState]
    checkpoints: Checkpoints
    staff: Staff
    time: GameTime

    def __post_init__(self, startup: StartupState) -> None:
        self._numbers = itertools.count(startup.last_report_id + 1)
        self.open = {report.id: report for report in startup.open_reports}

    def file(self, player: Player, text: str) -> Report:
        """Open a report with the talk and fight that the player last saw, and tell admins."""
        if sum(is_by(report, player) for report in self.open.values()) >= MOST_OPEN_EACH:
            raise Refusal("too-many-open-reports", most=MOST_OPEN_EACH)
        report = Report(
            id=next(self._numbers),
            at=self.time.now(),
            reporter=player.name,
            room=player.character.room.id,
            text=text,
            seen={"Talk": list(player.view.talk), "Fight": list(player.view.fight_lines)},
        )
        self.open[report.id] = self.checkpoints.pending.reports[report.id] = report
        notice = Message("report-made-notice", name=player.name, number=report.id)
        self.staff.tell_admins(notice, "notice")
        return report

    def close(self, report: Report, admin: Player, outcome: str) -> None:
        del self.open[report.id]
        report.closed_by, report.closed_at, report.outcome = admin.name, self.time.now(), outcome
        self.checkpoints.pending.reports[report.id] = report

    def show_login_notices(self, admin: Player) -> None:
        """Tell an admin who has just logged in how many reports are open, if any are."""
        if self.open:
            notice = admin.message_text(
                "open-reports-notice", reports=counted(len(self.open), "report")
            )
            admin.write(f"{notice}\n", "notice")
