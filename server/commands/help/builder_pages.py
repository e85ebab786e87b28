"""The help pages for builders. As with commands, a page's text is its function's docstring.

Each function takes the words after the topic, and returns the fields to list under the text.
"""

import inspect
from collections.abc import Iterator

from content.editing.edit_session import MODELS
from content.schema.reactions import Reaction, Step
from content.schema.triggers import EVENTS
from content.text.messages import Message
from content.tools.reference.fields import Field, fields_of, kind_of, record_in
from server.game.word_matching import choose


def building(words: list[str]) -> Iterator[str]:
    """Each edit is checked, saved and in play at once. If you were granted a zone, your edits go
    to its working copy, which players do not see until an admin publishes it.

        playtest moor 5
        dig north den The Wolf Den
        north
        set here description
        create creature wolf a grey wolf
        set wolf level 5
        create spawn wolf 2
        simulate wolf
        diff
        submit

    `show wolf` gives a definition as it is written, `stat wolf` adds the numbers that were left
    out, and `ids` lists what there is. `undo` and `redo` step through your edits. While you
    playtest, `heal` makes you whole, and `playtest end` takes you back as you were.

    `help fields` lists what you can set, and `help reactions` shows how to make things happen.
    """
    yield from ()


def fields(words: list[str]) -> Iterator[str]:
    """Name a kind to list its fields, each with its value and default, and add a field to read
    about that one.

        help fields creature
        help fields creature weapon
    """
    if not words:
        yield ", ".join(MODELS)
        return
    model: type | None = MODELS[
        choose(words[0].removesuffix("s"), MODELS, Message("create-kind-noun"))
    ]
    for word in words[1:]:
        if model and not word.isdecimal():
            by_name = {one.name: one for one in fields_of(model)}
            field = by_name[choose(word, by_name, "field")]
            yield _line(field, field.meaning)
            model = record_in(field.hint)
    if model:
        yield from _lines(model)


def reactions(words: list[str]) -> Iterator[str]:
    """A reaction makes a creature, an item, a room or a zone do something.

        set wolf reactions.1 {when: death, do: {echo: A howl answers.}}
        set here reactions.1 {when: pull lever, do: [{open: north}, {wait: 5s}, {close: north}]}

    Its `when` is an event, as in `say hello`, `give crown`, `health below 50%` or `every 30s`. Any
    other verb and noun, such as `pull lever`, is a command for players to type. Here are the
    events, a reaction's fields, and the steps that `do` can have.
    """
    yield ", ".join(EVENTS)
    for model in (Reaction, Step):
        yield ""
        yield from _lines(model)


BUILDER_PAGES = {page.__name__: page for page in (building, fields, reactions)}


def builder_page(topic: str, words: list[str]) -> tuple[str, list[str]]:
    """Return a page's text, which is left out if words narrow the topic, and its list of fields."""
    page = BUILDER_PAGES[topic]
    return "" if words and page is fields else inspect.getdoc(page) or "", list(page(words))


def _lines(model: type) -> Iterator[str]:
    return (_line(field, field.meaning.partition("\n\n")[0]) for field in fields_of(model))


def _line(field: Field, meaning: str) -> str:
    facts = "; ".join(filter(None, (kind_of(field.hint, "fields"), field.default)))
    return f"{field.name} ({facts}): {' '.join(meaning.split())}".removesuffix(": ")
