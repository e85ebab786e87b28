"""The questions of character creation. Each has a sensible default, which Enter accepts."""

import re
from collections.abc import Collection, Mapping
from functools import partial

from combat.arithmetic import statistic_bonus
from combat.fighter import Statistic
from combat.record import Record
from content.schema.base import Base
from content.schema.characters import Calling, Race
from content.text.messages import Message
from content.text.phrases import counted, listed
from server.game.session import Session, WentBack, mask_unless_among
from server.game.word_matching import choose
from world.model.refusal import Refusal
from world.runtime.character_creation import check_statistics

# The pattern cannot backtrack, because its input comes from anyone who connects.
_STATISTIC_CHANGE = re.compile(r"(?<![a-z])([a-z]++)\s*+=?\s*+([+-]?)([0-9]{1,4})")
_ACCEPT_WORDS = ("", "accept", "yes", "y", "done", "ok")
_QUESTIONS = {"race": Message("race-question"), "calling": Message("calling-question")}


class CharacterChoices(Record, frozen=True):
    """A new player's answers to the questions of character creation."""

    screen_reader: bool | None
    """None if the player agrees with what their client reports."""
    race: str
    calling: str
    statistics: Mapping[Statistic, int]


def _with_default(session: Session, question: Message, default: str) -> str:
    """Word a question together with the answer that Enter gives."""
    if session.display.screen_reader:
        return session.message_text(
            "question-with-default-spoken", question=question, default=default
        )
    return f"{session.message_text(question)} [{default}]"


async def ask_yes_or_no(session: Session, question: str, default: bool | None = None) -> bool:
    """Ask a question until the answer is yes or no. An empty answer gives the default, if any."""
    while True:
        typed = await session.ask(question, choices=("yes", "no"), can_go_back=True)
        answer = typed.strip().lower()
        if answer in ("y", "yes", "n", "no"):
            return answer.startswith("y")
        if not answer and default is not None:
            return default
        session.tell("answer-yes-or-no")


async def ask_about_character(session: Session, base: Base, name: str) -> CharacterChoices:
    """Ask about a screen reader, then for a race, a calling and statistics.

    `back` returns to the question before. From the first, it raises `WentBack`.
    """
    kinds: dict[str, Mapping[str, Race | Calling]] = {"race": base.races, "calling": base.callings}
    chosen = {kind: next(iter(options)) for kind, options in kinds.items()}
    steps = ["reader", *(kind for kind in kinds if len(kinds[kind]) > 1), "statistics"]
    position = 0
    while True:
        step = steps[position]
        try:
            if step == "reader":
                await _ask_about_screen_reader(session)
            elif step in kinds:
                noun = base.own_words.word(step)
                chosen[step] = await _ask_for_option(session, _QUESTIONS[step], noun, kinds[step])
            else:
                race, calling = chosen["race"], chosen["calling"]
                session.write("")
                session.tell("character-so-far", name=name, race=race, calling=calling)
                statistics = await _buy_statistics(
                    session, base, base.races[race], base.callings[calling]
                )
                reader = session.display.screen_reader
                differing = None if reader == session.client.screen_reader else reader
                return CharacterChoices(differing, race, calling, statistics)
            position += 1
        except WentBack:
            if position == 0:
                raise
            position -= 1


async def _ask_about_screen_reader(session: Session) -> None:
    reported = session.client.screen_reader
    question = _with_default(
        session, Message("screen-reader-question"), "yes" if reported else "no"
    )
    reader = await ask_yes_or_no(session, question, reported)
    session.display = session.display._replace(screen_reader=reader)


async def _ask_for_option(
    session: Session, question: Message, noun: str, options: Mapping[str, Race | Calling]
) -> str:
    default = next(iter(options))
    session.write("")
    session.table(("", ""), [(name, option.description) for name, option in options.items()])
    while True:
        answer = await session.ask(
            _with_default(session, question, default), choices=[*options], can_go_back=True
        )
        try:
            return choose(answer.strip() or default, options, noun)
        except Refusal as refusal:
            session.tell(refusal.message)


async def _buy_statistics(
    session: Session, base: Base, race: Race, calling: Calling
) -> dict[Statistic, int]:
    """Let the player adjust the calling's statistics, and return those that they accept."""
    statistics = dict(calling.statistics)
    names = {base.own_words.word(name).lower(): name for name in base.statistics_in_use}
    headings = [Message("heading-bought"), Message("heading-race"), Message("score-bonus")]
    first, second = (_abbreviation(word, names) for word in list(names)[:2])
    _tell_statistic_prices(session, base)
    while True:
        rows: list[list[object]] = []
        for word, name in names.items():
            change = race.statistics.get(name, 0)
            total = statistics[name] + change
            rows.append([word, statistics[name], f"{change:+}", f"{statistic_bonus(total):+}"])
        table: list[list[object]] = [["", *map(session.message_text, headings)], *rows]
        if len(base.races) == 1 and not race.statistics:
            table = [[*row[:2], row[3]] for row in table]
        session.table([str(heading) for heading in table[0]], table[1:])
        left = base.growth.statistic_points - base.growth.points_spent(statistics)
        if left:
            session.tell("statistic-points-left", points=counted(left, "point"))
        else:
            session.tell("statistic-points-spent")
        question = Message("statistics-question", first=first, second=second)
        answer = await session.ask(
            _with_default(session, question, "accept"),
            choices=("accept",),
            redact=partial(_redact_statistics, names),
            can_go_back=True,
        )
        if answer.strip().lower() in _ACCEPT_WORDS:
            return statistics
        try:
            statistics = _with_changes(base, names, statistics, answer.lower())
        except Refusal as refusal:
            session.tell(refusal.message, tone="notice")


def _tell_statistic_prices(session: Session, base: Base) -> None:
    prices = []
    for band in base.growth.statistic_prices:
        if band.price:
            price = Message(
                "statistic-price", points=counted(band.price, "point"), limit=band.up_to
            )
        else:
            price = Message("statistic-price-free", limit=band.up_to)
        prices.append(session.message_text(price))
    session.write("\n" + session.message_text("statistic-prices", prices=listed(prices)))


def _abbreviation(word: str, words: Collection[str]) -> str:
    """Return a word's first three letters, or the whole word if another starts with them too."""
    return word[:3] if sum(other.startswith(word[:3]) for other in words) == 1 else word


def _redact_statistics(names: Collection[str], answer: str) -> str:
    """Return what may be echoed of an answer: anything unexpected may be a password."""
    words = [word for word, _, _ in _STATISTIC_CHANGE.findall(answer.lower())]
    if any(name.startswith(word) for word in words for name in names):
        return answer
    return mask_unless_among(_ACCEPT_WORDS, answer)


def _with_changes(
    base: Base, names: Mapping[str, Statistic], statistics: dict[Statistic, int], answer: str
) -> dict[Statistic, int]:
    """Return the statistics as changed by an answer such as `con 70 str +4`."""
    if _STATISTIC_CHANGE.sub("", answer).strip(" ,"):
        raise Refusal("statistics-usage")
    changed = dict(statistics)
    for word, sign, number in _STATISTIC_CHANGE.findall(answer):
        name = names[choose(word, names, base.own_words.word("statistic"))]
        changed[name] = int(sign + number) + (changed[name] if sign else 0)
    check_statistics(base, changed)
    return changed
