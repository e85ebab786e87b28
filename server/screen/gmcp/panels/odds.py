"""The exact odds against one foe, at every aggression and aim.

The panel is worked out from its key alone, and the key is the inputs of the swings, so whatever
changes the odds also changes the key.
"""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from msgspec import Raw, json

from combat.arithmetic import rounded
from combat.fighter import Aim
from combat.losttrail.average_damage import total_damages
from combat.losttrail.damage import Blow
from combat.losttrail.system import Losttrail
from combat.losttrail.to_hit import Contest, percent_landing, to_hit_by_aggression
from combat.record import Record
from combat.system import Odds, health_rounder
from content.schema import fighting
from content.schema.tactics import NO_AIM
from server.screen.fights.chances import round_to_tenth
from server.screen.gmcp.standard import GmcpBody
from world.fight_state.swing_inputs import SwingInputs, aimable_parts
from world.fight_state.tactics import active_tactics
from world.fighting.odds import SwingPair, aggression_and_aim, aims_at, swings_between
from world.fighting.spells import SpellInputs, is_helpful, ordered_castings, spell_inputs
from world.model.entities import Actor, Character, Creature
from world.model.world import World
from world.rules.sight import actors_seen_by

AGGRESSION_STEP = 5
_STEPS = tuple(range(0, 101, AGGRESSION_STEP))
_NO_ROWS = Raw(b"[]")

_Columns = tuple[Sequence[float], Sequence[float]]
"""The chance in percent, and the average damage, for each row of a table."""


class _AggressionRow(Record, frozen=True, gc=False, omit_defaults=True):
    aggression: int
    hit: float
    dealt: float
    hurt: float
    taken: float
    spell_hit: float | None = None
    spell_dealt: float | None = None


class OddsKey(Record, frozen=True, gc=False):
    foe: str
    swings: SwingPair
    body: fighting.Body
    aimable: Mapping[str, Aim]
    spell: str
    """The hostile spell that the character's tactics would cast in place of a swing, if any."""
    casting: SpellInputs | None
    chosen: int
    """The character's own aggression, which a tactic may override."""
    aim: str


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
    aim = aggression_and_aim(world, character, foe)[1] or NO_AIM
    swings, body = SwingPair(outgoing, incoming), foe.stats.body
    return OddsKey(foe.name, swings, body, aimable, spell, casting, character.aggression, aim)


def odds_table(world: World, character: Character) -> GmcpBody:
    """Build the panel."""
    key = odds_key(world, character)
    if key is None:
        return {"aggressions": [], "aims": []}
    swing, aim_rows = key.swings.outgoing, _NO_ROWS
    now, held = swing.attacker.aggression, key.swings.incoming.target.aggression
    aggressions: tuple[int, ...] = (now,)
    if swing.rules.uses_aggression_and_aim:
        aggressions = tuple(sorted({*_STEPS, now, held}))
        if key.aimable:
            aims = tuple([(aim, key.aimable.get(aim, ())) for aim in aims_at(key.body)])
            aim_rows = _aim_rows(swing.aimed(()), aims)
    # Each row sets its own aggression, so the cached columns serve whatever the character's is now.
    swings = key.swings.at(0)
    columns = [
        *_by_aggression(swings.outgoing, aggressions),
        *_by_aggression(swings.incoming, aggressions, of_target=True),
        *(_by_aggression(key.casting.at(0), aggressions) if key.casting else ()),
    ]
    return {
        "foe": key.foe,
        "spell": key.spell,
        "chosen": key.chosen,
        "swinging": now,
        "defending": held,
        "aiming": key.aim,
        "aggressions": list(map(_AggressionRow, aggressions, *columns)),
        "aims": aim_rows,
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


def _columns_of(rows: Iterable[Odds]) -> _Columns:
    chances, damages = [], []
    for odds in rows:
        chances.append(round_to_tenth(odds.hit_chance, 100))
        damages.append(round_to_tenth(odds.expected_damage))
    return chances, damages


@lru_cache(maxsize=2048)  # A fight keeps coming back to the same few, whatever the aim is now.
def _aim_rows(swing: SwingInputs, aims: tuple[tuple[str, Aim], ...]) -> Raw:
    columns = _columns_of(swing.aimed(parts).odds() for _, parts in aims)
    rows = zip(dict(aims), *columns, strict=True)
    return Raw(json.encode([{"aim": aim, "hit": hit, "dealt": dealt} for aim, hit, dealt in rows]))


def _by_aggression(
    inputs: SwingInputs | SpellInputs, aggressions: tuple[int, ...], of_target: bool = False
) -> _Columns:
    """Return the odds of a swing or a spell at each aggression of its maker, or of its target."""
    if inputs.perk_terms:
        return _columns_with_perks(inputs, aggressions, of_target)
    rules = inputs.rules
    if isinstance(inputs, SpellInputs):
        if type(rules) is not Losttrail:
            return _columns_of(inputs.at(each).odds() for each in aggressions)
        contest, blow = rules.spell_terms(inputs.caster, inputs.target, inputs.magic)
    elif type(rules) is not Losttrail:
        return _columns_of(inputs.at(each, of_target).odds() for each in aggressions)
    else:
        contest, blow = rules.swing_terms(inputs.attacker, inputs.target, inputs.aim)
    return _losttrail_columns(rules, contest, blow, aggressions, of_target)


@lru_cache(maxsize=2048)
def _columns_with_perks(
    inputs: SwingInputs | SpellInputs, aggressions: tuple[int, ...], of_target: bool
) -> _Columns:
    """Join the columns of each run of aggressions over which the same terms of perks count."""
    rows = {
        each: inputs.at(each) if isinstance(inputs, SpellInputs) else inputs.at(each, of_target)
        for each in aggressions
    }
    chances, damages = array("d"), array("d")
    for _, (*run,) in groupby(aggressions, lambda each: rows[each].force.perks):
        columns = _by_aggression(rows[run[0]]._replace(perk_terms=()), tuple(run), of_target)
        chances.extend(columns[0])
        damages.extend(columns[1])
    return chances, damages


# Aggression changes only To hit, so whole columns take a quarter of the time of their rows' odds.
@lru_cache(maxsize=4096)
def _losttrail_columns(
    rules: Losttrail,
    contest: Contest,
    blow: Blow | None,
    aggressions: tuple[int, ...],
    of_target: bool,
) -> _Columns:
    to_hits = to_hit_by_aggression(contest, aggressions, of_target)
    totals, ways = total_damages(rules.tables, blow, to_hits) if blow else ([0] * len(to_hits), 1)
    tenths = [rounded(10 * total, ways) / 10 for total in totals]
    return array("d", map(percent_landing, to_hits)), array("d", tenths)
