"""One zone, with the measures that its concerns are judged by."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from combat.dice import Span
from content.catalog import zone_of
from content.checks import Doubt
from content.defaults import CreatureType, ItemType, creature_type, item_type
from content.loader import WorldFiles
from content.reach import Reach, reach_of
from content.reading.normalizer import Mention
from content.reading.sealing import is_exit, zone_named
from content.schema.zone import Creature, Loot, Spawn

LEVELS_ABOVE = 3
"""How far a creature or an item may stand above its zone's highest level."""
USUAL_DROP = 0.1
"""How often an ordinary creature is taken to drop a piece of gear."""
ENDLESS_BOUNTY = 5


class Concern(NamedTuple):
    key: tuple[object, ...]
    """The same after an edit that leaves the matter as it was."""
    size: float
    doubt: Doubt


def middle(span: Span | None) -> float:
    return (span.low + span.high) / 2 if span else 0


class Survey:
    """Worth is counted in kills: what an ordinary creature of the zone's highest level pays."""

    def __init__(
        self,
        files: WorldFiles,
        zone: str,
        in_hand: frozenset[str] = frozenset(),
        more_spawns: tuple[Spawn, ...] = (),
    ) -> None:
        """`in_hand` has the ids of the items of which players may hold copies."""
        self.files, self.zone, self.in_hand = files, zone, in_hand
        self.catalog, self.file = files.catalog, files.zones[zone]
        self.base, self.heading = self.catalog.base, self.file.heading
        self.level = max(1, self.heading.levels.high) if self.heading.levels else 1
        self.highest_level = self.level + LEVELS_ABOVE
        self.spawns = self.file.numbered_spawns | {
            f"{zone}/{number}": spawn
            for number, spawn in enumerate(more_spawns, len(self.file.numbered_spawns) + 1)
        }
        self._creatures: dict[str, CreatureType] = {}
        self._items: dict[str, ItemType] = {}

    def creature(self, creature_id: str) -> CreatureType:
        if creature_id not in self._creatures:
            definition = self.catalog.creatures[creature_id]
            self._creatures[creature_id] = creature_type(creature_id, definition, self.base)
        return self._creatures[creature_id]

    def item(self, item_id: str) -> ItemType:
        if item_id not in self._items:
            self._items[item_id] = item_type(item_id, self.catalog.items[item_id], self.base)
        return self._items[item_id]

    def ordinary(self, level: int) -> CreatureType:
        if (key := str(level)) not in self._creatures:
            plain = Creature.model_construct(name="plain", level=level)
            self._creatures[key] = creature_type("", plain, self.base)
        return self._creatures[key]

    @cached_property
    def reaches(self) -> list[Reach]:
        return list(reach_of(self.catalog, self.zone))

    @cached_property
    def sources(self) -> Counter[str]:
        """How many ways the zone has of bringing each creature or item into play."""
        found = Counter(one.target for one in self.reaches if one.how in ("give", "summon"))
        for spawn in self.spawns.values():
            found[spawn.creature or spawn.item or ""] += spawn.count
        return found + self.handed_out

    @cached_property
    def handed_out(self) -> Counter[str]:
        """The items that are sold, dropped or kept in a chest."""
        creatures: Iterable[Creature] = self.file.tables["creatures"].values()
        lines = [line for creature in creatures for line in creature.loot]
        lines += (line for spawn in self.spawns.values() for line in spawn.contents)
        gear = (item for spawn in self.spawns.values() for item in spawn.gear)
        return Counter((*self.sold, *gear, *(item for line in lines for item in line.item)))

    @cached_property
    def sold(self) -> list[str]:
        shops = (creature.shop for creature in self.file.tables["creatures"].values())
        return [item for shop in shops if shop for item in shop.sells]

    @cached_property
    def named_by_others(self) -> list[tuple[str, Mention]]:
        """The full id in each mention that another zone's file makes of this zone."""
        return [
            (f"{self.zone}/{mention.text.rpartition('/')[2].strip().lower()}", mention)
            for other in self.files.zones.values()
            if other is not self.file and self.zone in other.neighbors
            for mention in other.document.mentions
            if zone_named(mention, other.id) == self.zone
        ]

    @cached_property
    def arrivals(self) -> set[str]:
        """The rooms that players of any level come to without walking through the zone."""
        rooms = {key for key, room in self.file.tables["rooms"].items() if room.waypoint}
        rooms.update(
            room_id
            for room_id, mention in self.named_by_others
            if is_exit(mention) or mention.location[-1] == "send"
        )
        return rooms | self.homes

    @property
    def homes(self) -> set[str]:
        """The start and the place of recall, if they are here."""
        rooms = (self.catalog.heading.start, self.catalog.recall_room)
        return {room for room in rooms if zone_of(room) == self.zone}

    def in_kills(self, experience: float = 0, coins: float = 0, level: int = 0) -> float:
        level = level or self.level
        usual = self.ordinary(level)
        drop = USUAL_DROP * self._resale(self.base.defaults.item.value.at(level))
        usual_coins = middle(usual.coins) + drop
        return (experience / max(1, usual.experience) + coins / max(1, usual_coins)) / 2

    def _resale(self, value: float) -> float:
        return value * self.base.tables.stakes.resale_percent / 100

    def fetches(self, *item_ids: str) -> float:
        """The coins that a shop gives for them."""
        return sum(self._resale(self.item(item_id).value) for item_id in item_ids)

    def _loot_fetches(self, lines: Iterable[Loot]) -> Iterator[float]:
        for line in lines:
            yield float(line.chance) / 100 * self.fetches(*line.item) / max(1, len(line.item))

    def pay_of(self, creature_id: str, gear: Iterable[str] = ()) -> tuple[float, float]:
        """The experience and the coins of one kill, with its loot sold."""
        kind = self.creature(creature_id)
        if kind.protected:
            return 0, 0
        loot = sum(self._loot_fetches(kind.definition.loot)) + self.fetches(*gear)
        return kind.experience, middle(kind.coins) + loot

    def worth_of(self, spawn: Spawn) -> float:
        """Of all that it puts in its room at once."""
        if spawn.creature:
            return spawn.count * self.in_kills(*self.pay_of(spawn.creature, spawn.gear))
        coins = middle(spawn.coins) + sum(self._loot_fetches(spawn.contents))
        if spawn.item and not self.item(spawn.item).definition.fixed:
            coins += self.fetches(spawn.item)
        return spawn.count * self.in_kills(coins=coins)

    def payment_in(self, reach: Reach) -> float:
        """What one step of a reaction, or one part of a quest's reward, is worth."""
        if reach.how == "give":
            return self.in_kills(coins=self.fetches(reach.target))
        if reach.how == "coins":
            return self.in_kills(coins=reach.amount)
        return self._experience_in(reach) if reach.how == "experience" else 0

    def _experience_in(self, reach: Reach) -> float:
        """A quest's is given whole, so it weighs as it does on the lowest level that can take it.

        A bounty that no level outgrows weighs more, since kills stop paying and it does not.
        """
        quest = self.catalog.quests[str(reach.where[1])]
        tests = [one for one in quest.requires if one.subject == "level" and not one.negated]
        lowest = max((one.number + 1 for one in tests if not one.below), default=1)
        is_outgrown = any(one.below and one.number <= self.highest_level + 1 for one in tests)
        worth = self.in_kills(experience=reach.amount, level=min(self.level, lowest + LEVELS_ABOVE))
        return worth if is_outgrown or not quest.repeat else ENDLESS_BOUNTY * worth
