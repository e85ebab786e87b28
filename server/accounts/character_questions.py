"""The questions that make a character. Enter accepts a sound answer to each."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from combat.arithmetic import statistic_bonus
from combat.fighter import STATISTICS, Statistic
from content.schema.base import Base
from content.schema.characters import Calling, Race
from content.text.phrases import counted, listed
from server.game.session import Session, mask_unless_among
from server.game.word_matching import choose
from world.model.refusal import Refusal
from world.runtime.character_creation import check_statistics

# Nothing here backtracks, since anyone may type at it.
_SETTING = re.compile(r"(?<![a-z])([a-z]++)\s*+=?\s*+([+-]?)([0-9]{1,4})")
_ACCEPTING = ("", "accept", "yes", "y", "done", "ok")


class Choices(NamedTuple):
    screen_reader: bool | None
    race: str
    calling: str
    statistics: Mapping[Statistic, int]


def _offering(session: Session, question: str, default: str) -> str:
    spoken = session.display.screen_reader
    return f"{question} Enter means {default}." if spoken else f"{question} [{default}]"


async def agrees(session: Session, question: str, default: bool | None = None) -> bool:
    while True:
        answer = (await session.ask(question, choices=("yes", "no"))).strip().lower()
        if answer in ("y", "yes", "n", "no"):
            return answer.startswith("y")
        if not answer and default is not None:
            return default
        session.write("Please answer yes or no.")


async def ask_about_character(session: Session, base: Base) -> Choices:
    reported = session.client.screen_reader
    question = _offering(
        session, "Do you use a screen reader? (yes/no)", "yes" if reported else "no"
    )
    reader = await agrees(session, question, reported)
    session.display = session.display._replace(screen_reader=reader)
    race = await _ask_for_one(session, "race", base.races)
    calling = await _ask_for_one(session, "calling", base.callings)
    statistics = await _buy_statistics(session, base, base.races[race], base.callings[calling])
    return Choices(
        None if reader == session.client.screen_reader else reader, race, calling, statistics
    )


async def _ask_for_one(session: Session, noun: str, options: Mapping[str, Race | Calling]) -> str:
    session.write("")
    session.table(("", ""), [(name, option.description) for name, option in options.items()])
    default = next(iter(options))
    while True:
        answer = await session.ask(
            _offering(session, f"Which {noun}?", default), choices=[*options]
        )
        try:
            return choose(answer.strip() or default, options, noun)
        except Refusal as refusal:
            session.tell(refusal.message)


async def _buy_statistics(
    session: Session, base: Base, race: Race, calling: Calling
) -> dict[Statistic, int]:
    statistics = dict(calling.statistics)
    prices = [
        f"{counted(band.price, 'point') if band.price else 'nothing'} up to {band.up_to}"
        for band in base.growth.statistic_prices
    ]
    session.write(f"\nRaising a statistic by one costs {listed(prices)}.")
    while True:
        rows = []
        for name in STATISTICS:
            change = race.statistics.get(name, 0)
            total = statistics[name] + change
            rows.append((name, statistics[name], f"{change:+}", f"{statistic_bonus(total):+}"))
        session.table(("", "Bought", "Race", "Bonus"), rows)
        left = base.growth.statistic_points - base.growth.points_spent(statistics)
        warning = " Points that you do not spend now are lost." if left else ""
        session.write(f"You have {counted(left, 'point')} left.{warning}")
        question = "Change any, as in `con 70 str 74`, or accept?"
        answer = await session.ask(
            _offering(session, question, "accept"), choices=("accept",), redact=_redact_statistics
        )
        if answer.strip().lower() in _ACCEPTING:
            return statistics
        try:
            statistics = _changed(base, statistics, answer.lower())
        except Refusal as refusal:
            session.tell(refusal.message, tone="notice")


def _redact_statistics(answer: str) -> str:
    words = [word for word, _, _ in _SETTING.findall(answer.lower())]
    if any(name.startswith(word) for word in words for name in STATISTICS):
        return answer
    return mask_unless_among(_ACCEPTING, answer)


def _changed(base: Base, statistics: dict[Statistic, int], answer: str) -> dict[Statistic, int]:
    if _SETTING.sub("", answer).strip(" ,"):
        raise Refusal("Give each statistic with its new value, or just press Enter.")
    changed = dict(statistics)
    for word, sign, number in _SETTING.findall(answer):
        name = choose(word, STATISTICS, "statistic")
        changed[name] = int(sign + number) + (changed[name] if sign else 0)
    check_statistics(base, changed)
    return changed
