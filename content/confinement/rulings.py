"""Whether a change to the world may be made by whoever asks for it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from content.checker import Report, check_files
from content.confinement.concerns import concerns_of
from content.confinement.survey import Concern, Survey
from content.faults import EditRefused
from content.loader import WorldFiles
from content.phrases import counted
from content.reading.file_cache import PackedSources, worker_files
from content.schema.zone import Spawn

MOST_REASONS_TOLD = 5
ALLOWANCE = 60
"""In kills: the worth that confined builders may put into play in one open zone, in a burst."""
ALLOWANCE_AN_HOUR = 20
_NEVER = 10**12

Charges = dict[str, float]
"""By zone, what a change takes from the allowance."""


class Authority(NamedTuple):
    zones: frozenset[str] | None = None
    """Those of a confined builder."""
    is_admin: bool = False
    has_seen: tuple[str, ...] | None = ()
    """The review of a draft to which the admin has said yes. None asks for no review."""
    in_hand: frozenset[str] = frozenset()
    """The items of those zones of which players may hold copies."""
    allowances: Mapping[str, float] = {}
    """What is left of each zone's."""


BUILDER = Authority()
"""One by role."""


def review_wanted(before: WorldFiles, after: WorldFiles, authority: Authority) -> tuple[str, ...]:
    """What an admin must read before this change opens a draft, unless they just have."""
    opened = sorted((before.drafts - after.drafts) & after.zones.keys())
    if opened and not authority.is_admin:
        raise EditRefused(f"Only an admin opens a draft, with `publish {opened[0]}`.")
    review = tuple(line for zone in opened for line in _review(after, zone))
    return () if authority.has_seen in (None, review) else review


def _review(files: WorldFiles, zone: str) -> Iterator[str]:
    survey = Survey(files, zone)
    concerns = Report(files, doubts=[one.doubt for one in concerns_of(survey)])
    slips = Report(files, doubts=[one for one in check_files(files).doubts if one.zone == zone])
    levels = f"levels {survey.heading.levels}" if survey.heading.levels else "no stated levels"
    warnings = counted(len(concerns.doubts) + len(slips.doubts), "warning")
    rooms = counted(len(survey.file.tables["rooms"]), "room")
    yield f"{zone} has {levels}, {rooms} and {warnings}."
    # Every concern is shown, so that a builder cannot bury one among many.
    yield from concerns.warning_lines(len(concerns.doubts))
    yield from slips.warning_lines()


def rule_on(before: WorldFiles, after: WorldFiles, authority: Authority) -> Charges:
    """Raises EditRefused if a confined builder may not make this change."""
    if authority.zones is None:
        return {}
    charges = {}
    for zone in sorted(before.zones.keys() | after.zones.keys()):
        old, new = before.zones.get(zone), after.zones.get(zone)
        if old and new and old.document.source == new.document.source:
            continue
        if zone not in authority.zones or not (old and new):
            raise EditRefused(f"That would change `{zone}`, so it needs an admin.")
        surveys = (Survey(files, zone, authority.in_hand) for files in (before, after))
        charges[zone] = _rule_on_zone(*surveys, authority=authority)
    return charges


def rule_on_spawn(
    running: PackedSources, authority: Authority, zone: str, present: list[Spawn], wanted: Spawn
) -> Charges:
    """A job for the worker. A `spawn` is judged as if it were in the file and never came back."""
    files = worker_files.running(running)
    *earlier, asked = (spawn.model_copy(update={"respawn": _NEVER}) for spawn in (*present, wanted))
    before = Survey(files, zone, authority.in_hand, tuple(earlier))
    after = Survey(files, zone, authority.in_hand, (*earlier, asked))
    return {zone: _rule_on_zone(before, after, authority=authority)}


def _rule_on_zone(before: Survey, after: Survey, *, authority: Authority) -> float:
    is_open = not before.heading.draft
    for field in ("draft", "levels", "rules") if is_open else ("draft",):
        if getattr(before.heading, field) != getattr(after.heading, field):
            raise EditRefused(f"Changing the zone's `{field}` needs an admin.")
    known = _largest(concerns_of(before, is_open))
    reasons = [
        one.doubt.message
        for key, one in _largest(concerns_of(after, is_open)).items()
        if key not in known or one.size > known[key].size * (1 + 1e-6)
    ]
    reasons += _revalued(before, after) if is_open else ()
    if reasons:
        told = [*dict.fromkeys(reasons)][:MOST_REASONS_TOLD]
        raise EditRefused("\n".join(("That needs an admin:", *(f"- {one}." for one in told))))
    charge = sum((_stock(after) - _stock(before)).values()) if is_open else 0
    if charge > (left := authority.allowances.get(after.zone, ALLOWANCE)):
        raise EditRefused(
            f"That puts the pay of {charge:,.1f} kills into play at once, and {after.zone} has "
            f"{left:.1f} left of its {ALLOWANCE}. It regains {ALLOWANCE_AN_HOUR} an hour; "
            "more needs an admin."
        )
    return charge


def _largest(concerns: Iterator[Concern]) -> dict[tuple[object, ...], Concern]:
    return {one.key: one for one in sorted(concerns, key=lambda one: one.size)}


def _revalued(before: Survey, after: Survey) -> Iterator[str]:
    """Items made dearer while players hold or can buy them, which a friend could cash in."""
    others = (item for item, mention in before.named_by_others if "sells" in mention.location)
    sold = {*before.sold, *others}
    for item_id in sorted((sold | before.in_hand) & after.file.tables["items"].keys()):
        old = before.item(item_id) if item_id in before.catalog.items else None
        new = after.item(item_id)
        was_useful = old and (old.slot or old.definition.potion)
        is_better = (new.slot or new.definition.potion) and not was_useful
        if is_better or new.value > (old.value if old else 0):
            where = "players hold copies" if item_id in before.in_hand else "a shop sells it"
            yield f"`{item_id}` would be worth more, and {where}"


def _stock(survey: Survey) -> Counter[object]:
    """The worth of what can be had at once, under keys that change whenever it is had afresh."""
    stock: dict[object, float] = {}

    def add(key: object, worth: float) -> None:
        stock[key] = stock.get(key, 0) + worth

    for spawn in survey.spawns.values():
        key = spawn.room, spawn.creature, spawn.item, repr(spawn.contents), spawn.coins
        add(key, survey.worth_of(spawn))
    for reach in filter(lambda reach: reach.pays, survey.reaches):
        section, owner, _, *inner = reach.where
        definition = getattr(survey.catalog, str(section))[owner]
        trigger = "" if section == "quests" else definition.reactions[inner[0]].signature
        add((owner, trigger, reach.how, reach.target, reach.interval), survey.payment_in(reach))
    return Counter(stock)
