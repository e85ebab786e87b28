"""Finds the terms that both sides' perks add to a blow.

It takes two steps, because a table of odds tries one blow at many aggressions and aims.
`possible_terms` judges the state of the fight once, and `terms_at` judges each setting.
"""

from functools import lru_cache

from combat.fighter import Aim
from content.schema.perks import BlowKind
from world.model.entities import Actor
from world.model.perks import PerkTerm
from world.rules.fight_conditions import setting_holds, state_holds


def possible_terms(attacker: Actor, target: Actor, blow: BlowKind | None) -> tuple[PerkTerm, ...]:
    """Return the terms that count at some aggression and aim, in this kind of blow or in any."""
    own, theirs = attacker.stats.perks, target.stats.perks
    found = _in_this_state(own.attacking, attacker, target, blow) if own else ()
    if theirs:
        found += _in_this_state(theirs.defending, target, attacker, blow)
    return found


def _in_this_state(
    terms: tuple[PerkTerm, ...], holder: Actor, foe: Actor, blow: BlowKind | None
) -> tuple[PerkTerm, ...]:
    # Every swing by or at a holder runs this, so it has loops in place of generators.
    found: tuple[PerkTerm, ...] = ()
    for term in terms:
        if blow and term.blows and blow not in term.blows:
            continue
        for condition in term.states:
            if not state_holds(holder, foe, condition):
                break
        else:
            found += (term,)
    return found


@lru_cache(maxsize=16384)
def terms_at(
    terms: tuple[PerkTerm, ...], aggressions: tuple[int, int] | None, aim: Aim
) -> tuple[PerkTerm, ...]:
    """Keep the terms that count with this aim, and at the attacker's and target's aggressions."""

    def counts(term: PerkTerm) -> bool:
        own_first = aggressions if term.is_attackers else aggressions and aggressions[::-1]
        return all(setting_holds(own_first, aim, condition) for condition in term.settings)

    return tuple(filter(counts, terms))
