"""What a search may choose among for one fighter: stances, standing orders and habits."""

from collections.abc import Iterator, Sequence
from typing import Any

from content.catalog.catalog import Catalog, zone_of
from content.schema.base import Base
from content.schema.fighting import Spell
from content.schema.moves import Move
from content.schema.tactics import Tactic, aim_from_word, parse_tactic
from world.fight_state.interrupts import stuns
from world.fighting.move_execution import stance_among
from world.fighting.odds import AGGRESSIONS, aims_at, odds_of_hitting
from world.fighting.spells import is_helpful, knows_spell
from world.model.entities import Actor, Character, Creature
from world.simulation.runner.bot import sleeping_spells
from world.simulation.runner.fights import FightRunner
from world.simulation.runner.plans import Plan

LEAST_HIT_CHANCE = 0.2
"""An aim that lands less often than this is not worth a fight to find out."""

Orders = tuple[Tactic, ...]


def _orders(*texts: str) -> list[Orders]:
    return [(parse_tactic(text),) for text in texts]


def default_spell(base: Base, fighter: Actor) -> Tactic | None:
    """The spell that its own tactics cast in place of every plain swing."""
    casts = (one for one in fighter.tactics if one.action == "cast")
    always = (one for one in casts if one.condition.subject == "always")
    return next((one for one in always if base.spells[one.argument].damage), None)


def stances(runner: FightRunner, fighter: Actor, stated: Plan) -> list[Plan]:
    """Each aggression with each aim that is not hopeless, but for what is stated.

    At each aggression, the aim that `odds` favors comes first.
    """
    if not runner.room.rules.uses_aggression_and_aim:
        return [stated]
    return [
        stated._replace(aggression=aggression, aim=aim)
        for aggression in (AGGRESSIONS if stated.aggression is None else (stated.aggression,))
        for aim in (_aims(runner, fighter, aggression) if stated.aim is None else (stated.aim,))
    ]


def _aims(runner: FightRunner, fighter: Actor, aggression: int) -> list[str]:
    if default_spell(runner.world.base, fighter):
        return [""]
    foe = runner.foes[0]
    aims = map(aim_from_word, aims_at(foe.stats.body))
    odds = {aim: odds_of_hitting(fighter, foe, aggression, aim) for aim in aims}
    hopeful = [aim for aim in odds if not aim or odds[aim].hit_chance >= LEAST_HIT_CHANCE]
    return sorted(hopeful, key=lambda aim: -odds[aim].expected_damage)


def moves_of(catalog: Catalog, foes: Sequence[Actor]) -> list[Move]:
    """All that they have, in any phase or by any order."""
    ids: list[str] = []
    for kind in (foe.type for foe in foes if isinstance(foe, Creature)):
        ids += (
            catalog.full_id("moves", one, zone_of(kind.id)) for one in kind.definition.all_moves
        )
    return [catalog.moves[one] for one in dict.fromkeys(ids) if one in catalog.moves]


def maneuver_orders(base: Base, name: str, move: Move, in_party: bool) -> list[Orders]:
    """The sensible ways to leave a maneuver to a tactic, wind-ups aside."""
    if move.aim == "chosen" or stance_among(base, move.own_effects):
        return []
    if move.taunts:
        cue = "when ally below 60%" if move.reach == "ally" else ""
        return _orders(f"use {name} {cue}") * in_party
    is_risky = any(base.effects[effect].harmful for effect in move.own_effects)
    return _orders(f"use {name}", *[f"use {name} when target below 50%"] * is_risky)


def only_stuns(base: Base, spell: Spell) -> bool:
    return not spell.damage and stuns(base, spell.effects)


def spell_orders(base: Base, name: str, in_party: bool) -> list[Orders]:
    """The same for a spell."""
    spell = base.spells[name]
    if only_stuns(base, spell):
        return []
    if spell.heals:
        return _orders(*(f"cast {name} when ally below {percent}%" for percent in (40, 70)))
    if spell.damage:
        return _orders(f"cast {name}", f"cast {name} above 50% essence")
    if any(base.effects[effect].pins for effect in spell.effects):
        return _orders(f"cast {name} when target below 60%")
    for_a_friend = in_party and is_helpful(spell)
    # One that helps must come first if it is to pay, and the narrower order takes precedence.
    early = f"cast {name} when target above {75 if is_helpful(spell) else 50}%"
    return _orders(early, *[f"cast {name} when ally below 100%"] * for_a_friend)


def known_spells(base: Base, character: Character) -> dict[str, Spell]:
    """Those that only lay effects come first, and then the dearest, as a tactic's turn goes."""
    known = [entry for entry in base.player_spells.items() if knows_spell(character, *entry)]
    return dict(sorted(known, key=lambda entry: (bool(entry[1].damage), -entry[1].cost)))


def _answering_orders(base: Base, character: Character, windups: list[Move]) -> Iterator[str]:
    answers = {move.right_answer for move in windups}
    parts = dict.fromkeys(move.stopped_by for move in windups if move.stopped_by)
    for name, move in character.stats.maneuvers.items():
        if move.aim == "chosen":
            can_aim = character.room.rules.uses_aggression_and_aim
            yield from (f"use {name} {part}" for part in parts if can_aim)
        elif stance_among(base, move.own_effects) in answers or (
            "stop" in answers and stuns(base, move.effects)
        ):
            yield f"use {name}"
    if "stop" in answers:
        spells = known_spells(base, character).items()
        yield from (f"cast {name}" for name, spell in spells if only_stuns(base, spell))


def _windups(runner: FightRunner) -> list[Move]:
    return [move for move in moves_of(runner.world.catalog, runner.foes) if move.windup]


def aggression_variants(runner: FightRunner, stated: Plan) -> list[Plan]:
    """The ways to open up or close at the right moment, on which the best aggression hangs."""
    if not runner.room.rules.uses_aggression_and_aim:
        return [stated]
    if stated.attentive:
        return [stated._replace(presses=when) for when in ("openings", "wind-ups")]
    texts = [f"aggression {at} when target winding up" for at in (0, 100) if _windups(runner)]
    return [stated._replace(tactics=orders) for orders in ((), *_orders(*texts))]


def answer_choice(runner: FightRunner, character: Character, stated: Plan) -> list[Orders]:
    windups = _windups(runner)
    # A standing order would only get in the way of a player who has to tell wind-ups apart.
    if stated.attentive and len({move.right_answer for move in windups}) > 1:
        return [()]
    answers = _answering_orders(runner.world.base, character, windups)
    return [(), *_orders(*(f"{answer} when target winding up" for answer in answers))]


def order_choices(
    runner: FightRunner, character: Character, stated: Plan
) -> Iterator[list[Orders]]:
    """Each is a set of rival orders, the usual first. The earlier sets take precedence."""
    base, in_party = runner.world.base, len(runner.party) > 1
    if runner.room.rules.uses_aggression_and_aim and not stated.attentive:
        yield [(), *_orders("aggression 100 when target stunned")]
    usual = default_spell(base, character)
    for name in known_spells(base, character):
        own = tuple(
            one for one in character.tactics if (one.action, one.argument) == ("cast", name)
        )
        if usual not in own:
            yield [*dict.fromkeys((own, (), *spell_orders(base, name, in_party)))]
    foe_casts = any(foe.stats.max_essence for foe in runner.foes)
    for name, move in character.stats.maneuvers.items():
        # A caster's weapon is feeble beside its spells, so it keeps its turns for those.
        orders = (
            [] if usual else maneuver_orders(base, name, move, in_party and not stated.attentive)
        )
        if foe_casts and not stated.attentive and stuns(base, move.effects):
            orders += _orders(f"use {name} when target casting")
        yield [(), *orders]
    if usual:
        yield [(usual,)]


def habit_choices(runner: FightRunner, character: Character) -> Iterator[list[dict[str, Any]]]:
    """Each is a set of rival changes to an attentive player's plan, the usual first."""
    if len(runner.party) > 1 and character is runner.party[0]:
        yield [{"protects": True}, {"protects": False}]
    definitions = (foe.type.definition for foe in runner.foes if isinstance(foe, Creature))
    steps = (step for one in definitions for reaction in one.reactions for step in reaction.do)
    if len(runner.foes) > 1 or any(step.summon for step in steps):
        yield [{"helpers_first": True}, {"helpers_first": False}]
        if sleeping_spells(runner.world.base, character):
            yield [{"lulls": False}, {"lulls": True}]
    if any(foe.stats.max_essence for foe in runner.foes):
        yield [{"stops_spells": True}, {"stops_spells": False}]
