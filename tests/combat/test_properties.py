"""Properties of the Losttrail rules that hold for every pair of fighters."""

from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from combat.dice import Span
from combat.fighter import PART_KINDS
from tests.combat.fighters import AIMS, LOSTTRAIL, LYCADICAN, fighter, magic
from tests.worlds import ScriptedDice

fighters = st.builds(
    fighter,
    aggression=st.integers(0, 100),
    penalty=st.integers(0, 150),
    health=st.integers(1, 100),
    base_number=st.integers(-60, 60),
    offense_rating=st.integers(0, 300),
    defense_rating=st.integers(0, 300),
    weapon_skill=st.integers(0, 30),
    weapon_factor=st.integers(-10, 60),
    armor_factor=st.integers(-10, 120),
    damage=st.sampled_from([Span(0, 2), Span(3, 7), Span(40, 41)]),
    lowest_to_hit=st.sampled_from([None, -10, 20]),
    damage_limit=st.sampled_from([None, 6]),
    weak_spot=st.sampled_from([None, "head", "leg"]),
)
aims = st.sampled_from([(), *(AIMS[kind] for kind in PART_KINDS)])
steps = st.integers(1, 60)
few = settings(max_examples=40)


def to_hit(attacker, target, aim=()):
    return LOSTTRAIL.swing_odds(attacker, target, aim).figures["to_hit"]


def raised(side, number, step):
    return side._replace(sheet=side.sheet._replace(**{number: getattr(side.sheet, number) + step}))


@few
@given(fighters, fighters, steps)
def test_more_offense_never_raises_to_hit_nor_more_defense_lowers_it(attacker, target, step):
    before = to_hit(attacker, target)
    for number in ("base_number", "offense_rating", "weapon_factor", "offense_spells"):
        assert to_hit(raised(attacker, number, step), target) <= before
    for number in ("base_number", "defense_rating", "armor_factor", "defense_spells"):
        assert to_hit(attacker, raised(target, number, step)) >= before
    bolder = [
        side._replace(aggression=min(100, side.aggression + step)) for side in (attacker, target)
    ]
    assert to_hit(bolder[0], target) <= before >= to_hit(attacker, bolder[1])


@few
@given(fighters, fighters, steps)
def test_a_penalty_or_a_wound_never_helps(side, other, step):
    hindered = side._replace(status_penalty=side.status_penalty + step)
    wounded = side._replace(health=max(1, side.health - step))
    for worse in (hindered, wounded):
        assert to_hit(worse, other) >= to_hit(side, other)
        assert to_hit(other, worse) <= to_hit(other, side)
    odds = LYCADICAN.swing_odds
    assert odds(hindered, other, ()).hit_chance <= odds(side, other, ()).hit_chance
    assert odds(other, hindered, ()).hit_chance >= odds(other, side, ()).hit_chance


@few
@given(fighters, fighters, aims)
def test_a_one_never_hits_and_a_hundred_never_misses(attacker, target, aim):
    for act, means in ((LOSTTRAIL.swing, aim), (LOSTTRAIL.cast, magic())):
        worst, best = (act(attacker, target, means, ScriptedDice(roll)) for roll in (1, 100))
        assert (worst.result, worst.landed, worst.amount) == ("fumble", False, 0)
        assert best.landed and best.amount >= 1


def odds_by_enumeration(act, attacker, target, means, span):
    """Return the hit chance and the mean damage, by trying every d100 with every damage roll."""
    faces = range(1, len(span.values()) + 1)
    outcomes = [
        act(attacker, target, means, ScriptedDice(roll, face))
        for roll in range(1, 101)
        for face in faces
    ]
    landed, dealt = sum(each.landed for each in outcomes), sum(each.amount for each in outcomes)
    return Fraction(landed, len(outcomes)), Fraction(dealt, len(outcomes))


@few
@given(fighters, fighters, aims)
def test_the_odds_of_a_swing_are_the_count_over_all_rolls(attacker, target, aim):
    count = odds_by_enumeration(LOSTTRAIL.swing, attacker, target, aim, attacker.sheet.damage)
    odds = LOSTTRAIL.swing_odds(attacker, target, aim)
    assert (odds.hit_chance, odds.expected_damage) == count


@settings(max_examples=20)
@given(fighters, st.integers(-20, 160), st.integers(0, 150))
def test_the_odds_of_a_spell_are_the_count_over_all_rolls(caster, resistance, training):
    target, spell = fighter(magic_resistance=resistance), magic(training=training, power=Span(2, 4))
    count = odds_by_enumeration(LOSTTRAIL.cast, caster, target, spell, spell.power)
    odds = LOSTTRAIL.cast_odds(caster, target, spell)
    assert (odds.hit_chance, odds.expected_damage) == count
