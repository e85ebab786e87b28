"""Objects become items that state a level and a use; the level decides their numbers."""

from content.circle.atlas import Entry
from content.circle.layout import Fields, Inline
from content.circle.records import Object, ObjectType, Wear
from content.circle.report import Guessed, LeftOut
from content.circle.text import Scribe, words_of
from content.circle.things import common_fields, noun_phrase
from content.circle.vocabulary import ATTACKS, STYLES, suggested
from content.schema.base import Base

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
}
_NEAREST_SLOTS = {Wear.ABOUT: "body", Wear.WAIST: "legs", Wear.WRIST: "arms"}
_STYLES_BY_DAMAGE = {"slash": "long-blades", "pierce": "short-blades", "crush": "small-blunt"}
_USELESS = (0, ObjectType.TREASURE, ObjectType.OTHER, ObjectType.TRASH, ObjectType.NOTE)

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
    """A 1d4 dagger or a jerkin of armor class 1 is level 1; 4d6 or class 9 is about level 24."""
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
    return max(1, min(level, HIGHEST_DERIVED_LEVEL))


def _weapon(thing: Object, entry: Entry, base: Base) -> Inline:
    _, damage_type = ATTACKS.get(thing.values[3], ("hit", None))
    style = suggested(STYLES, [*noun_phrase(entry.name), *words_of(thing.keywords)])
    style = style or _STYLES_BY_DAMAGE[damage_type or "crush"]
    if style == "long-blades" and {"short", "small"} & set(words_of(entry.name)):
        style = "short-blades"
    entry.scribe.note(Guessed.STYLE)
    return Inline(style=style, type=None if damage_type == base.styles[style].type else damage_type)


def _armor(thing: Object, scribe: Scribe) -> Inline | None:
    for place, slot in (_SLOTS | _NEAREST_SLOTS).items():
        if thing.wear & place:
            scribe.note(Guessed.SLOT, place in _NEAREST_SLOTS)
            return Inline(slot=slot)
    scribe.note(LeftOut.NO_SLOT)
    return None


def _potion(thing: Object, level: int, scribe: Scribe, base: Base) -> Inline | None:
    spells = [spell for spell in thing.values[1:] if spell > 0]
    known = [spell for spell in spells if spell in (*_HEALING, *_CURES, *_EFFECTS)]
    scribe.note(LeftOut.SPELL, len(spells) - len(known))
    if not known:
        scribe.note(LeftOut.USE)
        return None
    scribe.note(Guessed.POTION)
    percent = sum(_HEALING.get(spell, 0) for spell in spells)
    return Inline(
        heals=str(base.defaults.creature.health.span(level, percent)) if percent else None,
        cures=any(spell in _CURES for spell in spells),
        effects=dict(_EFFECTS[spell] for spell in spells if spell in _EFFECTS),
    )


def _descriptions(thing: Object) -> list[str]:
    """All of its extra descriptions, those that answer to its own keywords first."""
    keywords = set(words_of(thing.keywords))
    extras = sorted(thing.extras, key=lambda extra: keywords.isdisjoint(words_of(extra.keywords)))
    writing = [thing.description] if thing.type == ObjectType.NOTE else []
    return list(dict.fromkeys([*(extra.text for extra in extras), *writing]))


def convert_object(thing: Object, entry: Entry, base: Base) -> Fields:
    scribe = entry.scribe
    level = scribe.level(thing.level) if thing.level > 0 else _derived_level(thing)
    scribe.note(Guessed.ITEM_LEVEL, thing.level <= 0)
    has_message = thing.type != ObjectType.NOTE and thing.description.strip()
    scribe.note(LeftOut.OBJECT_FLAGS, bool(thing.flags or thing.applies or has_message))
    fields = common_fields(thing, entry, level, _descriptions(thing))
    fields["fixed"] = not thing.wear & Wear.TAKE
    match thing.type:
        case ObjectType.WEAPON:
            fields["weapon"] = _weapon(thing, entry, base)
        case ObjectType.ARMOR | ObjectType.WORN:
            fields["armor"] = _armor(thing, scribe)
        case ObjectType.POTION:
            fields["potion"] = _potion(thing, level, scribe, base)
        case _:
            scribe.note(LeftOut.USE, thing.type not in _USELESS)
    return fields
