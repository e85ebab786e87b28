from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.tactics import Tactic, parse_tactic


@pytest.mark.parametrize(
    ("typed", "tactic"),
    [
        ("aggression 20 below 40% health", Tactic("aggression", "20", "health", True, 40)),
        ('  "Aggression 020%  IF hp is under 40"', Tactic("aggression", "20", "health", True, 40)),
        ("flee below 15%", Tactic("flee", "", "health", True, 15)),
        ("aim at right eye when target is stunned", Tactic("aim", "right eye", "stunned")),
        ("aim head when target casting", Tactic("aim", "head", "casting")),
        ("aim neck when target above 80% health", Tactic("aim", "neck", "target", False, 80)),
        ("cast spark while essence over 50 %", Tactic("cast", "spark", "essence", False, 50)),
        ("quaff red potion below 5% essence", Tactic("quaff", "red potion", "essence", True, 5)),
        ("aggression 90 when stalled", Tactic("aggression", "90", "stalled")),
        ("cast smite always", Tactic("cast", "smite")),
        ("cast thunder", Tactic("cast", "thunder")),
    ],
)
def test_orders_as_people_type_them_and_as_they_are_stored(typed, tactic):
    assert parse_tactic(typed) == tactic == parse_tactic(str(tactic))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "starts with"),
        ("dance below 5%", "starts with"),
        ("aggression -5", "starts with"),
        ("aggression 101", "0 to 100"),
        ("flee below 101%", "0 to 100"),
        ("flee when it rains", "`when it rains` is not a condition"),
        ("flee when target below 40% essence", "not both target and essence"),
        ("flee when essence below 40% hp", "not both essence and health"),
    ],
)
def test_a_bad_order_names_its_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        parse_tactic(typed)


def test_a_narrower_condition_has_less_breadth():
    conditions = ["when stalled", "below 10%", "above 70%", "below 100%", ""]
    breadths = [parse_tactic(f"flee {condition}").breadth for condition in conditions]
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
