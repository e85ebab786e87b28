"""Checks that every id that a file refers to exists.

It goes by the ids that files define, valid or not, so the exits to a room with an error are not
errors too. If a file cannot be parsed, anything that it might define is assumed to exist.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import Any, get_args

from combat.fighter import PartKind
from content.catalog.catalog import matching_ids, zone_of
from content.loading.document import UnlocatedError, validate
from content.loading.normalizer import Location, Mention
from content.loading.overlay import has_value
from content.schema.characters import Skill
from content.schema.creatures import CreatureDef
from content.schema.fighting import Body
from content.schema.sections import FALLBACK_SECTIONS, SHARED_SECTIONS, ZONE_SECTIONS, singular
from content.schema.values import BASE_ZONE, fold, fold_words, parse_id
from content.text.errors import quoted
from content.text.phrases import listed
from content.text.suggestions import Suggester, suggestion_clause

SKILL_KINDS = {"schools": "school", "style_skills": "style"}
"""The kinds of mention that name a skill, each with the `kind` that the skill must have."""
_SECTIONS_NAMED = dict.fromkeys(SKILL_KINDS, "skills") | {"topics": "help_pages"}
"""The section of the base that each kind of mention points into, where that is not its name."""


def named_by(mention: Mention) -> Location:
    """Return the section and id that a mention would name in the base."""
    own = fold_words(mention.text).removeprefix(f"{BASE_ZONE}/")
    return _SECTIONS_NAMED.get(mention.kind, mention.kind), own


def deciding_section(mention: Mention) -> str:
    """Return the section of the base whose contents decide whether a mention is valid."""
    if mention.kind in ("aims", "weak_spots"):
        return "bodies"
    return _SECTIONS_NAMED.get(mention.kind, mention.kind)


def ids_in(tree: Mapping[str, Any] | None, section: str) -> Mapping[str, Any] | None:
    """Return a section's definitions by id, or None if the file or the section is unreadable."""
    ids = None if tree is None else tree.get(section, {})
    return ids if isinstance(ids, dict) else None


def rewrite(tree: Any, mention: Mention, text: str) -> None:
    """Replace a mention in the tree with other text. The mention must be a whole value."""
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


class IdDirectory:
    """An index of every id that a world defines, for checking references."""

    def __init__(
        self,
        base: Mapping[str, Any] | None,
        drafts: Collection[str] = (),
        removed: Mapping[Location, Location] | None = None,
        additions: Collection[Location] = (),
    ) -> None:
        """Index a base's tree.

        `removed` holds what the world took out of the base, each with the removal that caused it.
        `additions` are the base's ids that may be newer than the world.
        """
        self._drafts, self._removed, self._additions = drafts, removed or {}, additions
        self._base = base
        self._suggester = Suggester()
        self._zones: dict[str, dict[str, Collection[str] | None]] = {
            BASE_ZONE: dict.fromkeys(ZONE_SECTIONS, ())
            | {section: ids_in(base, section) for section in SHARED_SECTIONS}
        }

    def add_zone(self, zone: str, ids: dict[str, Collection[str] | None]) -> None:
        # If two files claim one zone id, treat the zone's ids as unknown.
        self._zones[zone] = dict.fromkeys(ZONE_SECTIONS) if zone in self._zones else ids

    def missing_references(self, mentions: list[Mention], zone: str) -> Iterator[UnlocatedError]:
        """Yield an error for each mention, made in this zone, of an id that does not exist."""
        bodies = {one.location[:-1]: fold(one.text) for one in mentions if one.kind == "bodies"}
        # Checked already; each neighbor names the same room.
        verified: set[tuple[str, str, str]] = set()
        for mention in mentions:
            kind, text, location, form = mention.kind, mention.text, mention.location, mention.form
            if (kind, text, form) in verified:
                continue
            if kind in ZONE_SECTIONS:
                message = self._missing_definition(kind, text, zone, form == "word")
                if message is None:
                    verified.add((kind, text, form))
            elif kind == "weak_spots":
                body = bodies.get(location[:-1], CreatureDef.model_fields["body"].default)
                message = self._missing_part(fold(text), body)
            else:
                # Validation already reports text that is not a well-formed id.
                is_word = kind == "aims" or form == "word" or _is_id(text)
                message = self._missing_word(kind, text) if is_word else None
            if message:
                yield location, self._why_removed(named_by(mention)) or message

    def _why_removed(self, named: Location) -> str | None:
        """Return the error for naming something that the world took out of the base, if it did."""
        cause = self._removed.get(named)
        if cause is None or has_value(self._base, named):
            return None
        unknown = f"unknown {singular(str(named[0]))} `{named[1]}`"
        if cause in self._additions:
            return f"{unknown}; the base's is left out, as it does not fit this world.yaml"
        if cause[1] == named[1]:
            return f"{unknown}; world.yaml removes it"
        return f"{unknown}; it went with the base's {singular(str(cause[0]))} `{cause[1]}`"

    def full_id(self, kind: str, text: str) -> str | None:
        """Return the full id that a bare id in world.yaml means, or None if that cannot be known.

        Raise LookupError unless the base or exactly one open zone defines it.
        """
        own = fold(text)
        if not _is_id(own):
            return None
        zones = {zone: ids for zone, ids in self._zones.items() if zone not in self._drafts}
        found = matching_ids(own, zones, lambda one: own in (zones[zone_of(one)][kind] or ()))
        if len(found) > 1 and (kind, own) in self._additions:
            # The world meant its zone's, before the base had one too.
            found = [one for one in found if zone_of(one) != BASE_ZONE]
        if len(found) == 1 or f"{BASE_ZONE}/{own}" in found:
            return found[0]
        if found:
            choices = listed([f"`{full_id}`" for full_id in found[:5]], "or")
            raise LookupError(f"several zones have the {singular(kind)} `{own}`; write {choices}")
        if any(ids[kind] is None for ids in zones.values()):
            return None
        if drafts := self._zones_by_id[kind].get(own):
            raise LookupError(_in_a_draft(f"{drafts[0]}/{own}"))
        if why := self._why_removed((kind, own)):
            raise LookupError(why)
        advice = self._suggester.advice(own, self._zones_by_id[kind])
        raise LookupError(f"no zone has the {singular(kind)} `{own}`{advice}")

    @cached_property
    def _zones_by_id(self) -> dict[str, dict[str, list[str]]]:
        """Return the zones that define each bare id, by section."""
        defining_zones: dict[str, dict[str, list[str]]] = {kind: {} for kind in ZONE_SECTIONS}
        for zone, sections in self._zones.items():
            for kind, ids in sections.items():
                for own in ids or ():
                    defining_zones[kind].setdefault(own, []).append(zone)
        return defining_zones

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
        if defining_zones := self._zones_by_id[kind].get(own):
            return message + suggestion_clause(f"{defining_zones[0]}/{own}")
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
        elif kind == "topics":
            # A topic may also be a command, so only a page that has been removed is known to fail.
            return self._why_removed(("help_pages", word))
        elif kind in SKILL_KINDS:
            choices = self._skills_of_kind(SKILL_KINDS[kind])
        else:
            choices = ids_in(self._base, kind)
        if choices is None or word in choices:
            return None
        if kind == "style_skills":
            return f"the style `{word}` needs a skill of the same id, with `kind: style`"
        return f"unknown {singular(kind)} {quoted(text)}{self._suggester.advice(word, choices)}"

    def _missing_part(self, part: str, body_id: str) -> str | None:
        body = self._bodies.get(body_id)
        if body is None or part not in get_args(PartKind):
            return None
        kinds: list[str] = list(dict.fromkeys(part.kind for part in body.parts.values()))
        if part in kinds:
            return None
        return f"the body `{body_id}` has no {part} for a weak spot; use {listed(kinds, 'or')}"

    def _skills_of_kind(self, kind: str) -> list[str] | None:
        """Return the skills of a kind, and those whose kind is invalid, since they may be meant."""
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
