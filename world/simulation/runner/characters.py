"""Reference characters, such as `warrior:5`: trained by their calling, in their level's gear."""

from typing import NamedTuple

from content.catalog.defaults import SHIELD_SLOT, item_type
from content.schema import items
from content.schema.base import Base
from content.schema.characters import Calling
from content.schema.values import HIGHEST_LEVEL
from content.text.errors import quoted
from content.text.phrases import listed
from content.text.suggestions import Suggester
from world.characters.training import planned_skills
from world.items.placement import move_item, set_slot
from world.model.entities import Character, Item
from world.model.refusal import Refusal
from world.model.world import World
from world.runtime.character_creation import make_character, new_character

NEW = "new"
LEANINGS = {
    "offense": ("offense", "school", "style"),
    "defense": ("defense",),
    "targeting": ("targeting", "offense", "school"),
}
"""Lopsided but legal training: the kinds of skill that are bought to their caps before the rest."""
_FAVOR = 1000


class CharacterSpec(NamedTuple):
    race: str
    calling: str
    level: int
    new: bool = False
    """Just as it leaves character creation: in the starting kit, with points unspent."""
    variant: str = ""
    """One of the leanings, or a style of weapon to train and wield in place of its calling's."""

    def __str__(self) -> str:
        name = f"{self.race}-{self.calling}:{NEW if self.new else self.level}"
        return f"{name}:{self.variant}" if self.variant else name


def reference(base: Base, level: int, calling: str = "", race: str = "") -> CharacterSpec:
    """By default of the first calling and the first race."""
    return CharacterSpec(
        race or next(iter(base.races)), calling or next(iter(base.callings)), level
    )


def kinds_of_character(base: Base) -> dict[str, tuple[str, str]]:
    """The calling and the race of each, by its spelling."""
    return {calling: (calling, "") for calling in base.callings} | {
        f"{race}-{calling}": (calling, race) for race in base.races for calling in base.callings
    }


def reference_named(base: Base, name: str) -> CharacterSpec:
    """Raises Refusal, with the likely mend."""
    kind, level, variant, *_ = (*map(str.strip, name.split(":", 2)), "")
    kinds = kinds_of_character(base)
    if kind not in kinds:
        missing = f"There is no reference character {quoted(kind)}"
        if guess := Suggester().nearest(kind, kinds):
            raise Refusal(f"{missing}; did you mean `{guess}`?")
        raise Refusal(
            f"{missing}. The callings are {listed([*base.callings])}; a race may go first, as in "
            f"`{reference(base, 5)}`."
        )
    if level == NEW and not variant:
        return reference(base, 1, *kinds[kind])._replace(new=True)
    if not (level.isdecimal() and len(level) <= 3 and 1 <= int(level) <= HIGHEST_LEVEL):
        raise Refusal(f"A level runs from 1 to {HIGHEST_LEVEL}, as in `{kind}:5`, or is `{NEW}`.")
    if variant and variant not in (variants := [*LEANINGS, *base.styles]):
        raise Refusal(f"After the level comes {listed(variants, 'or')}, not {quoted(variant)}.")
    return reference(base, int(level), *kinds[kind])._replace(variant=variant)


def make_reference(world: World, who: CharacterSpec) -> Character:
    base = world.base
    if who.new:
        statistics = base.callings[who.calling].statistics
        return new_character(world, who.calling, who.race, who.calling, statistics)
    calling = _varied(base, base.callings[who.calling], who.variant)
    skills = planned_skills(base, calling, who.level, base.growth.training_points.at(who.level))
    character = make_character(world, who.calling, who.race, calling.statistics, skills, who.level)
    _equip(world, character, calling.style)
    character.tactics = calling.tactics
    return character


def _varied(base: Base, calling: Calling, variant: str) -> Calling:
    if not variant:
        return calling
    if variant not in LEANINGS:
        training = {
            variant if name == calling.style else name: share
            for name, share in calling.training.items()
        }
        return calling.model_copy(update={"training": training, "style": variant})
    training = dict(calling.training)
    casts = any(base.skills[name].kind == "school" for name in training)
    for name, skill in base.skills.items():
        is_of_use = name in training if skill.kind in ("school", "style") else True
        if (
            skill.kind in LEANINGS[variant]
            and is_of_use
            and not (casts and skill.kind == "offense")
        ):
            training[name] = _FAVOR
    return calling.model_copy(update={"training": training})


def _equip(world: World, character: Character, style: str) -> None:
    base, level = world.base, character.level
    gear = [items.ItemDef(name="a weapon", level=level, weapon=items.Weapon(style=style))]
    gear += (
        items.ItemDef(name="some armor", level=level, armor=items.Armor(slot=slot))
        for slot in base.slots
        if base.slots[slot].share and (slot != SHIELD_SLOT or not base.styles[style].two_handed)
    )
    for definition in gear:
        item = Item(world.next_id(), item_type("", definition, base))
        move_item(world, item, character)
        set_slot(world, character, item, item.type.slot)
