"""Whatever a world's data causes has a bound: items, sends, waits and the work of one tick."""

import pytest

from tests.world.stories.story_stage import StoryStage
from world.fight_state.effects import apply_effects
from world.items import inventory
from world.model.facts.places import Arrived
from world.model.facts.stories import Narrated, QuestFinished, Said
from world.places.movement import transport
from world.rules.item_holders import count_in
from world.stories import reaction_budget, talk
from world.stories.steps import MOST_SENDS_IN_A_ROW


def times(count, text):
    return f"[{', '.join([text] * count)}]"


ZONE = """
flags: {tock: 1s}
rooms:
  cell:
    reactions:
      - {when: rob altar, do: [{give: boulder}, {give: boulder}, {give: boulder}]}
      - {when: swap boulder, do: [{take: boulder}, {give: plate}]}
      - {when: feed slot, do: {take: sword}}
      - {when: pull rope, do: {send: cell}}
  ping: {name: Ping, reactions: PINGS}
  pong: {name: Pong, reactions: PONGS}
  east: {name: East}
  west: {name: West}
  vault: {name: Vault, reactions: {when: enter, do: {tell: Welcome.}}}
creatures:
  bee: {name: a bee, HARMLESS, reactions: BUZZES}
  sloth: {name: a sloth, HARMLESS, reactions: NAPS}
  queen: {name: the queen, HARMLESS, reactions: {when: every 1s, do: {echo: Obey.}}}
  smith: {name: the smith, level: 1, protected: yes}
  miser:
    name: the miser
    level: 1
    reactions:
      - {when: give knife, do: {give: boulder}}
      - {when: give knife, do: [{give: boulder}, {give: boulder}]}
  martyr:
    {name: the martyr, level: 1, protected: yes, coins: 1000, phases: {hurt: {effects: bleeding}},
    reactions: {when: enter, do: {phase: hurt}}}
  bouncer:
    {name: a bouncer, HARMLESS, behavior: aggressive,
    reactions: {when: fight, do: [{send: east}, {send: west}]}}
items:
  pin: {name: a pin, weight: 0}
  horn: {name: a horn, reactions: {when: every 1s, do: [{begin: pins}, {set: tock}]}}
  snare: {name: a snare, reactions: {when: every 1s, do: {begin: tithe}}}
  magnet: {name: a magnet, reactions: {when: every 1s, do: {take: sword}}}
quests:
  pins: {name: Pins, goals: {flag: tock, says: Wait}, reward: {items: PINS}, repeat: 0.1s}
  tithe: {name: Tithe, goals: {bring: sword}}
  rocks:
    {name: Rocks, giver: smith, goals: {bring: knife},
    reward: {coins: 5, items: [boulder, boulder]}}
"""
for name, text in {
    "PINGS": times(10, f"{{when: enter, do: {times(5, '{send: pong}')}}}"),
    "PONGS": times(10, f"{{when: enter, do: {times(5, '{send: ping}')}}}"),
    "BUZZES": times(50, "{when: every 1s, do: {say: Buzz.}}"),
    "NAPS": times(20, f"{{when: every 1s, do: {times(5, '{wait: 1h}')}}}"),
    "PINS": times(30, "pin"),
}.items():
    ZONE = ZONE.replace(name, text)


@pytest.fixture
def stage():
    return StoryStage(ZONE)


def count(stage, kind):
    return sum(isinstance(fact, kind) for fact in stage.facts)


def test_a_repeating_quest_stops_paying_when_the_pack_is_full(stage):
    ann = stage.player(gear=())
    stage.do(ann, inventory.drop, stage.item("horn", ann))
    stage.wait(60)
    assert (count_in(ann), count(stage, QuestFinished)) == (90, 3)
    assert stage.seen_by(ann).count("carrying too much") == 1


def test_a_reward_that_is_too_heavy_waits_whole_and_takes_nothing(stage):
    ann, smith = stage.player(gear=("sword", "knife", "boulder")), stage.spawn("smith")
    assert stage.talk(ann, smith).count("carrying too much to be given a boulder") == 1
    assert (ann.progress.coins, stage.carried(ann, "knife")) == (0, 1)
    inventory.drop(stage.world, ann, list(ann.items.values())[-1])
    stage.talk(ann, smith)
    assert (ann.progress.coins, stage.carried(ann, "knife"), stage.carried(ann, "boulder")) == (
        5,
        0,
        2,
    )


def test_the_gifts_of_a_reaction_are_weighed_together_less_its_price(stage):
    ann = stage.player(room="cell", gear=())
    assert "carrying too much" in stage.use(ann, "rob altar") and not ann.items
    bob = stage.player("Bob", "cell", gear=("boulder", "boulder"))
    assert "You receive some plate mail." in stage.use(bob, "swap boulder")


def test_a_creature_takes_nothing_unless_all_that_it_gives_back_fits(stage):
    ann, miser = stage.player(gear=("sword", "knife")), stage.spawn("miser")
    assert "carrying too much" in stage.do(ann, talk.give_to, miser, list(ann.items.values())[1])
    assert [item.name for item in ann.items.values()] == ["a sword", "a knife"]


@pytest.mark.parametrize("lure", ["snare", "magnet"])
@pytest.mark.parametrize("is_disarmed", [False, True])
def test_an_idle_player_keeps_what_they_wield(stage, lure, is_disarmed):
    ann, gus = stage.player(), stage.player("Gus", gear=())
    if is_disarmed:
        apply_effects(stage.world, ann, {"disarmed": 50})
    stage.do(gus, inventory.drop, stage.item(lure, gus))
    stage.wait(10)
    assert ann.equipment["weapon"].name == "a sword"


def test_a_player_is_told_to_remove_what_a_trade_asks_for(stage):
    ann = stage.player(room="cell")
    assert stage.use(ann, "feed slot") == "You would have to `remove` the sword to hand it over."
    inventory.unequip(stage.world, ann, ann.equipment["weapon"])
    assert stage.use(ann, "feed slot") == "You hand over a sword."


def test_many_reactions_share_one_limit_on_sends(stage):
    ann = stage.player()
    for visits in (1, 2):
        transport(stage.world, ann, stage.room("ping"), "teleport")
        stage.wait(60)
        assert count(stage, Arrived) == 1 + visits * (1 + MOST_SENDS_IN_A_ROW)


def test_sends_do_not_loop_through_fights(stage):
    ann = stage.player()
    for _ in range(20):
        stage.spawn("bouncer", "west")
    transport(stage.world, ann, stage.room("west"), "teleport")
    stage.wait(30)
    arrivals = [fact for fact in stage.facts if isinstance(fact, Arrived) and fact.actor is ann]
    assert len(arrivals) == 2 + MOST_SENDS_IN_A_ROW


def test_each_deed_of_the_players_own_may_send_them_again(stage):
    ann = stage.player(room="cell")
    for _ in range(20):
        stage.use(ann, "pull rope")
    assert count(stage, Arrived) == 1 + 20


def test_a_protected_creature_does_not_bleed(stage):
    martyr = stage.spawn("martyr")
    ann = stage.player()
    stage.wait(600)
    assert "bleeding" in martyr.effects and martyr.health == martyr.stats.max_health
    assert not ann.room.items


def test_a_swarm_gets_one_rooms_share_in_turns_and_delays_no_other_room(stage):
    bees = [stage.spawn("bee") for _ in range(60)]
    stage.player()
    for _ in range(100):
        before = count(stage, Said)
        stage.wait(0.1)
        assert count(stage, Said) - before <= reaction_budget.ROOM_STEPS_PER_TICK
    assert count(stage, Said) > 500 and len(stage.world.stories.reaction_states) > len(bees) / 2
    assert stage.seen_by(stage.player("Bob", "vault")).endswith("Welcome.")


def test_a_creature_in_a_fight_keeps_its_rhythm_in_a_swarm(stage):
    for _ in range(60):
        stage.spawn("bee")
    ann, queen = stage.player(), stage.spawn("queen")
    stage.wound(ann, queen, 1000)
    stage.wait(10)
    assert count(stage, Narrated) == 10


def test_only_so_many_reactions_wait_in_one_room(stage):
    for _ in range(60):
        stage.spawn("sloth")
    ann = stage.player()
    stage.wait(60)
    waiting = [timer for timer in stage.world.timers if timer[1] == "reaction"]
    assert 0 < len(waiting) <= reaction_budget.MOST_WAITING_IN_A_ROOM
    stage.go(ann, "north")
    stage.wait(5 * 3600 + 60)
    assert not stage.world.stories.reaction_states and not stage.world.stories.runs_waiting
