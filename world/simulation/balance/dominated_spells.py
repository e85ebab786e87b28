"""Spells that cost more than another and do less at the same job. This needs no fights."""

from collections.abc import Iterator
from itertools import permutations

from combat.dice import Dice
from content.catalog.catalog import Catalog
from content.schema.base import Base
from content.schema.fighting import Spell
from world.fighting.odds import odds_of_casting
from world.fighting.spells import magic_of
from world.model.entities import Character
from world.simulation.balance.scenarios import default_creatures
from world.simulation.runner.characters import reference
from world.simulation.runner.fights import FightRunner
from world.simulation.runner.sandbox import Matchup
from world.simulation.runner.teams import team
from world.simulation.search.search_space import known_spells

_EFFECT_NUMBERS = ("penalty", "offense", "defense", "magic_resistance", "swing_time")


def dominated_spells(catalog: Catalog) -> list[str]:
    """Each pair once, at the first level at which a calling that knows both would find it so."""
    base, found = catalog.base, {}
    casters = [
        name
        for name, calling in base.callings.items()
        if any(base.skills[skill].kind == "school" for skill in calling.training)
    ]
    for level in range(base.growth.highest_level, 0, -1):
        for who in (reference(base, level, calling) for calling in casters):
            runner = FightRunner(
                catalog, Matchup(team(who), team(default_creatures(base, level)[0])), Dice(0)
            )
            runner.take_places()
            for pair, figures in _bad_pairs(runner):
                found[pair] = f"{pair[0]} is worse than the cheaper {pair[1]}: for {who}, {figures}"
    return [found[pair] for pair in sorted(found)]


def _bad_pairs(runner: FightRunner) -> Iterator[tuple[tuple[str, str], str]]:
    caster, base = runner.party[0], runner.world.base
    assert isinstance(caster, Character)

    def amount(name: str, spell: Spell) -> float:
        if spell.damage:
            odds = odds_of_casting(runner.world, caster, runner.foes[0], name, caster.aggression)
            return float(odds.expected_damage)
        power = magic_of(base, caster, spell).power
        return (power.low + power.high) / 2 if power else 0

    for (name, dear), (other, cheap) in permutations(known_spells(base, caster).items(), 2):
        if dear.cost <= cheap.cost:
            continue
        if (dear.damage and cheap.damage) or (dear.heals and cheap.heals):
            less, more = amount(name, dear), amount(other, cheap)
            if less < more:
                figures = f"{less:.1f} for {dear.cost} essence against {more:.1f} for {cheap.cost}"
                yield (name, other), figures
        elif not (dear.damage or dear.heals) and _lays_no_more(base, dear, cheap):
            yield (name, other), "its effects are no stronger, and last no longer"


def _lays_no_more(base: Base, dear: Spell, cheap: Spell) -> bool:
    def is_matched(name: str, other: str) -> bool:
        effect, rival = base.effects[name], base.effects[other]
        numbers = [(getattr(effect, one), getattr(rival, one)) for one in _EFFECT_NUMBERS]
        return (
            dear.effects[name] <= cheap.effects[other]
            and all(min(0, theirs) <= its <= max(0, theirs) for its, theirs in numbers)
            and effect.differences(rival).issubset(_EFFECT_NUMBERS)
        )

    return all(any(is_matched(name, other) for other in cheap.effects) for name in dear.effects)
