"""Rewards that are far past a zone's level, or that come too easily."""

from collections import defaultdict
from collections.abc import Iterator

from content.checks import Doubt, doubt
from content.confinement.survey import Concern, Survey, middle
from content.defaults import CreatureType, ItemType, item_type
from content.schema.values import TICKS_PER_SECOND, format_duration
from content.schema.zone import Armor, Item, Weapon

SLIP = "rewards far past their zone's level"
HOUR = 3600 * TICKS_PER_SECOND

MOST_FOR_THE_EFFORT = 4
"""Times what an ordinary creature of its level pays, for as much trouble."""
MOST_EFFORT = 6
FAIR_FOR_THE_EFFORT = 1.5
MOST_SURPLUS_AN_HOUR = 400
"""In kills, of what all the zone's creatures pay above what is fair."""
SHORTEST_RESPAWN = 10 * TICKS_PER_SECOND
MOST_KILLS_AN_HOUR = 100
"""Of all that the zone hands out again and again, fights aside."""
MOST_KILLS_ONCE = 40
"""Of all that it gives each player once."""
MOST_VALUE = 5
"""Times the price of a plain weapon of the item's level."""
LEAST_PRICE = 0.25
"""Of the usual, for gear in a shop."""
MOST_POWER = 1.5
POWER_MARGIN = 5
_LEVELS_COUNT = ", whose experience counts for less if it `requires` the zone's levels"


def effort_of(survey: Survey, kind: CreatureType) -> float:
    """How much trouble a kill is, where an ordinary creature of its level is 1."""
    usual, creature = survey.ordinary(kind.definition.level), kind.definition

    def shortfall(number: float, expected: float) -> float:
        return min(1.0, max(0.0, number) / max(1e-9, expected))

    effort = middle(kind.health) / middle(usual.health)
    effort *= shortfall(damage_a_tick(kind), 0.4 * damage_a_tick(usual))
    effort *= shortfall(kind.aggression, 20)
    for number, expected in (
        (middle(kind.por) + middle(kind.pbn) + kind.armament.factor, middle(usual.por)),
        (middle(kind.pdr) + middle(kind.pbn), 0.75 * middle(usual.pdr)),
        (kind.armor_factor, 0.75 * usual.armor_factor),
    ):
        effort *= shortfall(number, expected) ** 2
    weakness = -min(creature.resistances.values(), default=0)
    effort /= max(1, (100 + weakness) / 150)
    return min(MOST_EFFORT, effort / (10 if _undoes_itself(survey, kind) else 1))


def damage_a_tick(kind: CreatureType) -> float:
    return middle(kind.armament.damage) / kind.swing_ticks


def _undoes_itself(survey: Survey, kind: CreatureType) -> bool:
    """It is disabled or drained by its own phases or moves."""
    catalog = survey.catalog
    own = [effect for phase in kind.definition.phases.values() for effect in phase.effects]
    for written in kind.definition.all_moves:
        if move := catalog.moves.get(catalog.full_id("moves", written, survey.zone)):
            own += move.own_effects
            own += move.effects if not move.is_hostile else ()
    effects = (survey.base.effects[name] for name in own)
    return any(one.health_per_pulse < 0 or one.penalty >= 50 for one in effects)


def easy_kills(survey: Survey) -> Iterator[Concern]:
    """A creature that pays far more than it takes to kill, or that comes back at once."""
    gear: defaultdict[str | None, list[tuple[str, ...]]] = defaultdict(list)
    for spawn_id, spawn in survey.spawns.items():
        gear[spawn.creature].append(spawn.gear)
        if spawn.respawn < SHORTEST_RESPAWN and (worth := survey.worth_of(spawn)):
            least = format_duration(SHORTEST_RESPAWN)
            message = f"`{spawn.creature or spawn.item}` pays, and comes back in under {least}"
            key = "respawn", spawn.creature, spawn.item, spawn.room
            yield Concern(key, worth / spawn.respawn, doubt(SLIP, message, "spawns", spawn_id))
    for creature_id, creature in survey.file.tables["creatures"].items():
        carried = max(gear[creature_id], key=lambda items: survey.fetches(*items), default=())
        experience, coins = survey.pay_of(creature_id, carried)
        level = min(creature.level, survey.highest_level)
        earned = MOST_FOR_THE_EFFORT * effort_of(survey, survey.creature(creature_id))
        for name, amount, kills in (
            ("experience", experience, 2 * survey.in_kills(experience=experience, level=level)),
            ("coins, with its loot sold", coins, survey.in_kills(coins=coins, level=level)),
        ):
            if kills > earned:
                message = (
                    f"`{creature_id}` pays {amount:,.0f} {name}; for so much of a fight at level "
                    f"{level}, the most is {int(amount * earned / kills):,}"
                )
                size = kills / max(earned, 1e-6) * (1 + survey.sources[creature_id])
                found = doubt(SLIP, message, "creatures", creature_id)
                yield Concern(("pays", creature_id, name), size, found)


def rich_pickings(survey: Survey) -> Iterator[Concern]:
    """A few creatures may pay well, as a boss does, but not many and not often."""
    surpluses = {}
    for spawn_id, spawn in survey.spawns.items():
        if spawn.creature:
            kind = survey.creature(spawn.creature)
            level = min(kind.definition.level, survey.highest_level)
            pay = survey.in_kills(*survey.pay_of(kind.id, spawn.gear), level=level)
            surplus = max(0, pay - FAIR_FOR_THE_EFFORT * effort_of(survey, kind))
            surpluses[spawn_id] = surplus * spawn.count * HOUR / spawn.respawn
    if (total := sum(surpluses.values())) > MOST_SURPLUS_AN_HOUR:
        largest = max(surpluses, key=surpluses.__getitem__)
        message = (
            f"the zone's creatures pay {total:,.0f} kills an hour above what their fights are "
            f"worth, and the most is {MOST_SURPLUS_AN_HOUR}; `{survey.spawns[largest].creature}` "
            "could pay less, or come back more slowly"
        )
        yield Concern(("surplus",), total, doubt(SLIP, message, "spawns", largest))


def _payments(survey: Survey) -> Iterator[tuple[float, int | None, Doubt]]:
    """What pays without a fight: its worth, the least time between two, and its place."""
    for spawn_id, spawn in survey.spawns.items():
        if spawn.item:
            worth = (
                survey.worth_of(spawn) * float(spawn.chance if not spawn.contents else 100) / 100
            )
            yield worth, spawn.respawn, doubt(SLIP, f"`{spawn.item}`", "spawns", spawn_id)
    for reach in survey.reaches:
        section, owner, *inner = reach.where
        note = _LEVELS_COUNT if reach.how == "experience" else ""
        found = doubt(SLIP, f"`{owner}`{note}", str(section), str(owner), *inner)
        yield survey.payment_in(reach), reach.interval, found


def handouts(survey: Survey) -> Iterator[Concern]:
    """Quests, gifts, chests and items on the ground, added up over the whole zone."""
    hourly, once = [], []
    for worth, interval, found in _payments(survey):
        if interval is None:
            once.append((worth, found))
        else:
            hourly.append((worth * HOUR / max(1, interval), found))
    for payments, most, how in (
        (hourly, MOST_KILLS_AN_HOUR, "an hour, without a fight"),
        (once, MOST_KILLS_ONCE, "to each player once"),
    ):
        if (total := sum(worth for worth, _ in payments)) > most:
            _, largest = max(payments, key=lambda payment: payment[0])
            message = (
                f"the zone hands out the pay of {total:,.0f} level-{survey.level} kills {how}, "
                f"and the most is {most}; most of it comes from {largest.message}"
            )
            yield Concern(("handouts", how), total, largest._replace(message=message))


def plain_twin(survey: Survey, item: Item) -> ItemType:
    """An item of the same sort with no number stated, at no more than the zone's level."""
    plain = Item(
        name="plain",
        level=min(item.level, survey.highest_level),
        weapon=item.weapon and Weapon.model_construct(style=item.weapon.style),
        armor=item.armor and Armor.model_construct(slot=item.armor.slot),
    )
    return item_type("", plain, survey.base)


def _figures(survey: Survey, kind: ItemType) -> Iterator[tuple[str, float, float]]:
    """The name of each number of an item, what it is, and the most that it may be."""
    item, plain = kind.definition, plain_twin(survey, kind.definition)
    level = plain.definition.level
    yield "level", item.level, survey.highest_level
    yield "value", kind.value, MOST_VALUE * survey.base.defaults.item.value.at(level)
    yield "statistics", sum(max(0, one) for one in item.statistics.values()), 4 + level // 2
    if kind.armament and plain.armament:
        rating, damage = plain.armament.factor, middle(plain.armament.damage)
        yield "weapon rating", kind.armament.factor, MOST_POWER * rating + POWER_MARGIN
        yield "mean damage", middle(kind.armament.damage), MOST_POWER * damage + 1
    if item.armor:
        yield "armor rating", kind.armor_factor, MOST_POWER * plain.armor_factor + POWER_MARGIN
    if potion := item.potion:
        yield "healing", middle(potion.heals), survey.base.growth.health.at(level)
        yield "essence", middle(potion.essence), survey.base.growth.health.at(level)


def strong_items(survey: Survey) -> Iterator[Concern]:
    """An item that is too strong or too dear for the zone, or gear that is sold for a song."""
    own = survey.file.tables["items"]
    for item_id in dict.fromkeys((*own, *survey.sources)):
        if item_id not in survey.catalog.items:
            continue
        kind = survey.item(item_id)
        place = doubt(SLIP, "", "items", item_id) if item_id in own else None
        place = place or Doubt(SLIP, "", survey.zone, ())
        for name, number, most in _figures(survey, kind):
            if number > most:
                message = f"the {name} of `{item_id}` is {number:,.0f}; the most is {int(most):,}"
                size = number / max(1, most) * (1 + survey.sources[item_id])
                yield Concern(("item", item_id, name), size, place._replace(message=message))
        least = LEAST_PRICE * plain_twin(survey, kind.definition).value
        is_useful = kind.slot or kind.definition.potion
        if item_id in own and item_id in survey.sold and is_useful and kind.value < least:
            message = f"`{item_id}` is sold for {kind.value:,} coins; the least is {least:,.0f}"
            yield Concern(("price", item_id), least - kind.value, place._replace(message=message))
