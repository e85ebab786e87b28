"""English nouns and verbs: which names are plural, and the forms that agree with them."""

import re
from functools import lru_cache

_IRREGULAR_PLURALS = {
    "children": "child",
    "dice": "die",
    "feet": "foot",
    "geese": "goose",
    "lice": "louse",
    "men": "man",
    "mice": "mouse",
    "oxen": "ox",
    "people": "person",
    "staves": "staff",
    "teeth": "tooth",
    "women": "woman",
}
_SINGULAR_ENDINGS = ("ss", "us", "is", "'s", "lens", "canvas", "atlas", "chaos", "gas", "news")
_AFTER_THE_HEAD = re.compile(r",| \(| (?:of|with|in|on|from|for|that|who|made|named|called) ")


@lru_cache(maxsize=512)
def is_plural(name: str) -> bool:
    """Return whether a name is plural, judging by its article and its main noun.

    `some gloves` and `the boots of a giant` are plural; `some moss` and `a pair of boots` are not.
    """
    words = _AFTER_THE_HEAD.split(name)[0].split()
    if not words or words[0].lower() in ("a", "an", "one"):
        return False
    if words[-1][0].isupper() and words[0].lower() != "some":  # Such as James, or old Silas.
        return False
    head = words[-1].lower()
    return head in _IRREGULAR_PLURALS or (head[-1] == "s" and not head.endswith(_SINGULAR_ENDINGS))


@lru_cache(maxsize=256)
def singulars(word: str) -> frozenset[str]:
    """Return every word that this word might be the plural of.

    Some of the guesses are not real words, which is harmless because they match no keyword.
    """
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))
    guesses = {word.removesuffix(many) + one for many, one in endings if word.endswith(many)}
    guesses.add(_IRREGULAR_PLURALS.get(word, ""))
    return frozenset(guess for guess in guesses if len(guess) > 1 and not word.endswith("ss"))


def third_person(verb: str) -> str:
    """Return the form of a verb that follows `he`: `slashes` for `slash`, `is` for `are`."""
    if verb in ("are", "have"):
        return "is" if verb == "are" else "has"
    if verb.endswith(("s", "sh", "ch", "x", "z", "o")):
        return f"{verb}es"
    return re.sub(r"(?<=[^aeiou])y$", "ie", verb) + "s"


def agreeing(verb: str, subject: str) -> str:
    """Return the form of a verb, given as it follows `they`, that agrees with the subject."""
    return verb if is_plural(subject) else third_person(verb)


def plural_of(noun: str) -> str:
    """Return the regular plural of a noun. One that looks plural, like `species`, is unchanged."""
    if noun.isupper() or is_plural(noun):
        return noun
    return f"{noun}s" if noun.endswith("o") else third_person(noun)


def participle_of(verb: str) -> str:
    """Return the regular form of a verb in -ing: `running` for `run`, `using` for `use`."""
    if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", verb):
        return f"{verb}{verb[-1]}ing"
    return re.sub(r"(?<=[^e])e$", "", verb) + "ing"


def article_for(noun: str) -> str:
    """Return `a` or `an`, judging by the noun's first letters."""
    return "an" if re.match(r"(?i)(?!uni|us[ae]|uti|eu)[aeiou]", noun) else "a"
