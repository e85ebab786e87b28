"""Converts objects to items, which keep a level and a use; the level decides their numbers."""

import math
from collections import defaultdict

from content.loading.loader import load_base
from content.schema.base import Base
from content.tools.circle.common_fields import common_fields, noun_phrase
from content.tools.circle.id_index import Entry, IdIndex
from content.tools.circle.report import Guessed, LeftOut
from content.tools.circle.source_records import ContainerFlag, Object, ObjectType, Wear
from content.tools.circle.text_cleanup import TextCleaner, words_of
from content.tools.circle.word_hints import ATTACKS, STYLES, suggested
from content.tools.circle.zone_writer import Fields

HIGHEST_DERIVED_LEVEL = 30
"""CircleMUD's highest mortal level."""

_COST_PER_LEVEL = 200
_APPLY_ARMOR_CLASS, _APPLY_DAMAGE = 17, 19
_SLOTS = {
    Wear.SHIELD: "shield",
    Wear.BODY: "body",
    Wear.HEAD: "head",
    Wear.LEGS: "legs",
    Wear.FEET: "feet",
    Wear.HANDS: "hands",
    Wear.ARMS: "arms",
    Wear.NECK: "neck",
    Wear.FINGER: "ring",
}
_NEAREST_SLOTS = {Wear.ABOUT: "body", Wear.WAIST: "legs", Wear.WRIST: "arms"}
# By the number of each apply: its statistic, and what one point of it is worth there.
_STATISTICS = {
    1: ("strength", 3),
    2: ("coordination", 3),
    3: ("intelligence", 3),
    4: ("piety", 3),
    5: ("constitution", 3),
    6: ("intuition", 3),
    12: ("essence", 0.2),
    13: ("constitution", 0.2),
    18: ("coordination", 1),
    _APPLY_DAMAGE: ("strength", 1),
}
_LARGEST_BONUS = 20
_HOLDS_WHEN_UNLIMITED, _HOLDS_AT_MOST = 100, 10_000
_STYLES_BY_DAMAGE = {"slash": "long-blades", "pierce": "short-blades", "crush": "small-blunt"}
_NOTHING_TO_LOSE = (
    *(0, ObjectType.TREASURE, ObjectType.OTHER),
    *(ObjectType.TRASH, ObjectType.NOTE, ObjectType.KEY),
)

# By CircleMUD's spell numbers. Healing is a percentage of a creature's health at that level.
_HEALING = {16: 25, 15: 50, 28: 100}
_CURES = (14, 35, 43)
_EFFECTS = {
    1: ("warded", "5m"),
    3: ("blessed", "5m"),
    4: ("blinded", "20s"),
    17: ("cursed", "1m"),
    33: ("poisoned", "20s"),
    36: ("sanctified", "1m"),
    38: ("asleep", "20s"),
}


def _derived_level(thing: Object) -> int:
    """Guess an object's level: 1 for a 1d4 dagger or armor class 1, about 24 for 4d6 or class 9."""
    first, dice, sides, _ = thing.values
    match thing.type:
        case ObjectType.WEAPON:
            level = dice * (sides + 1) + 2 * thing.applies.get(_APPLY_DAMAGE, 0) - 4
        case ObjectType.ARMOR:
            level = 3 * (first - thing.applies.get(_APPLY_ARMOR_CLASS, 0)) - 2
        case ObjectType.WORN:
            level = -3 * thing.applies.get(_APPLY_ARMOR_CLASS, 0) - 2
        case ObjectType.POTION:
            level = first
        case _:
            level = thing.cost // _COST_PER_LEVEL
    return max(1, min(max(level, sum(_statistics(thing).values())), HIGHEST_DERIVED_LEVEL))


def _statistics(thing: Object) -> dict[str, int]:
    totals: defaultdict[str, float] = defaultdict(float)
    for apply, amount in thing.applies.items():
        if apply in _STATISTICS and amount:
            statistic, worth = _STATISTICS[apply]
            totals[statistic] += math.copysign(max(1, abs(amount) * worth), amount)
    bounded = {
        name: max(-_LARGEST_BONUS, min(total, _LARGEST_BONUS)) for name, total in totals.items()
    }
    return {name: round(total) for name, total in bounded.items() if round(total)}


def _weapon(thing: Object, entry: Entry, base: Base) -> Fields:
    _, damage_type = ATTACKS.get(thing.values[3], ("hit", None))
    style = suggested(STYLES, [*noun_phrase(entry.name), *words_of(thing.keywords)])
    style = style or _STYLES_BY_DAMAGE[damage_type or "crush"]
    if style == "long-blades" and {"short", "small"} & set(words_of(entry.name)):
        style = "short-blades"
    if style not in base.styles:
        damage_type = damage_type or load_base().styles[style].type
        style = "small-blunt" if damage_type == "crush" else "short-blades"
    entry.cleaner.note(Guessed.STYLE)
    return {"style": style, "type": None if damage_type == base.styles[style].type else damage_type}


def _armor(thing: Object, cleaner: TextCleaner) -> Fields | None:
    """Return an object's `armor` fields, or None if it cannot be worn.

    An object that is not armor is worn only as jewellery or for its bonuses.
    """
    is_armor, has_bonus = thing.type in (ObjectType.ARMOR, ObjectType.WORN), _statistics(thing)
    for place, slot in (_SLOTS | _NEAREST_SLOTS | {Wear.HOLD: "shield"}).items():
        is_jewellery = slot in ("neck", "ring")
        protects = is_armor and place != Wear.HOLD
        if thing.wear & place and (protects or has_bonus or is_jewellery):
            cleaner.note(Guessed.SLOT, place not in _SLOTS)
            return {"slot": slot, "rating": None if protects or is_jewellery else "0"}
    cleaner.note(LeftOut.NO_SLOT, is_armor)
    return None


def _container(thing: Object, entry: Entry, id_index: IdIndex) -> Fields:
    capacity, lid, key_vnum, _ = thing.values
    key = id_index.items.get(key_vnum) if key_vnum > 0 else None
    state = (
        "locked"
        if lid & ContainerFlag.LOCKED
        else "closed"
        if lid & ContainerFlag.CLOSED
        else "open"
    )
    return {
        "holds": min(capacity, _HOLDS_AT_MOST) if capacity > 0 else _HOLDS_WHEN_UNLIMITED,
        "key": key and key.id_in_zone(entry.zone),
        "starts": None if state == ("locked" if key else "open") else state,
    }


def _potion(thing: Object, level: int, cleaner: TextCleaner, base: Base) -> Fields | None:
    spells = [spell for spell in thing.values[1:] if spell > 0]
    effects = {spell: effect for spell, effect in _EFFECTS.items() if effect[0] in base.effects}
    known = [spell for spell in spells if spell in (*_HEALING, *_CURES, *effects)]
    cleaner.note(LeftOut.SPELL, len(spells) - len(known))
    if not known:
        cleaner.note(LeftOut.USE)
        return None
    cleaner.note(Guessed.POTION)
    percent = sum(_HEALING.get(spell, 0) for spell in spells)
    return {
        "heals": str(base.defaults.creature.health.span(level, percent)) if percent else None,
        "cures": any(spell in _CURES for spell in spells),
        "effects": dict(effects[spell] for spell in spells if spell in effects),
    }


def _descriptions(thing: Object) -> list[str]:
    """Return an object's extra descriptions, starting with those that match its own keywords."""
    keywords = set(words_of(thing.keywords))
    extras = sorted(thing.extras, key=lambda extra: keywords.isdisjoint(words_of(extra.keywords)))
    writing = [thing.description] if thing.type == ObjectType.NOTE else []
    return list(dict.fromkeys([*(extra.text for extra in extras), *writing]))


def convert_object(thing: Object, id_index: IdIndex, base: Base) -> Fields:
    entry = id_index.items[thing.vnum]
    cleaner = entry.cleaner
    level = cleaner.level(thing.level) if thing.level > 0 else _derived_level(thing)
    cleaner.note(Guessed.ITEM_LEVEL, thing.level <= 0)
    has_message = thing.type != ObjectType.NOTE and thing.description.strip()
    cleaner.note(LeftOut.OBJECT_FLAGS, bool(thing.flags or has_message))
    fields = common_fields(thing, entry, level, _descriptions(thing))
    fields["fixed"] = not thing.wear & Wear.TAKE
    match thing.type:
        case ObjectType.WEAPON:
            fields["weapon"] = _weapon(thing, entry, base)
        case ObjectType.POTION:
            fields["potion"] = _potion(thing, level, cleaner, base)
        case ObjectType.CONTAINER:
            fields["container"] = _container(thing, entry, id_index)
        case ObjectType.ARMOR | ObjectType.WORN:
            pass
        case _:
            cleaner.note(LeftOut.USE, thing.type not in _NOTHING_TO_LOSE)
    if "weapon" not in fields and "potion" not in fields:
        fields["armor"] = _armor(thing, cleaner)
    is_gear = bool(fields.get("weapon") or fields.get("armor"))
    fields["statistics"] = _statistics(thing) if is_gear else {}
    kept = {*_STATISTICS, _APPLY_ARMOR_CLASS} if is_gear else set()
    cleaner.note(Guessed.BONUS, bool(fields["statistics"]))
    cleaner.note(
        LeftOut.BONUS,
        any(amount for apply, amount in thing.applies.items() if apply and apply not in kept),
    )
    return fields
