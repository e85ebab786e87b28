"""Checks that the source and `content/base/messages` agree, by reading the source's syntax."""

import ast
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest

from content.loading.base_files import load_base

ROOT = Path(__file__).parents[1]
FOLDERS_WITHOUT_ENGLISH = ("world", "server/commands")
STILL_IN_ENGLISH = (
    "server/commands/building/command_checks.py",  # Warnings on builders' files are no messages.
)
"""The paths that may hold sentences which are not messages."""
ID_PARAMETERS = ("message", "message_id", "question")
SENTENCE = re.compile(
    r"""
    [A-Z][a-z']*\ [a-z{`].*[.?!]    # Starts with a capital and has a full stop.
    | ^\{\}.*\ [a-z]+[.?!]          # Starts with a name and has a full stop.
    | ^[A-Z][a-z]+[.?!]$            # One word and a full stop.
    | (?:\b[a-z']+,?\ ){3}[a-z]+    # Four words in a row.
    """,
    re.VERBOSE,
)


@dataclass
class Source:
    path: str
    nodes: list[ast.AST]

    @classmethod
    def parse(cls, path, text):
        return cls(path, list(ast.walk(ast.parse(text))))

    def of_type(self, *kinds):
        return [node for node in self.nodes if isinstance(node, kinds)]


@dataclass
class Use:
    """A call that names one message, or one of several, and the words that it passes."""

    place: str
    ids: list[str]
    words: set[str] | None
    """None if the call passes `**words` on."""


@cache
def project_sources():
    folders = "combat", "world", "server"
    paths = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    paths.append(ROOT / "content/text/messages.py")
    return [Source.parse(path.relative_to(ROOT).as_posix(), path.read_text()) for path in paths]


def functions_taking_ids(sources):
    """Map the name of each function that takes a message id to its position and other parameters.

    Such a function takes `**words`, or a `str | Message`. A class stands for its `__init__`.
    """
    found = {}
    for source in sources:
        names = {
            member: owner.name
            for owner in source.of_type(ast.ClassDef)
            for member in owner.body
            if getattr(member, "name", "") == "__init__"
        }
        for function in source.of_type(ast.FunctionDef, ast.AsyncFunctionDef):
            signature = function.args
            parameters = [p for p in (*signature.posonlyargs, *signature.args) if p.arg != "self"]
            takes_words = signature.kwarg is not None and signature.kwarg.arg == "words"
            for position, parameter in enumerate(parameters):
                if parameter.arg in ID_PARAMETERS and (
                    takes_words or ast.unparse(parameter).endswith("str | Message")
                ):
                    keywords = {each.arg for each in (*signature.args, *signature.kwonlyargs)}
                    found[names.get(function, function.name)] = position, keywords
    return found


def literals_in(expression):
    """Return the strings that an expression may be, if it is a literal or a choice of them."""
    if isinstance(expression, ast.IfExp):
        return literals_in(expression.body) + literals_in(expression.orelse)
    if isinstance(expression, ast.Constant) and isinstance(expression.value, str):
        return [expression.value]
    return []


def uses_in(sources):
    functions = functions_taking_ids(sources)
    for source in sources:
        for call in source.of_type(ast.Call):
            name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
            if name not in functions:
                continue
            position, own_keywords = functions[name]
            if position < len(call.args) and (ids := literals_in(call.args[position])):
                words = {keyword.arg for keyword in call.keywords} - own_keywords
                yield Use(f"{source.path}:{call.lineno}", ids, None if None in words else words)


def strings_in(source):
    """Yield each string's line and text, with `{}` for an f-string's values.

    Docstrings are left out, and so are errors that only a programmer reads.
    """
    skipped = {node.value for node in source.of_type(ast.Expr)}
    skipped |= {part for node in source.of_type(ast.JoinedStr) for part in node.values}
    for call in source.of_type(ast.Call):
        if getattr(call.func, "id", "").endswith("Error"):
            skipped.update(call.args)
    # A string that is split at once is a list of words.
    skipped |= {node.value for node in source.of_type(ast.Attribute) if node.attr == "split"}
    # An assignment to `__doc__` is a command's help.
    for node in source.of_type(ast.Assign):
        if getattr(node.targets[0], "attr", "") == "__doc__":
            skipped.add(node.value)
    for node in source.of_type(ast.Constant, ast.JoinedStr):
        if node in skipped:
            continue
        if isinstance(node, ast.JoinedStr):
            parts = (part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
            yield node.lineno, "".join(parts)
        elif isinstance(node.value, str):
            yield node.lineno, node.value


def fields_of(phrase):
    return set(re.findall(r"\{(\w+)(?:\.verbatim)?\}", phrase)) - {"actor", "target"}


def missing_messages(sources, messages):
    uses = uses_in(sources)
    return [f"{use.place}: {each}" for use in uses for each in use.ids if each not in messages]


def mismatched_words(sources, messages):
    """List the calls whose words are not the fields of the messages that they may name."""
    problems = []
    for use in uses_in(sources):
        if use.words is not None and all(each in messages for each in use.ids):
            fields = set().union(*(fields_of(messages[each]) for each in use.ids))
            if fields != use.words:
                problems.append(f"{use.place}: {use.ids} and {sorted(fields ^ use.words)}")
    return problems


def unused_messages(sources, messages):
    """List the ids that no string spells, whether whole or as in `f"now-{posture}"`."""
    strings = {text for source in sources for _, text in strings_in(source)}
    patterns = [
        text.replace("{}", "[a-z-]*")
        for text in strings
        if re.fullmatch(r"(?:[a-z-]|\{\})+", text) and "-" in text and re.search("[a-z]", text)
    ]
    spelled = re.compile("|".join(pattern for pattern in patterns if "*" in pattern))
    return [each for each in messages if each not in strings and not spelled.fullmatch(each)]


def english_sentences(sources, _messages=None):
    return [
        f"{source.path}:{line}: {text}"
        for source in sources
        for line, text in strings_in(source)
        if SENTENCE.search(text)
    ]


def test_every_id_that_the_code_names_has_a_message():
    assert missing_messages(project_sources(), load_base().messages) == []


def test_the_words_passed_are_the_fields_of_the_message():
    assert mismatched_words(project_sources(), load_base().messages) == []


def test_every_message_is_used():
    assert unused_messages(project_sources(), load_base().messages) == []


@pytest.mark.parametrize("folder", FOLDERS_WITHOUT_ENGLISH)
def test_no_sentence_is_written_in_the_code(folder):
    sources = [source for source in project_sources() if source.path.startswith(folder)]
    sources = [source for source in sources if not source.path.startswith(STILL_IN_ENGLISH)]
    assert sources
    assert english_sentences(sources) == []


@pytest.mark.parametrize(
    ("check", "mistake"),
    [
        (missing_messages, 'tell("door-shut", door=door)'),
        (missing_messages, 'tell("door-locked" if locked else "door-shut", door=door)'),
        (mismatched_words, 'tell("door-locked")'),
        (mismatched_words, 'tell("door-locked", door=door, key=key)'),
        (unused_messages, '"door-locked"'),
        (english_sentences, 'write("The door is locked.")'),
        (english_sentences, 'write(f"{door} is locked.")'),
    ],
)
def test_each_check_finds_its_mistake(check, mistake):
    def problems_in(line):
        code = f"def tell(message, /, *, tone, **words): ...\n{line}"
        return check([Source.parse("example.py", code)], {"door-locked": "{door} [are] locked."})

    assert len(problems_in(mistake)) == 1
    assert problems_in('tell("door-locked", door=door, tone="notice")') == []
