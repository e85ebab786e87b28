"""Converts the commands of a DG script that speak, emote or wait into the steps of a reaction."""

import re

from content.loading.loader import load_base
from content.text.grammar import third_person
from content.tools.circle.id_index import Entry

Step = dict[str, object]

_WAIT = re.compile(r"(\d{1,4}) *(s|t|$)")
_SECONDS = {"s": 1, "t": 75, "": 0.1}
"""The seconds in each unit of `wait`: a second, a game hour and a pulse."""
_PRONOUNS = {1: ("he", "his", "him"), 2: ("she", "her", "her")}
_ACTOR = {"name%'s": "{target's}", "hisher%": "{target.his}", "himher%": "{target.him}"}
_ACTOR_DOES = re.compile(r"%actor\.(?:name|heshe)%([^.!?%]*)", re.IGNORECASE)
_VERB_PLACES = re.compile(r"(?:^ |(?<= and) |(?<= then) )([a-z]+)\b")
_IRREGULAR = {"is": "are", "has": "have"}
_NO_VERBS = ("as", "his", "its", "this", "was", "towards")
_TO_ACTOR = re.compile(r"%actor(?:\.name)?% *", re.IGNORECASE)


class Unconvertible(Exception):
    """Raised when a script does something that a reaction cannot."""


def _agreeing(match: re.Match[str]) -> str:
    word = match[1]
    stem = re.sub(r"(?<=\w\w)ies$", "ys", word)
    stem = _IRREGULAR.get(word) or re.sub(r"(?:(?<=sh|ch|ss|go|do)e|(?<=x)e)?s$", "", stem)
    is_verb = third_person(stem) == word and word not in _NO_VERBS
    return f" [{stem}]" if is_verb else match[0]


def _player_clause(match: re.Match[str]) -> str:
    """Rewrite a clause about the player with bracketed verbs, so that they agree with "you"."""
    return "{target}" + _VERB_PLACES.sub(_agreeing, match[1])


class CommandConverter:
    """Converts script commands on behalf of one mob, object or room."""

    def __init__(self, entry: Entry, sex: int, is_mob: bool) -> None:
        self._is_mob = is_mob
        pronouns = zip(
            ("heshe", "hisher", "himher"), _PRONOUNS.get(sex, ("it", "its", "it")), strict=True
        )
        self._own = {"name": entry.name, "shortdesc": entry.name, **dict(pronouns)}

    def _text(self, text: str, is_phrase: bool = True) -> str:
        text = re.sub(r"%self\.(\w+)%", lambda own: self._own.get(own[1], own[0]), text)
        text = text.translate(str.maketrans("{}[]", "()()"))
        if is_phrase:
            for variable, field in _ACTOR.items():
                text = text.replace(f"%actor.{variable}", field)
            text = _ACTOR_DOES.sub(_player_clause, text)
        else:
            text = text.replace("%actor.name%", "{target}")
        if re.search(r"%[\w.()]+%", text):
            raise Unconvertible
        return " ".join(text.replace("%%", "%").split())

    def _step(self, command: str, rest: str) -> Step | None:
        aimed = _TO_ACTOR.match(rest)
        said = rest[aimed.end() :] if aimed else rest
        social = load_base().socials.get(command) if self._is_mob else None
        match re.sub(r"^%(\w+)%$|^[mow](echo|send|echoaround)$", r"\1\2", command):
            case "say" if self._is_mob:
                return {"say": self._text(rest, is_phrase=False)}
            case "tell" | "whisper" if self._is_mob and aimed:
                return {"tell": f"{{actor}} tells you, '{self._text(said)}'"}
            case "emote" | "me" if self._is_mob:
                return {"echo": f"{{actor}} {self._text(rest)}"}
            case "echo":
                return {"echo": self._text(rest)}
            case "send" if aimed:
                return {"tell": self._text(said)}
            case "echoaround" if aimed:
                self._text(said)
                return None  # No step speaks to the others alone.
            case "wait" if time := _WAIT.match(rest.lower()):
                seconds = int(time[1]) * _SECONDS[time[2]]
                return {"wait": f"{seconds:g}s"} if seconds else None
            case "return" if rest == "1":
                return None
            case _ if social and not said:
                return {"echo": social.at if aimed and social.at else social.alone}
        raise Unconvertible

    def steps(self, lines: list[str], has_actor: bool) -> list[Step]:
        """Return a reaction's steps for a script's lines, or raise Unconvertible."""
        if not has_actor and any("%actor" in line for line in lines):
            raise Unconvertible
        commands = (line.partition(" ") for line in lines)
        steps = (self._step(command.lower(), rest.strip()) for command, _, rest in commands)
        kept = [step for step in steps if step and all(step.values())]
        while kept and "wait" in kept[-1]:
            kept.pop()
        return kept
