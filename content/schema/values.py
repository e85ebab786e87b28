"""The types of single values in world files: ids, text, numbers, ranges and durations.

The YAML reader gives only strings, so `no` and `1:30` are never guessed at. Each type here parses
its own text.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from annotated_types import Interval, MaxLen
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    PlainSerializer,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import PydanticKnownError, core_schema

from combat.dice import Span
from combat.fighter import PartKind, Statistic
from combat.record import Record
from content.registry import active_registry
from content.schema.durations import parse_leading_time
from content.schema.tactics import Tactic, ids_in_tactic, parse_tactic
from content.text.phrases import check_phrase, check_verb

TICKS_PER_SECOND = 10
LARGEST = 1_000_000
HIGHEST_LEVEL = 100
LONGEST_NAME = 200
LONGEST_PROSE = 10_000
BASE_ZONE = "base"

Element = TypeVar("Element")


class Model(BaseModel):
    """The base class of every schema model: frozen, and with unknown keys forbidden."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,  # Most are only ever validated inside another.
    )


class ShorthandModel(Model):
    """A model that may be written as just its `main_field`: `hall` in place of `{to: hall}`."""

    main_field: ClassVar[str]

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, value: object) -> object:
        return {cls.main_field: value} if isinstance(value, str) else value


@dataclass(frozen=True)
class RefersTo:
    """Marks a type whose values are ids in a section of the zones or of the base."""

    section: str


@dataclass(frozen=True)
class RefersWithin:
    """Marks a type of text that has ids among its words."""

    find: Callable[[str], Iterable[tuple[str, str]]]
    """Returns the section and id of each. It may raise ValueError, which validation reports."""


@dataclass(frozen=True)
class MainKey:
    """Marks a mapping that may be written as a single value, which then belongs to this key."""

    key: str

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> Any:
        return BeforeValidator(self.expand).__get_pydantic_core_schema__(source, handler)

    def expand(self, value: object) -> object:
        return {self.key: value} if isinstance(value, str | int) else value


class _NamesRules:
    """Marks text that must be the name of a registered rule system."""

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> Any:
        return core_schema.no_info_after_validator_function(self._check, handler(source))

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> Any:
        return handler(core_schema.literal_schema([*active_registry().rules]))

    def _check(self, name: str) -> str:
        if name not in (names := active_registry().rules):
            raise PydanticKnownError("literal_error", {"expected": repr([*names])})
        return name


def fold(text: str) -> str:
    """Return text trimmed, lower-cased and Unicode-normalized, for comparing ids and words."""
    return unicodedata.normalize("NFC", text.strip().lower())


def fold_words(text: str) -> str:
    """Return text as `fold` does, and with single spaces between its words."""
    return " ".join(fold(text).split())


def _folded(value: object) -> object:
    return fold(value) if isinstance(value, str) else value


_ID = re.compile(r"[^\W_][^\s/\\.:'\"\x00-\x1f\x7f-\x9f]{0,63}")


@lru_cache(maxsize=1024)  # A zone names each of its rooms several times over.
def parse_id(text: str) -> str:
    """Return text as a normalized id, or raise ValueError if it cannot be one."""
    word = fold(text)
    if not _ID.fullmatch(word):
        raise ValueError(f"{text!r} is not an id; use up to 64 letters, digits and hyphens")
    return word


def parse_reference(text: str, info: ValidationInfo) -> str:
    """Return a full id. A bare id gets the zone that the validation context names."""
    zone, slash, own = text.rpartition("/")
    if slash:
        return f"{parse_id(zone)}/{parse_id(own)}"
    return f"{info.context['zone']}/{parse_id(own)}" if info.context else parse_id(own)


_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def _printable(text: str) -> str:
    if not text.isprintable() and (found := _UNPRINTABLE.search(text)):
        raise ValueError(f"text cannot hold the control character U+{ord(found[0]):04X}")
    return unicodedata.normalize("NFC", text)


def one_line(text: str) -> str:
    """Return text with its whitespace collapsed. Raise ValueError if it is blank or unprintable."""
    if not text.strip():
        raise ValueError("this cannot be blank")
    return " ".join(_printable(text).split())


def _paragraphs(text: str) -> str:
    """Join each paragraph's lines, to be wrapped for each player. A blank line ends a paragraph."""
    text = _printable(text).strip()
    paragraphs = re.split(r"\n\s*\n", text) if "\n" in text else [text]
    return "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


def _as_written(text: str) -> str:
    return "\n".join(line.rstrip() for line in _printable(text).expandtabs().split("\n")).strip(
        "\n"
    )


def _without_percent_sign(value: object) -> object:
    return value.strip().removesuffix("%").strip() if isinstance(value, str) else value


_RANGE = re.compile(r"([+-]?\d{1,9})(?:(?:-|\u2013|\u2014|to|\.\.)([+-]?\d{1,9}))?")
_DICE = re.compile(r"(\d{0,9})d(\d{1,9})([+-]\d{1,9})?")


def parse_span(value: object) -> Span:
    """Parse a number, a range such as `1-4` or dice such as `2d4+1`, or raise ValueError."""
    if isinstance(value, Span):
        return value
    text = re.sub(r"(?<!\d)\s+|\s+(?!\d)", "", str(value).lower())
    if match := _RANGE.fullmatch(text):
        span = Span(int(match[1]), int(match[2] or match[1]))
    elif match := _DICE.fullmatch(text):
        count, sides, plus = int(match[1] or 1), int(match[2]), int(match[3] or 0)
        dice = count if count and sides > 1 else 1
        span = Span(count * min(sides, 1) + plus, count * sides + plus, dice)
    else:
        raise ValueError(
            f"{value!r} is not a whole number, a range such as 1-4 or dice such as 1d4"
        )
    if span.low > span.high:
        raise ValueError(f"the range {value} runs backwards; write {span.high}-{span.low}")
    return span


def _span_within(low: int, high: int, widest: int = 10 * LARGEST) -> Callable[[object], Span]:
    def parse(value: object) -> Span:
        span = parse_span(value)
        if span.low < low or span.high > high:
            raise ValueError(f"{value} must lie between {low} and {high:,}")
        if span.high - span.low > widest:
            raise ValueError(f"the ends of {value} may be at most {widest:,} apart")
        return span

    return parse


class HealthLoss(Record, frozen=True):
    """A range of health to lose, in points or else in percent of the victim's full health."""

    span: Span
    is_percent: bool = False

    def __str__(self) -> str:
        return f"{self.span}%" if self.is_percent else str(self.span)


def _parse_health_loss(value: object) -> HealthLoss:
    if isinstance(value, HealthLoss):
        return value
    is_percent = "%" in str(value)
    parse = _span_within(0, 100 if is_percent else LARGEST)
    return HealthLoss(parse(str(value).replace("%", "").strip()), is_percent)


# No days, so that dice such as `1d4` are never read as a time.
_UNITS_IN_FILES = ("hour", "minute", "second", "")


def parse_duration(value: object) -> int:
    """Return the number of ticks in a time such as `45`, `45s`, `2m` or `1m 30s`."""
    rest, parts = str(value).strip(), list[Decimal]()
    while rest or not parts:
        part = parse_leading_time(rest)
        if (
            not part
            or part.unit not in _UNITS_IN_FILES
            or len(parts) == 3
            or (part.rest and not part.unit)
        ):
            raise ValueError(f"{value!r} is not a time such as 45s, 2m or 1m30s")
        parts.append(part.seconds)
        rest = part.rest.lstrip()
    ticks = int(sum(parts) * TICKS_PER_SECOND)
    if ticks < 1:
        raise ValueError("a time must be at least 0.1s")
    return ticks


def format_duration(ticks: int) -> str:
    minutes, rest = divmod(ticks, 60 * TICKS_PER_SECOND)
    return f"{minutes}m" if minutes and not rest else f"{Decimal(ticks) / TICKS_PER_SECOND}s"


def as_list(value: object) -> object:
    """Return a list for a single value, or for several values separated by commas."""
    if isinstance(value, str):
        return [part.strip() for part in value.split(",") if part.strip()]
    return [value] if isinstance(value, dict) else value


def field_name(key: str) -> str:
    """Return the schema's spelling of a key such as `Armour` or `weak spot`."""
    name = fold(key).replace("-", "_").replace(" ", "_")
    return name.replace("armour", "armor").replace("behaviour", "behavior")


def _parsed_tactic(value: object) -> Tactic:
    return value if isinstance(value, Tactic) else parse_tactic(str(value))


def _written_as(*kinds: str) -> WithJsonSchema:
    return WithJsonSchema({"type": list(kinds)})


Folded = BeforeValidator(_folded)
_NUMBER_OR_TEXT = _written_as("integer", "string")
_AS_TEXT = PlainSerializer(str)

Id = Annotated[str, AfterValidator(parse_id)]
Reference = Annotated[str, AfterValidator(parse_reference)]
Name = Annotated[str, MaxLen(LONGEST_NAME), AfterValidator(one_line)]
Word = Annotated[Name, AfterValidator(fold)]
Verb = Annotated[Id, AfterValidator(check_verb)]
Prose = Annotated[str, MaxLen(LONGEST_PROSE), AfterValidator(_paragraphs)]
Lines = Annotated[str, MaxLen(LONGEST_PROSE), AfterValidator(_as_written)]
Sentence = Annotated[str, MaxLen(500), AfterValidator(one_line)]
Phrase = Annotated[Sentence, AfterValidator(check_phrase)]
PlainPhrase = Annotated[Sentence, AfterValidator(lambda phrase: check_phrase(phrase, ()))]
"""A phrase shown outside a swing, whose only fields are `{actor}` and `{target}`."""
Number = Annotated[int, Interval(ge=-LARGEST, le=LARGEST)]
Count = Annotated[int, Interval(ge=0, le=LARGEST)]
Positive = Annotated[int, Interval(ge=1, le=LARGEST)]
Level = Annotated[int, Interval(ge=1, le=HIGHEST_LEVEL)]
# Without a bound on its places, 1e-999999999 would take exact arithmetic for ever.
Amount = Annotated[
    Decimal, Field(ge=0, le=LARGEST, decimal_places=6), _written_as("number", "string")
]
Pounds = Amount

_PERCENT_SIGN = BeforeValidator(_without_percent_sign)
Percent = Annotated[int, Interval(ge=0, le=100), _PERCENT_SIGN]
Chance = Annotated[
    Decimal, Field(ge=0, le=100, decimal_places=4), _PERCENT_SIGN, _written_as("number", "string")
]
Scale = Annotated[int, Interval(ge=0, le=10_000), _PERCENT_SIGN]
PercentChange = Annotated[int, Interval(ge=-100, le=1000), _PERCENT_SIGN]

Range = Annotated[Span, PlainValidator(_span_within(0, 10 * LARGEST)), _AS_TEXT, _NUMBER_OR_TEXT]
SignedRange = Annotated[
    Span, PlainValidator(_span_within(-LARGEST, LARGEST)), _AS_TEXT, _NUMBER_OR_TEXT
]
HealthRange = Annotated[
    Span, PlainValidator(_span_within(1, 1000 * LARGEST, 1000 * LARGEST)), _AS_TEXT, _NUMBER_OR_TEXT
]
# Exact odds count every damage roll, so the range has a bounded width.
DamageRange = Annotated[
    Span, PlainValidator(_span_within(0, LARGEST, 1000)), _AS_TEXT, _NUMBER_OR_TEXT
]
WrittenHealthLoss = Annotated[
    HealthLoss, PlainValidator(_parse_health_loss), _AS_TEXT, _NUMBER_OR_TEXT
]
Duration = Annotated[
    int,
    PlainValidator(parse_duration),
    PlainSerializer(format_duration),
    _written_as("number", "string"),
]
WrittenTactic = Annotated[
    Tactic,
    PlainValidator(_parsed_tactic),
    _AS_TEXT,
    _written_as("string"),
    RefersWithin(ids_in_tactic),
]

ONE_OR_SEVERAL = BeforeValidator(as_list)
Several = Annotated[tuple[Element, ...], ONE_OR_SEVERAL]
RulesName = Annotated[str, _NamesRules(), Folded]
PronounName = Annotated[Literal["it", "he", "she", "they"], Folded]
Answer = Literal["guard", "stop", "evade", "hold"]
"""The four ways to answer a wind-up. Each wind-up is foiled by one of them."""
AnswerName = Annotated[Answer, Folded]
PartName = Annotated[PartKind, Folded]
StatisticName = Annotated[Statistic, Folded]


def strip_percent_signs(value: Any) -> Any:
    """Remove the `%` from every value in a tree, for the rule tables, which hold plain integers."""
    if isinstance(value, dict):
        return {key: strip_percent_signs(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [strip_percent_signs(inner) for inner in value]
    return _without_percent_sign(value)


def empty_dict_field() -> Any:
    """Return a field that defaults to an empty dict. Pydantic would deep-copy a `{}` each time."""
    return Field(default_factory=dict)
