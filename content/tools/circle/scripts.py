"""Converts DG scripts that only speak, emote and wait into reactions, and reports the rest."""

import re
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from content.schema.reactions import MOST_REACTIONS, CreatureReactions, ItemReactions, RoomReactions
from content.tools.circle.id_index import Entry
from content.tools.circle.report import Guessed, LeftOut
from content.tools.circle.script_speech import CommandConverter, Unconvertible
from content.tools.circle.source_records import CircleWorld, Script
from content.tools.circle.zone_writer import Fields

Owner = Literal["mob", "object", "room"]

_SHARED_EVENTS = {1: "random", 2: "command"}
_EVENTS: dict[Owner, dict[int, str]] = {
    "mob": _SHARED_EVENTS
    | {3: "say", 5: "death", 6: "enter", 7: "enter", 10: "round", 11: "health", 16: "leave"},
    "object": _SHARED_EVENTS | {6: "get"},
    "room": _SHARED_EVENTS | {3: "say", 6: "enter", 16: "leave"},
}
"""The event that each bit of a script's trigger flags means, for each kind of owner."""
_EVEN_WHEN_EMPTY = 1
_SCHEMAS: dict[Owner, TypeAdapter[object]] = {
    "mob": TypeAdapter(CreatureReactions),
    "object": TypeAdapter(ItemReactions),
    "room": TypeAdapter(RoomReactions),
}

_IS_PLAYER = re.compile(r"if\W*(?:%actor\.is_pc%|%actor\.vnum% *== *-1)\W*", re.IGNORECASE)
_NOUN = re.compile(r"if[ (]*(?:%arg% *[=/]= *([a-z]+)|([a-z]+) */= *%arg%)[ )]*", re.IGNORECASE)
_RANDOM_SWITCH = re.compile(
    r"(?:(?:eval|set) (\w+) %random\.(\d{1,3})%\nswitch %\1%|switch %random\.(\d{1,3})%)"
    r"\n(.*)\ndone",
    re.DOTALL,
)
_LABELS = re.compile(r"\A(?:\s*(?:case \d{1,3}|default)\b)*")


def _lines(script: Script) -> list[str]:
    """Return a script's lines without comments, or a test for a player, which always holds here."""
    lines = [line for line in map(str.strip, script.body.split("\n")) if line and line[0] != "*"]
    while lines and lines[-1] == "halt":
        lines.pop()
    guard = next((at for at, line in enumerate(lines) if not line.startswith("wait")), 0)
    if lines and _IS_PLAYER.fullmatch(lines[guard]) and lines[-1] == "end":
        return lines[:guard] + lines[guard + 1 : -1]
    return lines


def _choices(lines: list[str]) -> list[tuple[float, list[str]]]:
    """Return the branches of a `switch` on a random number, each with its probability."""
    switch = _RANDOM_SWITCH.fullmatch("\n".join(lines))
    if switch is None:
        return [(1, lines)]
    sides = max(1, int(switch[2] or switch[3]))
    untaken, choices = set(range(1, sides + 1)), []
    for branch in re.split(r"(?m)^break$", switch[4]):
        body = _LABELS.sub("", branch)
        labels = branch.removesuffix(body)
        cases = {int(case) for case in re.findall(r"\d+", labels)}
        taken = untaken if "default" in labels else untaken & cases
        untaken = untaken - taken
        if taken and body.strip():
            choices.append((len(taken) / sides, body.strip().split("\n")))
    return choices


def _command(script: Script, lines: list[str]) -> tuple[str, list[str]]:
    """Return a command script's trigger, and its lines without any test of the command's noun."""
    verb = script.argument.strip().lower()
    if not re.fullmatch("[a-z]{3,}", verb):
        raise Unconvertible
    if lines and (noun := _NOUN.fullmatch(lines[0])) and lines[-1] == "end":
        end = -3 if lines[-3:-1] == ["else", "return 0"] else -1
        return f"verb {verb} {noun[1] or noun[2]}", lines[1:end]
    return f"verb {verb}", lines


def _phrases(script: Script) -> list[str]:
    heard = script.argument.strip()
    if heard.startswith("*"):
        return ["say"]
    found = re.findall(r'"([^"]+)"|(\S+)', heard) if script.number else [(heard, "")]
    phrases = [" ".join(re.findall(r"\w+", quoted or word)) for quoted, word in found]
    return [f"say {phrase}" for phrase in phrases if phrase]


def _reactions(script: Script, event: str, converter: CommandConverter) -> list[Fields]:
    lines, chance, conditions = _lines(script), min(script.number, 100), []
    when = [event]
    match event:
        case "random":
            when, lines = ["every 13s"], [line for line in lines if line != "return 0"]
        case "round":
            when, conditions = ["every 2s"], ["fighting"]
        case "health":
            when, chance = [f"health below {min(script.number + 1, 100)}%"], 100
        case "say":
            when, chance = _phrases(script), 100
        case "command":
            trigger, lines = _command(script, lines)
            when, chance = [trigger], 100
    reactions: list[Fields] = []
    # Each branch is rolled by itself, which is only as good for what happens again and again.
    branches = _choices(lines) if event in ("random", "round") else [(1, lines)]
    for share, branch in branches:
        steps = converter.steps(branch, has_actor=event != "random")
        odds = [f"chance {max(1, round(chance * share))}%"] if chance * share < 100 else []
        if steps and chance > 0:
            reactions.append(
                {
                    "when": when[0] if len(when) == 1 else when,
                    "if": [*conditions, *odds],
                    "do": steps,
                }
            )
    return reactions


def _converted(script: Script, owner: Owner, converter: CommandConverter) -> list[Fields]:
    known = _EVENTS[owner]
    bits = [bit for bit in range(64) if (script.events & ~_EVEN_WHEN_EMPTY) >> bit & 1]
    if not known.keys() >= {*bits}:
        return []
    try:
        events = dict.fromkeys(known[bit] for bit in bits)
        reactions = [each for event in events for each in _reactions(script, event, converter)]
        _SCHEMAS[owner].validate_python(reactions)
    except (Unconvertible, ValidationError):
        return []
    return reactions


def convert_scripts(
    vnums: list[int], owner: Owner, entry: Entry, source: CircleWorld, sex: int = 0
) -> list[Fields]:
    reactions: list[Fields] = []
    for vnum in vnums:
        converter = CommandConverter(entry, sex, is_mob=owner == "mob")
        script = source.scripts.get(vnum)
        if script:
            plain = entry.cleaner.plain
            script = script._replace(argument=plain(script.argument), body=plain(script.body))
        found = _converted(script, owner, converter) if script else []
        if not found or len(reactions) + len(found) > MOST_REACTIONS:
            entry.cleaner.note(LeftOut.SCRIPT if script else LeftOut.MISSING_SCRIPT)
        else:
            entry.cleaner.note(Guessed.REACTION)
            reactions += found
    return reactions
