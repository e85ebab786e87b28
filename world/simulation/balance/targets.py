"""What a well-balanced creature is: each target, as a figure and the band that it must lie in."""

from collections.abc import Callable, Iterator
from math import inf
from typing import NamedTuple

from content.text.phrases import listed
from world.simulation.balance import bosses
from world.simulation.balance.bosses import LEVELS_TOO_LOW, PARTY_SIZE, Attempt, BossReport
from world.simulation.balance.creature_report import LEAST_SAVED, WIN_RATES, CreatureReport
from world.simulation.runner.results import LONGEST_GOOD_FIGHT, Results

MOST_STALLS = 0.02


class Reading(NamedTuple):
    value: float
    detail: str = ""


class Target(NamedTuple):
    wording: str
    read: Callable[[CreatureReport], Reading | None]
    """None for a creature that it does not concern."""
    band: tuple[float, float]
    form: str
    faults: tuple[str, str]
    """What is said of one below the band and of one above it. `{}` is the figure."""

    def fault(self, finding: CreatureReport) -> str | None:
        reading = self.read(finding)
        if reading is None or self.band[0] <= reading.value <= self.band[1]:
            return None
        said = self.faults[reading.value > self.band[1]]
        return said.format(self.form.format(reading.value)) + reading.detail


def _of_ordinary(read: Callable[[Results], Reading]) -> Callable[[CreatureReport], Reading | None]:
    return lambda finding: read(finding.results) if finding.kind.ordinary else None


def _of_boss(
    read: Callable[[BossReport], Reading | None],
) -> Callable[[CreatureReport], Reading | None]:
    return lambda finding: read(finding.boss) if finding.boss else None


def _beaten(results: Results) -> Reading:
    escapes = f", and gets away from {results.foe_fled / results.fights:.0%}"
    return Reading(
        results.win_rate, f" ± {results.win_margin:.1%}{escapes * bool(results.foe_fled)}"
    )


def health_saved(finding: CreatureReport) -> Reading | None:
    """The share of the health lost in the usual fight that attention saves."""
    if finding.attentive is None or not finding.results.health_lost:
        return None
    return Reading(1 - finding.attentive.health_lost / finding.results.health_lost)


def setting_of(attempt: Attempt) -> str:
    aggression, aim = attempt.plans[0][:2]
    stance = "" if aggression is None else f" at aggression {aggression}"
    return f"{attempt.party}{stance}{f', aim {aim}' if aim else ''}"


def _wins(attempt: Attempt | None) -> Reading | None:
    return Reading(attempt.results.win_rate, f" ({setting_of(attempt)})") if attempt else None


def _length(attempt: Attempt | None) -> Reading | None:
    seconds = attempt.results.win_seconds if attempt else None
    return Reading(seconds, f" ({setting_of(attempt)})") if attempt and seconds else None


def _first_calling(boss: BossReport) -> Attempt:
    return next(iter(boss.attentive.values()))


def _worst_calling(boss: BossReport) -> Attempt:
    return min(boss.attentive.values(), key=lambda attempt: attempt.results.win_rate)


_RATE, _SECONDS = "{:.1%}", "{:.1f} s"
TARGETS = (
    Target(
        "Ordinary creatures are beaten 75% to 97%",
        _of_ordinary(_beaten),
        WIN_RATES,
        _RATE,
        ("is too hard: beaten {}", "is too easy: beaten {}"),
    ),
    Target(
        "Their fights take 10 to 60 s",
        _of_ordinary(lambda results: Reading(results.seconds)),
        (10, LONGEST_GOOD_FIGHT),
        _SECONDS,
        ("makes too short a fight: {}", "makes too long a fight: {}"),
    ),
    Target(
        "40% to 85% of swings hit them",
        _of_ordinary(lambda results: Reading(results.hit_rate)),
        (0.40, 0.85),
        _RATE,
        ("is too hard to hit: {} of swings land", "is too easy to hit: {} of swings land"),
    ),
    Target(
        "Against one with a move, attention saves at least a third of the health lost",
        health_saved,
        (LEAST_SAVED, inf),
        _RATE,
        ("repays attention too little: it saves {} of the health lost", ""),
    ),
    Target(
        "The best fixed setting beats a boss at most 25%",
        _of_boss(lambda boss: _wins(boss.fixed)),
        bosses.FIXED_WINS,
        _RATE,
        ("", "is too easy for a boss: one fixed setting wins {}"),
    ),
    Target(
        "No setting's wins over a boss average under 20 s",
        _of_boss(lambda boss: _length(boss.quickest)),
        (20, inf),
        _SECONDS,
        ("can be rushed: one fixed setting's wins take {}", ""),
    ),
    Target(
        "Attentive and alone, the first calling beats a boss 55% to 85%",
        _of_boss(lambda boss: _wins(_first_calling(boss))),
        bosses.FIRST_CALLING_WINS,
        _RATE,
        ("is too hard: attentive play wins {}", "is too easy: attentive play wins {}"),
    ),
    Target(
        "Those wins take 45 to 120 s",
        _of_boss(lambda boss: _length(_first_calling(boss))),
        (45, 120),
        _SECONDS,
        ("falls too soon: attentive wins take {}", "lasts too long: attentive wins take {}"),
    ),
    Target(
        "Attentive and alone, every calling beats a boss at least 40%",
        _of_boss(lambda boss: _wins(_worst_calling(boss))),
        bosses.ANY_CALLING_WINS,
        _RATE,
        ("is too hard for one calling: attentive play wins {}", ""),
    ),
    Target(
        f"An attentive party of {PARTY_SIZE} beats a boss at least 75%",
        _of_boss(lambda boss: Reading(boss.party.results.win_rate)),
        bosses.PARTY_WINS,
        _RATE,
        ("is too hard: an attentive party wins {}", ""),
    ),
    Target(
        "Each of that party is needed or attacked",
        _of_boss(lambda boss: Reading(len(boss.idle), listed(boss.idle) if boss.idle else "")),
        (0, 0),
        "{:.0f} idle",
        ("", "leaves some of a party neither needed nor attacked: the "),
    ),
    Target(
        f"That party, {LEVELS_TOO_LOW} levels too low, wins at most 10%",
        _of_boss(lambda boss: _wins(boss.too_low)),
        bosses.TOO_LOW_WINS,
        _RATE,
        ("", f"is beaten {{}} by a party {LEVELS_TOO_LOW} levels below it"),
    ),
)


def problems_of(finding: CreatureReport) -> Iterator[str]:
    kind, results = finding.kind, finding.results
    if results.stalled > MOST_STALLS * results.fights:
        yield f"stalls: {results.stalled / results.fights:.0%} of its fights never end"
    if not (kind.ordinary or kind.boss) and results.win_rate < WIN_RATES[0]:
        yield f"is too hard: beaten {results.win_rate:.1%}{_beaten(results).detail}"
    yield from filter(None, (target.fault(finding) for target in TARGETS))
