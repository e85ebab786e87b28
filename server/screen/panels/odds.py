"""The exact odds against one foe, at every aggression and aim."""

from fractions import Fraction

from combat.arithmetic import rounded
from combat.losttrail.to_hit import health_percent
from combat.system import Odds
from content.tactics import held_aim
from server.screen.gmcp import Body
from world.entities import Actor, Character, Creature
from world.fighting.odds import aims_at, odds_of_being_hit, odds_of_casting, odds_of_hitting
from world.fighting.spells import is_helpful, knows
from world.fighting.tactics import aggression_under, aim_under, holding
from world.state import World

AGGRESSION_STEP = 5


def _foe_of(character: Character) -> Actor | None:
    """Its target or, before a fight, the first creature here that could be one."""
    if character.target or character.room.definition.safe or character.hindrance("blinds"):
        return character.target
    others = character.room.occupants.values()
    return next((it for it in others if isinstance(it, Creature) and not it.type.protected), None)


def _stance(world: World, actor: Actor, foe: Actor) -> tuple[int, str]:
    orders = holding(world, actor, foe)
    return aggression_under(actor, orders), aim_under(actor, orders)


def _spell_for(world: World, character: Character, foe: Actor) -> str:
    """The hostile spell that its tactics would cast in place of a swing, if any."""
    for order in holding(world, character, foe):
        spell = world.base.spells.get(order.argument) if order.action == "cast" else None
        if spell and not is_helpful(spell) and knows(character, order.argument, spell):
            return order.argument
    return ""


def _condition(world: World, actor: Actor) -> object:
    """Health moves the odds only where it passes from one band to another."""
    band = health_percent(world.base.tables.losttrail, actor.health, actor.max_health)
    return actor.sheet, actor.status_penalty, band, [*actor.effects]


def odds_key(world: World, character: Character) -> object:
    foe = _foe_of(character)
    if foe is None:
        return None
    return (
        (foe.id, foe.defender().aggression, _stance(world, foe, character), _condition(world, foe)),
        (character.room.rules, _stance(world, character, foe), _condition(world, character)),
        (_spell_for(world, character, foe), character.skills),
    )


def _tenths(number: Fraction, times: int = 1) -> float:
    return rounded(10 * times * number.numerator, number.denominator) / 10


def _figures(odds: Odds, chance: str, damage: str) -> dict[str, float]:
    return {chance: _tenths(odds.hit_chance, 100), damage: _tenths(odds.expected_damage)}


def odds_table(world: World, character: Character) -> Body:
    foe = _foe_of(character)
    if foe is None:
        return {"aggressions": [], "aims": []}
    now, aim = _stance(world, character, foe)
    matters = character.room.rules.uses_aggression_and_aim
    settings = sorted({*range(0, 101, AGGRESSION_STEP), now}) if matters else [now]
    spell = _spell_for(world, character, foe)

    def row(setting: int) -> Body:
        figures = _figures(odds_of_hitting(character, foe, setting, aim), "hit", "dealt")
        figures |= _figures(odds_of_being_hit(world, character, foe, setting), "hurt", "taken")
        if spell:
            casting = odds_of_casting(world, character, foe, spell, setting)
            figures |= _figures(casting, "spell_hit", "spell_dealt")
        return {"aggression": setting, **figures}

    return {
        "foe": foe.name,
        "spell": spell,
        "aggressions": [row(setting) for setting in settings],
        "aims": [
            {
                "aim": part,
                **_figures(odds_of_hitting(character, foe, now, held_aim(part)), "hit", "dealt"),
            }
            for part in (aims_at(foe.body) if matters else ())
        ],
    }
