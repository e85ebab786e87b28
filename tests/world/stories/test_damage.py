"""The `damage` step."""

import pytest

from content.loading.loader import BrokenWorld
from tests.world.stories.story_stage import StoryStage
from world.model.facts.fighting import Fell


def trap(steps, world="{}"):
    return StoryStage(f"rooms: {{hall: {{reactions: {{when: say, do: {steps}}}}}}}", world)


def deaths(stage):
    return sum(isinstance(fact, Fell) for fact in stage.facts)


@pytest.mark.parametrize("amount, lost", [("7", 7), ("10-20", 15), ("2d4", 4), ("25%", 50)])
def test_an_amount_a_range_dice_or_a_share_of_full_health(amount, lost):
    stage = trap(f"{{damage: {amount}}}", "growth: {health: {first: 200}}")
    ann = stage.player()
    assert stage.say(ann, "ow") == f"You take {lost} damage."
    assert ann.health == 200 - lost


def test_only_typed_damage_is_resisted():
    stage = trap(
        "[{damage: {amount: 20, type: fire}}, {damage: 20}]",
        "races: {plain: {resistances: {fire: 50}}}",
    )
    assert stage.say(stage.player(), "ow") == "You take 10 fire damage.\nYou take 20 damage."


def test_it_kills_with_the_usual_costs_and_later_steps_pass_the_dead_by():
    stage = trap("[{damage: 100%}, {send: cell}]")
    ann = stage.player()
    ann.progress.coins = 100
    stage.say(ann, "ow")
    assert (ann.room.id, ann.health, ann.progress.coins) == ("keep/shrine", 50, 90)


@pytest.mark.parametrize(
    "shrine",
    [
        "{when: [enter, every 1s], do: {damage: 100%}}",
        "{when: [enter, every 1s], do: {send: yard}}",
    ],
)
def test_no_one_dies_twice_without_doing_something_in_between(shrine):
    deadly = "{when: enter, do: {damage: 100%}}"
    stage = StoryStage(f"rooms: {{yard: {{reactions: {deadly}}}, shrine: {{reactions: {shrine}}}}}")
    ann = stage.player()
    stage.go(ann, "north")
    stage.wait(20)
    assert deaths(stage) == 1
    stage.go(ann, "north" if ann.room.id == "keep/shrine" else "south", "north")
    assert deaths(stage) == 2


@pytest.mark.parametrize(
    "steps, error",
    [
        ("{damage: 150%}", "between 0 and 100"),
        ("{damage: -5}", "between 0 and"),
        ("{damage: {amount: 5, type: fier}}", "unknown damage type `fier`"),
        ("[{take: knife}, {damage: 5}, {give: bow}]", "before any `damage`"),
    ],
)
def test_mistakes_are_errors_with_their_line(steps, error):
    with pytest.raises(BrokenWorld, match=rf"keep.yaml:\d+: .*{error}"):
        trap(steps)
