"""The model of one entry of `terms`: a world's own word for something."""

import re
from typing import Annotated, Literal

from annotated_types import MaxLen
from pydantic import AfterValidator

from content.schema.values import Folded, ShorthandModel, one_line


def _plain_words(text: str) -> str:
    if found := re.search(r"[{}\[\]<>|`%;:]", text):
        raise ValueError(f"a term cannot hold `{found[0]}`; write only the word")
    return " ".join(text.split())


TermText = Annotated[str, MaxLen(30), AfterValidator(one_line), AfterValidator(_plain_words)]


class Term(ShorthandModel):
    """A world's own word for a thing or a command. The word alone will do if it is regular."""

    main_field = "word"

    word: TermText
    """The singular of a noun, or the name of a command."""
    plural: TermText | None = None
    """The plural, if it is not made with -s or -es."""
    article: Annotated[Literal["a", "an"], Folded] | None = None
    """`a` or `an`, if the first letter misleads."""
    participle: TermText | None = None
    """For a verb, the form in -ing, if it is irregular."""
