import pytest

from content.schema.conditions import parse_condition


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("Below 50%", "health below 50%"),
        ("ally is under 30", "ally below 30%"),
        ("target is winding up", "target winding up"),
        ("NOT  flag town/bell", "not flag town/bell"),
        ("quest crown is ready", "quest crown ready"),
        ("carrying iron-key", "carrying iron-key"),
        ("not present guard", "not present guard"),
        ("phase enraged", "phase enraged"),
        ("phase broken", "phase broken"),
        ("flag broken", "flag broken"),
        ("flag bells is over 2", "flag bells above 2"),
        ("not flag bells is 2", "not flag bells is 2"),
        ("level over 4", "level above 4"),
        ("25% chance", "chance 25%"),
        ("fighting", "fighting"),
    ],
)
def test_conditions_as_builders_write_them(written, printed):
    assert str(parse_condition(written)) == printed
    assert parse_condition(printed) == parse_condition(written)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("it rains", "`it rains` is not a condition; try"),
        ("not not fighting", "is not a condition"),
        ("quest crown", "after `quest crown` comes new, active, ready or done"),
        ("quest crown finished", "new, active, ready or done"),
        ("chance 101%", "0 to 100"),
        ("ally below 5% essence", "not both ally and essence"),
    ],
)
def test_a_bad_condition_names_its_cause(written, cause):
    with pytest.raises(ValueError, match=cause):
        parse_condition(written)
