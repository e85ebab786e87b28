"""Everything that a search may choose for a matchup, but for what is pinned.

The search takes a play to be the sum of its options. That is far from true of two things: a
calling, and whether one fights cautiously or boldly. So those divide the space into regions, which
are searched side by side.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from world.fighting.odds import AGGRESSIONS
from world.simulation.search.build_choices import Choice, build_choices, potion_choices
from world.simulation.search.fight_choices import FightChoices, known_spells
from world.simulation.setup.characters import sample_character
from world.simulation.setup.matchups import Matchup
from world.simulation.setup.options import NO_OPTIONS, PlayOptions, merged
from world.simulation.setup.plays import CharacterBuild, PartyPlay, PlayKind
from world.simulation.setup.resolving import resolve_play
from world.simulation.setup.teams import ANY_CALLING, CharacterSpec, Member, Team

Scope = Literal["nothing", "play", "all"]
"""What is searched for: nothing, only how to fight, or also race, training, gear and potions."""
SCOPES: tuple[Scope, ...] = ("nothing", "play", "all")

_AGGRESSION_GROUPS = ((100,), (75, 50), (0, 25))
"""100 stands alone, since the hardest aims pay only there."""
_FEWER_GROUPS = ((100,), (50, 0, 25, 75))
"""For when the callings already make many regions."""
MOST_CALLINGS = 6


@dataclass(frozen=True)
class MemberChoice:
    place: int
    """The member's place in the party."""
    options: tuple[PlayOptions, ...]
    changes_build: bool = False


@dataclass(frozen=True)
class Region:
    matchup: Matchup
    """Every member of its party has a calling."""
    kind: PlayKind
    choices: tuple[MemberChoice, ...]

    def play(self, picks: Sequence[int]) -> PartyPlay:
        """Return the play that has one option of each choice, given by its index."""
        matchup = self.matchup
        picked: list[list[PlayOptions]] = [[] for _ in matchup.party.members]
        for choice, pick in zip(self.choices, picks, strict=True):
            if choice.options[pick] != NO_OPTIONS:
                picked[choice.place].append(choice.options[pick])
        return tuple(
            resolve_play(matchup.arena, member, self.kind, merged(matchup.pinned, options))
            for member, options in zip(matchup.party.members, picked, strict=True)
        )


def regions_of(
    matchup: Matchup, kind: PlayKind, scope: Scope, aggressions: Sequence[int] = AGGRESSIONS
) -> list[Region]:
    regions = []
    parties = parties_of(matchup)
    groups = _AGGRESSION_GROUPS if len(parties) == 1 else _FEWER_GROUPS
    for party in parties:
        concrete = replace(matchup, party=party)
        places = range(len(party.members))
        choices = [one for place in places for one in _member_choices(concrete, kind, scope, place)]
        for offered in _aggression_groups(concrete, kind, aggressions, groups):
            options = tuple(PlayOptions(aggression=each) for each in offered)
            by_place = [MemberChoice(place, options) for place in places]
            regions.append(Region(concrete, kind, (*by_place, *choices)))
    return regions


def parties_of(matchup: Matchup) -> list[Team]:
    """Fill in the members of any calling: all with one calling, or each with the next one."""
    callings = list(matchup.arena.base.callings)[:MOST_CALLINGS]
    members = matchup.party.members

    def filled(first: int, step: int) -> Team:
        return Team(
            tuple(
                _with_calling(member, callings[(first + step * place) % len(callings)])
                for place, member in enumerate(members)
            )
        )

    parties = [filled(first, step) for step in (0, 1) for first in range(len(callings))]
    return list(dict.fromkeys(parties))


def _with_calling(member: Member, calling: str) -> Member:
    is_open = isinstance(member, CharacterSpec) and member.calling == ANY_CALLING
    return member._replace(calling=calling) if is_open else member


def _aggression_groups(
    matchup: Matchup, kind: PlayKind, allowed: Sequence[int], groups: Sequence[Sequence[int]]
) -> list[list[int | None]]:
    """List the aggressions to choose among in each region. None leaves the aggression alone."""
    if matchup.pinned.aggression is not None or not matchup.arena.uses_aggression_and_aim:
        return [[None]]
    by_the_odds: list[int | None] = [None] if kind == "attentive" else []
    if len(matchup.party.members) > 1:
        return [by_the_odds + sorted(allowed, reverse=True)]
    offered: list[list[int | None]] = [
        [each for each in group if each in allowed] for group in groups
    ]
    if by_the_odds:
        offered.insert(0, by_the_odds + offered.pop(1))
    return [group for group in offered if group]


def _member_choices(
    matchup: Matchup, kind: PlayKind, scope: Scope, place: int
) -> Iterator[MemberChoice]:
    arena, pinned, member = matchup.arena, matchup.pinned, matchup.party.members[place]
    own = resolve_play(arena, member, kind, pinned._replace(tactics=()))
    if not isinstance(own.fighter, CharacterBuild):
        return
    character = sample_character(arena, own.fighter)
    builds: list[Choice] = []
    shopping_level = None
    if scope == "all" and isinstance(member, CharacterSpec):
        builds += build_choices(arena, member, pinned)
        has_potions = any(arena.catalog.items[item].potion for item, _ in own.fighter.pack)
        shopping_level = None if has_potions or pinned.keeps_pack is False else member.level

    maneuvers = dict.fromkeys(character.stats.maneuvers)
    for option in (option for choice in builds for option in choice if option.race is None):
        build = resolve_play(arena, member, kind, merged(pinned, [option])).fighter
        assert isinstance(build, CharacterBuild)
        maneuvers.update(dict.fromkeys(sample_character(arena, build).stats.maneuvers))

    fighting = FightChoices(matchup, kind, place, character, list(maneuvers), own.tactics)
    choices = [*fighting.aim(), *fighting.answers()]
    if kind in ("reflex", "attentive"):
        choices += fighting.habits()
    if kind != "fixed" and pinned.keeps_tactics is not False:
        is_caster = bool(known_spells(arena.base, character))
        owned = [item for item, _ in own.fighter.pack]
        builds += potion_choices(arena, owned, shopping_level, is_caster)
        choices += [[PlayOptions(keeps_tactics=False)], *fighting.abilities()]
    for choice in builds:
        yield MemberChoice(place, tuple(choice), changes_build=True)
    for choice in choices:
        if choice != [NO_OPTIONS]:
            yield MemberChoice(place, tuple(choice))
