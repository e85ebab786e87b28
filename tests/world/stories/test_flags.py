"""Flags that count."""

import pytest

from content.checks.stories import broken_stories
from content.loading.loader import BrokenWorld
from tests.world.stories.story_stage import StoryStage

ZONE = """
flags: {bells: {lasts: 10s, max: 4}, tolls: {lasts: 1m, shared: yes}}
rooms:
  hall:
    reactions:
      - {when: say ring, do: [{add: bells}, {add: tolls}]}
      - {when: say hush, do: {add: {flag: bells, count: -2}}}
      - {when: say three, do: {set: {flag: bells, count: 3}}}
      - {when: say set, do: {set: bells}}
      - {when: say count, do: {tell: "{flag bells} of {Flag keep/tolls}."}}
      - {when: say test, if: flag bells, do: {tell: Set.}}
      - {when: say test, if: flag bells above 2, do: {tell: Above.}}
      - {when: say test, if: flag bells below 2, do: {tell: Below.}}
      - {when: say test, if: flag bells is 2, do: {tell: Two.}}
      - {when: say begin, do: {begin: peal}}
quests:
  peal: {name: Peal, goals: {flag: bells, count: 3, says: Ring}, repeat: 1s, reward: {coins: 5}}
"""


@pytest.fixture
def stage():
    return StoryStage(ZONE)


def after(stage, player, words):
    """Say each word, and return what the player read after the last."""
    return [stage.say(player, word) for word in words.split()][-1]


@pytest.mark.parametrize(
    "words, read",
    [
        ("test", "Below."),
        ("set test", "Set.\nBelow."),
        ("set ring test", "Set.\nTwo."),
        ("three test", "Set.\nAbove."),
        ("three hush hush test", "Below."),
        ("three hush hush ring count", "1 of 1."),
        ("three ring ring ring count", "4 of 3."),
        ("three set count", "1 of 0."),
    ],
)
def test_counting(stage, words, read):
    assert after(stage, stage.player(), words) == read


def test_a_count_is_lost_with_its_flag_and_a_shared_one_is_everyones(stage):
    ann, bob = stage.player(), stage.player("Bob")
    after(stage, ann, "ring ring")
    assert after(stage, bob, "ring count") == "1 of 3."
    stage.wait(11)
    assert after(stage, ann, "ring count") == "1 of 4."


def test_a_goal_takes_the_highest_count_and_a_bounty_asks_for_it_anew(stage):
    ann = stage.player()
    assert "1 of 3" in after(stage, ann, "ring begin")
    after(stage, ann, "ring hush ring ring")
    assert ann.progress.coins == 0
    after(stage, ann, "ring")
    assert ann.progress.coins == 5
    stage.wait(2)
    after(stage, ann, "begin ring ring")
    assert ann.progress.coins == 5
    after(stage, ann, "ring")
    assert ann.progress.coins == 10


def test_a_text_shows_a_meter():
    stage = StoryStage(ZONE.replace("{flag bells} of {Flag keep/tolls}", "{meter Essence} left"))
    assert stage.say(stage.player(), "count") == "50 left."


def test_an_unknown_flag_or_meter_in_a_text_is_an_error():
    with pytest.raises(BrokenWorld, match=r"keep.yaml:\d+: unknown meter `bells`"):
        StoryStage(ZONE.replace("{flag bells}", "{meter bells}"))
    with pytest.raises(BrokenWorld, match=r"keep.yaml:\d+: unknown flag `bels`"):
        StoryStage(ZONE.replace("{flag bells}", "{flag bels}"))


def test_a_count_that_is_never_reached_is_warned_of(stage):
    assert not list(broken_stories(stage.world.catalog))
    [warning] = broken_stories(StoryStage(ZONE.replace("above 2", "above 4")).world.catalog)
    assert "never counts past 4" in warning.message
