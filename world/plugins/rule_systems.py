"""Makes a whole rule system from a plugin's one function, which rolls one attack.

The function is called for every way in which its dice can fall, and the results are cached. A swing
picks one of them, and the odds add them up, so the two cannot disagree. Moves, guards, resistances
and the part that is hit are applied here, as under our own rules.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, count
from math import prod
from typing import Any, get_args

from combat.arithmetic import percent_of
from combat.dice import Dice, Span, ways_to_roll
from combat.fighter import Aim, Fighter, Magic
from combat.record import Record
from combat.resistance import after_resistance, healing, percent_resisted
from combat.system import Odds, Outcome, Result, RollLine, RuleSystem, WhyReader
from combat.tables import HIGHEST_RANK
from content.registry import Registry
from content.schema.base import Base
from content.schema.values import LARGEST
from content.text.messages import Message
from world.plugins.output import Text, worded
from world.plugins.transaction import PluginFault

MOST_THROWS = 10_000
"""The most ways in which the dice of one attack may fall."""
WIDEST_DAMAGE = 10_000
_ONE_IN = 10**9
"""Past this rarity, further dice show each face in turn, so that open-ended dice end."""
_NO_DAMAGE = Span(0, 0)


class Combatant(Record, frozen=True):
    """One side's numbers. They are on the scale of a d100, as `score` and `stat` show them."""

    base_number: int
    offense: int
    """The offense rating, with what spells add."""
    defense: int
    weapon_skill: int
    weapon: int
    armor: int
    magic_resistance: int
    penalty: int
    """The status penalty, in percent."""
    aggression: int


class AttackTerms(Record, frozen=True):
    """All that is known of a swing or a spell before the dice are rolled."""

    attacker: Combatant
    target: Combatant
    damage: Span
    """The weapon's or the spell's damage roll."""
    bonus: int
    """What strength, or the spell's statistic, adds to that."""
    aim: str = ""
    """The kind of part that is aimed at."""
    spell_skill: int | None = None
    """The caster's training, or None for a swing."""
    difficulty: int | None = None
    """What a helpful spell is rolled against, or None for a swing or a hostile spell."""


class AttackRoll(Record, frozen=True):
    """What a plugin's rules make of one throw of the dice."""

    result: Result
    roll: int
    damage: Span = _NO_DAMAGE
    """The damage to roll, if the attack lands."""
    bonus: int = 0
    critical_rank: int = 0
    numbers: Mapping[str, int] = {}
    """The numbers for the message `roll-NAME`, which is the line under the swing, and for GMCP."""
    why: Sequence[Text] = ()


RollAttack = Callable[[AttackTerms, Callable[[int], int]], AttackRoll]


class PluginSteps(Record, frozen=True):
    """The steps of a swing, as plain data that needs no plugin to show it or to hand it over."""

    roll: int
    line: RollLine
    why: tuple[str, ...]
    damage: tuple[Span, int, int, int] | None = None
    """The damage roll, what it showed, the bonus and the percent resisted."""

    def roll_line(self) -> RollLine:
        return self.line

    def explain(self, why: WhyReader) -> Iterator[str]:
        yield from self.why
        if self.damage:
            span, rolled, bonus, resisted = self.damage
            if why.show_attacker:
                yield why.message_text(
                    "why-plugin-damage", span=span, rolled=rolled, bonus=f"{bonus:+}"
                )
            yield from why.damage_factors()
            yield why.resistance(resisted, why.outcome.amount)


class KnownAverage(Record, frozen=True):
    """The average damage of a swing, by which `recap` measures luck."""

    average: Fraction

    def expected_damage(self) -> Fraction:
        return self.average


class _Throw(Record, frozen=True):
    chance: Fraction
    roll: AttackRoll
    steps: PluginSteps

    @property
    def lands(self) -> bool:
        return self.roll.result not in ("miss", "fumble")


class _Blow(Record, frozen=True):
    """An attack, with what scales its damage. `resisted` is None if it does no damage."""

    terms: AttackTerms
    force: int
    resisted: int | None

    def dealt(self, rolled: int) -> int:
        return after_resistance(percent_of(max(1, rolled), self.force), self.resisted or 0)


class _NeedsDie(BaseException):
    """Ends a call of the plugin's function at a die whose faces have yet to be tried."""


def _every_throw(
    roll_attack: RollAttack, terms: AttackTerms
) -> Iterator[tuple[Fraction, AttackRoll]]:
    """Call the function once for each way in which its dice can fall."""
    waiting: list[tuple[tuple[int, int], ...]] = [()]
    thrown: Iterator[tuple[int, int]]
    turns = count()

    def die(sides: int) -> int:
        face, _ = next(thrown, (0, 0))
        if not face and one_in < _ONE_IN:
            raise _NeedsDie(sides)
        return face or next(turns) % sides + 1

    for _ in range(2 * MOST_THROWS):
        if not waiting:
            return
        faces = waiting.pop()
        thrown, one_in = iter(faces), prod(sides for _, sides in faces)
        try:
            yield Fraction(1, one_in), roll_attack(terms, die)
        except _NeedsDie as needed:
            if not 1 <= (sides := needed.args[0]) <= MOST_THROWS:
                break
            waiting += ((*faces, (face, sides)) for face in range(sides, 0, -1))
    raise ValueError(f"the dice of one attack must fall in 1 to {MOST_THROWS:,} ways")


@dataclass(eq=False)
class PluginRules:
    """A `RuleSystem` that is made from a plugin's function."""

    plugin: str
    name: str
    roll_attack: RollAttack
    uses_aggression_and_aim: bool
    base: Base

    def __post_init__(self) -> None:
        self._throws = lru_cache(1024)(self._find_throws)
        self._odds = lru_cache(4096)(self._find_odds)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled_rules, (self.base.registry, self.name.lower(), self.base)

    def round_health(self, fighter: Fighter) -> Fighter:
        return fighter._replace(health=100, max_health=100)

    def swing(self, attacker: Fighter, target: Fighter, aim: Aim, dice: Dice) -> Outcome:
        parts = (self.uses_aggression_and_aim and aim) or target.sheet.exposed_parts
        return self._roll(self._swing(attacker, target, aim), parts, dice)

    def cast(self, caster: Fighter, target: Fighter, magic: Magic, dice: Dice) -> Outcome:
        outcome = self._roll(self._spell(caster, target, magic), target.sheet.exposed_parts, dice)
        if outcome.landed and magic.difficulty is not None:
            return outcome._replace(amount=healing(magic, dice))
        return outcome

    def swing_odds(self, attacker: Fighter, target: Fighter, aim: Aim) -> Odds:
        return self._odds(self._swing(attacker, target, aim))

    def cast_odds(self, caster: Fighter, target: Fighter, magic: Magic) -> Odds:
        return self._odds(self._spell(caster, target, magic))

    def _combatant(self, fighter: Fighter) -> Combatant:
        sheet = fighter.sheet
        return Combatant(
            base_number=sheet.base_number,
            offense=sheet.offense_rating + sheet.offense_spells,
            defense=sheet.defense_rating + sheet.defense_spells,
            weapon_skill=sheet.weapon_skill,
            weapon=sheet.weapon_factor,
            armor=sheet.armor_factor,
            magic_resistance=sheet.magic_resistance,
            penalty=fighter.status_penalty,
            aggression=fighter.aggression if self.uses_aggression_and_aim else 50,
        )

    def _swing(self, attacker: Fighter, target: Fighter, aim: Aim) -> _Blow:
        sheet, sides = attacker.sheet, (self._combatant(attacker), self._combatant(target))
        part = aim[0].kind if aim and self.uses_aggression_and_aim else ""
        terms = AttackTerms(*sides, sheet.damage, sheet.bonuses["strength"], part)
        resisted = percent_resisted(self.base.tables.harm, target.sheet, sheet.damage_type)
        return _Blow(terms, attacker.force_percent, resisted)

    def _spell(self, caster: Fighter, target: Fighter, magic: Magic) -> _Blow:
        sides, power = (self._combatant(caster), self._combatant(target)), magic.power or _NO_DAMAGE
        terms = AttackTerms(*sides, power, magic.power_bonus, "", magic.training, magic.difficulty)
        resisted = percent_resisted(self.base.tables.harm, target.sheet, magic.damage_type)
        does_damage = magic.power and magic.difficulty is None
        return _Blow(terms, caster.force_percent, resisted if does_damage else None)

    def _find_throws(self, terms: AttackTerms) -> tuple[list[_Throw], list[float]]:
        """Return every throw, and the running total of their chances. After a fault, all miss."""
        try:
            throws = [self._checked(*pair) for pair in _every_throw(self.roll_attack, terms)]
        except (Exception, SystemExit) as error:
            self.base.registry.on_fault(PluginFault.caused_by(self.plugin, error))
            throws = [_Throw(Fraction(1), AttackRoll("miss", 0), PluginSteps(0, ("", (), ()), ()))]
        return throws, list(accumulate(float(throw.chance) for throw in throws))

    def _checked(self, chance: Fraction, roll: AttackRoll) -> _Throw:
        low, high, dice = roll.damage
        numbers = (roll.roll, roll.bonus, roll.critical_rank, low, high, dice)
        if not all(type(one) is int and abs(one) <= LARGEST for one in numbers):
            raise ValueError(f"a roll's numbers must be whole, and at most {LARGEST:,}: {roll}")
        is_in_range = 0 <= high - low <= WIDEST_DAMAGE and 0 <= roll.critical_rank <= HIGHEST_RANK
        if not (is_in_range and dice > 0 and roll.result in get_args(Result)):
            raise ValueError(f"a roll's result, damage or critical rank is out of range: {roll}")
        line_id = f"roll-{self.name.lower()}"
        worded(self.base, Message(line_id, **roll.numbers))  # This fails if a number is missing.
        line = line_id, tuple(roll.numbers), tuple(map(int, roll.numbers.values()))
        why = tuple(worded(self.base, text) for text in roll.why)
        return _Throw(chance, roll, PluginSteps(roll.roll, line, why))

    def _find_odds(self, blow: _Blow) -> Odds:
        chances: dict[tuple[Span, int], Fraction] = {}
        throws = self._throws(blow.terms)[0]
        for throw in throws:
            if throw.lands:
                damage = throw.roll.damage, throw.roll.bonus
                chances[damage] = chances.get(damage, 0) + throw.chance
        average, hit_chance = Fraction(0), sum(chances.values(), Fraction(0))
        if blow.resisted is not None:
            for (span, bonus), chance in chances.items():
                ways = ways_to_roll(span)
                rolls = zip(span.values(), ways, strict=True)
                total = sum(times * blow.dealt(rolled + bonus) for rolled, times in rolls)
                average += chance * Fraction(total, sum(ways))
        figures = {
            name: number
            for name, number in throws[0].roll.numbers.items()
            if all(throw.roll.numbers.get(name) == number for throw in throws)
        }
        if self.uses_aggression_and_aim:  # `odds` shows what a d100 would need at each aim.
            figures.setdefault("to_hit", 101 - round(100 * hit_chance))
        return Odds(hit_chance, average, figures)

    def _roll(self, blow: _Blow, parts: Aim, dice: Dice) -> Outcome:
        throws, totals = self._throws(blow.terms)
        throw = throws[bisect_left(totals, (dice.roll(2**40) - 0.5) / 2**40, hi=len(totals) - 1)]
        roll, steps, result = throw.roll, throw.steps, throw.roll.result
        prospect = None if blow.resisted is None else KnownAverage(self._odds(blow).expected_damage)
        if not throw.lands:
            fumble = dice.weighted(self.base.tables.harm.fumbles) if result == "fumble" else None
            return Outcome(result, steps, fumble=fumble, prospect=prospect)
        if blow.resisted is None:
            return Outcome(result, steps, landed=True)
        rolled = dice.within(roll.damage)
        return Outcome(
            result,
            steps._replace(damage=(roll.damage, rolled, roll.bonus, blow.resisted)),
            landed=True,
            amount=blow.dealt(rolled + roll.bonus),
            part=dice.pick(parts),
            critical_rank=roll.critical_rank,
            prospect=prospect,
        )


def _unpickled_rules(registry: Registry, key: str, base: Base) -> RuleSystem:
    return registry.rules[key](base)
