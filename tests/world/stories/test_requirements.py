"""Conditions about what a player wears and is."""

import pytest

from content.loading.loader import BrokenWorld
from tests.world.stories.story_stage import StoryStage
from world.items.inventory import equip


def stage_testing(condition):
    reaction = f"{{when: say, if: {condition}, do: {{tell: It holds.}}}}"
    return StoryStage(f"rooms: {{hall: {{reactions: {reaction}}}}}")


def holds(stage, player):
    return "It holds." in stage.say(player, "now")


@pytest.mark.parametrize("words, item", [("wearing plate", "plate"), ("wielding knife", "knife")])
def test_gear_counts_only_once_it_is_equipped(words, item):
    stage = stage_testing(words)
    ann = stage.player()
    gear = stage.item(item, ann)
    assert not holds(stage, ann)
    equip(stage.world, ann, gear)
    assert holds(stage, ann)


def test_race():
    stage = stage_testing("not race Giant")
    assert holds(stage, stage.player())
    assert not holds(stage, stage.player("Bob", race="giant"))


def test_calling():
    stage = stage_testing("calling warrior")
    ann = stage.player()
    assert not holds(stage, ann)
    ann.progress.calling = "warrior"
    assert holds(stage, ann)


@pytest.mark.parametrize(
    "condition, error",
    [
        ("wearing plat", "unknown item `plat`.*`plate`"),
        ("race gaint", "unknown race `gaint`.*`giant`"),
        ("calling warior", "unknown calling `warior`.*`warrior`"),
    ],
)
def test_an_unknown_id_is_an_error_with_its_line(condition, error):
    with pytest.raises(BrokenWorld, match=rf"zones/keep.yaml:\d+.*{error}"):
        stage_testing(condition)
