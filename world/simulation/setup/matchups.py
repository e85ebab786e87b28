"""A matchup: a party and its foes in an arena, with whatever a builder has pinned."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from content.catalog.catalog import Catalog, zone_of
from content.schema.creatures import CreatureDef
from content.schema.rooms import RoomDef
from content.schema.values import RulesName
from content.schema.zone import Spawn
from world.simulation.setup.arena import (
    OUTSIDE,
    Arena,
    ArenaContents,
    SharedBase,
    definitions_needed,
    rules_for,
    usual_gear,
)
from world.simulation.setup.options import NO_OPTIONS, PlayOptions
from world.simulation.setup.plays import CharacterBuild, CreatureSpec, PartyPlay, PlayKind
from world.simulation.setup.resolving import resolve_play
from world.simulation.setup.teams import (
    CharacterSpec,
    ExistingCharacter,
    Member,
    Team,
    first_spawns,
    reacting_items,
)


@dataclass(frozen=True)
class Matchup:
    arena: Arena
    party: Team
    foes: Team
    pinned: PlayOptions = NO_OPTIONS
    """It applies to every member of the party."""

    def usual_play(self, kind: PlayKind = "fixed") -> PartyPlay:
        """Return how the party fights when nothing is searched for."""
        members = self.party.members
        return tuple(resolve_play(self.arena, member, kind, self.pinned) for member in members)


def level_of(catalog: Catalog, member: Member) -> int:
    if isinstance(member, CharacterSpec):
        return member.level
    fighter = member.play.fighter if isinstance(member, ExistingCharacter) else member
    if isinstance(fighter, CharacterBuild):
        return fighter.level
    return catalog.creatures[fighter.id].level


class MatchupFactory:
    """Makes the matchups of one world. It keeps what they share, which is slow to work out."""

    def __init__(self, catalog: Catalog, shared: SharedBase | None = None) -> None:
        self.catalog = catalog
        self.shared = shared or SharedBase(catalog.base)

    @cached_property
    def spawns(self) -> dict[str, Spawn]:
        return first_spawns(self.catalog)

    @cached_property
    def _wares(self) -> list[str]:
        """The ids of the gear and potions on sale. A shop that is in a draft sells only there."""
        catalog, wares = self.catalog, set[str]()
        for keeper in self.spawns:
            shop = catalog.creatures[keeper].shop
            if shop and not catalog.is_draft(keeper):
                wares.update(shop.sells)
        items = {ware: catalog.items[ware] for ware in sorted(wares)}
        return [ware for ware, item in items.items() if item.weapon or item.armor or item.potion]

    def _rewards(self, level: int, foes: Team) -> list[str]:
        """List the gear that is won from creatures up to a level, other than these foes."""
        catalog = self.catalog
        unbeaten = {foe.id for foe in foes.members if isinstance(foe, CreatureSpec)}
        return [
            item_id
            for key in self.spawns
            if (creature := catalog.creatures[key]).rewards and creature.level <= level
            if key not in unbeaten and not catalog.is_draft(key)
            for item_id in creature.rewards
            if not catalog.items[item_id].potion
        ]

    def matchup(
        self, party: Team, foes: Team, pinned: PlayOptions = NO_OPTIONS, with_shops: bool = False
    ) -> Matchup:
        """Make a matchup. Only a search for gear and potions needs `with_shops`."""
        catalog, members = self.catalog, (*foes.members, *party.members)
        characters = [member for member in members if not isinstance(member, CreatureSpec)]
        creatures = [member for member in members if isinstance(member, CreatureSpec)]
        levels = [level_of(catalog, member) for member in characters]
        highest = max(levels, default=0) if with_shops else 0
        wares = tuple(ware for ware in self._wares if catalog.items[ware].level <= highest)
        rewards = tuple(
            dict.fromkeys(one for one in self._rewards(highest, foes) if one not in wares)
        )
        wares += rewards
        is_duel = _has_character(party.members) and _has_character(foes.members)
        floor = RoomDef(name="The Arena", exits={"north": OUTSIDE}, arena=is_duel)
        if foes.room:
            floor = floor.model_copy(
                update={
                    "reactions": catalog.rooms[foes.room].reactions,
                    "drains": catalog.drains_in(foes.room),
                }
            )
        zone_reactions = catalog.zones[zone_of(foes.room)].reactions if foes.room else ()
        furniture = reacting_items(catalog, foes.room)

        fighters = {creature.id: catalog.creatures[creature.id] for creature in creatures}
        roots = members, fighters, pinned, wares, floor, zone_reactions, furniture
        needed = definitions_needed(catalog, roots)
        contents = ArenaContents(
            rules=rules_for(catalog, foes.room, creatures),
            floor=floor,
            zone_reactions=zone_reactions,
            furniture=furniture,
            wares=wares,
            rewards=rewards,
            creatures=needed["creatures"] | fighters,
            items=needed["items"] | dict(usual_gear(catalog.base, levels)),
            moves=needed["moves"],
            flags=needed["flags"],
        )
        return Matchup(Arena(self.shared, contents), party, foes, pinned)


def base_matchup(
    shared: SharedBase, rules: RulesName, party: Team, foes: Iterable[tuple[str, CreatureDef]]
) -> Matchup:
    """Make a matchup against creatures that are in no zone, given with names for them."""
    foes = list(foes)
    catalog = Arena(shared, ArenaContents(rules=rules, creatures=dict(foes))).catalog
    names = Team(tuple(CreatureSpec(name) for name, _ in foes))
    return MatchupFactory(catalog, shared).matchup(party, names)


def _has_character(members: Iterable[Member]) -> bool:
    return not all(isinstance(member, CreatureSpec) for member in members)
