"""A world's own wording of the base's messages."""

import re
from collections.abc import Iterator, Mapping

from content.faults import closest
from content.phrases import check_phrase
from content.reading.document import Flaw


def misworded(messages: Mapping[str, str], shipped: Mapping[str, str]) -> Iterator[Flaw]:
    """An override can use only the fields that the game fills in for the shipped message."""
    for name, phrase in messages.items():
        if name not in shipped:
            guess = closest(name, shipped)
            mend = f"; did you mean `{guess}`?" if guess else ""
            yield ("messages", name), f"there is no message `{name}`{mend}"
        elif phrase != shipped[name]:
            fields = re.findall(r"\{(?!actor\}|target\})(\w+)\}", shipped[name])
            try:
                check_phrase(phrase, tuple(dict.fromkeys(fields)))
            except ValueError as error:
                yield ("messages", name), str(error)
