"""Fills in the numbers that a creature or an item leaves out, from its level and the base."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import reduce
from typing import TypeVar

from combat.arithmetic import percent_of
from combat.dice import Span
from combat.fighter import StatedNumbers, Statistic
from combat.record import Record
from content.schema.base import Base, Material, Proportions
from content.schema.creatures import CreatureDef
from content.schema.encounters import BreakablePart, EncounterRules
from content.schema.fighting import Body
from content.schema.items import ItemDef
from content.schema.moves import Move
from content.schema.tactics import Tactic
from content.schema.values import BASE_ZONE, fold
from content.text.phrases import Names, names_for, without_article

WEAPON_SLOT = "weapon"
SHIELD_SLOT = "shield"

Value = TypeVar("Value")


class Armament(Record, frozen=True):
    """The weapon, or the teeth or claws, that a fighter strikes with."""

    name: str
    factor: int
    damage: Span
    damage_type: str
    verb: str | None = None
    style: str | None = None
    pounds: Decimal = Decimal(0)


@dataclass(frozen=True, slots=True)
class CreatureType:
    """A creature's definition with every default filled in, shared by all its live copies."""

    id: str
    definition: CreatureDef
    names: Names
    keywords: tuple[str, ...]
    body: Body
    health: Span
    pbn: Span
    por: Span
    pdr: Span
    wsr: Span
    aggression: int
    armor_factor: int
    armament: Armament
    swing_ticks: int
    magic_resistance: int
    aimed_percent: int
    damage_percent_by_level: Mapping[int, int]
    """For a boss, the percent of their damage that attackers far below its level deal, by level."""
    meters: Mapping[str, int]
    """The maximum of each meter that it has."""
    school_ranks: int
    experience: int
    coins: Span
    lycadican: StatedNumbers
    tactics: tuple[Tactic, ...]
    faction: str
    attacks: bool
    wanders: bool
    helps: bool
    boss: bool
    ordinary: bool
    protected: bool
    leaves_corpse: bool = True
    encounter: EncounterRules = field(default_factory=EncounterRules)
    """The creature's own `encounter`, laid over the world's tables."""
    has_encounter: bool = field(init=False)
    """Whether it has parts to break, a clock, growth with a party or a rhythm. Most have none."""

    def __post_init__(self) -> None:
        rules, party = self.encounter, self.encounter.party
        stated = rules.breaks, rules.clock, rules.rhythm, party.health, party.swings
        object.__setattr__(self, "has_encounter", any(stated))

    @property
    def name(self) -> str:
        return self.definition.name


@dataclass(frozen=True, slots=True)
class ItemType:
    """An item's definition with every default filled in, shared by all its live copies."""

    id: str
    definition: ItemDef
    keywords: tuple[str, ...]
    pounds: Decimal = Decimal(0)
    value: int = 0
    slot: str | None = None
    armament: Armament | None = None
    armor_factor: int = 0
    two_handed: bool = False
    statistics: Mapping[Statistic, int] = field(default_factory=dict)
    places: tuple[str, ...] = ()
    """The equipment keys where it can be worn or wielded: `ring` and `ring 2` for a ring."""

    @property
    def name(self) -> str:
        return self.definition.name


def keywords_of(name: str, extra: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Return the words by which players can refer to a thing with this name and extra keywords."""
    words = fold(" ".join((without_article(name), *extra))).split()
    pieces = (piece for word in words for piece in re.split(r"[-'\",.()]", word) if len(piece) > 1)
    return tuple(dict.fromkeys((*words, *pieces)))


def _or_default(value: Value | None, default: Value) -> Value:
    return default if value is None else value


def _damage_percent_by_level(base: Base, level: int) -> dict[int, int]:
    tables = base.tables.bosses
    lowest_equal = level - tables.full_within
    return {
        lower: max(tables.least_percent, 100 - (lowest_equal - lower) * tables.lost_per_level)
        for lower in range(1, lowest_equal)
    }


def _meters_of(
    creature_id: str, creature: CreatureDef, base: Base, moves: Mapping[str, Move]
) -> dict[str, int]:
    """Return the maximum of each meter that a creature lists, or that its spells or moves cost."""
    meter_ids = {*creature.meters}.union(*(base.spells[spell].cost for spell in creature.spells))
    zone = creature_id.partition("/")[0]
    for written in creature.all_moves:
        own = written.removeprefix(f"{zone}/")
        move = moves.get(written) or moves.get(f"{zone}/{own}") or moves.get(f"{BASE_ZONE}/{own}")
        meter_ids.update(move.cost if move else ())
    return {
        meter_id: (meter.creature_max or meter.character_max).at(creature.level)
        for meter_id, meter in base.meters.items()
        if meter_id in meter_ids
    }


def _encounter_rules(base: Base, creature: CreatureDef, is_boss: bool) -> EncounterRules:
    tables = base.tables.encounters
    usual = tables.creatures.overridden_by(tables.bosses) if is_boss else tables.creatures
    if creature.aggression is not None and usual.rhythm:  # A stated aggression is kept.
        usual = usual.model_copy(update={"rhythm": ()})
    if creature.weak_spot and tables.weak_spot_breaks and not is_boss:
        weak_spot = {creature.weak_spot: BreakablePart(after=tables.weak_spot_breaks)}
        usual = usual.model_copy(update={"breaks": usual.breaks | weak_spot})
    return usual.overridden_by(creature.encounter)


def _lycadican_numbers(
    base: Base, creature: CreatureDef, proportions: list[Proportions]
) -> StatedNumbers:
    stated = StatedNumbers(**creature.lycadican.model_dump())
    curve = base.defaults.creature.lycadican_damage
    if curve is None or stated.damage is not None or creature.weapon.damage is not None:
        return stated
    percents = (_or_default(each.lycadican_damage, each.damage) for each in proportions)
    return stated._replace(damage=curve.at(creature.level, reduce(percent_of, percents, 100)))


def creature_type(
    creature_id: str, creature: CreatureDef, base: Base, moves: Mapping[str, Move] | None = None
) -> CreatureType:
    """Return a creature with each unstated number taken from its level and its builds.

    Pass the catalog's `moves` for a creature that will fight, so that it has the meters they cost.
    """
    curves, level = base.defaults.creature, creature.level
    builds = [base.builds[name] for name in creature.build]
    proportions = [*builds, *(build.with_moves for build in builds if creature.all_moves)]
    body, weapon = base.bodies[creature.body], creature.weapon
    protected = creature.protected or creature.trainer or creature.shop is not None
    is_boss = any(build.boss for build in builds)
    if creature.all_moves and not is_boss:
        proportions.append(curves.with_moves)
    encounter = _encounter_rules(base, creature, is_boss)
    behavior_ids = dict.fromkeys((*creature.behavior, *encounter.behavior))
    behaviors = [base.behaviors[name] for name in behavior_ids]
    helps = not protected and any(behavior.helps for behavior in behaviors)

    def build_percent(number: str) -> int:
        return reduce(percent_of, (getattr(each, number) for each in proportions), 100)

    health = curves.health.span(level, build_percent("health"))
    armor_rating = curves.armor.at(level, build_percent("armor"))
    armor_rating += sum(build.armor_bonus.at(level) for build in builds)
    weapon_rating = curves.weapon.at(level, build_percent("weapon"))
    weapon_rating += sum(build.weapon_bonus.at(level) for build in builds)
    swing_ticks = max(1, percent_of(base.tables.timing.swing, build_percent("swing_time")))
    bodily = weapon.type is None and weapon.name in (None, body.weapon)
    return CreatureType(
        id=creature_id,
        definition=creature,
        names=names_for(creature.name, creature.pronoun or body.pronoun),
        keywords=keywords_of(creature.name, creature.keywords),
        body=body,
        health=creature.health or Span(max(1, health.low), max(1, health.high)),
        pbn=creature.pbn or curves.pbn.span(level, build_percent("pbn")),
        por=creature.por or curves.por.span(level, build_percent("por")),
        pdr=creature.pdr or curves.pdr.span(level, build_percent("pdr")),
        wsr=creature.wsr or curves.wsr.span(level),
        aggression=_or_default(creature.aggression, curves.aggression),
        armor_factor=_or_default(creature.armor.rating, armor_rating) + creature.armor.bonus,
        armament=Armament(
            weapon.name or body.weapon,
            _or_default(weapon.rating, weapon_rating) + weapon.bonus,
            weapon.damage or curves.damage.span(level, build_percent("damage")),
            weapon.type or body.type,
            weapon.verb or (body.verb if bodily else None),
        ),
        swing_ticks=creature.swing_time or swing_ticks,
        magic_resistance=_or_default(
            creature.magic_resistance,
            curves.magic_resistance.at(level, build_percent("magic_resistance"))
            + sum(build.magic_resistance_bonus.at(level) for build in builds),
        ),
        aimed_percent=build_percent("aimed"),
        damage_percent_by_level=_damage_percent_by_level(base, level) if is_boss else {},
        meters=_meters_of(creature_id, creature, base, moves or {}),
        school_ranks=curves.school_ranks.at(level),
        experience=_or_default(
            creature.experience, curves.experience.at(level, build_percent("reward"))
        ),
        coins=creature.coins or curves.coins.span(level, build_percent("reward")),
        lycadican=_lycadican_numbers(base, creature, proportions),
        tactics=(
            *creature.tactics,
            *(tactic for behavior in behaviors for tactic in behavior.tactics),
            *(curves.tactics if creature.aggression is None else ()),
        ),
        attacks=not protected and any(behavior.attacks for behavior in behaviors),
        wanders=any(behavior.wanders for behavior in behaviors),
        faction=creature.faction or (f"{creature_id.partition('/')[0]}/" if helps else creature_id),
        helps=helps,
        boss=is_boss,
        ordinary=not protected and all(build.ordinary for build in builds),
        protected=protected,
        encounter=encounter,
    )


def item_type(item_id: str, item: ItemDef, base: Base) -> ItemType:
    """Return an item with each unstated number taken from its level, style, slot and material."""
    curves, level = base.defaults.item, item.level
    material = base.materials[item.material] if item.material else Material()
    bonus = material.bonus + item.enchantment
    slot, armament, armor_factor = None, None, 0
    pounds, worth = Decimal(1), curves.trinket_value

    def weight_from(usual: Decimal) -> Decimal:
        return _or_default(item.weight, usual * material.weight / 100)

    if weapon := item.weapon:
        style = base.styles[weapon.style]
        slot, pounds, worth = WEAPON_SLOT, style.weight, 100
        armament = Armament(
            without_article(item.name),
            _or_default(weapon.rating, curves.weapon.at(level)) + weapon.bonus + bonus,
            weapon.damage or curves.damage.span(level, style.damage),
            weapon.type or style.type,
            weapon.verb,
            weapon.style,
            weight_from(pounds),
        )
    elif armor := item.armor:
        share = base.slots[armor.slot].share
        slot, pounds, worth = armor.slot, base.slots[armor.slot].weight, 2 * share or worth
        armor_factor = (
            _or_default(armor.rating, curves.armor.at(level, share)) + armor.bonus + bonus
        )
    worth += curves.statistic_value * max(0, sum(item.statistics.values()))
    value = _or_default(item.value, curves.value.at(level, percent_of(worth, material.value)))
    kind_words = ("potion", *base.own_words.word("potion").lower().split()) if item.potion else ()
    keywords = keywords_of(item.name, (*item.keywords, *dict.fromkeys(kind_words)))
    two_handed = weapon is not None and base.styles[weapon.style].two_handed
    further = range(2, base.slots[slot].count + 1) if slot in base.slots and slot else ()
    places = (slot, *(f"{slot} {number}" for number in further)) if slot else ()
    return ItemType(
        id=item_id,
        definition=item,
        keywords=keywords,
        pounds=weight_from(pounds),
        value=value,
        slot=slot,
        armament=armament,
        armor_factor=armor_factor,
        two_handed=two_handed,
        statistics=item.statistics,
        places=places,
    )
