"""What a well-balanced creature is: each target, as a figure and the band that it must lie in."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import hypot, inf

from content.schema.values import TICKS_PER_SECOND
from world.simulation.balance import creature_report as bands
from world.simulation.balance.creature_report import LEVELS_TOO_LOW, PARTY_SIZE, CreatureReport
from world.simulation.runner.results import LONGEST_GOOD_FIGHT, Results, share_margin
from world.simulation.runner.sampling import Band

RATE, SECONDS, POINTS = "{:.1%}", "{:.1f} s", "{:.0f} points"


@dataclass(frozen=True)
class Figure:
    value: float
    margin: float = 0
    role: str = ""
    """The role of the play that it was measured on, if a search found that play."""
    remark: str = ""


Measure = Callable[[CreatureReport], Figure | None]
"""Reads a figure from a report. It gives None for a creature that the target does not concern."""


@dataclass(frozen=True)
class CreatureTarget:
    wording: str
    measure: Measure
    band: Band
    form: str
    too_low: str = ""
    too_high: str = ""
    """What is said of a creature that is below the band, or above it. `{}` is the figure."""
    spares_introductory: bool = False

    def read(self, report: CreatureReport) -> Figure | None:
        return None if self.spares_introductory and report.is_introductory else self.measure(report)

    def is_met_by(self, figure: Figure) -> bool:
        return self.band[0] <= figure.value <= self.band[1]

    def end_in_doubt(self, figure: Figure) -> float | None:
        """Return the end of the band that lies within the figure's margin, if one does."""
        ends = zip(self.band, (self.too_low, self.too_high), strict=True)
        near = [end for end, fault in ends if fault and abs(figure.value - end) < figure.margin]
        return min(near, key=lambda end: abs(figure.value - end), default=None)

    def shown(self, figure: Figure) -> str:
        margin = f" ± {self.form.format(figure.margin)}" if 0 < figure.margin < inf else ""
        return f"{self.form.format(figure.value)}{margin}{figure.remark}"


@dataclass(frozen=True)
class Finding:
    """A target that a creature misses, or that there were too few fights to judge."""

    text: str
    """It follows the creature's name."""
    role: str
    is_miss: bool
    """The figure as measured is outside its band."""
    is_sure: bool


def _wins(results: Results) -> Figure:
    escapes = results.foe_fled / results.fights
    remark = f", and gets away from {escapes:.0%}" if escapes else ""
    return Figure(results.win_rate, results.win_margin, remark=remark)


def _share(count: int, total: int) -> Figure | None:
    return Figure(count / total, share_margin(count, total)) if total else None


def _length(results: Results) -> Figure:
    return Figure(results.seconds, results.ticks.margin(results.fights) / TICKS_PER_SECOND)


def _length_of_wins(results: Results) -> Figure | None:
    """A single win is too little to go by."""
    if results.wins < 2 or results.win_seconds is None:
        return None
    return Figure(results.win_seconds, results.win_ticks.margin(results.wins) / TICKS_PER_SECOND)


def _of_usual(read: Callable[[Results], Figure | None]) -> Measure:
    return lambda report: read(report.usual) if report.kind.ordinary else None


def _of(role: str, read: Callable[[Results], Figure | None], boss: bool = True) -> Measure:
    """Make a measure of the play with this role, for bosses or else for other creatures."""

    def measure(report: CreatureReport) -> Figure | None:
        if role not in report.plays or report.kind.boss != boss:
            return None
        figure = read(report.plays[role].results)
        return figure and Figure(figure.value, figure.margin, role)

    return measure


def _most_wins(*roles: str) -> Measure:
    """Make a measure of whichever of these plays beats a boss most often.

    A fixed setting is also a play with no input, so one search may make up for another's miss.
    """

    def measure(report: CreatureReport) -> Figure | None:
        figures = filter(None, (_of(role, _wins)(report) for role in roles))
        return max(figures, key=lambda figure: figure.value, default=None)

    return measure


def _of_first_calling(read: Callable[[Results], Figure | None]) -> Measure:
    return lambda report: _of(f"attentive {next(iter(report.by_calling), '')}", read)(report)


def _worst_calling(report: CreatureReport) -> Figure | None:
    plays = report.by_calling
    worst = min(plays, key=lambda calling: plays[calling].results.win_rate, default="")
    return _of(f"attentive {worst}", _wins)(report)


def _lead_over_reflex(report: CreatureReport) -> Figure | None:
    attentive, reflex = _of_first_calling(_wins)(report), _of("reflex", _wins)(report)
    if not (attentive and reflex):
        return None
    lead, margin = attentive.value - reflex.value, hypot(attentive.margin, reflex.margin)
    return Figure(100 * lead, 100 * margin, "reflex")


def _health_saved(report: CreatureReport) -> Figure | None:
    return Figure(*report.health_saved) if report.health_saved else None


def _idle_members(report: CreatureReport) -> Figure | None:
    if "party attentive" not in report.plays:
        return None
    idle = report.idle_callings
    return Figure(len(idle), remark=f" ({', '.join(idle)})" if idle else "")


def _minor_creature_wins(report: CreatureReport) -> Figure | None:
    return None if report.kind.ordinary or report.kind.boss else _wins(report.usual)


TARGETS = (
    CreatureTarget(
        "At most 2% of a creature's fights stall",
        lambda report: Figure(report.usual.stalled / report.usual.fights),
        (0, 0.02),
        RATE,
        too_high="stalls: {} of its fights never end",
    ),
    CreatureTarget(
        "Weak creatures are beaten at least 75%",
        _minor_creature_wins,
        (bands.USUAL_WINS[0], 1),
        RATE,
        too_low="is too hard: beaten {}",
    ),
    CreatureTarget(
        "Ordinary creatures are beaten 75% to 97%",
        _of_usual(_wins),
        bands.USUAL_WINS,
        RATE,
        too_low="is too hard: beaten {}",
        too_high="is too easy: beaten {}",
    ),
    CreatureTarget(
        "Their fights take 10 to 60 s",
        _of_usual(_length),
        (10, LONGEST_GOOD_FIGHT),
        SECONDS,
        too_low="makes too short a fight: {}",
        too_high="makes too long a fight: {}",
    ),
    CreatureTarget(
        "40% to 85% of swings hit them",
        _of_usual(lambda results: _share(results.hits, results.swings)),
        (0.40, 0.85),
        RATE,
        too_low="is too hard to hit: {} of swings land",
        too_high="is too easy to hit: {} of swings land",
    ),
    CreatureTarget(
        "No setting beats one in under 8 s on average",
        _of("quickest", _length_of_wins, boss=False),
        (8, inf),
        SECONDS,
        too_low="can be rushed: one fixed setting's wins take {}",
    ),
    CreatureTarget(
        "No build kills one with its first swing more than one time in ten",
        _of(
            "quickest",
            lambda results: _share(results.first_swing_kills, results.fights),
            boss=False,
        ),
        (0, 0.10),
        RATE,
        too_high="falls to the first swing: {} of the time",
    ),
    CreatureTarget(
        "Against one with a move, attention saves at least a third of the health lost",
        _health_saved,
        (bands.LEAST_HEALTH_SAVED, inf),
        RATE,
        too_low="repays attention too little: it saves {} of the health lost",
    ),
    CreatureTarget(
        "The best fixed setting beats a boss at most 25%",
        _most_wins("fixed", "quickest"),
        bands.NO_INPUT_WINS,
        RATE,
        too_high="is too easy for a boss: one fixed setting wins {}",
    ),
    CreatureTarget(
        "No setting's wins over a boss average under 20 s",
        _of("quickest", _length_of_wins),
        (20, inf),
        SECONDS,
        too_low="can be rushed: one fixed setting's wins take {}",
    ),
    CreatureTarget(
        "The best tactics beat a boss at most 25%",
        _most_wins("tactics", "fixed", "quickest"),
        bands.NO_INPUT_WINS,
        RATE,
        too_high="is too easy for a boss: a play with no input wins {}",
        spares_introductory=True,
    ),
    CreatureTarget(
        "Attentive and alone, the first calling beats a boss 60% to 85%",
        _of_first_calling(_wins),
        bands.FIRST_CALLING_WINS,
        RATE,
        too_low="is too hard: attentive play wins {}",
        too_high="is too easy: attentive play wins {}",
        spares_introductory=True,
    ),
    CreatureTarget(
        "Those wins take 45 to 120 s",
        _of_first_calling(_length_of_wins),
        (45, 120),
        SECONDS,
        too_low="falls too soon: attentive wins take {}",
        too_high="lasts too long: attentive wins take {}",
        spares_introductory=True,
    ),
    CreatureTarget(
        "That play beats reflex by at least 20 points",
        _lead_over_reflex,
        (20, inf),
        POINTS,
        too_low="asks for no judgement: attentive play leads reflex by {}",
        spares_introductory=True,
    ),
    CreatureTarget(
        "It spends at least a fifth of its turns at aggression up to 25",
        _of_first_calling(lambda results: _share(results.cautious_turns, results.turns)),
        (0.2, 1),
        RATE,
        too_low="seldom calls for caution: {} of attentive turns are at aggression up to 25",
        spares_introductory=True,
    ),
    CreatureTarget(
        "And at least a fifth at 75 or more",
        _of_first_calling(lambda results: _share(results.bold_turns, results.turns)),
        (0.2, 1),
        RATE,
        too_low="seldom calls for boldness: {} of attentive turns are at aggression 75 or more",
        spares_introductory=True,
    ),
    CreatureTarget(
        "Attentive and alone, every calling beats a boss at least 45%",
        _worst_calling,
        bands.ANY_CALLING_WINS,
        RATE,
        too_low="is too hard for one calling: attentive play wins {}",
    ),
    CreatureTarget(
        f"The best tactics of a party of {PARTY_SIZE} beat a boss at most 25%",
        _of("party tactics", _wins),
        bands.NO_INPUT_WINS,
        RATE,
        too_high="is too easy for a party: tactics win {} with no input",
        spares_introductory=True,
    ),
    CreatureTarget(
        "Attentive, that party wins 65% to 90%",
        _of("party attentive", _wins),
        bands.PARTY_WINS,
        RATE,
        too_low="is too hard for a party: attentive play wins {}",
        too_high="is too easy for a party: attentive play wins {}",
        spares_introductory=True,
    ),
    CreatureTarget(
        "Its wins take 45 to 150 s",
        _of("party attentive", _length_of_wins),
        (45, 150),
        SECONDS,
        too_low="falls too soon to a party: attentive wins take {}",
        too_high="lasts too long against a party: attentive wins take {}",
        spares_introductory=True,
    ),
    CreatureTarget(
        "Each of that party is needed or attacked",
        _idle_members,
        (0, 0),
        "{:.0f} idle",
        too_high="leaves some of a party neither needed nor attacked: {}",
    ),
    CreatureTarget(
        f"That party, {LEVELS_TOO_LOW} levels too low, wins at most 10%",
        _of("too low", _wins),
        bands.TOO_LOW_WINS,
        RATE,
        too_high=f"is too easy for a party {LEVELS_TOO_LOW} levels below it: beaten {{}}",
    ),
)


def findings_about(report: CreatureReport) -> Iterator[Finding]:
    for target in TARGETS:
        figure = target.read(report)
        if figure is None:
            continue
        is_miss, doubted = not target.is_met_by(figure), target.end_in_doubt(figure)
        if doubted is not None:
            limit = "least" if doubted == target.band[0] else "most"
            fault = target.too_low if limit == "least" else target.too_high
            claim, _, evidence = fault.format(target.shown(figure)).partition(": ")
            bound = f"at {limit} {target.form.format(doubted)}"
            text = (
                f"had too few fights to tell whether it {claim}: {evidence}; the target is {bound}"
            )
            yield Finding(text, figure.role, is_miss, is_sure=False)
        elif is_miss:
            fault = target.too_low if figure.value < target.band[0] else target.too_high
            yield Finding(fault.format(target.shown(figure)), figure.role, is_miss, is_sure=True)
