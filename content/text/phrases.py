"""Phrase templates: one sentence that is worded differently for the actor, target and onlookers.

For example, `{actor} [slash] {target's} {part}.` reads "You slash the rat's neck." to the actor and
"Ann slashes your neck." to the target.

A party is `actor` or `target`, written plain, with `'s`, or with `.his`, `.him` or `.himself`. A
verb in brackets agrees with the first party that its sentence names plainly or, before any such
party, with a field right in front of it: `{actor's} {weapon} [glow]`. Any other field is filled
from given words, which stay text whatever they hold. A field that opens a sentence gets a capital,
unless it is written as `{id.verbatim}`.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any, Literal, NamedTuple

from content.text.grammar import agreeing, is_plural, third_person

Viewpoint = Literal["actor", "target", "onlooker"]

SWING_FIELDS = ("part", "damage", "weapon", "spell")
_PARTIES = ("actor", "target")
_VERB = "[a-z]+(?:-[a-z]+)*"
_TOKEN = re.compile(rf"\{{(actor|target)('s|\.his|\.himself|\.him)?\}}|\[({_VERB})\]")
_FIELD_AND_VERB = re.compile(rf"\{{(?!actor\}}|target\}})(\w+)\}} \[({_VERB})\]")
_FIELD = re.compile(r"\{([\w.]+)\}")
_VERBATIM = ".verbatim"
_ENDS_AS_SENTENCE = re.compile(r"""[.!?:]['")]*$""")
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_FORMS = {
    None: ("name", "you"),
    "'s": ("possessive", "your"),
    ".his": ("his", "your"),
    ".him": ("him", "you"),
    ".himself": ("himself", "yourself"),
}
_PRONOUNS = {
    "it": ("its", "it", "itself"),
    "he": ("his", "him", "himself"),
    "she": ("her", "her", "herself"),
    "they": ("their", "them", "themself"),
}


class Names(NamedTuple):
    """The name, possessive and pronouns by which phrases refer to one character or creature.

    This is a tuple because `render` reads its fields by index for every swing.
    """

    name: str
    possessive: str
    his: str
    him: str
    himself: str
    plural: bool = False
    opening_name: str = ""
    opening_possessive: str = ""
    """Like `opening_name`, capitalised in advance because most sentences begin with a name."""


_NAME_FIELDS = {
    f"{party}.{form}": (party, place)
    for party in range(len(_PARTIES))
    for place, form in enumerate(Names._fields)
}


@lru_cache(maxsize=64)  # Enough for the simulator; more would only keep players who left.
def names_for(name: str, pronoun: str) -> Names:
    """Return the forms of a name, given the pronoun (`it`, `he`, `she` or `they`) that it takes."""
    known, plural = definite(name), is_plural(name) and pronoun in ("it", "they")
    possessive = f"{known}'" if plural and known.endswith("s") else f"{known}'s"
    pronouns = ("their", "them", "themselves") if plural else _PRONOUNS[pronoun]
    return Names(known, possessive, *pronouns, plural, capitalised(known), capitalised(possessive))


def without_article(name: str) -> str:
    first, _, rest = name.partition(" ")
    return rest if rest and first.lower() in ("a", "an", "the", "some") else name


def definite(name: str) -> str:
    """Return a name with `the` in place of its article. A proper name is returned unchanged."""
    bare = without_article(name)
    return name if bare == name else f"the {bare}"


def capitalised(text: str) -> str:
    """Return the text with its first letter in upper case and the rest unchanged."""
    first = text[:1]
    return text if first.isupper() else first.upper() + text[1:]


def listed(words: list[str], joiner: str = "and") -> str:
    """Join words as an English list: `a, b and c`."""
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def stacked(lines: Iterable[str]) -> list[str]:
    """Return the lines with repeats merged into one line with a count: `a pelt (x3)`."""
    lines = list(lines)
    if len(set(lines)) == len(lines):
        return lines  # This saves 4% of a `look` in a fight.
    counts: dict[str, int] = {}
    for line in lines:  # A Counter takes longer to set up than a room takes to count.
        counts[line] = counts.get(line, 0) + 1
    return [line if count == 1 else f"{line} (x{count})" for line, count in counts.items()]


def counted(count: int, noun: str) -> str:
    """Return a number and a noun that is plural if it needs to be: `1 room`, `2,000 rooms`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def clause(subject: str, verb: str) -> str:
    """Return a capitalised subject with a verb that agrees: `A cap costs`, `Some gloves cost`."""
    return f"{capitalised(subject)} {agreeing(verb, subject)}"


def _as_read_by(sentence: str, view: Viewpoint, reflexive: bool, plural: tuple[bool, bool]) -> str:
    """Conjugate a sentence's verbs and write `you` for its reader.

    Every other name is left as a numbered field, such as `{0.his}`.
    """
    plain = (match[1] for match in _TOKEN.finditer(sentence) if match[1] and not match[2])
    subject = next(plain, None)
    readers = _PARTIES if reflexive and view != "onlooker" else (view,)

    def replace(match: re.Match[str]) -> str:
        party, form, verb = match.groups()
        if verb:
            many = subject is not None and plural[_PARTIES.index(subject)]
            return verb if many or subject in readers else third_person(verb)
        if reflexive and subject == "actor" and party == "target":
            form = {None: ".himself", "'s": ".his"}.get(form, form)
        attribute, second_person = _FORMS[form]
        return second_person if party in readers else f"{{{_PARTIES.index(party)}.{attribute}}}"

    return _TOKEN.sub(replace, sentence)


_Slot = tuple[int, Any, bool, str]
"""A field to fill: its source (0 actor, 1 target, 2 words), its key there, whether it needs a
capital, and the text that follows it.
"""


@lru_cache(maxsize=8192)
def _template(
    phrase: str,
    view: Viewpoint,
    reflexive: bool,
    actor_plural: bool,
    target_plural: bool,
    is_fragment: bool,
) -> tuple[str, list[_Slot]] | None:
    """Compile a phrase for one kind of reader into its opening text and the slots that follow.

    Return None if a verb must first be made to agree with one of the given words.
    """
    if _agreeing_with_fields(phrase, defaultdict(str)) != phrase:
        return None
    plural = actor_plural, target_plural
    sentences = [_as_read_by(each, view, reflexive, plural) for each in _SENTENCE_END.split(phrase)]
    opens = []
    for number, sentence in enumerate(sentences):
        needs_capital = number > 0 or not is_fragment
        if needs_capital:
            sentences[number] = capitalised(sentence)
        opens += [needs_capital and found.start() == 0 for found in _FIELD.finditer(sentence)]
    start, *rest = _FIELD.split(" ".join(sentences))
    slots: list[_Slot] = []
    for name, is_opener, after in zip(rest[::2], opens, rest[1::2], strict=True):
        if name.endswith(_VERBATIM):
            name, is_opener = name.removesuffix(_VERBATIM), False
        if is_opener and (opening := name.replace(".", ".opening_")) in _NAME_FIELDS:
            name, is_opener = opening, False
        source, key = _NAME_FIELDS.get(name, (len(_PARTIES), name))
        slots.append((source, key, is_opener, after))
    return start, slots


def _agreeing_with_fields(phrase: str, words: Mapping[str, object]) -> str:
    """Conjugate each bracketed verb whose subject is a field, as in `{weapon} [glow]`."""

    def replace(match: re.Match[str]) -> str:
        before = _SENTENCE_END.split(phrase[: match.start()])[-1]
        if "{actor}" in before or "{target}" in before:
            return match[0]
        return f"{{{match[1]}}} {agreeing(match[2], str(words[match[1]]))}"

    return _FIELD_AND_VERB.sub(replace, phrase)


def render(
    phrase: str,
    view: Viewpoint,
    actor: Names,
    target: Names,
    words: Mapping[str, object],
    reflexive: bool = False,
    is_fragment: bool = False,
) -> str:
    """Return a phrase as one reader sees it, with its names, verbs and fields filled in.

    `reflexive` says that the actor is also the target. A fragment does not get an opening capital.
    """
    template = _template(phrase, view, reflexive, actor.plural, target.plural, is_fragment)
    if template is None:
        agreed = _agreeing_with_fields(phrase, words)
        return render(agreed, view, actor, target, words, reflexive, is_fragment)
    text, slots = template
    sources: tuple[Any, ...] = actor, target, words
    for source, key, is_opener, after in slots:
        word = sources[source][key]
        text = f"{text}{capitalised(str(word)) if is_opener else word}{after}"
    return text


_READER = names_for("you", "they")


def fill(phrase: str, words: Mapping[str, object]) -> str:
    """Return a phrase filled in for a single reader, who is `you` as both actor and target.

    A phrase with no closing punctuation is a fragment, such as a label, and gets no capital.
    """
    return _filler(phrase)(words)


@lru_cache(maxsize=4096)
def _filler(phrase: str) -> Callable[[Mapping[str, object]], str]:
    """Compile a phrase into the function that `fill` calls with the words.

    Most phrases need nothing done to their words, and `%` fills those in half the time.
    """
    is_fragment = not _ENDS_AS_SENTENCE.search(phrase)
    template = _template(phrase, "actor", True, _READER.plural, _READER.plural, is_fragment)
    if template is None or any(is_opener for _, _, is_opener, _ in template[1]):
        return partial(
            render, phrase, "actor", _READER, _READER, reflexive=True, is_fragment=is_fragment
        )
    start, slots = template
    fields = (f"%({key})s{after.replace('%', '%%')}" for _, key, _, after in slots)
    return "".join((start.replace("%", "%%"), *fields)).__mod__


def check_verb(verb: str) -> str:
    """Return a builder's verb, or raise ValueError if it cannot go in a phrase's brackets."""
    if not re.fullmatch(_VERB, verb):
        raise ValueError(f"{verb!r} is not a verb; use the letters a to z, as in bite or head-butt")
    return verb


def check_phrase(phrase: str, fields: tuple[str, ...] = SWING_FIELDS) -> str:
    """Return a builder's phrase, or raise ValueError if it has a field that cannot be filled."""
    rest = _TOKEN.sub(" ", phrase)
    for field in fields:
        rest = rest.replace(f"{{{field}}}", " ").replace(f"{{{field}{_VERBATIM}}}", " ")
    if stray := re.search(r"\{[^{}]*\}?|\}", rest):
        known = ", ".join(f"{{{field}}}" for field in (*_PARTIES, *fields))
        raise ValueError(f"`{stray[0]}` is not a field; the fields are {known}")
    return phrase
