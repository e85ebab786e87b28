"""Where a search begins: a few unlike ways of fighting, each with the build that the odds favor.

Training, aggression and aim pay only in combination, so no one change leads from a good bold play
to a good cautious one. The search therefore climbs from each of them.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import lru_cache
from math import log

from world.fighting.odds import odds_of_being_hit, odds_of_casting, odds_of_hitting
from world.model.entities import Actor
from world.model.world import World
from world.places.spawns import make_creature, open_room
from world.simulation.runner.fights import foes_play
from world.simulation.search.climber import Belief, Change, Climber
from world.simulation.search.fight_choices import default_spell
from world.simulation.search.search_space import SearchSpace
from world.simulation.setup.arena import FLOOR, Arena
from world.simulation.setup.characters import sample_character
from world.simulation.setup.options import PlayOptions
from world.simulation.setup.plays import CharacterBuild, CreatureSpec
from world.simulation.setup.sandbox import MiddlingDice

WAYS = (
    ("offense", 100, False),
    ("offense", 50, False),
    ("defense", 25, False),
    ("defense", 100, False),
    ("offense", 100, True),
    ("offense", 0, False),
)
"""A leaning, an aggression, and whether it is trained to take the hardest aim."""
WAYS_IN_A_PARTY = 3
USUAL_GAIN, USUAL_ERROR = -0.3, 0.8
"""What is believed of an option before any trial."""
KNOWN_ERROR = 0.25
"""The same for a race or for statistics, of which the odds tell nearly all."""
GAIN_PER_ADVANTAGE = 5
MOST_DOUBT = -0.9
"""The odds leave out moves and criticals, so they never quite rule out an option."""


def starting_climbers(space: SearchSpace) -> list[Climber]:
    ways = WAYS if len(space.matchup.party.members) == 1 else WAYS[:WAYS_IN_A_PARTY]
    starts = dict.fromkeys(tuple(_way(space, *way)) for way in ways)
    return [_climber(space, dict(start), seed) for seed, start in enumerate(starts)]


def _way(space: SearchSpace, leaning: str, aggression: int, aims: bool) -> Iterator[Change]:
    """Pick the options of one way of fighting. Those behind a party's leader are always bold."""
    for index, choice in enumerate(space.choices):
        options, is_leader = choice.options, choice.place == 0
        if any(option.leaning for option in options):
            yield index, options.index(PlayOptions(leaning=leaning if is_leader else "offense"))
        elif options[0].aggression is not None:
            gaps = [
                abs((one.aggression or 0) - (aggression if is_leader else 100)) for one in options
            ]
            yield index, gaps.index(min(gaps))
        elif aims and (options[-1].ranks or (options[-1].aim and options[0].aim is not None)):
            yield index, len(options) - 1


def _climber(space: SearchSpace, way: dict[int, int], seed: int) -> Climber:
    picks = [way.get(index, 0) for index in range(len(space.choices))]
    beliefs: dict[Change, Belief] = {}
    for index, choice in enumerate(space.choices):
        leads = [0.0] * len(choice.options)
        if index not in way and choice.shows_in_odds:
            leads = [_advantage(space, picks, (index, option)) for option in range(len(leads))]
            picks[index] = leads.index(max(leads))
        if space.kind == "attentive" and choice.options[-1].statistics:
            continue  # It works out its odds anew for each build, at the cost of thirty fights.
        for option, lead in enumerate(leads):
            gain = GAIN_PER_ADVANTAGE * (lead - leads[picks[index]])
            if choice.options[-1].race or choice.options[-1].statistics:
                beliefs[index, option] = Belief(gain, KNOWN_ERROR)
            else:
                beliefs[index, option] = Belief(max(MOST_DOUBT, USUAL_GAIN + gain), USUAL_ERROR)
        del beliefs[index, picks[index]]
    return Climber(picks, beliefs, seed, frozenset(way))


def _advantage(space: SearchSpace, picks: Sequence[int], change: Change) -> float:
    """Rate a change by the odds of plain swings between its member and the foes' leader.

    The figure is the logarithm of the damage that the member can expect to deal before it falls.
    """
    (index, option), arena = change, space.matchup.arena
    changed = [*picks[:index], option, *picks[index + 1 :]]
    play, world = space.member_play(space.choices[index].place, changed), _empty_world(arena)
    own = _stand_in(arena, play.fighter)
    foe = _stand_in(arena, foes_play(arena, space.matchup.foes)[0].fighter)
    aggression = own.aggression if play.aggression is None else play.aggression
    # A player who goes by the odds deals nearly all of its damage on its boldest turns.
    boldest = 100 if play.kind == "attentive" and play.aggression is None else aggression
    if spell := default_spell(arena.base, play.tactics):
        dealt = odds_of_casting(world, own, foe, spell.argument, boldest)
    else:
        dealt = odds_of_hitting(own, foe, boldest, play.aim or "")
    taken = odds_of_being_hit(world, own, foe, aggression)
    damage_ratio = (dealt.expected_damage + 0.1) / (taken.expected_damage + 0.1)
    return log(damage_ratio * own.stats.max_health / own.stats.swing_ticks)


@lru_cache(maxsize=4)
def _empty_world(arena: Arena) -> World:
    return World(arena.catalog, MiddlingDice(0))


def _stand_in(arena: Arena, fighter: CharacterBuild | CreatureSpec) -> Actor:
    world = _empty_world(arena)
    actor: Actor
    if isinstance(fighter, CharacterBuild):
        actor = copy(sample_character(arena, fighter))
    else:
        actor = make_creature(world, arena.creature_types[fighter.id])
    actor.room, actor.tactics = open_room(world, FLOOR), ()
    return actor
