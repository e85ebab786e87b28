"""Whether each maneuver and spell has its moment, and whether any is the answer to everything.

An attentive character fights with the ability and without it. If the fights go better with it, then
there are moments when it beats whatever else that character could have done.
"""

from functools import lru_cache, partial
from itertools import islice
from math import ceil, sqrt

from combat.dice import Span
from combat.record import Record
from content.schema.base import Base
from content.schema.tactics import Tactic
from content.schema.values import RulesName
from world.fight_state.interrupts import stuns
from world.model.entities import Character
from world.simulation.balance.creature_report import USUAL_AGGRESSION
from world.simulation.balance.scenarios import likely_scenarios, scenarios
from world.simulation.runner.fights import run_fights
from world.simulation.runner.merit import Rating
from world.simulation.runner.results import STANDARD_ERRORS, FightResult
from world.simulation.runner.sampling import SampleSize, measuring_seeds
from world.simulation.search.fight_choices import (
    default_spell,
    known_spells,
    maneuver_uses,
    spell_uses,
)
from world.simulation.setup.arena import SharedBase
from world.simulation.setup.characters import sample_character
from world.simulation.setup.matchups import Matchup, base_matchup
from world.simulation.setup.plays import CharacterBuild, PartyPlay
from world.simulation.setup.teams import CharacterSpec, Team, first_calling, team

LEAST_GAIN = 0.014
"""In merit: about 4% of one's health."""
SURE_LEAD = 3
"""In standard errors."""
COMPARISON = SampleSize(25, 800)
MOST_WEAKENINGS = 5

Tactics = tuple[Tactic, ...]
_WITHOUT = None
"""The key of the play that goes without the ability."""


class AbilityValue(Record, frozen=True):
    name: str
    who: CharacterSpec
    best_in: str | None
    """A scenario in which it surely helps, if there is one."""
    is_best_everywhere: bool


def sample_of(shared: SharedBase, rules: RulesName, who: CharacterSpec) -> Character:
    """Return a reference character to read numbers from."""
    matchup = base_matchup(shared, rules, team(who), [])
    build = matchup.usual_play()[0].fighter
    assert isinstance(build, CharacterBuild)
    return sample_character(matchup.arena, build)


def first_learners(shared: SharedBase, rules: RulesName) -> dict[str, CharacterSpec | None]:
    """Find who first has each maneuver and spell, halfway up the levels or at the top.

    A taunt goes to the calling that can best stand the blows which it draws. In a world with one
    calling no friend is frailer than the taunter, so taunts are left out.
    """
    base = shared.base
    levels = sorted({max(1, base.growth.highest_level // 2), base.growth.highest_level})
    people = [CharacterSpec(calling, level) for level in levels for calling in base.callings]
    for level in levels:
        people += (first_calling(base, level)._replace(variant=style) for style in base.styles)
    samples = {who: sample_of(shared, rules, who) for who in people}

    found: dict[str, CharacterSpec | None] = dict.fromkeys((*base.maneuvers, *base.player_spells))
    for who, character in samples.items():
        names = list(known_spells(base, character))
        # A caster keeps its turns for spells, so its weapon's maneuver is left to a fighter.
        if not default_spell(base, base.callings[who.calling].tactics):
            names += character.stats.maneuvers
        for name in names:
            found[name] = found[name] or who
    sturdiest = max(
        people[: len(base.callings)], key=lambda who: samples[who].stats.sheet.defense_rating
    )
    for name, move in samples[sturdiest].stats.maneuvers.items():
        if move.taunts:
            found[name] = sturdiest
    if len(base.callings) == 1:
        taunts = {name for name, move in base.maneuvers.items() if move.taunts}
        return {name: who for name, who in found.items() if name not in taunts}
    return found


def measure_ability(
    shared: SharedBase, rules: RulesName, name: str, who: CharacterSpec
) -> AbilityValue:
    known = scenarios(shared.base, who)
    likely = [each for each in dict.fromkeys(likely_scenarios(shared.base, name)) if each in known]
    unlikely = [each for each in known if each not in likely]
    test_in = partial(AbilityTest, shared, rules, name, who)
    for best_in in likely + unlikely:
        if test_in(best_in).surely_helps(patience=1.5 if best_in in likely else -0.5):
            is_best_everywhere = all(test_in(each).is_always_right() for each in unlikely + likely)
            return AbilityValue(name, who, best_in, is_best_everywhere)
    return AbilityValue(name, who, None, False)


@lru_cache(maxsize=256)
def _winnable(
    shared: SharedBase, rules: RulesName, who: CharacterSpec, scenario_name: str
) -> tuple[Matchup, int]:
    """Return a scenario's matchup, with less health for its foes while they nearly always win.

    The tester's place in the party follows it. All of one character's abilities share the matchup,
    and with it the odds that the attentive player has worked out.
    """
    scenario = scenarios(shared.base, who)[scenario_name]
    party, foe = Team(scenario.party), scenario.foe
    for _ in range(MOST_WEAKENINGS):
        matchup = base_matchup(shared, rules, party, [("foe", foe)] * scenario.foe_count)
        play = matchup.usual_play("attentive")
        fights = (run_fights(matchup, play, [seed]) for seed in range(8))
        if len(list(islice(filter(_has_a_win, fights), 2))) == 2:
            break
        health = ceil(0.7 * matchup.arena.creature_types["foe"].health.high)
        foe = foe.model_copy(update={"health": Span(health, health)})
    return matchup, scenario.place


class AbilityTest:
    """Fights with one ability and without it, in one scenario."""

    def __init__(
        self, shared: SharedBase, rules: RulesName, name: str, who: CharacterSpec, scenario: str
    ) -> None:
        self._base, self._name, self._who = shared.base, name, who
        self._matchup, self._place = _winnable(shared, rules, who, scenario)
        self._fights: dict[Tactics | None, list[FightResult]] = {}

    def surely_helps(self, patience: float) -> bool:
        """True if some use of it surely helps.

        The fights go on while its gain may be large enough and its lead, with `patience` added, is
        on course to become a sure one.
        """
        uses = _sensible_uses(self._base, self._name, len(self._matchup.party.members) > 1)
        count = COMPARISON.least
        while True:
            best, gain = self._best_use(uses, count)
            lead = gain.mean / gain.error
            if lead >= SURE_LEAD and gain.mean >= LEAST_GAIN:
                return True
            on_course = SURE_LEAD * sqrt(count / COMPARISON.most) - patience
            is_too_small = gain.mean + STANDARD_ERRORS * gain.error < LEAST_GAIN
            if count >= COMPARISON.most or lead < on_course or is_too_small:
                return False
            uses, count = [best], 2 * count

    def is_always_right(self) -> bool:
        """True if using it whenever it is ready helps here, or the fight is lost either way."""
        base = self._base
        always = Tactic("cast" if self._name in base.player_spells else "use", self._name)
        if always == default_spell(base, base.callings[self._who.calling].tactics):
            return False  # That is only a caster's plain swing.
        _, gain = self._best_use([(always,)], COMPARISON.least)
        return gain.mean > 0 or not any(map(_has_a_win, self._fights.values()))

    def _best_use(self, uses: list[Tactics], count: int) -> tuple[Tactics, Rating]:
        """Return the best use over this many fights, and what it gains."""
        first_seed = measuring_seeds(1)
        for use in (_WITHOUT, *uses):
            fights = self._fights.setdefault(use, [])
            seeds = range(first_seed + len(fights), first_seed + count)
            fights += run_fights(self._matchup, self._party_play(use), seeds, counts_luck=True)
        gains = {use: Rating.of_gain(self._fights[use], self._fights[_WITHOUT]) for use in uses}
        best = max(uses, key=gains.__getitem__)
        if not _has_a_win(self._fights[best]):
            return best, gains[best]._replace(mean=0)  # To lose better is no gain.
        return best, gains[best]

    def _party_play(self, use: Tactics | None) -> PartyPlay:
        party = list(self._matchup.usual_play())
        for place, play in enumerate(party):
            # A caster that has someone to stand behind holds nothing back.
            if place and default_spell(self._base, play.tactics):
                party[place] = play._replace(aggression=100)
        tester = party[self._place]._replace(
            kind="attentive",
            # No one aggression beats a boss.
            aggression=None if self._matchup.arena.creature_types["foe"].boss else USUAL_AGGRESSION,
            aim="",
            protects=len(party) == 2,
            casts_sleep=True,
        )
        others = tuple(tactic for tactic in tester.tactics if tactic.argument != self._name)
        party[self._place] = tester._replace(
            tactics=(use or ()) + others, never_uses=(self._name,) if use is _WITHOUT else ()
        )
        return tuple(party)


def _sensible_uses(base: Base, name: str, in_party: bool) -> list[Tactics]:
    """List the tactics to try. With none, the ability is used only as an answer."""
    if name in base.player_spells:
        return [use.tactics for use in spell_uses(base, name, in_party)] or [()]
    uses = [use.tactics for use in maneuver_uses(base, name, in_party=False)]
    return [*uses, ()] if not uses or stuns(base, base.moves[name].effects) else uses


def _has_a_win(fights: list[FightResult]) -> bool:
    return any(fight.ending == "wins" for fight in fights)
