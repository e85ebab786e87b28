"""The simulator, on the running world."""

import time
from collections.abc import Mapping
from typing import NamedTuple

from content.catalog.catalog import Catalog
from content.catalog.defaults import creature_type
from content.loading.file_cache import PackedSources, running_catalog
from content.schema.tactics import NO_AIM
from server.building.service import BuildService
from server.commands.building.definition_lookup import HERE, definitions_with_id, find_definition
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.word_matching import whole_number
from server.simulation.balance import boss_lines
from server.simulation.simulation import ranked, summary_lines
from world.model.refusal import Refusal
from world.simulation import simulator
from world.simulation.balance.creature_report import examine, usual_plan
from world.simulation.balance.sample_sizes import SampleSizes
from world.simulation.balance.targets import problems_of
from world.simulation.balance.world_report import lair_of
from world.simulation.runner.characters import reference
from world.simulation.runner.results import Choice, Results
from world.simulation.runner.teams import ROOM_PREFIX, creature_spec, first_spawns
from world.simulation.simulator import USUAL_FIGHTS, Simulation

MOST_SECONDS = 10
"""Edits wait while the worker fights."""
MOST_FIGHTS = 10_000
FIGHTS_PER_ROW = 200
SEARCH_FIGHTS = 270
FIGHTS_PER_PLAY = 60
"""A verdict in the game is a quick one."""
BAR_WIDTH = 20
USAGE = "For example: `simulate wolf`, or `simulate warrior:5 wolf aggression 70 sweep`."

_NUMBERS = ("aggression", "fights", "seed")
_OPTIONS = (*_NUMBERS, "aim", "play", "sweep")
_WANTED = {"aim": "a part", "play": "fixed, tactics or attentive", "sweep": "nothing"}


class Request(NamedTuple):
    challenger: str | None
    """None for the reference character of the foe's level."""
    foe: str
    aggression: int | None = None
    aim: str | None = None
    fights: int | None = None
    seed: int = 1
    sweep: bool = False
    play: str = "fixed"


@command("Building", role="builder", audited=False)
async def simulate(player: Player, text: str, build_service: BuildService) -> None:
    """Fight a creature many times with the game's own code, and judge it against its level. Name
    two sides for any other pairing: the first may be a party, and the second a room. Aggression,
    aim and play (fixed, tactics or attentive) are the first side's; `sweep` tries each setting.

        simulate wolf
        simulate wolf sweep
        simulate dwarf-priest:4 wolf aggression 70 aim head
        simulate guardian:9+priest:9+mage:9 here play attentive
        simulate wolf bear fights 5000 seed 2
    """
    simulation, verdict = await build_service.query(fight_out, _request(player, text))
    spoken = player.display.screen_reader
    lines = summary_lines(simulation)
    player.write("\n".join(map(_spoken, lines) if spoken else lines))
    _table(player, "Aggression", simulation.by_aggression)
    _table(player, "Aim", simulation.by_aim)
    if verdict:
        player.write(f"\n{verdict}", "notice")


def _request(player: Player, text: str) -> Request:
    joined = "+".join(part.strip() for part in text.lower().split("+"))
    words = [word.removeprefix("--") for word in joined.split()]
    starts = [place for place, word in enumerate(words) if place and word in _OPTIONS]
    sides = words[: starts[0]] if starts else words
    sides = [word for word in sides if word not in ("vs", "against")]
    if not 1 <= len(sides) <= 2 or (len(sides) == 1 and ":" in sides[0]):
        raise Refusal(f"Name a creature, or two sides. {USAGE}")
    *first, foe = ("+".join(_member(player, one) for one in side.split("+")) for side in sides)
    request = Request(first[0] if first else None, foe)
    for start, end in zip(starts, [*starts[1:], len(words)], strict=False):
        option, value = words[start], " ".join(words[start + 1 : end])
        number = whole_number(value.removesuffix("%"))
        if option in _NUMBERS and number is not None:
            request = request._replace(**{option: number})  # type: ignore[arg-type]
        elif option == "aim" and value:
            request = request._replace(aim=value)
        elif option == "play" and value:
            request = request._replace(play=value)
        elif option == "sweep" and not value:
            request = request._replace(sweep=True)
        else:
            wanted = _WANTED.get(option, "a number")
            raise Refusal(f"`{option}` takes {wanted} after it. {USAGE}")
    if request.fights is not None and not 1 <= request.fights <= MOST_FIGHTS:
        raise Refusal(f"Here fights run from 1 to {MOST_FIGHTS:,}; `losttrail simulate` does more.")
    return request


def _member(player: Player, word: str) -> str:
    """The simulator explains what is wrong with a reference character."""
    if ":" in word or word in player.world.base.callings:
        return word
    is_creature = word != HERE and definitions_with_id(player, word, ("creature",))
    if not is_creature and definitions_with_id(player, word, ("room",)):
        return ROOM_PREFIX + find_definition(player, word, ("room",)).id
    return find_definition(player, word, ("creature",)).id


def fight_out(running: PackedSources, request: Request) -> tuple[Simulation, str]:
    """A job for the worker. A creature named by itself is judged as `check --balance` would."""
    catalog = running_catalog(running)
    challenger, foe, aggression, aim, fights, seed, sweep, play = request
    deadline = time.monotonic() + MOST_SECONDS

    def keep_time(done: int, total: int) -> None:
        if done < total and time.monotonic() > deadline:
            raise Refusal(
                f"That was stopped after {MOST_SECONDS} seconds, at {done:,} of {total:,} fights. "
                "Ask for fewer, as in `fights 100`, or use `losttrail simulate`."
            )

    judged = challenger is None and aggression is None and aim is None and play == "fixed"
    if challenger is None:
        if foe not in catalog.creatures:
            raise Refusal(f"Name a creature, or two sides. {USAGE}")
        kind = creature_type(foe, catalog.creatures[foe], catalog.base)
        challenger = str(reference(catalog.base, kind.definition.level))
        if play == "fixed":
            usual = usual_plan(kind)
            aggression = usual.aggression if aggression is None else aggression
            aim = aim or usual.aim or NO_AIM
    fights = fights or (FIGHTS_PER_ROW if sweep or play != "fixed" else USUAL_FIGHTS)
    result = simulator.simulate(
        catalog, challenger, foe, aggression, aim, fights, seed, sweep, keep_time, play
    )
    return result, _verdict(catalog, foe, result, deadline) if judged else ""


def _verdict(catalog: Catalog, creature_id: str, simulation: Simulation, deadline: float) -> str:
    kind = creature_type(creature_id, catalog.creatures[creature_id], catalog.base)
    if kind.protected:
        return f"In the game, no one can attack {creature_id}."
    spawn, fights = first_spawns(catalog).get(creature_id), simulation.results.fights
    sizes = SampleSizes(
        per_aggression=1,  # The verdict has no use for a sweep.
        per_aim=1,
        per_search=min(fights, SEARCH_FIGHTS),
        per_play=min(fights, FIGHTS_PER_PLAY),
    )
    foe, lair = creature_spec(catalog, creature_id, spawn), lair_of(catalog, creature_id, spawn)
    is_searched = kind.boss or kind.definition.all_moves

    def keep_time() -> None:
        if time.monotonic() > deadline:
            raise TimeoutError

    usual, allowed = min(fights, sizes.most_each), sizes if is_searched else None
    try:
        finding = examine(foe, lair, usual, allowed, simulation.seed, catalog, keep_time)
    except TimeoutError:
        return f"There was no time for a verdict. `losttrail check --only {creature_id}` gives one."
    who = f"For level {kind.definition.level}, {creature_id}"
    lines = [f"{who} {problem}." for problem in problems_of(finding)] or [f"{who} is balanced."]
    return "\n".join((*(boss_lines(creature_id, finding.boss) if finding.boss else ()), *lines))


def _spoken(line: str) -> str:
    for sign, words in (("±", "give or take"), (" |", ","), ("[", ""), ("]", ",")):
        line = line.replace(sign, words)
    return f"{' '.join(line.split()).removesuffix('.')}." if line else line


def _table(player: Player, title: str, measured: Mapping[Choice, Results]) -> None:
    if not measured:
        return
    has_bars = not player.display.screen_reader and player.display.width >= 80
    rows = [
        (
            key,
            f"{results.win_rate:.0%}",
            f"{results.win_margin:.0%}",
            ("#" * round(results.win_rate * BAR_WIDTH)) * has_bars,
            f"{results.seconds:.0f}",
            f"{results.hit_rate:.0%}",
            f"{results.health_lost:.0%}",
            note,
        )
        for key, results, note in ranked(measured)
    ]
    player.write("")
    player.table((title, "Wins", "Margin", "", "Seconds", "Hits", "Health lost", ""), rows)
