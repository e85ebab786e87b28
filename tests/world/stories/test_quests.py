import pytest

from tests.helpers import refused
from tests.world.stories.story_stage import StoryStage
from world.characters import groups
from world.fighting.actions import attack
from world.items import inventory
from world.stories import quests, talk
from world.stories.quest_tasks import next_rooms
from world.stories.text_variants import description_for, details_for

ZONE = """
flags: {rang: forever}
rooms:
  hall:
    description: Bare.
    details: {throne seat: Empty.}
    variants:
      - {if: quest crown active, adds: Tense.}
      - {if: quest crown done, description: Decked., details: {throne: Taken.}}
    reactions:
      - {when: ring bell, do: [{set: rang}, {summon: thief}]}
creatures:
  mayor:
    name: the mayor
    level: 5
    talk: {hello: "Hello, {target}.", king goblins: Under the hill., kingdom: Small.}
    variants: {if: quest crown done, talk: {king: Dead., feast: Tonight.}}
  clerk: {name: the clerk, level: 5}
  sage: {name: the sage, level: 5, protected: yes}
  king: {name: the Goblin King, HARMLESS, experience: 0}
  thief: {name: a thief, HARMLESS, experience: 0}
items:
  crown: {name: a crown}
  stone: {name: a stone, fixed: yes}
quests:
  later: {name: Later, giver: sage, goals: {visit: yard}, requires: level above 2}
  secret: {name: Secret, giver: sage, goals: {visit: yard}, requires: [level above 2, flag rang]}
  crown:
    name: The Crown
    giver: mayor
    offer: Bring it.
    reminder: Well?
    goals: [{kill: king}, {bring: crown}]
    reward: {coins: 100, experience: 200, items: tonic}
    thanks: It fits.
    next: news
  news: {name: The News, receiver: clerk, offer: Tell the clerk., reward: {coins: 1}}
  thieves:
    name: Thieves
    giver: clerk
    requires: quest news done
    goals: [{kill: thief, count: 2}, {flag: rang, says: Ring the bell}]
    reward: {coins: 10}
    repeat: 10m
  knives: {name: Knives, giver: {item: stone}, goals: {bring: knife, count: 2}, reward: {coins: 5}}
  blades: {name: Blades, giver: {item: stone}, goals: {bring: knife}, reward: {coins: 50}}
  walk:
    {name: A Walk, giver: {room: yard}, receiver: {room: shrine},
    goals: {visit: ring}, next: ghost}
  ghost: {name: The Ghost, goals: [{kill: thief}, {wear: shield}], reward: {coins: 3}}
spawns:
  - {creature: king, room: cell}
"""


@pytest.fixture
def stage():
    return StoryStage(ZONE)


@pytest.fixture
def mayor(stage):
    return stage.spawn("mayor")


def win_the_crown(stage, player, mayor):
    stage.talk(player, mayor)
    stage.slay(player, stage.spawn("king"))
    stage.item("crown", player)
    return stage.talk(player, mayor)


def test_a_quest_from_its_offer_to_its_reward(stage, ann, mayor):
    assert stage.talk(ann, mayor).split("\n") == [
        'The mayor says, "Hello, Ann."',
        'The mayor says, "Bring it."',
        "New quest: The Crown. Kill the Goblin King. Find a crown. `quests` shows the way.",
        "You could `ask` about king or kingdom.",
    ]
    assert next_rooms(stage.world.catalog, ann, "keep/crown") == {"keep/cell"}
    assert "The Crown, done: Kill the Goblin King." in stage.slay(ann, stage.spawn("king"))
    assert '"Well?"\nStill to do for The Crown: Find a crown.' in stage.talk(ann, mayor)
    found = stage.do(ann, inventory.take, stage.item("crown", ann.room))
    assert "The Crown is ready to finish. Talk to the mayor." in found
    thanks = stage.talk(ann, mayor)
    assert "It fits." in thanks and "Hello" not in thanks and "New quest: The News." in thanks
    assert (ann.progress.coins, ann.progress.experience) == (100, 200)
    assert [item.name for item in ann.items.values()] == ["a sword", "a tonic"]


def test_nothing_pays_twice(stage, ann, mayor):
    win_the_crown(stage, ann, mayor)
    stage.wait(3600)
    assert "quest" not in win_the_crown(stage, ann, mayor).lower()
    with refused("quest-not-under-way"):
        quests.drop(stage.world, ann, "keep/crown")
    assert (ann.progress.coins, stage.carried(ann, "crown")) == (100, 1)


def test_a_kill_before_the_quest_or_an_item_let_go_does_not_count(stage, ann, mayor):
    stage.slay(ann, stage.spawn("king"))
    crown = stage.item("crown", ann)
    stage.talk(ann, mayor)
    assert "Still to do for The Crown: Kill" in stage.do(ann, talk.give_to, mayor, crown)
    stage.slay(ann, stage.spawn("king"))
    inventory.drop(stage.world, ann, crown)
    assert "Still to do" in stage.talk(ann, mayor) and ann.progress.coins == 0


def test_one_item_pays_for_one_quest(stage):
    ann = stage.player("Ann", gear=("knife", "knife"))
    inventory.unequip(stage.world, ann, ann.equipment["weapon"])
    stage.do(ann, talk.read, stage.item("stone", ann.room))
    assert ann.progress.coins == 5 and not ann.items and not ann.equipment


def test_a_group_shares_a_kill_with_those_who_are_there(stage, ann, bob, mayor):
    cat, dan = stage.player("Cat"), stage.player("Dan")
    for player in (ann, bob, cat, dan):
        stage.talk(player, mayor)
    for guest in (bob, cat):
        groups.invite(stage.world, ann, guest)
        groups.invite(stage.world, guest, ann)
    stage.go(cat, "south")
    stage.slay(ann, stage.spawn("king"))
    told = [
        bool(player.progress.quests["keep/crown"].goal_counts) for player in (ann, bob, cat, dan)
    ]
    assert told == [True, True, False, False]


def test_a_bounty_waits_its_time_and_takes_no_summons_and_no_old_deeds(stage, ann, mayor):
    clerk = stage.spawn("clerk")
    assert stage.talk(ann, clerk) == "The clerk has nothing to say to you."
    win_the_crown(stage, ann, mayor)
    assert "New quest: Thieves. Kill a thief (0 of 2). Ring the bell." in stage.talk(ann, clerk)
    stage.use(ann, "ring bell")
    assert "Thieves" not in stage.slay(ann, stage.all("thief")[0])
    assert "Thieves: Kill a thief (1 of 2)." in stage.slay(ann, stage.spawn("thief"))
    stage.slay(ann, stage.spawn("thief"))
    assert "Quest finished" in stage.talk(ann, clerk)
    assert stage.talk(ann, clerk) == "Thieves can be taken again in 10 minutes."
    stage.wait(600)
    stage.talk(ann, clerk)
    assert "Kill a thief (0 of 2). Ring the bell." in stage.talk(ann, clerk)
    assert ann.progress.coins == 111


def test_giving_up_forgets_the_tallies(stage, ann, mayor):
    stage.talk(ann, mayor)
    stage.slay(ann, stage.spawn("king"))
    quests.drop(stage.world, ann, "keep/crown")
    assert not ann.progress.quests
    stage.talk(ann, mayor)
    assert ann.progress.quests["keep/crown"].goal_counts == {}


def test_rooms_give_and_end_quests_and_one_with_no_receiver_ends_itself(stage):
    ann = stage.player("Ann", gear=("sword", "shield"))
    assert "New quest: A Walk. Go to Ring." in stage.go(ann, "north")
    assert "finished" not in stage.go(ann, "south", "south")
    assert "ready to finish. Go to Shrine." in stage.go(ann, "north", "east")
    assert "Quest finished: A Walk." in stage.go(ann, "west", "south")
    with refused("quest-cannot-drop"):
        quests.drop(stage.world, ann, "keep/ghost")
    stage.go(ann, "north")
    stage.use(ann, "ring bell")
    assert "Quest finished: The Ghost." in stage.slay(ann, stage.all("thief")[0])


@pytest.mark.parametrize(
    ("asked", "answer"),
    [("the KING?", "hill"), ("goblin", "hill"), ("kingdom", "Small"), ("ki", "nothing to say")],
)
def test_a_topic_is_found_as_players_ask_for_it(stage, ann, mayor, asked, answer):
    assert answer in stage.do(ann, talk.ask, mayor, asked)


def test_text_follows_each_players_own_story(stage, ann, bob, mayor):
    stage.talk(bob, mayor)
    win_the_crown(stage, ann, mayor)
    world, hall = stage.world, ann.room
    assert [description_for(world, one, hall) for one in (ann, bob)] == ["Decked.", "Bare. Tense."]
    assert details_for(world, ann, hall) == {"throne seat": "Taken."}
    assert "Dead." in stage.do(ann, talk.ask, mayor, "goblins")
    assert "nothing to say" in stage.do(bob, talk.ask, mayor, "feast")


def test_there_is_no_talk_in_a_fight(stage, ann, bob, mayor):
    attack(stage.world, ann, mayor)
    with refused("talk-in-fight"):
        talk.talk(stage.world, ann, mayor)
    with refused("talk-creature-fighting", name="the mayor"):
        talk.talk(stage.world, bob, mayor)


def test_a_level_that_is_wanted_is_told_but_no_secret_is(stage, ann):
    assert stage.talk(ann, stage.spawn("sage")) == "Later is a quest for level 3 and above."


def test_a_protected_giver_cannot_be_killed(stage, ann):
    with refused("attack-protected"):
        attack(stage.world, ann, stage.spawn("sage"))
