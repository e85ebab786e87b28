"""What would fail or mislead in the middle of play is refused when the world loads."""

import pytest

from content.text.phrases import names_for, render
from tests.content.cellar import WORLD, changed, faults, load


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
    [fault] = faults(world=WORLD + override)
    assert fault.startswith("world.yaml:5: ") and words in fault


def test_a_weapons_verb_is_refused_unless_it_can_be_told():
    [fault] = faults(changed(("name: teeth", "verb: 'bite}'")))
    assert "is not a verb" in fault
    [rat] = load(changed(("name: teeth", "verb: Head-Butt"))).creatures.values()
    names = names_for(rat.name, "it")
    told = render(f"{{actor}} [{rat.weapon.verb}] {{target}}.", "target", names, names, {})
    assert told == "The cellar rat head-butts you."
