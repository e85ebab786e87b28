"""An item that an active quest needs is never lost for good."""

import pytest

from tests.helpers import refused
from tests.world.stories.story_stage import StoryStage
from world.items import shops
from world.items.placement import destroy_item
from world.stories import quests, talk

ZONE = """
rooms:
  hall:
    reactions:
      - {when: search altar, if: quest gem new, do: [{give: gem}, {give: potion}]}
      - {when: search well, do: {give: pearl}}
creatures:
  mayor: {name: the mayor, level: 1}
  clerk: {name: the clerk, level: 1}
  miser: {name: the miser, level: 1, reactions: {when: give knife, do: {give: ring}}}
  pedlar: {name: a pedlar, level: 1, shop: {sells: potion}}
items:
  gem: {name: a gem, value: 500}
  pearl: {name: a pearl}
  ring: {name: a ring}
  letter: {name: a letter}
quests:
  gem: {name: The Gem, giver: mayor, goals: [{bring: gem}, {bring: ring}], reward: {items: letter},
    next: post}
  post: {name: The Post, receiver: pedlar, goals: {bring: letter}}
  pearls: {name: Pearls, giver: clerk, goals: {bring: pearl}, reward: {coins: 9}, repeat: 1s}
"""


@pytest.fixture
def stage():
    return StoryStage(ZONE)


@pytest.fixture
def mayor(stage):
    return stage.spawn("mayor")


def lose(stage, player, name):
    destroy_item(stage.world, next(one for one in player.items.values() if one.name == name), "")


def test_a_lost_gift_is_given_again_alone_and_only_while_the_quest_needs_it(stage, ann, mayor):
    stage.use(ann, "search altar")
    lose(stage, ann, "a gem")
    assert stage.use(ann, "search altar") == "Nothing comes of it."
    stage.talk(ann, mayor)
    quests.drop(stage.world, ann, "keep/gem")
    stage.talk(ann, mayor)
    assert stage.use(ann, "search altar") == "You receive a gem.\nThe Gem, done: Find a gem."
    assert stage.use(ann, "search altar") == "Nothing comes of it."


def test_a_second_replacement_takes_time_and_the_player_is_told(stage, ann, mayor):
    stage.use(ann, "search altar")
    stage.talk(ann, mayor)
    lose(stage, ann, "a gem")
    stage.use(ann, "search altar")
    lose(stage, ann, "a gem")
    assert stage.use(ann, "search altar") == "You can have a gem again in 10 minutes."
    stage.wait(600)
    assert "You receive a gem." in stage.use(ann, "search altar")


def test_a_creature_replaces_what_it_traded_or_paid_and_nothing_that_was_not_earned(stage, mayor):
    ann, miser = stage.player(gear=("sword", "knife")), stage.spawn("miser")
    stage.use(ann, "search altar")
    stage.talk(ann, mayor)
    assert "receive" not in stage.talk(ann, miser)
    stage.do(ann, talk.give_to, miser, list(ann.items.values())[1])
    lose(stage, ann, "a ring")
    assert "You receive a ring." in stage.talk(ann, miser)
    stage.talk(ann, mayor)
    lose(stage, ann, "a letter")
    assert "You receive a letter." in stage.talk(ann, mayor)
    assert "Quest finished: The Post." in stage.talk(ann, stage.spawn("pedlar"))


def test_a_bounty_is_not_fed_by_replacements(stage, ann):
    clerk = stage.spawn("clerk")
    stage.use(ann, "search well")
    stage.talk(ann, clerk)
    stage.wait(2)
    assert "New quest" in stage.talk(ann, clerk)
    assert stage.use(ann, "search well") == "Nothing comes of it." and ann.progress.coins == 9


def test_no_shop_buys_what_could_be_replaced(stage, ann):
    stage.spawn("pedlar")
    with refused("sell-worthless", item="the gem"):
        shops.sell(stage.world, ann, stage.item("gem", ann))
