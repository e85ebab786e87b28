"""Players' complaints. The open ones are in memory; each change goes into the next checkpoint."""

import itertools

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
    """And not by an earlier holder of the name."""
    return report.reporter == player.name and report.at >= player.account.created_at


class Reports:
    def __init__(
        self, opening: StartupState, checkpoints: Checkpoints, staff: Staff, time: GameTime
    ) -> None:
        self._checkpoints = checkpoints
        self._staff = staff
        self._time = time
        self._numbers = itertools.count(opening.last_report_id + 1)
        self.open = {report.id: report for report in opening.open_reports}

    def file(self, player: Player, text: str) -> Report:
        if sum(is_by(report, player) for report in self.open.values()) >= MOST_OPEN_EACH:
            raise Refusal(
                f"You have {MOST_OPEN_EACH} reports open. You can make another once an admin has "
                "closed one."
            )
        report = Report(
            id=next(self._numbers),
            at=self._time.now(),
            reporter=player.name,
            room=player.character.room.id,
            text=text,
            seen={"Talk": list(player.view.talk), "Fight": list(player.view.fight_lines)},
        )
        self.open[report.id] = self._checkpoints.pending.reports[report.id] = report
        news = f"{player.name} has made a report. `reports {report.id}` shows it."
        self._staff.tell_admins(news, "notice")
        return report

    def close(self, report: Report, admin: Player, outcome: str) -> None:
        del self.open[report.id]
        report.closed_by, report.closed_at, report.outcome = admin.name, self._time.now(), outcome
        self._checkpoints.pending.reports[report.id] = report

    def brief(self, admin: Player) -> None:
        if self.open:
            admin.write(f"Open: {counted(len(self.open), 'report')}. Type `reports`.\n", "notice")
