"""A follower comes along only if its leader is still in the room that it went to."""

import pytest

from tests.world.stories.story_stage import StoryStage
from world.characters import groups
from world.places import movement

ZONE = """
rooms:
  hall: {waypoint: yes}
  yard:
    waypoint: yes
    known: yes
    reactions:
      - {when: enter, if: carrying knife, do: {send: hall}}
      - {when: enter, if: carrying maul, do: {send: cell}}
"""


@pytest.mark.parametrize("gear", ["knife", "maul"])
@pytest.mark.parametrize("way", [(movement.walk, "north"), (movement.travel, "keep/yard")])
@pytest.mark.parametrize("turned_away", [0, 1])
def test_no_one_follows_into_a_room_that_sent_their_leader_away(gear, way, turned_away):
    stage = StoryStage(ZONE)
    ann, bob, cat = party = [stage.player(name) for name in ("Ann", "Bob", "Cat")]
    stage.item(gear, party[turned_away])
    groups.follow(stage.world, bob, ann)
    groups.follow(stage.world, cat, bob)
    stage.do(ann, *way)
    assert list(stage.room("yard").characters.values()) == party[:turned_away]
