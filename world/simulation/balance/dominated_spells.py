"""Spells that cost more than another and do less at the same job. Finding them needs no fights."""

from collections.abc import Iterator
from itertools import permutations

from combat.record import Record
from content.schema.base import Base
from content.schema.fighting import Spell
from content.schema.values import RulesName
from world.fighting.odds import odds_of_casting
from world.fighting.spells import magic_of
from world.model.entities import Character
from world.simulation.balance.scenarios import default_creatures
from world.simulation.runner.fights import fighters_of
from world.simulation.search.fight_choices import known_spells
from world.simulation.setup.arena import SharedBase
from world.simulation.setup.matchups import base_matchup
from world.simulation.setup.plays import CreatureSpec
from world.simulation.setup.sandbox import MiddlingDice, SandboxWorld
from world.simulation.setup.teams import CharacterSpec, team

_EFFECT_NUMBERS = ("penalty", "offense", "defense", "magic_resistance", "swing_time")


class DominatedSpell(Record, frozen=True):
    dear: str
    cheap: str
    who: CharacterSpec
    amounts: tuple[float, float] | None = None
    """The damage or healing to expect from each. Spells that only lay effects have none."""


def dominated_spells(shared: SharedBase, rules: RulesName) -> list[DominatedSpell]:
    """List each such pair once, at the lowest level at which a calling finds it so."""
    base = shared.base
    found: dict[tuple[str, str], DominatedSpell] = {}
    for level in range(1, base.growth.highest_level + 1):
        for name, calling in base.callings.items():
            if any(base.skills[skill].kind == "school" for skill in calling.training):
                for pair in _dominated_for(shared, rules, CharacterSpec(name, level)):
                    found.setdefault((pair.dear, pair.cheap), pair)
    return [found[key] for key in sorted(found)]


def _dominated_for(
    shared: SharedBase, rules: RulesName, who: CharacterSpec
) -> Iterator[DominatedSpell]:
    base = shared.base
    plain = default_creatures(base, who.level)["plain"]
    matchup = base_matchup(shared, rules, team(who), [("plain", plain)])
    sides = fighters_of(matchup.usual_play()), (CreatureSpec("plain"),)
    sandbox = SandboxWorld(matchup.arena, sides, MiddlingDice(0))
    [caster], [foe] = sandbox.fresh_sides()
    assert isinstance(caster, Character)

    def amount(name: str, spell: Spell) -> float:
        if spell.damage:
            odds = odds_of_casting(sandbox.world, caster, foe, name, caster.aggression)
            return float(odds.expected_damage)
        power = magic_of(base, caster, spell).power
        return (power.low + power.high) / 2 if power else 0

    for (name, dear), (other, cheap) in permutations(known_spells(base, caster).items(), 2):
        if dear.cost.keys() != cheap.cost.keys() or dear.total_cost <= cheap.total_cost:
            continue
        if (dear.damage and cheap.damage) or (dear.heals and cheap.heals):
            amounts = amount(name, dear), amount(other, cheap)
            if amounts[0] < amounts[1]:
                yield DominatedSpell(name, other, who, amounts)
        elif not (dear.damage or dear.heals) and _lays_no_more(base, dear, cheap):
            yield DominatedSpell(name, other, who)


def _lays_no_more(base: Base, dear: Spell, cheap: Spell) -> bool:
    """True if the cheap spell has an effect as strong and as long as each of the dear one's."""

    def is_matched(name: str, other: str) -> bool:
        effect, rival = base.effects[name], base.effects[other]
        numbers = [(getattr(effect, one), getattr(rival, one)) for one in _EFFECT_NUMBERS]
        return (
            dear.effects[name] <= cheap.effects[other]
            and all(min(0, theirs) <= its <= max(0, theirs) for its, theirs in numbers)
            and effect.differences(rival).issubset(_EFFECT_NUMBERS)
        )

    return all(any(is_matched(name, other) for other in cheap.effects) for name in dear.effects)
