"""Spells that cost more than another and do less at the same job. This needs no fights."""

from collections.abc import Iterator
from itertools import permutations

from combat.dice import Dice
from content.catalog import Catalog
from content.schema.base import Base
from content.schema.fighting import Spell
from world.entities import Character
from world.fighting.odds import odds_of_casting
from world.fighting.spells import magic_of
from world.simulation.contenders import team
from world.simulation.references import reference
from world.simulation.repertoire import known_spells
from world.simulation.ring import Ring
from world.simulation.situations import default_creatures
from world.simulation.venue import Bout

_EFFECT_NUMBERS = ("penalty", "offense", "defense", "magic_resistance", "swing_time")


def overpriced_spells(catalog: Catalog) -> list[str]:
    """Each pair once, at the first level at which a calling that knows both would find it so."""
    base, found = catalog.base, {}
    casters = [
        name
        for name, calling in base.callings.items()
        if any(base.skills[skill].kind == "school" for skill in calling.training)
    ]
    for level in range(base.growth.highest_level, 0, -1):
        for who in (reference(base, level, calling) for calling in casters):
            ring = Ring(catalog, Bout(team(who), team(default_creatures(base, level)[0])), Dice(0))
            ring.take_places()
            for pair, figures in _bad_pairs(ring):
                found[pair] = f"{pair[0]} is worse than the cheaper {pair[1]}: for {who}, {figures}"
    return [found[pair] for pair in sorted(found)]


def _bad_pairs(ring: Ring) -> Iterator[tuple[tuple[str, str], str]]:
    caster, base = ring.party[0], ring.world.base
    assert isinstance(caster, Character)

    def amount(name: str, spell: Spell) -> float:
        if spell.damage:
            odds = odds_of_casting(ring.world, caster, ring.foes[0], name, caster.aggression)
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
