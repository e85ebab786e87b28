"""Derives an actor's sheet and other fighting numbers from statistics, skills, gear and effects."""

from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache, reduce
from operator import attrgetter
from typing import TypedDict, Unpack

from combat.arithmetic import percent_of, statistic_bonus
from combat.dice import Dice, Span
from combat.fighter import STATISTICS, Sheet, Statistic
from combat.record import Record
from content.catalog.defaults import WEAPON_SLOT, Armament
from content.schema.base import Base
from content.schema.fighting import Effect, Quality
from content.schema.meters import Meter
from content.schema.moves import Maneuver
from content.schema.tables import Posture
from world.model.empty_mapping import EMPTY
from world.model.entities import ActiveEffect, Actor, BaseStats, Character, Creature, Item
from world.rules.gear_levels import scaled_to_user
from world.rules.item_holders import pounds_in
from world.rules.meters import set_meter_maximums
from world.rules.perks import perks_of
from world.rules.restrictions import blocking_effect_among

TARGETING_SKILL = "targeting"
FASTEST_SWING_PERCENT = 40

_STRENGTH = STATISTICS.index("strength")
_DEFINITION = attrgetter("definition")
_NO_BONUSES: Mapping[Statistic, int] = dict.fromkeys(STATISTICS, 0)


class SheetInputs(TypedDict, total=False):
    """The fields of an actor that its sheet is derived from."""

    level: int
    race: str
    statistics: Mapping[Statistic, int]
    skills: Mapping[str, int]
    talents: tuple[str, ...]
    boons: tuple[str, ...]
    equipment: Mapping[str, Item]
    before_effects: BaseStats
    posture: Posture


def update_sheet(base: Base, actor: Actor, **changes: Unpack[SheetInputs]) -> None:
    """Set the given fields on the actor, and derive its sheet again.

    The type checker allows no other way to set them, so a sheet cannot go stale. Call it with no
    changes after the actor's load or the world's definitions have changed.
    """
    for name, value in changes.items():
        setattr(_holder_of(actor, name), name, value)
    if isinstance(actor, Character) and changes.keys() != {"posture"}:
        _derive_character_stats(base, actor)
    _apply_effect_totals(base, actor)


def _holder_of(actor: Actor, ingredient: str) -> object:
    """Return the actor, or the group of its state, that has a field of this name."""
    if isinstance(actor, Character) and ingredient in ("race", "statistics", "skills", "talents"):
        return actor.progress
    return actor.stats if ingredient == "before_effects" else actor


def set_effects(base: Base, actor: Actor, effects: Mapping[str, ActiveEffect]) -> None:
    """Replace the actor's effects, and update only the numbers that depend on them.

    This is quicker than `update_sheet`, which matters because effects change all through a fight.
    """
    actor.effects = effects or EMPTY  # type: ignore[misc]
    _apply_effect_totals(base, actor)


def statistics_of(base: Base, character: Character) -> dict[Statistic, int]:
    """Return the character's statistics, with the bonuses from its race and its gear."""
    race = base.races.get(character.progress.race)
    changes = race.statistics if race else {}
    bought = character.progress.statistics
    totals = {name: bought[name] + changes.get(name, 0) for name in STATISTICS}
    for item in character.equipment.values():
        if item.type.statistics:
            for name, points in scaled_to_user(base, item.type, character.level).statistics.items():
                totals[name] += points
    return totals


def trained_rating(base: Base, character: Character, kind: str) -> int:
    """Return the rating that the character's ranks give in one kind of skill, such as `offense`."""
    skills, rating = base.skills, 0
    for name, ranks in character.progress.skills.items():
        if (skill := skills.get(name)) and skill.kind == kind:
            rating += ranks * skill.gives
    return rating


def has_learned(character: Character, maneuver: Maneuver) -> bool:
    """Return whether the character has the skill ranks that a maneuver needs."""
    return (
        maneuver.skill is None or character.progress.skills.get(maneuver.skill, 0) >= maneuver.rank
    )


def weight_allowance(base: Base, character: Character) -> int:
    """Return the most pounds that the character can carry."""
    return _allowance_for(base, character.stats.before_effects.statistics[_STRENGTH])


def _allowance_for(base: Base, strength: int) -> int:
    return max(1, int(strength * base.growth.pounds_per_strength))


def scale_by_bonus(base: Base, amount: int, bonus: int) -> int:
    """Grow health, a meter or a spell's duration by a percentage for each point of bonus."""
    return max(1, percent_of(amount, 100 + bonus * base.growth.percent_per_bonus))


def _bare_hands(base: Base, level: int) -> Armament:
    style_id = base.growth.unarmed_style
    style = base.styles[style_id]
    damage = base.defaults.item.damage.span(level, style.damage)
    return Armament(base.growth.unarmed_name, 0, damage, style.type, style=style_id)


def _load_delay(base: Base, character: Character, strength: int) -> int:
    """Return the percent by which load slows a swing. The first half of the allowance is free."""
    allowance = _allowance_for(base, strength)
    overload = max(Decimal(0), 2 * pounds_in(character) - allowance)
    return int(overload * base.tables.timing.full_load_percent / allowance)


def _swing_ticks(base: Base, character: Character, armament: Armament, coordination: int) -> int:
    timing = base.tables.timing
    percent = (
        100
        - coordination * timing.coordination_percent
        + int((armament.pounds - timing.neutral_weapon_pounds) * timing.weapon_percent_per_pound)
        + character.stats.load_delay
    )
    return max(1, percent_of(timing.swing, max(percent, FASTEST_SWING_PERCENT)))


@lru_cache(maxsize=1024)  # Characters who share the result save a dictionary each.
def _bonuses_for(statistics: tuple[int, ...]) -> Mapping[Statistic, int]:
    return dict(zip(STATISTICS, map(statistic_bonus, statistics), strict=True))


def _derive_character_stats(base: Base, character: Character) -> None:
    """Derive all of a character's numbers as they are before effects and posture."""
    growth, level = base.growth, character.level
    race = base.races.get(character.progress.race) or next(iter(base.races.values()))
    statistics = statistics_of(base, character)
    bonuses = _bonuses_for(tuple(statistics.values()))
    gear = {
        slot: scaled_to_user(base, item.type, level) for slot, item in character.equipment.items()
    }
    weapon = gear.pop(WEAPON_SLOT, None)
    armament = (weapon and weapon.armament) or _bare_hands(base, level)
    armor = gear.values()
    character.stats.body = base.bodies[race.body]
    sheet = Sheet(
        base_number=bonuses["coordination"] + bonuses["intuition"],
        offense_rating=trained_rating(base, character, "offense"),
        defense_rating=trained_rating(base, character, "defense"),
        weapon_skill=character.progress.skills.get(armament.style or "", 0),
        weapon_factor=armament.factor,
        armor_factor=sum(piece.armor_factor for piece in armor),
        offense_spells=0,
        defense_spells=0,
        damage=armament.damage,
        damage_type=armament.damage_type,
        bonuses=bonuses,
        resistances=race.resistances,
        magic_resistance=growth.magic_resistance.at(level) + bonuses["essence"],
        targeting_ranks=character.progress.skills.get(TARGETING_SKILL, 0),
        armor_weight=int(sum(piece.pounds for piece in armor)),
        exposed_parts=character.stats.body.exposed_parts,
        lowest_to_hit=base.tables.encounters.characters.lowest_to_hit,
        damage_limit=growth.damage_limit.at(level) if growth.damage_limit else None,
    )
    character.stats.maneuvers = {
        name: move
        for name, move in base.maneuvers.items()
        if (needs := move.maneuver)
        and has_learned(character, needs)
        and needs.style in (None, armament.style)
    }
    character.stats.perks = perks_of(base, character)
    character.stats.load_delay = _load_delay(base, character, statistics["strength"])
    swing_ticks = _swing_ticks(base, character, armament, bonuses["coordination"])
    character.stats.before_effects = BaseStats(
        sheet, armament, swing_ticks, tuple(statistics.values())
    )
    _set_maximums(
        character,
        scale_by_bonus(base, growth.health.at(level), bonuses["constitution"]),
        {key: _meter_maximum(base, meter, level, bonuses) for key, meter in base.meters.items()},
    )


def _meter_maximum(base: Base, meter: Meter, level: int, bonuses: Mapping[Statistic, int]) -> int:
    points = meter.character_max.at(level)
    return scale_by_bonus(base, points, bonuses[meter.statistic] if meter.statistic else 0)


def roll_creature_stats(base: Base, creature: Creature, dice: Dice) -> None:
    """Roll a new creature's sheet and health within the ranges that its type gives."""
    kind = creature.type
    sheet = Sheet(
        base_number=dice.within(kind.pbn),
        offense_rating=dice.within(kind.por),
        defense_rating=dice.within(kind.pdr),
        weapon_skill=dice.within(kind.wsr),
        weapon_factor=kind.armament.factor,
        armor_factor=kind.armor_factor,
        offense_spells=0,
        defense_spells=0,
        damage=kind.armament.damage,
        damage_type=kind.armament.damage_type,
        bonuses=_NO_BONUSES,
        resistances=kind.definition.resistances,
        magic_resistance=kind.magic_resistance,
        targeting_ranks=1,
        armor_weight=0,
        exposed_parts=kind.body.exposed_parts,
        weak_spot=kind.definition.weak_spot,
        stated=kind.lycadican,
        aimed_percent=kind.aimed_percent,
        lowest_to_hit=kind.encounter.lowest_to_hit,
    )
    creature.stats.body = kind.body
    _set_maximums(creature, dice.within(kind.health), kind.meters)
    creature.stats.before_effects = BaseStats(sheet, kind.armament, kind.swing_ticks)
    _apply_effect_totals(base, creature)


def _set_maximums(actor: Actor, max_health: int, max_meters: Mapping[str, int]) -> None:
    actor.stats.max_health = max_health
    actor.health = min(actor.health, max_health)
    set_meter_maximums(actor, max_meters)


@lru_cache(maxsize=1024)  # Each casting scales its spell. This saves 0.7% of a mage's swing.
def scale_span(span: Span, percent: int) -> Span:
    """Return the span with both of its ends multiplied by the percent."""
    return Span(percent_of(span.low, percent), percent_of(span.high, percent), span.dice)


def damage_taken_under(taken: int, effect: Effect) -> int:
    """Return the percent of weapon damage taken, once one more effect has modified `taken`."""
    return percent_of(taken, 100 + effect.damage_taken) if effect.damage_taken else taken


class _EffectTotals(Record, frozen=True):
    """The combined modifiers of all the effects on an actor."""

    qualities: Mapping[Quality, Effect]
    blinded_by: Effect | None
    damage_taken: int
    damage_dealt: int
    penalty: int
    offense: int
    defense: int
    magic_resistance: int
    swing_time: int


# Without this cache, a simulated swing takes 2.5% to 5% longer, depending on the fighters.
@lru_cache(maxsize=1024)
def _total_effects(*effects: Effect) -> _EffectTotals:
    qualities = {quality: effect for effect in reversed(effects) for quality in effect.qualities}
    return _EffectTotals(
        qualities=qualities,
        blinded_by=blocking_effect_among(qualities, "seeing"),
        damage_taken=reduce(damage_taken_under, effects, 100),
        damage_dealt=reduce(percent_of, (100 + effect.damage_dealt for effect in effects), 100),
        penalty=sum(effect.penalty for effect in effects),
        offense=sum(effect.offense for effect in effects),
        defense=sum(effect.defense for effect in effects),
        magic_resistance=sum(effect.magic_resistance for effect in effects),
        swing_time=sum(effect.swing_time for effect in effects),
    )


_UNAFFECTED = _total_effects()


def _apply_effect_totals(base: Base, actor: Actor) -> None:
    """Derive the actor's current numbers from its base stats, its effects and its posture."""
    stats = actor.stats
    outfit, effects = stats.before_effects, actor.effects
    totals = _total_effects(*map(_DEFINITION, effects.values())) if effects else _UNAFFECTED
    sheet, armament, swing_ticks = outfit.sheet, outfit.armament, outfit.swing_ticks
    stats.qualities, stats.blinded_by = totals.qualities, totals.blinded_by
    stats.damage_taken, stats.damage_dealt = totals.damage_taken, totals.damage_dealt
    stats.status_penalty = totals.penalty + base.tables.postures[actor.actual_posture].penalty
    if totals.offense or totals.defense or totals.magic_resistance:
        sheet = sheet._replace(
            offense_spells=totals.offense,
            defense_spells=totals.defense,
            magic_resistance=sheet.magic_resistance + totals.magic_resistance,
        )
    if "disarms" in totals.qualities and isinstance(actor, Creature):
        damage = scale_span(armament.damage, base.styles[base.growth.unarmed_style].damage)
        armament = Armament(stats.body.weapon, 0, damage, stats.body.type, stats.body.verb)
        sheet = sheet._replace(weapon_factor=0, damage=damage, damage_type=armament.damage_type)
    if totals.swing_time:
        percent = max(100 + totals.swing_time, FASTEST_SWING_PERCENT)
        swing_ticks = max(1, percent_of(swing_ticks, percent))
    stats.sheet, stats.armament, stats.swing_ticks = sheet, armament, swing_ticks
