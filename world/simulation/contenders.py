"""Who can be put in the ring: any creature, or a reference character such as `warrior:5`."""

from typing import NamedTuple

from content.catalog import Catalog
from content.defaults import SHIELD_SLOT, item_type
from content.faults import Guesser, likely_id, quoted
from content.phrases import listed
from content.schema import zone
from content.schema.base import Base
from content.schema.characters import Calling
from content.schema.values import HIGHEST_LEVEL, fold
from world.characters.creation import make_character, new_character
from world.characters.training import planned_skills
from world.entities import Character, Item
from world.items.placement import move_item, set_slot
from world.refusal import Refusal
from world.state import World

NEW = "new"


class Specimen(NamedTuple):
    """A kind of creature, which need not be in any zone."""

    id: str
    definition: zone.Creature

    def __str__(self) -> str:
        return self.id


class Reference(NamedTuple):
    """A character trained as its calling has it, in gear with its level's default numbers."""

    race: str
    calling: str
    level: int
    new: bool = False
    """Just as it leaves character creation: in the starting kit, with points unspent."""
    all_offense: bool = False
    """It trains offense and its weapon, and nothing else."""

    def __str__(self) -> str:
        return f"{self.race}-{self.calling}:{NEW if self.new else self.level}"


Contender = Specimen | Reference


def reference(base: Base, level: int, calling: str = "", race: str = "") -> Reference:
    """By default of the first calling and the first race."""
    return Reference(race or next(iter(base.races)), calling or next(iter(base.callings)), level)


def contender_named(catalog: Catalog, name: str) -> Contender:
    """Raises Refusal, with the likely mend."""
    kind, colon, level = map(str.strip, fold(name).partition(":"))
    return _reference_named(catalog.base, kind, level) if colon else _specimen_named(catalog, kind)


def _specimen_named(catalog: Catalog, name: str) -> Specimen:
    spellings = {
        full: full if "/" in name else full.partition("/")[2] for full in catalog.creatures
    }
    found = [full for full, spelling in spellings.items() if spelling == name]
    if len(found) == 1:
        return Specimen(found[0], catalog.creatures[found[0]])
    if found:
        choices = listed([f"`{full}`" for full in found[:5]], "or")
        raise Refusal(f"Several zones have the creature `{name}`; write {choices}.")
    if name in _kinds_of_character(catalog.base):
        raise Refusal(f"A reference character needs a level, as in `{name}:5`.")
    guess = likely_id(name, spellings.values())
    mend = f"; did you mean `{guess}`?" if guess else ". Give its id, as in its zone's file."
    raise Refusal(f"There is no creature {quoted(name)}{mend}")


def _kinds_of_character(base: Base) -> dict[str, tuple[str, str]]:
    return {calling: (calling, "") for calling in base.callings} | {
        f"{race}-{calling}": (calling, race) for race in base.races for calling in base.callings
    }


def _reference_named(base: Base, kind: str, level: str) -> Reference:
    kinds = _kinds_of_character(base)
    if kind not in kinds:
        if guess := Guesser().nearest(kind, kinds):
            raise Refusal(
                f"There is no reference character {quoted(kind)}; did you mean `{guess}`?"
            )
        raise Refusal(
            f"There is no reference character {quoted(kind)}. The callings are "
            f"{listed([*base.callings])}; a race may go first, as in `{reference(base, 5)}`."
        )
    if level == NEW:
        return reference(base, 1, *kinds[kind])._replace(new=True)
    if not (level.isdecimal() and len(level) <= 3 and 1 <= int(level) <= HIGHEST_LEVEL):
        raise Refusal(f"A level runs from 1 to {HIGHEST_LEVEL}, as in `{kind}:5`, or is `{NEW}`.")
    return reference(base, int(level), *kinds[kind])


def make_reference(world: World, who: Reference) -> Character:
    base = world.base
    calling = base.callings[who.calling]
    if who.new:
        character = new_character(world, who.calling, who.race, who.calling, calling.statistics)
    else:
        plan = _all_offense(base, calling) if who.all_offense else calling
        skills = planned_skills(base, plan, who.level, base.growth.training_points.at(who.level))
        character = make_character(
            world, who.calling, who.race, calling.statistics, skills, who.level
        )
        _equip(world, character, calling.style)
        character.tactics = calling.tactics
    return character


def _all_offense(base: Base, calling: Calling) -> Calling:
    offense = [name for name, skill in base.skills.items() if skill.kind == "offense"]
    return calling.model_copy(update={"training": dict.fromkeys((*offense, calling.style), 1)})


def _equip(world: World, character: Character, style: str) -> None:
    base, level = world.base, character.level
    gear = [zone.Item(name="a weapon", level=level, weapon=zone.Weapon(style=style))]
    gear += (
        zone.Item(name="some armor", level=level, armor=zone.Armor(slot=slot))
        for slot in base.slots
        if base.slots[slot].share and (slot != SHIELD_SLOT or not base.styles[style].two_handed)
    )
    for definition in gear:
        item = Item(world.next_id(), item_type("", definition, base))
        move_item(world, item, character)
        set_slot(world, character, item, item.type.slot)
