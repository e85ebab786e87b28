from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.schema.conditions import Condition
from content.schema.tactics import Tactic, parse_tactic


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("aggression 20 below 40% health", "aggression 20 below 40% health"),
        ('  "Aggression 020%  IF hp is under 40"', "aggression 20 below 40% health"),
        ("flee below 15%", "flee below 15% health"),
        ("aim at right eye when target is stunned", "aim right eye when target stunned"),
        ("aim head when target casting", "aim head when target casting"),
        ("aim neck when target above 80% health", "aim neck when target above 80%"),
        ("cast spark while essence over 50 %", "cast spark above 50% essence"),
        ("quaff red potion below 5% essence", "quaff red potion below 5% essence"),
        ("aggression 90 when stalled", "aggression 90 when stalled"),
        ("cast smite always", "cast smite"),
        ("cast thunder", "cast thunder"),
        ("aggression 0 if target is winding up", "aggression 0 when target winding up"),
        ("cast mend when ally under 50% health", "cast mend when ally below 50%"),
        ("flee when not health above 20%", "flee when not health above 20%"),
    ],
)
def test_orders_as_people_type_them_and_as_they_are_stored(typed, printed):
    assert str(parse_tactic(typed)) == printed
    assert parse_tactic(printed) == parse_tactic(typed)


def test_a_tactic_is_an_action_an_argument_and_a_condition():
    expected = Tactic("aim", "neck", Condition("target", below=False, number=80))
    assert parse_tactic("aim neck when target above 80%") == expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "starts with"),
        ("dance below 5%", "starts with"),
        ("aggression -5", "starts with"),
        ("aggression 101", "0 to 100"),
        ("flee below 101%", "0 to 100"),
        ("flee when it rains", "`when it rains` is not a condition"),
        ("flee when flag secret", "`when flag secret` is not a condition"),
        ("flee when chance 50%", "is not a condition"),
        ("flee when target below 40% essence", "not both target and essence"),
        ("flee when essence below 40% hp", "not both essence and health"),
    ],
)
def test_a_bad_order_names_its_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        parse_tactic(typed)


def test_a_narrower_condition_has_less_breadth():
    conditions = ["when stalled", "below 10%", "above 70%", "below 100%", ""]
    breadths = [parse_tactic(f"flee {condition}").condition.coverage for condition in conditions]
    assert breadths == sorted(set(breadths))


@given(
    st.sampled_from(["flee", "aim", "aim at", "cast", "quaff", "aggression 5"]),
    st.lists(st.sampled_from(["at", "x", "when", "target", "below", "5%", "casting"]), max_size=4),
)
def test_whatever_is_accepted_is_read_back_the_same(action, words):
    tactic = None
    with suppress(ValueError):
        tactic = parse_tactic(" ".join((action, *words)))
    assert tactic is None or parse_tactic(str(tactic)) == tactic
