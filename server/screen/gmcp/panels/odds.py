"""The exact odds against one foe, at every aggression and aim.

The panel is worked out from its key alone, and the key is the inputs of the swings, so whatever
changes the odds also changes the key.
"""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import Raw, json

from combat.fighter import Aim
from combat.record import Record
from combat.system import Odds, health_rounder
from content.schema import fighting
from server.screen.fights.chances import round_to_tenth
from server.screen.gmcp.standard import GmcpBody
from world.fight_state.swing_inputs import SwingInputs, aimable_parts
from world.fight_state.tactics import active_tactics
from world.fighting.odds import SwingPair, swings_between, swings_by_aim
from world.fighting.spells import SpellInputs, is_helpful, ordered_castings, spell_inputs
from world.model.entities import Actor, Character, Creature
from world.model.world import World
from world.rules.sight import actors_seen_by

AGGRESSION_STEP = 5
MAX_CACHED_TABLES = 2500


class OddsKey(Record, frozen=True, gc=False):
    foe: str
    swings: SwingPair
    body: fighting.Body
    aimable: Mapping[str, Aim]
    spell: str
    """The hostile spell that the character's tactics would cast in place of a swing, if any."""
    casting: SpellInputs | None


def odds_key(world: World, character: Character) -> OddsKey | None:
    """Gather the inputs of the panel, or None if there is no foe.

    Health is rounded to the rule system's bands, so that most blows leave the key as it was.
    """
    foe = _foe_of(character)
    if foe is None:
        return None
    swings = swings_between(world, character, foe)
    outgoing = _with_rounded_health(swings.outgoing)
    incoming = _with_rounded_health(swings.incoming)
    spell, casting = _hostile_spell(world, character, foe), None
    if spell:
        aggression = outgoing.attacker.aggression
        casting = spell_inputs(world.base, character, foe, world.base.spells[spell], aggression)
        round_health = health_rounder(casting.rules)
        casting = casting._replace(
            caster=round_health(casting.caster), target=round_health(casting.target)
        )
    aimable = aimable_parts(character, foe)
    return OddsKey(foe.name, SwingPair(outgoing, incoming), foe.stats.body, aimable, spell, casting)


class OddsTables:
    """Builds the panel, and caches its two tables by their inputs.

    A panel is some fifty sets of odds, and a fight keeps coming back to the same few. The cache
    saves about a sixth of the game's CPU in the `fight` benchmark.
    """

    def __init__(self) -> None:
        self._aggression_rows = lru_cache(MAX_CACHED_TABLES)(_aggression_rows)
        self._aim_rows = lru_cache(MAX_CACHED_TABLES)(_aim_rows)

    def table(self, world: World, character: Character) -> GmcpBody:
        key = odds_key(world, character)
        if key is None:
            return {"aggressions": [], "aims": []}
        swing, by_aim = key.swings.outgoing, {}
        aggressions = {swing.attacker.aggression}
        if swing.rules.uses_aggression_and_aim:
            aggressions.update(range(0, 101, AGGRESSION_STEP))
            by_aim = swings_by_aim(swing, key.body, key.aimable)
        # Each row sets its own aggression, so one table serves whatever the character's is now.
        swings, casting = key.swings.at(0), key.casting.at(0) if key.casting else None
        return {
            "foe": key.foe,
            "spell": key.spell,
            "aggressions": self._aggression_rows(swings, casting, frozenset(aggressions)),
            "aims": self._aim_rows(tuple(by_aim.items())),
        }


def _foe_of(character: Character) -> Actor | None:
    """Return the character's target or, before a fight, the first creature that could be one."""
    if character.combat.target or character.room.definition.safe:
        return character.combat.target
    others = actors_seen_by(character)
    return next((it for it in others if isinstance(it, Creature) and not it.type.protected), None)


def _hostile_spell(world: World, character: Character, foe: Actor) -> str:
    if character.tactics:
        for casting in ordered_castings(
            world, character, active_tactics(world, character, foe), foe
        ):
            if not is_helpful(world.base.spells[casting.spell]):
                return casting.spell
    return ""


def _with_rounded_health(swing: SwingInputs) -> SwingInputs:
    round_health = health_rounder(swing.rules)
    return swing._replace(attacker=round_health(swing.attacker), target=round_health(swing.target))


def _figures(odds: Odds, chance: str, damage: str) -> dict[str, float]:
    return {
        chance: round_to_tenth(odds.hit_chance, 100),
        damage: round_to_tenth(odds.expected_damage),
    }


def _aggression_rows(
    swings: SwingPair, casting: SpellInputs | None, aggressions: frozenset[int]
) -> Raw:
    rows = []
    for aggression in sorted(aggressions):
        hitting, being_hit = swings.odds_at(aggression)
        figures = _figures(hitting, "hit", "dealt") | _figures(being_hit, "hurt", "taken")
        if casting:
            figures |= _figures(casting.at(aggression).odds(), "spell_hit", "spell_dealt")
        rows.append({"aggression": aggression, **figures})
    return Raw(json.encode(rows))


def _aim_rows(by_aim: tuple[tuple[str, SwingInputs], ...]) -> Raw:
    rows = [{"aim": aim, **_figures(swing.odds(), "hit", "dealt")} for aim, swing in by_aim]
    return Raw(json.encode(rows))
