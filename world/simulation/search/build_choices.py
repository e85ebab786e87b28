"""What a search may choose before the fight: race, statistics, training, talents and gear.

A choice is a list of rival options, with the one that is likeliest to be good first. A character
can buy whatever a shop sells up to its own level.
"""

from collections.abc import Iterator

from combat.dice import Span
from content.catalog.defaults import ItemType
from content.schema.base import Base
from content.schema.characters import HIGHEST_STATISTIC, LOWEST_STATISTIC, Calling
from content.schema.conditions import Condition
from content.schema.tactics import Tactic
from content.text.phrases import without_article
from world.rules.gear_levels import gear_score
from world.rules.perks import talents_offered
from world.simulation.setup.arena import Arena, usual_gear_id
from world.simulation.setup.options import HIGHEST_RANK, NO_OPTIONS, PlayOptions
from world.simulation.setup.resolving import points_for
from world.simulation.setup.teams import CharacterSpec

HEALING_POTIONS = 20
"""As many as one `buy` brings."""
METER_POTIONS = 10
OTHER_POTIONS = 3
MOST_KINDS_TRIED = 2
"""Of the potions that do one job."""

Choice = list[PlayOptions]


def build_choices(arena: Arena, spec: CharacterSpec, pinned: PlayOptions) -> Iterator[Choice]:
    base = arena.base
    if not pinned.statistics:
        yield [NO_OPTIONS, *_statistics_choice(base, base.callings[spec.calling])]
    if not spec.race and pinned.race is None:
        yield [PlayOptions(race=race) for race in base.races]
    if not spec.variant:
        yield [NO_OPTIONS, *(PlayOptions(leaning=one) for one in ("offense", "defense", "mixed"))]
        yield from _targeting_choices(arena, spec, pinned)
    is_armed = any(arena.item_types[item_id].armament for item_id, _ in pinned.carried)
    if not is_armed:
        yield _weapon_choice(arena, spec) + _special_gear(arena, spec, "weapon")
    for _ in range(base.growth.most_special_gear):
        yield [NO_OPTIONS, *_special_gear(arena, spec, "armor")]
    for rivals in talents_offered(base, spec.calling, spec.level).values():
        if set(rivals).isdisjoint(pinned.talents):
            yield [NO_OPTIONS, *(PlayOptions(talents=(talent,)) for talent in rivals)]
    if armor := _better_armor(arena, spec.level):
        yield [PlayOptions(carried=armor), NO_OPTIONS]


def _statistics_choice(base: Base, calling: Calling) -> Iterator[PlayOptions]:
    """Offer to leave unbought what the calling hardly uses, and to favor one other statistic."""
    growth = base.growth
    schools = {name: one.statistic for name, one in base.skills.items() if one.kind == "school"}
    own_schools = {schools[name] for name in calling.training if name in schools}
    unused = {"strength"} if own_schools else {meter.statistic for meter in base.meters.values()}
    unused |= set(schools.values()) - own_schools
    free = max(n for n in range(LOWEST_STATISTIC, HIGHEST_STATISTIC) if not growth.price_of(n))
    kept = {name: value for name, value in calling.statistics.items() if name not in unused}
    lowered = {name: min(value, free) for name, value in calling.statistics.items()} | kept
    spare = growth.statistic_points - growth.points_spent(lowered)
    for name, value in kept.items():
        most = growth.price_of(value) + spare
        raised = max(n for n in range(value, HIGHEST_STATISTIC + 1) if growth.price_of(n) <= most)
        if raised > value:
            yield PlayOptions(statistics=tuple((lowered | {name: raised}).items()))


def _targeting_choices(arena: Arena, spec: CharacterSpec, pinned: PlayOptions) -> Iterator[Choice]:
    base, level = arena.base, spec.level
    caps = {name: skill.cap.at(level) for name, skill in base.skills.items()}
    ranks = {name: caps[name] if rank == HIGHEST_RANK else rank for name, rank in pinned.ranks}
    for name, skill in base.skills.items():
        is_open = skill.kind == "targeting" and name not in ranks and caps[name] > skill.free_ranks
        cost = points_for(base, ranks | {name: caps[name]})
        if (
            is_open
            and arena.uses_aggression_and_aim
            and cost <= base.growth.training_points.at(level)
        ):
            ranks[name] = caps[name]
            yield [NO_OPTIONS, PlayOptions(ranks=((name, HIGHEST_RANK),))]


def _wares(arena: Arena, level: int) -> list[ItemType]:
    """List what a character of this level can buy, with the best gear first."""
    kinds = [arena.item_types[item_id] for item_id in arena.contents.wares]
    kinds = [kind for kind in kinds if kind.definition.level <= level and not kind.definition.perk]
    return sorted(kinds, key=lambda kind: gear_score(arena.base, kind, level), reverse=True)


def _special_gear(arena: Arena, spec: CharacterSpec, use: str) -> Choice:
    """Offer each `weapon` or piece of `armor` with a perk that can be bought or won."""
    kinds = (arena.item_types[item_id] for item_id in arena.contents.wares)
    return [
        PlayOptions(carried=((kind.id, 1),))
        for kind in kinds
        if kind.definition.perk and getattr(kind.definition, use)
        if not (kind.armament and spec.variant in arena.base.styles)
        or kind.armament.style == spec.variant
    ]


def _weapon_choice(arena: Arena, spec: CharacterSpec) -> Choice:
    """Offer the usual weapon, and the best on sale of each style."""
    base, level = arena.base, spec.level
    own_style = spec.variant if spec.variant in base.styles else base.callings[spec.calling].style
    best: dict[str, ItemType] = {}
    for kind in _wares(arena, level):
        if weapon := kind.definition.weapon:
            best.setdefault(weapon.style, kind)
    usual = arena.item_types[usual_gear_id(own_style, level)]
    if own_style in best and gear_score(base, best[own_style], level) < gear_score(
        base, usual, level
    ):
        del best[own_style]
    own = best.pop(own_style, None)
    others = [] if spec.variant in base.styles else best.values()
    first = PlayOptions(carried=((own.id, 1),)) if own else NO_OPTIONS
    return [first, *(PlayOptions(carried=((kind.id, 1),)) for kind in others)]


def _better_armor(arena: Arena, level: int) -> tuple[tuple[str, int], ...]:
    """Return the best piece on sale for each slot, where that beats the usual piece."""
    base, best = arena.base, dict[str, ItemType]()
    for kind in _wares(arena, level):
        if armor := kind.definition.armor:
            best.setdefault(armor.slot, kind)
    better = []
    for slot, kind in best.items():
        usual = arena.item_types.get(usual_gear_id(slot, level))
        if gear_score(base, kind, level) > (gear_score(base, usual, level) if usual else (0, 0)):
            better.append((kind.id, len(kind.places)))
    return tuple(better)


def potion_choices(
    arena: Arena, owned: list[str], shopping_level: int | None, is_caster: bool
) -> Iterator[Choice]:
    """Offer tactics to drink the potions that are owned or, given a level, that can be bought."""
    kinds = [arena.item_types[item_id] for item_id in owned]
    if shopping_level is not None:
        kinds = _wares(arena, shopping_level)
    potions = [(kind, kind.definition.potion) for kind in kinds if kind.definition.potion]

    def drinking(kind: ItemType, count: int, when: Condition) -> PlayOptions:
        tactic = Tactic("quaff", without_article(kind.name).lower(), when)
        bought = () if shopping_level is None else ((kind.id, count),)
        return PlayOptions(carried=bought, tactics=(tactic,))

    # A potion that cannot be drunk is only weight.
    starts, costs = arena.base.fight_meters, arena.base.tables.stakes.healing_cost.items()
    limits = [starts[key] // cost for key, cost in costs if cost and key in starts]
    doses = max(1, min(limits, default=HEALING_POTIONS))
    healing = sorted(potions, key=lambda pair: -_middle(pair[1].heals))
    healing = [pair for pair in healing if pair[1].heals][:MOST_KINDS_TRIED]
    if healing:
        moments = [Condition("health", number=percent) for percent in (65, 45, 80)]
        options = [
            drinking(kind, min(HEALING_POTIONS, doses), when)
            for kind, _ in healing
            for when in moments
        ]
        yield [*options, NO_OPTIONS]

    spell_meters = {meter_id for spell in arena.base.spells.values() for meter_id in spell.cost}
    for meter_id in arena.base.meters:
        restoring = [pair for pair in potions if meter_id in pair[1].restores]
        if restoring and (is_caster or meter_id not in spell_meters):
            kind, _ = max(restoring, key=lambda pair: _middle(pair[1].restores[meter_id]))
            when_low = Condition("meter", number=25, name=meter_id)
            yield [drinking(kind, min(METER_POTIONS, doses), when_low), NO_OPTIONS]

    others = [kind for kind, potion in potions if not (potion.heals or potion.restores)]
    others.sort(key=lambda kind: -kind.definition.level)
    for kind in others[: 2 * MOST_KINDS_TRIED]:
        yield [NO_OPTIONS, drinking(kind, OTHER_POTIONS, Condition())]


def _middle(span: Span | None) -> float:
    return (span.low + span.high) / 2 if span else 0
