"""Reactions of a whole zone."""

import pytest

from tests.world.stories.story_stage import StoryStage
from tests.worlds import small_catalog
from world.runtime.reloading import apply_catalog

ZONE = """
reactions:
  - {when: enter, once: yes, do: {tell: Welcome.}}
  - {when: verb pray, do: [{summon: mouse}, {wait: 1s}, {tell: Heard.}]}
  - {when: every 5s, if: not wearing plate, do: {damage: 1}}
"""


@pytest.fixture
def stage():
    return StoryStage(ZONE)


def test_once_is_for_the_whole_zone(stage):
    ann = stage.player(room="moor/heath")
    assert "Welcome." in stage.go(ann, "east")
    assert "Welcome." not in stage.go(ann, "north")


def test_a_verb_works_in_any_of_its_rooms_and_its_summons_go_at_the_reset(stage):
    ann = stage.player(room="yard")
    stage.use(ann, "pray")
    stage.wait(1)
    assert "Heard." in stage.seen_by(ann) and stage.all("mouse")
    stage.go(ann, "south", "west")
    assert stage.use(ann, "pray") == ""
    stage.wait(15)
    assert not stage.all("mouse")


def test_every_reaches_each_player_even_one_who_keeps_moving(stage):
    ann, bob, cat = stage.player(), stage.player("Bob"), stage.player("Cat", gear=["plate"])
    read = ""
    for way in ("north", "south") * 5:
        stage.go(ann, way)
        stage.wait(1)
        read += stage.seen_by(ann)
    assert read.count("You take 1 damage.") == 2
    assert stage.seen_by(bob).count("You take 1 damage.") == 2
    assert "You take" not in stage.seen_by(cat)


def test_nothing_runs_once_the_players_have_left(stage):
    stage.go(stage.player(), "west")
    stage.wait(20)
    assert not stage.world.stories.reaction_states and not list(stage.world.timers)


def test_a_reload_starts_and_stops_them_for_those_who_are_there():
    stage = StoryStage("{}")
    ann = stage.player()
    for zone, hits in (ZONE, 1), ("{}", 0):
        list(apply_catalog(stage.world, small_catalog("{}", zone)))
        stage.wait(6)
        assert stage.seen_by(ann).count("You take") == hits
