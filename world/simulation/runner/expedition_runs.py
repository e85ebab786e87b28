"""One simulated run of an expedition by a lone character, played by the game's own code.

It takes either way at a fork, and drinks a dose between fights whenever none would be wasted.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from combat.dice import Dice
from combat.record import Record
from content.catalog.catalog import Catalog, zone_of
from content.schema.expeditions import Expedition
from content.schema.rooms import RoomDef
from content.schema.zone import ZoneHeading
from world.characters.picks import set_boons
from world.expeditions.runs import start_run
from world.fight_state.engagement import engage
from world.fighting.potions import quaff
from world.fighting.spells import resolve_spell, worthwhile_casting
from world.model.entities import Character
from world.model.refusal import Refusal
from world.model.world import World
from world.places.movement import walk
from world.rules.expeditions import foes_left, run_in
from world.runtime.clock import advance
from world.runtime.joining import join_world
from world.runtime.startup import start_world
from world.simulation.players.perception import ScreenReading
from world.simulation.runner.fights import LONGEST_FIGHT, adopt_play
from world.simulation.setup.arena import OUTSIDE, Arena
from world.simulation.setup.characters import build_character
from world.simulation.setup.matchups import Matchup
from world.simulation.setup.plays import CharacterBuild, CreatureSpec, Play
from world.simulation.setup.sandbox import FIRST_TICK

PAUSE_TICKS = 200
"""The time between two fights, in which cooldowns run out. It is not counted as fighting."""

BoonChooser = Callable[[Sequence[str], int], str]
"""Picks one of the offered boons, given how many fights are left before the boss."""


@dataclass(frozen=True)
class ExpeditionTrial:
    """All that it takes to simulate an expedition, apart from the rest of its world."""

    id: str
    expedition: Expedition
    arena: Arena
    """It has the creatures as they are written, from which a run deals its own."""
    matchups: tuple[Matchup, ...]
    """Each encounter and then each boss, as the first tier deals it to a lone player."""

    @cached_property
    def catalog(self) -> Catalog:
        catalog, one = self.arena.catalog, self.expedition
        rooms = {key: RoomDef(name="A Room") for key in (one.start, *one.rooms, one.lair)}
        return replace(
            catalog,
            zones=dict.fromkeys(map(zone_of, rooms), ZoneHeading()) | catalog.zones,
            rooms=rooms | catalog.rooms,
            expeditions={self.id: one.model_copy(update={"entrance": OUTSIDE})},
        )


class RunResult(Record, frozen=True):
    is_finished: bool
    fights_won: int
    fighting_ticks: int
    picks: tuple[tuple[tuple[str, ...], str], ...]
    """Each offer of boons, with the one that was taken."""


def play_run(trial: ExpeditionTrial, play: Play, choose: BoonChooser, seed: int) -> RunResult:
    """Play the first tier, as it is dealt on the day whose number is the seed."""
    assert isinstance(play.fighter, CharacterBuild)
    world, expedition = start_world(trial.catalog, Dice(seed)), trial.expedition
    world.tick = FIRST_TICK
    hero = build_character(world, trial.arena, play.fighter)
    join_world(world, hero, OUTSIDE)
    start_run(world, hero, trial.id, tier=1, day=seed)
    run, picks, ticks = run_in(hero.room), [], 0
    assert run
    while run.is_cleared and not run.is_over:
        if offer := hero.boons_offered:
            picks.append((offer, choose(offer, expedition.fights - run.stage)))
            set_boons(world, hero, (*hero.boons, picks[-1][1]))
        _recover(world, hero, play)
        walk(world, hero, world.dice.pick(list(hero.room.definition.exits)))
        world.publish()
        fight = run.stages[run.stage].fights[run.room]
        matchup = trial.matchups[(*expedition.encounters, *expedition.bosses).index(fight)]
        began = world.tick
        _clear_room(world, hero, play, matchup.arena, seed + run.stage * 2**20)
        ticks += world.tick - began
    won = run.stage - (not run.is_cleared)
    return RunResult(run.is_cleared, won, ticks, tuple(picks))


def _recover(world: World, hero: Character, play: Play) -> None:
    """Cast the healing spells of the play while they help, and drink what would not be wasted."""
    advance(world, PAUSE_TICKS)
    for tactic in play.tactics:
        if tactic.action == "cast" and world.base.spells[tactic.argument].heals:
            for _ in range(10):
                if casting := worthwhile_casting(world, hero, tactic.argument, foe=hero):
                    resolve_spell(world, hero, casting)
    for item in list(hero.items.values()):
        heals = item.type.definition.potion and item.type.definition.potion.heals
        if heals and hero.health + heals.low <= hero.stats.max_health:
            with suppress(Refusal):
                quaff(world, hero, item)


def _clear_room(world: World, hero: Character, play: Play, arena: Arena, seed: int) -> None:
    """Fight the room's creatures in order, until they or the hero have fallen or time is up."""
    room, last_tick = hero.room, world.tick + 2 * LONGEST_FIGHT
    while hero.room is room and (foes := foes_left(room)) and world.tick < last_tick:
        adopt_play(hero, play)
        reading = ScreenReading(arena, (CreatureSpec(foes[0].type.id),))
        reading.begin(world, [hero], foes[:1], (play,), seed + len(foes))
        engage(world, hero, foes[0])
        world.publish()
        while hero.combat.target and reading.run_next(world, last_tick):
            pass
        reading.begin(world, [], [], (), seed)  # Its listeners stay, and must show nothing more.
        if hero.combat.target:
            return
