"""Chooses the fights behind the workshop's charts and tuning. These jobs run in the worker."""

import pickle
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from combat.record import Record
from content.catalog.catalog import Catalog, as_written_in
from content.catalog.defaults import CreatureType, creature_type
from content.loading.file_cache import PackedSources, running_catalog, worker_files
from content.loading.loader import WorldFiles
from content.schema.tactics import NO_AIM
from server.simulation.tasks import TuneTask, win_rate_in
from world.fighting.odds import AGGRESSIONS
from world.model.refusal import Refusal
from world.simulation.balance.creature_report import usual_options
from world.simulation.runner.sampling import SampleSize
from world.simulation.search.best_play import SearchSettings
from world.simulation.search.fight_choices import aims_against
from world.simulation.search.questions import Question
from world.simulation.search.search_space import Scope, search_spaces
from world.simulation.search.starts import starting_climbers
from world.simulation.setup.matchups import Matchup, MatchupFactory
from world.simulation.setup.plays import PLAY_KINDS, CharacterBuild, Play, PlayKind
from world.simulation.setup.teams import (
    ExistingCharacter,
    creature_spec,
    first_calling,
    lair_of,
    team,
)
from world.simulation.simulator import USUAL_FIGHTS

MOST_CREATURES = 100

Rows = dict[str, tuple[Matchup, PlayKind]]
"""The fight behind each row of a chart, by its label."""


class ChartPlan(Record, frozen=True):
    """The charts to measure. The game holds their fights only as bytes."""

    names: list[str]
    pickled_rows: bytes


Planner = Callable[..., ChartPlan]


def _plan(charts: dict[str, Rows]) -> ChartPlan:
    return ChartPlan([name for name, rows in charts.items() if rows], pickle.dumps(charts))


def _plain_matchup(
    factory: MatchupFactory, kind: CreatureType, with_shops: bool, calling: str = ""
) -> Matchup:
    """Match a creature with the reference character of its level. A boss is met in its lair."""
    catalog = factory.catalog
    hero = first_calling(catalog.base, kind.definition.level)
    foes = team(creature_spec(kind.id, factory.spawns))
    if kind.boss:
        foes = lair_of(catalog, kind.id, factory.spawns)
    party = team(hero._replace(calling=calling or hero.calling))
    return factory.matchup(party, foes, with_shops=with_shops)


def _usual_matchup(factory: MatchupFactory, kind: CreatureType, calling: str = "") -> Matchup:
    """Return the matchup that the charts show, in which one who takes on a boss comes prepared.

    Bosses are balanced against the best build that a search finds, which takes minutes. The build
    that the search starts from stands in for it, since that takes no fights to find.
    """
    matchup = _plain_matchup(factory, kind, kind.boss, calling)
    if not kind.boss:
        return matchup
    start = _first_guess(matchup, "attentive", "all")
    assert isinstance(start.fighter, CharacterBuild)
    name, play = f"A prepared {start.fighter.calling}", Play(start.fighter, tactics=start.tactics)
    return replace(matchup, party=team(ExistingCharacter(name, play)))


def _played(
    matchup: Matchup, kind: CreatureType, play: PlayKind | None
) -> tuple[Matchup, PlayKind]:
    play = play or ("attentive" if kind.boss else "fixed")
    if play == "fixed":
        keeps_tactics = False if kind.boss else None
        matchup = replace(matchup, pinned=usual_options(kind)._replace(keeps_tactics=keeps_tactics))
    elif play == "reflex":  # It answers only the cues that it is given replies to.
        responses = _first_guess(matchup, play, "play").responses
        matchup = replace(matchup, pinned=matchup.pinned._replace(responses=responses))
    return matchup, play


def _first_guess(matchup: Matchup, kind: PlayKind, scope: Scope) -> Play:
    """Return the play from which a search for the best would set out."""
    [space] = search_spaces(matchup, kind, scope)
    return space.play(starting_climbers(space)[0].picks)[0]


def hero_build(running: PackedSources, creature_id: str) -> CharacterBuild:
    """Return the character whom a creature's charts send against it."""
    catalog = running_catalog(running)
    [play] = _usual_matchup(MatchupFactory(catalog), _foe(catalog, creature_id)).usual_play()
    assert isinstance(play.fighter, CharacterBuild)
    return play.fighter


def _foe(catalog: Catalog, creature_id: str) -> CreatureType:
    kind = creature_type(creature_id, catalog.creatures[creature_id], catalog.base)
    if kind.protected:
        raise Refusal("simulate-protected", creature=creature_id)
    return kind


def plan_fight(running: PackedSources, creature_id: str, play: PlayKind | None) -> ChartPlan:
    """Plan a creature's charts: by aggression, by play, by aim and by calling."""
    catalog = running_catalog(running)
    factory, kind = MatchupFactory(catalog), _foe(catalog, creature_id)
    callings = {one: _usual_matchup(factory, kind, one) for one in catalog.base.callings}
    first = next(iter(callings.values()))
    usual, play = _played(first, kind, play)

    def pinning(**options: object) -> tuple[Matchup, PlayKind]:
        return replace(usual, pinned=usual.pinned._replace(**options)), play

    has_settings = usual.arena.uses_aggression_and_aim
    return _plan(
        {
            "aggression": {
                str(one): pinning(aggression=one) for one in AGGRESSIONS if has_settings
            },
            "headline": {play: (usual, play)},
            "play": {one: _played(first, kind, one) for one in PLAY_KINDS},
            "aim": {one or NO_AIM: pinning(aim=one) for one in aims_against(usual) if has_settings},
            "calling": {one: _played(matchup, kind, play) for one, matchup in callings.items()},
            "sample": {play: (usual, play)},
        }
    )


def tuning_task(
    files: WorldFiles, creature_id: str, play: PlayKind | None, win: str, is_searched: bool
) -> TuneTask:
    """Tune the health in the fight that the charts show, or for the best play of a search."""
    factory, kind = MatchupFactory(files.catalog), _foe(files.catalog, creature_id)
    matchup, play = _played(_usual_matchup(factory, kind), kind, play)
    if is_searched:
        matchup = _plain_matchup(factory, kind, with_shops=True)
    search = SearchSettings(play, "all" if is_searched else "nothing")
    question = Question(matchup, search, SampleSize.exactly(USUAL_FIGHTS))
    return TuneTask(question, win_rate_in(win), "health", [])


def plan_zone(running: PackedSources, zone: str) -> ChartPlan:
    """Plan one chart with a row for each of a zone's creatures that can be attacked."""
    files = worker_files.running(running)
    factory, creatures = MatchupFactory(files.catalog), files.zones[zone].tables["creatures"]
    kinds = (creature_type(*pair, files.catalog.base) for pair in creatures.items())
    foes = islice((kind for kind in kinds if not kind.protected), MOST_CREATURES)
    rows = {
        as_written_in(zone, kind.id): _played(_usual_matchup(factory, kind), kind, None)
        for kind in foes
    }
    return _plan({"zone": rows})
