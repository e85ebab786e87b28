"""Checks that everything a file names exists.

It goes by the ids that files define, not by what validated, so a faulty room still exists for the
exits that lead to it. Where a file cannot be read, what it might define is taken to exist.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import Any, get_args

from combat.fighter import PartKind
from content.loading.document import Flaw, validate
from content.loading.normalizer import Mention
from content.schema.characters import Skill
from content.schema.creatures import CreatureDef
from content.schema.fighting import Body
from content.schema.sections import FALLBACK_SECTIONS, SHARED_SECTIONS, ZONE_SECTIONS, singular
from content.schema.values import BASE_ZONE, fold, fold_words, parse_id
from content.text.errors import quoted
from content.text.phrases import listed
from content.text.suggestions import Suggester, suggestion_clause


def ids_in(tree: Mapping[str, Any] | None, section: str) -> Mapping[str, Any] | None:
    """None if they cannot be told."""
    ids = None if tree is None else tree.get(section, {})
    return ids if isinstance(ids, dict) else None


def rewrite(tree: Any, mention: Mention, text: str) -> None:
    """Puts other text in place of a mention that is a whole value."""
    for step in mention.location[:-1]:
        tree = tree[step]
    tree[mention.location[-1]] = text


def _is_id(text: str) -> bool:
    try:
        return bool(parse_id(text))
    except ValueError:
        return False


def _in_a_draft(text: str) -> str:
    return f"{quoted(text)} is in a draft, and the open world names a draft only in an exit"


class Directory:
    """Every id of a world."""

    def __init__(self, base: Mapping[str, Any] | None, drafts: Collection[str] = ()) -> None:
        self._drafts = drafts
        self._base = base
        self._suggester = Suggester()
        self._zones: dict[str, dict[str, Collection[str] | None]] = {
            BASE_ZONE: dict.fromkeys(ZONE_SECTIONS, ())
            | {section: ids_in(base, section) for section in SHARED_SECTIONS}
        }

    def add_zone(self, zone: str, ids: dict[str, Collection[str] | None]) -> None:
        # Which of two files of one name is meant cannot be told.
        self._zones[zone] = dict.fromkeys(ZONE_SECTIONS) if zone in self._zones else ids

    def flaws(self, mentions: list[Mention], zone: str) -> Iterator[Flaw]:
        bodies = {at[:-1]: fold(text) for kind, text, at, _ in mentions if kind == "bodies"}
        sound: set[tuple[str, str, str]] = set()  # A room is named by each of its neighbors.
        for kind, text, location, form in mentions:
            if (kind, text, form) in sound:
                continue
            if kind in ZONE_SECTIONS:
                message = self._missing_definition(kind, text, zone, form == "word")
                if message is None:
                    sound.add((kind, text, form))
            elif kind == "weak_spots":
                body = bodies.get(location[:-1], CreatureDef.model_fields["body"].default)
                message = self._missing_part(fold(text), body)
            else:
                # Validation already reports what is no id at all.
                is_word = kind == "aims" or form == "word" or _is_id(text)
                message = self._missing_word(kind, text) if is_word else None
            if message:
                yield location, message

    def full_id(self, kind: str, text: str) -> str | None:
        """What a bare id in world.yaml means. Raises LookupError unless one zone has it."""
        own = fold(text)
        if not _is_id(own):
            return None
        zones = {zone: ids for zone, ids in self._zones.items() if zone not in self._drafts}
        holders = [zone for zone, ids in zones.items() if own in (ids[kind] or ())]
        if len(holders) == 1 or BASE_ZONE in holders:
            return f"{holders[0]}/{own}"
        if holders:
            choices = listed([f"`{zone}/{own}`" for zone in holders[:5]], "or")
            raise LookupError(f"several zones have the {singular(kind)} `{own}`; write {choices}")
        if any(ids[kind] is None for ids in zones.values()):
            return None
        if drafts := self._holders[kind].get(own):
            raise LookupError(_in_a_draft(f"{drafts[0]}/{own}"))
        advice = self._suggester.advice(own, self._holders[kind])
        raise LookupError(f"no zone has the {singular(kind)} `{own}`{advice}")

    @cached_property
    def _holders(self) -> dict[str, dict[str, list[str]]]:
        holders: dict[str, dict[str, list[str]]] = {kind: {} for kind in ZONE_SECTIONS}
        for zone, sections in self._zones.items():
            for kind, ids in sections.items():
                for own in ids or ():
                    holders[kind].setdefault(own, []).append(zone)
        return holders

    def _missing_definition(self, kind: str, text: str, home: str, is_word: bool) -> str | None:
        zone, slash, own = text.rpartition("/")
        zone, own = fold(zone) if slash else home, fold(own)
        if zone in self._drafts and home not in self._drafts:
            return _in_a_draft(text)
        ids = self._zones[zone][kind] if zone in self._zones else ()
        if ids is None or own in ids or not (is_word or (_is_id(zone) and _is_id(own))):
            return None
        if kind in FALLBACK_SECTIONS and not slash:
            shared = self._zones[BASE_ZONE][kind]
            if shared is None or own in shared:
                return None
            ids = [*ids, *shared]
        if zone not in self._zones:
            others = [
                other for other in self._zones if other != BASE_ZONE or kind in SHARED_SECTIONS
            ]
            return f"unknown zone `{zone}` in {quoted(text)}{self._suggester.advice(zone, others)}"
        message = f"unknown {singular(kind)} {quoted(text)}"
        if holders := self._holders[kind].get(own):
            return message + suggestion_clause(f"{holders[0]}/{own}")
        if nearest := self._suggester.nearest(own, ids):
            return message + suggestion_clause(f"{zone}/{nearest}" if slash else nearest)
        for other in ZONE_SECTIONS:
            if own in (self._zones[zone][other] or ()):
                return f"{message}; that id is among the {other}"
        return message

    def _missing_word(self, kind: str, text: str) -> str | None:
        word = fold_words(text)
        choices: Collection[str] | None
        if kind == "aims":
            choices = self._aims
        elif kind == "schools":
            choices = self.skills_of_kind("school")
        else:
            choices = ids_in(self._base, kind)
        if choices is None or word in choices:
            return None
        return f"unknown {singular(kind)} {quoted(text)}{self._suggester.advice(word, choices)}"

    def _missing_part(self, part: str, body_id: str) -> str | None:
        body = self._bodies.get(body_id)
        if body is None or part not in get_args(PartKind):
            return None
        kinds: list[str] = list(dict.fromkeys(part.kind for part in body.parts.values()))
        if part in kinds:
            return None
        return f"the body `{body_id}` has no {part} for a weak spot; use {listed(kinds, 'or')}"

    def skills_of_kind(self, kind: str) -> list[str] | None:
        """With those whose kind is faulty, since they may be meant."""
        skills = ids_in(self._base, "skills")
        if skills is None or not all(isinstance(skill, dict) for skill in skills.values()):
            return None
        kinds = {name: fold(str(skill.get("kind"))) for name, skill in skills.items()}
        known = get_args(Skill.model_fields["kind"].annotation)
        return [name for name, its in kinds.items() if its == kind or its not in known]

    @cached_property
    def _bodies(self) -> dict[str, Body | None]:
        trees = ids_in(self._base, "bodies") or {}
        return {name: validate(Body, tree, BASE_ZONE)[0] for name, tree in trees.items()}

    @cached_property
    def _aims(self) -> list[str] | None:
        if not self._bodies or None in self._bodies.values():
            return None
        return sorted({aim for body in self._bodies.values() if body for aim in body.aims})
