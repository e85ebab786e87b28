"""The exact odds against one foe, at every aggression and aim."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import cache
from typing import Any

from msgspec import Raw, json

from combat.arithmetic import rounded
from combat.losttrail.to_hit import health_percent
from combat.system import Odds
from content.catalog import Catalog
from content.vocabulary.tactics import held_aim
from server.screen.gmcp.standard import Body
from world.abilities import obstacle
from world.entities import Actor, Character, Creature
from world.fighting.odds import aims_at, odds_of_being_hit, odds_of_casting, odds_of_hitting
from world.fighting.spells import is_helpful, knows, magic_of
from world.fighting.tactics import aggression_under, aim_under, holding
from world.state import World

AGGRESSION_STEP = 5
MOST_KEPT = 5000


def _foe_of(character: Character) -> Actor | None:
    """Its target or, before a fight, the first creature here that could be one."""
    if character.target or character.room.definition.safe or character.hindrance("blinds"):
        return character.target
    others = character.room.occupants.values()
    return next((it for it in others if isinstance(it, Creature) and not it.type.protected), None)


def _aggression_and_aim(world: World, actor: Actor, foe: Actor) -> tuple[int, str]:
    if not actor.tactics:
        return actor.aggression, actor.aim
    orders = holding(world, actor, foe)
    return aggression_under(actor, orders), aim_under(actor, orders)


def _spell_for(world: World, character: Character, foe: Actor) -> str:
    """The hostile spell that its tactics would cast in place of a swing, if any."""
    for order in holding(world, character, foe) if character.tactics else ():
        spell = world.base.spells.get(order.argument) if order.action == "cast" else None
        if spell and not is_helpful(spell) and knows(character, order.argument, spell):
            return order.argument
    return ""


def _circumstances(world: World, character: Character, foe: Actor) -> Hashable:
    """All that the odds depend on, but the two sheets and bodies and the character's stance."""
    return (
        character.room.rules.name,
        _condition(world, character),
        (
            _condition(world, foe),
            foe.defender().aggression,
            _aggression_and_aim(world, foe, character),
        ),
    )


def _condition(world: World, actor: Actor) -> Hashable:
    """Health moves the odds only where it passes from one band to another."""
    band = health_percent(world.tables.losttrail, actor.health, actor.max_health)
    return actor.status_penalty, band, actor.damage_taken, obstacle(actor, "seeing") is None


def _build(actor: Actor) -> Hashable:
    """Its body goes by identity, since a new catalog empties the tables."""
    sheet = actor.sheet
    mappings: dict[str, Any] = {
        "bonuses": tuple(sheet.bonuses.values()),
        "resistances": tuple(sheet.resistances.items()),
    }
    return sheet._replace(**mappings, exposed_parts=()), id(actor.body)


def odds_key(world: World, character: Character) -> object:
    foe = _foe_of(character)
    if foe is None:
        return None
    return (
        (foe.id, foe.sheet, character.sheet, _circumstances(world, character, foe)),
        (
            _aggression_and_aim(world, character, foe),
            _spell_for(world, character, foe),
            character.skills,
        ),
    )


@cache
def _settings_with(aggression: int) -> tuple[int, ...]:
    return tuple(sorted({*range(0, 101, AGGRESSION_STEP), aggression}))


def _tenths(number: Fraction, times: int = 1) -> float:
    numerator, denominator = number.as_integer_ratio()
    return rounded(10 * times * numerator, denominator) / 10


def _figures(odds: Odds, chance: str, damage: str) -> dict[str, float]:
    return {chance: _tenths(odds.hit_chance, 100), damage: _tenths(odds.expected_damage)}


class OddsTables:
    """A table is some fifty sets of odds, and a fight keeps coming back to the same few tables.

    Keeping them saves about a sixth of the game's CPU in the `fight` benchmark.
    """

    def __init__(self) -> None:
        self._catalog: Catalog | None = None
        self._kept: dict[Hashable, Raw] = {}
        self._builds: dict[Hashable, int] = {}
        """A number for each pair, since builds are large to keep and slow to compare."""

    def table(self, world: World, character: Character) -> Body:
        foe = _foe_of(character)
        if foe is None:
            return {"aggressions": [], "aims": []}
        if self._catalog is not world.catalog or len(self._kept) >= MOST_KEPT:
            self._catalog, self._kept, self._builds = world.catalog, {}, {}
        now, aim = _aggression_and_aim(world, character, foe)
        matters = character.room.rules.uses_aggression_and_aim
        settings = _settings_with(now) if matters else (now,)
        builds = self._builds.setdefault((_build(character), _build(foe)), len(self._builds))
        matchup = builds, _circumstances(world, character, foe)
        spell = _spell_for(world, character, foe)
        magic = spell and magic_of(world.base, character, world.base.spells[spell])

        def by_aggression(setting: int) -> Body:
            figures = _figures(odds_of_hitting(character, foe, setting, aim), "hit", "dealt")
            figures |= _figures(odds_of_being_hit(world, character, foe, setting), "hurt", "taken")
            if spell:
                casting = odds_of_casting(world, character, foe, spell, setting)
                figures |= _figures(casting, "spell_hit", "spell_dealt")
            return {"aggression": setting, **figures}

        def by_aim(part: str) -> Body:
            odds = odds_of_hitting(character, foe, now, held_aim(part))
            return {"aim": part, **_figures(odds, "hit", "dealt")}

        aggressions = self._rows((matchup, settings, aim, magic), map(by_aggression, settings))
        aims = self._rows((matchup, now), map(by_aim, aims_at(foe.body) if matters else ()))
        return {"foe": foe.name, "spell": spell, "aggressions": aggressions, "aims": aims}

    def _rows(self, key: Hashable, rows: Iterator[Body]) -> Raw:
        kept = self._kept.get(key)
        if kept is None:
            kept = self._kept[key] = Raw(json.encode(list(rows)))
        return kept
