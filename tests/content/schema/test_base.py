"""Overrides and verbs that would fail during play are refused when the world loads."""

import pytest

from content.text.phrases import names_for, render
from tests.content.cellar import WORLD, changed, error_lines, load


@pytest.mark.parametrize(
    ("override", "words"),
    [
        ("tables: {stakes: {fumble_effects: {grip: {disarmd: 3s}}}}", "did you mean `disarmed`?"),
        ("growth: {experience: [3000, 1000]}", "above the one before"),
        (
            "growth: {statistic_prices: [{up_to: 90, price: 0}, {up_to: 50, price: 0}]}",
            "above the one before",
        ),
        ("slots: {weapon: {share: 10, weight: 1}}", "is reserved"),
        ("bodies: {humanoid: {verb: 'b{x'}}", "is not a verb"),
        ("damage_types: {fire: {verbs: [burn, sear2]}}", "is not a verb"),
    ],
)
def test_an_override_that_could_not_be_played(override, words):
    [error] = error_lines(world=WORLD + override)
    assert error.startswith("world.yaml:5: ") and words in error


def test_a_weapons_verb_is_refused_unless_it_can_be_told():
    [error] = error_lines(changed(("name: teeth", "verb: 'bite}'")))
    assert "is not a verb" in error
    [rat] = load(changed(("name: teeth", "verb: Head-Butt"))).creatures.values()
    names = names_for(rat.name, "it")
    told = render(f"{{actor}} [{rat.weapon.verb}] {{target}}.", "target", names, names, {})
    assert told == "The cellar rat head-butts you."
