"""Everything that a search may choose for a matchup, but for what is pinned.

A choice is a list of rival options, and a play takes one of each. So whatever can be written as
play options can be searched for by offering one more choice here.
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
from world.simulation.setup.plays import CharacterBuild, PartyPlay, Play, PlayKind
from world.simulation.setup.resolving import resolve_play
from world.simulation.setup.teams import ANY_CALLING, CharacterSpec, Member, Team

Scope = Literal["nothing", "play", "all"]
"""What is searched for: nothing, only how to fight, or also the character, its gear and potions."""
SCOPES: tuple[Scope, ...] = ("nothing", "play", "all")
MOST_CALLINGS = 6


@dataclass(frozen=True)
class MemberChoice:
    place: int
    """The member's place in the party."""
    options: tuple[PlayOptions, ...]

    @property
    def shows_in_odds(self) -> bool:
        """True if its options differ in the odds of a plain swing, and so can be ranked by them."""
        is_aim = self.options[0].aim is not None
        return is_aim or any(
            one.race or one.statistics or (one.carried and not one.tactics) for one in self.options
        )


@dataclass(frozen=True, eq=False)
class SearchSpace:
    matchup: Matchup
    """Every member of its party has a calling."""
    kind: PlayKind
    choices: tuple[MemberChoice, ...]

    @property
    def alternatives(self) -> int:
        """How many ways there are to change a play in one choice."""
        return sum(len(choice.options) - 1 for choice in self.choices)

    def play(self, picks: Sequence[int]) -> PartyPlay:
        """Return the play that has one option of each choice, given by its index."""
        places = range(len(self.matchup.party.members))
        return tuple(self.member_play(place, picks) for place in places)

    def member_play(self, place: int, picks: Sequence[int]) -> Play:
        arena, member = self.matchup.arena, self.matchup.party.members[place]
        return resolve_play(arena, member, self.kind, self.member_options(place, picks))

    def member_options(self, place: int, picks: Sequence[int]) -> PlayOptions:
        pairs = zip(self.choices, picks, strict=True)
        picked = (choice.options[pick] for choice, pick in pairs if choice.place == place)
        return merged(self.matchup.pinned, (one for one in picked if one != NO_OPTIONS))


def search_spaces(
    matchup: Matchup, kind: PlayKind, scope: Scope, aggressions: Sequence[int] = AGGRESSIONS
) -> list[SearchSpace]:
    """Return a space for each party that the matchup allows."""
    spaces = []
    for party in parties_of(matchup):
        concrete = replace(matchup, party=party)
        choices = [
            MemberChoice(place, tuple(choice))
            for place in range(len(party.members))
            for choice in _member_choices(concrete, kind, scope, aggressions, place)
            if choice != [NO_OPTIONS]
        ]
        spaces.append(SearchSpace(concrete, kind, tuple(choices)))
    return spaces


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


def _member_choices(
    matchup: Matchup, kind: PlayKind, scope: Scope, aggressions: Sequence[int], place: int
) -> Iterator[Choice]:
    arena, pinned, member = matchup.arena, matchup.pinned, matchup.party.members[place]
    if pinned.aggression is None and arena.uses_aggression_and_aim:
        by_the_odds = [NO_OPTIONS] if kind == "attentive" else []
        yield by_the_odds + [PlayOptions(aggression=each) for each in aggressions]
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
    yield from builds

    maneuvers = dict.fromkeys(character.stats.maneuvers)
    for option in (option for choice in builds for option in choice):
        if not (option.race or option.statistics):
            build = resolve_play(arena, member, kind, merged(pinned, [option])).fighter
            assert isinstance(build, CharacterBuild)
            maneuvers.update(dict.fromkeys(sample_character(arena, build).stats.maneuvers))

    fighting = FightChoices(matchup, kind, place, character, list(maneuvers), own.tactics)
    yield from fighting.aim()
    if kind != "fixed" and pinned.keeps_tactics is not False:
        is_caster = bool(known_spells(arena.base, character))
        owned = [item for item, _ in own.fighter.pack]
        yield from potion_choices(arena, owned, shopping_level, is_caster)
    yield from fighting.answers()
    if kind in ("reflex", "attentive"):
        yield from fighting.habits()
    if kind != "fixed" and pinned.keeps_tactics is not False:
        yield [PlayOptions(keeps_tactics=False)]
        yield from fighting.abilities()
