"""Whether each maneuver and spell has its moment, and whether any is the answer to everything.

An attentive character fights with a choice and without it. If the fights go better with it, there
are moments when it beats whatever else that character could have done.
"""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from combat.dice import Dice
from content.catalog.catalog import Catalog
from content.schema.base import Base
from content.schema.tactics import Tactic
from world.fight_state.interrupts import stuns
from world.model.world import World
from world.simulation.balance.scenarios import Scenario, likely_scenarios, scenarios
from world.simulation.runner.characters import CharacterSpec, make_reference, reference
from world.simulation.runner.fights import FightRunner
from world.simulation.runner.plans import Plan
from world.simulation.runner.results import Fight
from world.simulation.search.experiments import SURE_GAP, Experiment
from world.simulation.search.search_space import (
    Orders,
    default_spell,
    known_spells,
    maneuver_orders,
    spell_orders,
)

LEAST_GAIN = 0.02
"""In merit: about 4% of one's health, or 2% of the wins."""
_DOUBLINGS = 5


class AbilityValue(NamedTuple):
    choice: str
    who: CharacterSpec
    best_in: str | None
    """A scenario in which it surely helps, if there is one."""
    is_best_everywhere: bool


def learners(catalog: Catalog) -> dict[str, CharacterSpec | None]:
    """For each maneuver and spell, the first to have it, halfway up the levels or at the top.

    A taunt goes to the calling that can best stand what it draws.
    """
    base, world = catalog.base, World(catalog, Dice(0))
    top = base.growth.highest_level
    levels = sorted({max(1, top // 2), top})
    people = [reference(base, level, calling) for level in levels for calling in base.callings]
    people += (
        reference(base, level)._replace(variant=style) for level in levels for style in base.styles
    )
    found: dict[str, CharacterSpec | None] = dict.fromkeys((*base.maneuvers, *base.player_spells))
    made = {who: make_reference(world, who) for who in people}
    for who, character in made.items():
        # A caster keeps its turns for spells, so its weapon's maneuver is left to a fighter.
        maneuvers = {} if default_spell(base, character) else character.stats.maneuvers
        for name in (*known_spells(base, character), *maneuvers):
            found[name] = found[name] or who
    sturdiest = max(
        people[: len(base.callings)], key=lambda who: made[who].stats.sheet.defense_rating
    )
    for name, move in made[sturdiest].stats.maneuvers.items():
        if move.taunts:
            found[name] = sturdiest
    return found


def _uses(base: Base, name: str, in_party: bool) -> list[Orders]:
    """With no orders, it is used only as an answer."""
    if name in base.player_spells:
        return spell_orders(base, name, in_party) or [()]
    move = base.moves[name]
    ways = maneuver_orders(base, name, move, in_party=False)
    return [*ways, ()] if not ways or stuns(base, move.effects) else ways


class _Comparison:
    """Fights with one choice and without it, in one scenario."""

    def __init__(
        self, catalog: Catalog, name: str, scenario: Scenario, dice: Dice, blindly: bool
    ) -> None:
        """Used blindly, it is made whenever it can be, and not only at its moment."""
        matchup, place = scenario
        runner, base = FightRunner(catalog, matchup, dice), catalog.base
        runner.take_places()
        usual = default_spell(base, runner.party[place])
        self._is_staple = usual is not None and usual.argument == name
        self.gain = 0.0
        others = tuple(one for one in runner.party[place].tactics if one.argument != name)
        # A caster that has someone to stand behind holds nothing back.
        plans = [
            Plan(),
            *(Plan(100 if default_spell(base, one) else None) for one in runner.party[1:]),
        ]
        plan = Plan(tactics=others, attentive=True, protects=len(plans) == 2, lulls=True)
        order = Tactic("cast" if name in base.player_spells else "use", name)
        ways = [(order,)] if blindly else _uses(base, name, len(plans) > 1)
        uses = (plan._replace(tactics=way + others) for way in ways)

        def fight(drawn: list[Plan]) -> Fight:
            plans[place] = drawn[0]
            return runner.fight_once(plans)

        self._experiment = Experiment([[plan._replace(forgoes=frozenset([name])), *uses]], fight)

    def run(self, fights: int) -> float:
        """Returns the lead of its best use, in standard errors. To lose better is no lead."""
        self._experiment.run(fights)
        forgone, *uses = self._experiment.choices[0]
        best = max(uses, key=lambda use: use.merit)
        self.gain = best.merit - forgone.merit if best.results.wins else 0
        return best.lead_over(forgone) if best.results.wins else 0

    def is_always_right(self, fights: int) -> bool:
        """Unless the fight is lost either way. A caster's default spell is its plain swing."""
        lead = self.run(fights)
        is_hopeless = not any(use.results.wins for use in self._experiment.choices[0])
        return not self._is_staple and (lead > 0 or is_hopeless)

    def surely_helps(self, fights: int, patience: float) -> bool:
        """The fights are doubled for as long as its lead is on course to become a sure one."""
        lead = self.run(fights)
        for doubling in range(_DOUBLINGS):
            if lead >= SURE_GAP or lead + patience < SURE_GAP * sqrt(2 ** (doubling - _DOUBLINGS)):
                break
            lead = self.run(fights << doubling)
        return lead >= SURE_GAP and self.gain >= LEAST_GAIN


def measure_ability(
    name: str, who: CharacterSpec, fights: int, seed: int, catalog: Catalog
) -> AbilityValue:
    dice, known = Dice(seed), scenarios(catalog, who)
    likely = [one for one in dict.fromkeys(likely_scenarios(catalog, name)) if one in known]
    unlikely = [one for one in known if one not in likely]

    def comparisons(names: list[str], blindly: bool = False) -> Iterator[tuple[str, _Comparison]]:
        return ((one, _Comparison(catalog, name, known[one], dice, blindly)) for one in names)

    helped = (
        one
        for one, comparison in comparisons(likely + unlikely)
        if comparison.surely_helps(fights, patience=1.5 if one in likely else -0.5)
    )
    best_in = next(helped, None)
    return AbilityValue(
        name,
        who,
        best_in,
        best_in is not None
        and all(
            comparison.is_always_right(fights)
            for _, comparison in comparisons(unlikely + likely, blindly=True)
        ),
    )
