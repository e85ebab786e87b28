"""Puts a world's own words, such as `credit` for `coin`, into the game's text.

The shipped messages and help are written in the standard words, and are reworded once for each
world. Text that a player or a builder wrote is never reworded.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Protocol

from combat.fighter import STATISTICS
from content.text.grammar import article_for, participle_of, plural_of, third_person
from content.text.phrases import capitalised

NOUNS = (
    *("coin", "purse", "pound", "lb", "potion", "armor", "enchanted"),
    *("race", "calling", "level", "experience", "skill", "rank", "training point", "quest"),
    *("health", "hp", "aggression", "aggr", "tactic", "maneuver", "statistic", *STATISTICS),
    *("spell", "school", "magic", "magic resistance"),
)
VERBS = ("cast", "quaff", "drink", "flee", "wield")
"""The verbs that are reworded in sentences too, and not only where they name a command."""
COMMANDS = """
    accept aggression aim ask assist buy cast chat close compare drop duel emote equipment exits
    flee follow get give group gtell guide inventory kill kneel lie list lock look loot maneuver map
    moves odds open put quaff quests read recall recap records remove reply say scan score sell
    shoot sit skills spells stand tactic talk tell train travel ungroup unlock value walk wear who
    why wield
""".split()  # noqa: SIM905
"""The commands that a world can rename."""
TERM_NAMES = tuple(dict.fromkeys((*NOUNS, *VERBS, *COMMANDS)))

_FOLLOWS = {"drink": "quaff", "hp": "health", "aggr": "aggression"}
"""The terms that take the word of another, unless the world gives them one of their own."""
_UNCOUNTED = ("lb", "hp", "aggr", "health", "experience", "magic", "enchanted", *STATISTICS)
_OTHER_SENSES = r"level of (?:success|detail)|(?:half|them) strength|strength of|calling me"
"""The phrases in which one of the standard words means something else."""
_TAKES_A_COMMAND = ("help", "tactic")
_QUESTION = re.compile(r"^[A-Z][a-z]+(?= (?:what|whom|where)\b)")


class TermWording(Protocol):
    """A world's word for one term, and those of its forms that are irregular."""

    @property
    def word(self) -> str: ...
    @property
    def plural(self) -> str | None: ...
    @property
    def article(self) -> str | None: ...
    @property
    def participle(self) -> str | None: ...


def _forms(name: str, own: TermWording) -> Iterator[tuple[str, str]]:
    """Yield each form of a standard word, with the same form of the world's word."""
    if name in NOUNS:
        yield name, own.word
        if name not in _UNCOUNTED:
            yield f"{name}s", own.plural or plural_of(own.word)
    elif name in VERBS:
        verb = own.word.lower()
        participle = own.participle or participle_of(verb)
        yield name, verb
        yield third_person(name), third_person(verb)
        yield participle_of(name), participle
        if name == "cast":
            yield "caster", f"{participle.removesuffix('ing')}er"


def as_one_word(words: str) -> str:
    """Return words as a command or a help topic spells them: in lower case, with hyphens."""
    return "-".join(words.lower().split())


class Terms:
    """A world's own words and command names. Without any, every method returns what it is given."""

    def __init__(self, chosen: Mapping[str, TermWording]) -> None:
        following = {name: chosen[leader] for name, leader in _FOLLOWS.items() if leader in chosen}
        chosen = following | dict(chosen)
        forms = [(*form, own) for name, own in chosen.items() for form in _forms(name, own)]
        if (pound := chosen.get("pound")) and "lb" not in chosen:
            forms.append(("lb", pound.plural or plural_of(pound.word), pound))
        self.words = {standard: word for standard, word, _ in forms if word != standard}
        """The world's word for each form of a standard word that it has changed."""
        self._articles = {standard: own.article for standard, _, own in forms}
        names = self.words | {name: own.word for name, own in chosen.items()}
        self.commands = {
            name: as_one_word(names[name]) for name in COMMANDS if names.get(name, name) != name
        }
        """The world's name for each command that it has renamed. `spells` follows `spell`."""
        longest_first = sorted(self.words, key=len, reverse=True)
        changed = "|".join(word.replace(" ", r"\s+") for word in longest_first) or "(?!)"
        self._pattern = re.compile(
            rf"\{{[^{{}}]*\}}|<[a-z-]+:|{_OTHER_SENSES}|`(?P<command>[^`]*)`"
            rf"|(?<![\w%-])(?P<article>an?\s+)?(?P<word>{changed})(?![\w-])",
            re.IGNORECASE,
        )

    def word(self, standard: str) -> str:
        """Return the world's word for a standard one, such as `coins` or `piety`."""
        return self.words.get(standard, standard)

    def command(self, name: str) -> str:
        """Return the world's name for a command."""
        return self.commands.get(name, name)

    def command_line(self, line: str) -> str:
        """Return a line that a player could type, with its command renamed and the rest intact."""
        name, space, rest = line.partition(" ")
        return f"{self.command(name)}{space}{rest}"

    def reword(self, text: str) -> str:
        """Return the game's own text in the world's words. `{fields}` are left as they are."""
        if not (self.words or self.commands):
            return text
        text = self._pattern.sub(self._replacement, text)
        return _QUESTION.sub(lambda verb: capitalised(self.command(verb[0].lower())), text)

    def reword_example(self, line: str) -> str:
        """Return an example of what to type in the world's words, unless it is for staff."""
        name, space, rest = line.partition(" ")
        if name in _TAKES_A_COMMAND and rest.partition(" ")[0] not in ("remove", "list"):
            rest = self.command_line(rest)
        elif name not in (*COMMANDS, "when", "prompt"):
            return line
        return f"{self.command(name)}{space}{self.reword(rest)}"

    def _replacement(self, found: re.Match[str]) -> str:
        if found["command"]:
            return f"`{self.reword_example(found['command'])}`"
        if not (written := found["word"]):
            return found[0]
        standard = " ".join(written.lower().split())
        own = self.words[standard]
        if written[0].isupper():
            own = own.upper() if written.isupper() and written != "HP" else capitalised(own)
        if not found["article"]:
            return own
        article = self._articles[standard] or article_for(own)
        return f"{capitalised(article) if found[0][0].isupper() else article} {own}"

    def in_standard_words(self, typed: str, *standard_words: str) -> str:
        """Return typed text with the world's words for these standard ones changed back."""
        for standard in standard_words:
            if own := self.words.get(standard):
                typed = re.sub(rf"(?i)(?<![\w-]){re.escape(own)}(?![\w-])", standard, typed)
        return typed
