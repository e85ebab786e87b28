"""Builds the pages of `help` for one world, in its words and without what it does not use.

A command's page is its docstring. Pages on ideas are in the base's `help.yaml` and a world's own
`help`, and those on spells, skills and the like are generated from their data.
"""

import re
import weakref
from collections.abc import Iterator

from combat.record import Record
from content.catalog.catalog import Catalog
from content.catalog.examples import own_examples, with_examples
from content.loading.base_files import shipped_base, with_house_rules
from content.text.optional_text import for_features
from content.text.terms import as_one_word
from server.commands.framework.table import Command
from server.commands.help.generated_pages import generated_pages

_COLUMNS = re.compile(r"( *)(\S.*?)(?:( {2,})(\S.*))?")
"""A line of examples: its indent, what to type, and perhaps a gap and a remark."""


class Page(Record, frozen=True):
    text: str
    has_links: bool = False
    """Whether commands in backticks become links, as they do only in the game's own text."""


def is_example(paragraph: str) -> bool:
    """Return whether a paragraph's lines are kept apart: it is indented or starts in lower case."""
    return paragraph.startswith(" ") or paragraph[:1].islower()


def _features_in_zones(catalog: Catalog) -> Iterator[str]:
    """Yield the names of the rule systems in use, and of what else only the zones can tell."""
    yield catalog.heading.base
    yield catalog.heading.rules
    yield from (zone.rules for zone in catalog.zones.values() if zone.rules)
    if any(item.potion for item in catalog.items.values()):
        yield "potions"


class Manual:
    """The help pages of one version of a world."""

    def __init__(self, catalog: Catalog) -> None:
        base = catalog.base
        self._terms = terms = base.own_words
        self._features = {*base.features, *_features_in_zones(catalog)}
        self._examples = own_examples(catalog)
        self.example_foe = self._examples.get("rat", "rat")
        """A word for one of the world's weakest creatures, for hints."""
        self._own = {as_one_word(topic): text for topic, text in catalog.heading.help.items()}
        self.own_topics = [topic for topic, text in self._own.items() if text]

        name, rules = catalog.heading.base, catalog.heading.house_rules
        shipped = with_house_rules(shipped_base(name), name, rules).tree["help_pages"]
        ideas = {
            topic: Page(
                self._adapted(text) if text.strip() == shipped.get(topic, "").strip() else text,
                True,
            )
            for topic, text in base.help_pages.items()
        }
        generated = {topic: Page(text) for topic, text in generated_pages(base).items()}
        # The builder may name a page by our word or by the world's, and so may the player.
        renamed = {
            topic: as_one_word(terms.word(topic))
            for topic in (*shipped, "races", "callings", *base.help_synonyms)
        }
        pages = {renamed.get(topic, topic): page for topic, page in (generated | ideas).items()}
        pages |= {renamed.get(topic, topic): Page(text) for topic, text in self._own.items()}
        self.pages = {topic: page for topic, page in pages.items() if page.text}
        titles = (renamed.get(topic, topic) for topic in ideas)
        self.idea_topics = [topic for topic in titles if topic in self.pages]
        leads_to = {word: renamed.get(topic, topic) for word, topic in base.help_synonyms.items()}
        synonyms = renamed | {renamed[word]: topic for word, topic in leads_to.items()} | leads_to
        self._synonyms = {word: topic for word, topic in synonyms.items() if word not in self.pages}

    def topic_for(self, word: str) -> str:
        """Return the page or command that a typed word leads to."""
        return self._synonyms.get(word, word)

    def command_page(self, command: Command) -> Page | None:
        """Return a command's help and what the world adds to it, or None if the world removed it.

        The help of staff commands keeps the standard words, which are those of the world's files.
        """
        added = self._own.get(self._terms.command(command.name), self._own.get(command.name))
        if added == "":
            return None
        text = self._adapted(command.help) if command.role == "player" else command.help
        return Page(f"{text}\n\n{added}".rstrip()) if added else Page(text, has_links=True)

    def _adapted(self, text: str) -> str:
        """Return one of the game's own pages with the world's features, words and examples."""
        paragraphs = filter(None, for_features(text, self._features).split("\n\n"))
        return "\n\n".join(
            self._adapted_examples(each) if is_example(each) else self._adapted_prose(each)
            for each in paragraphs
        )

    def _adapted_prose(self, text: str) -> str:
        text = self._terms.reword(text.replace("\n", " "))
        return re.sub("`[^`]*`", lambda typed: with_examples(typed[0], self._examples), text)

    def _adapted_examples(self, paragraph: str) -> str:
        """Reword lines of examples, and line their remarks up again if that has moved them."""
        lines = [_COLUMNS.fullmatch(line) for line in paragraph.split("\n")]
        rows, column = [], 0
        for indent, typed, gap, remark in (line.groups("") for line in lines if line):
            reword = self._terms.reword if typed[0].isupper() else self._terms.reword_example
            own = indent + with_examples(reword(typed), self._examples)
            rows.append((own, with_examples(self._terms.reword(remark), self._examples)))
            if remark:
                column = max(column, len(indent + typed + gap), len(own) + 2)
        return "\n".join(f"{own:{column}}{remark}".rstrip() for own, remark in rows)


class Manuals:
    """Keeps the manual of the running world, which is built when someone first needs it."""

    def __init__(self) -> None:
        self._latest: tuple[weakref.ref[Catalog], Manual] | None = None

    def of(self, catalog: Catalog) -> Manual:
        if self._latest is None or self._latest[0]() is not catalog:
            self._latest = weakref.ref(catalog), Manual(catalog)
        return self._latest[1]
