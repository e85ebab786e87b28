"""The text of a reaction's steps, which may show numbers: `{flag bells}`, `{meter oxygen}`."""

import re
from typing import Annotated

from pydantic import AfterValidator, ValidationInfo

from content.schema.values import Prose, RefersWithin, Sentence, fold, parse_reference
from content.text.phrases import check_phrase

NUMBER_FIELD = re.compile(r"\{(flag|meter) +([^\s{}]+)\}", re.IGNORECASE)
"""Matches a field that stands for a number. Its groups are the kind of thing and its id."""


def numbers_in(text: str) -> list[tuple[str, str]]:
    """Return the section and the id of everything whose number the text shows."""
    return [(f"{fold(kind)}s", fold(name)) for kind, name in NUMBER_FIELD.findall(text)]


def _with_full_ids(text: str, info: ValidationInfo) -> str:
    def in_full(field: re.Match[str]) -> str:
        kind, name = fold(field[1]), field[2]
        return f"{{{kind} {parse_reference(name, info) if kind == 'flag' else fold(name)}}}"

    return NUMBER_FIELD.sub(in_full, text)


def _checked_phrase(text: str) -> str:
    try:
        check_phrase(NUMBER_FIELD.sub("0", text), ())
    except ValueError as error:
        raise ValueError(f"{error}, and a number such as {{flag ID}} or {{meter ID}}") from None
    return text


_FULL_IDS, _NAMES_NUMBERS = AfterValidator(_with_full_ids), RefersWithin(numbers_in)
StepSpeech = Annotated[Prose, _FULL_IDS, _NAMES_NUMBERS]
StepPhrase = Annotated[Sentence, AfterValidator(_checked_phrase), _FULL_IDS, _NAMES_NUMBERS]
