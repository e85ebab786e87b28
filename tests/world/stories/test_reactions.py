import pytest

from tests.world.stories.story_stage import StoryStage
from world.fighting.actions import attack
from world.fighting.health import hurt
from world.items import inventory
from world.model.facts.fighting import WoundUp
from world.model.facts.stories import Said
from world.places.doors import shut_door
from world.places.movement import transport
from world.runtime.joining import leave_world
from world.stories import reaction_budget, talk
from world.stories.steps import MOST_SENDS_IN_A_ROW

ZONE = """
flags:
  lit: {lasts: 1m, shared: yes}
  sworn: forever
rooms:
  cell:
    details: {lever handle: Rusty.}
    exits: {north: {to: vault, door: a grate, starts: locked}, up: gallery}
    reactions:
      - {when: pull lever, if: not flag lit, do: [{set: lit}, {open: north}, {echo: Clank.}]}
      - {when: pull lever, if: flag lit, do: [{clear: lit}, {lock: north}]}
      - {when: pull red chain, do: {echo: "{actor} [ring] the red bell."}}
      - {when: pull blue chain, do: {tell: Blue.}}
      - {when: verb pray, cooldown: 1m, do: {give: potion}}
      - {when: rob altar, do: {give: boulder}}
      - {when: feed slot, once: no, do: [{take: knife}, {take: knife}, {give: tonic}]}
      - {when: say open sesame, do: [{echo: Rumble.}, {wait: 30s}, {open: north}]}
      - {when: blow horn, do: {summon: {creature: imp, count: 5}}}
  vault: {name: Vault, exits: {south: cell}}
  gallery:
    name: Gallery
    exits: {down: cell}
    ambient: [A draft., A drip.]
    reactions:
      - {when: enter, once: yes, do: [{tell: Once.}, {wait: 3s}, {set: sworn}]}
      - {when: leave, do: {echo: "A door bangs behind {target}."}}
      - {when: every 10s, do: {echo: Tick.}}
  ping: {name: Ping, reactions: {when: enter, do: [{wait: 1s}, {send: pong}]}}
  pong: {name: Pong, reactions: {when: enter, do: {send: ping}}}
moves:
  stomp: {windup: 4s, warning: "{actor} [rear] up!", cooldown: 1h}
creatures:
  imp: {name: an imp, HARMLESS, experience: 500, coins: 50, loot: {item: sword},
    behavior: wandering}
  parrot:
    {name: a parrot, HARMLESS, reactions: {when: say, do: [{say: "Pretty {target}!"}, {wait: 1s}]}}
  slime:
    {name: a slime, HARMLESS, reactions: {when: death, do: {summon: {creature: slime, count: 2}}}}
  miser:
    name: the miser
    level: 1
    reactions:
      - {when: give knife, do: [{say: Mine.}, {give: potion}]}
      - {when: ask gold, if: level below 2, do: [{say: Thief!}, {attack: yes}]}
  king:
    {name: the king, HARMLESS, tactics: aggression 10,
    phases: {mad: {tactics: aggression 90, effects: blessed, moves: stomp}},
    reactions: [
      {when: fight, do: [{say: Kneel.}, {wait: 1m}, {say: Too late.}]},
      {when: health below 50%, do: [{phase: mad}, {summon: {creature: imp, count: 2}}]},
      {when: health below 20%, do: {use: stomp}},
      {when: every 7s, if: [fighting, phase mad], do: {say: Rage.}},
      {when: death, do: [{echo: "{actor} [curse] {target}."},
        {wait: 1s}, {say: Gone.}, {echo: Hush.}]},
      {when: reset, do: {heal: 100%}}]}
items:
  idol:
    name: an idol
    reactions: [{when: get, do: {say: Put me down.}}, {when: rub idol, do: {tell: Warm.}}]
"""


@pytest.fixture
def stage():
    return StoryStage(ZONE)


@pytest.fixture
def ann(stage):
    return stage.player("Ann", "cell")


def test_a_pair_of_reactions_turns_a_flag_and_a_door_on_and_off(stage, ann):
    assert "Clank." in stage.use(ann, "pull lever")
    assert not shut_door(stage.world, ann, "keep/cell", "north")
    assert "Clank." not in stage.use(ann, "pull the handle")
    assert shut_door(stage.world, ann, "keep/cell", "north")


def test_a_shared_flag_holds_for_everyone_and_only_for_its_time(stage, ann):
    bob = stage.player("Bob", "cell")
    stage.use(ann, "pull lever")
    assert "Clank." not in stage.use(bob, "pull lever")
    stage.use(ann, "pull lever")
    stage.wait(60)
    assert "Clank." in stage.use(bob, "pull lev")


def test_a_verb_finds_the_thing_that_was_named(stage, ann):
    bob = stage.player("Bob", "cell")
    assert stage.use(ann, "pull blue chain") == "Blue."
    assert stage.use(ann, "pull the red chain") == "You ring the red bell."
    assert stage.seen_by(bob) == "Ann rings the red bell."
    assert stage.use(ann, "pull green chain") == stage.use(ann, "pull") == ""


def test_a_gift_is_once_for_each_player_unless_it_has_a_cooldown(stage, ann):
    stage.use(ann, "pray")
    assert stage.use(ann, "pray") == "Nothing comes of it."
    leave_world(stage.world, ann)
    stage.wait(30)  # The room resets meanwhile.
    stage.log_in_again(ann)
    assert stage.use(ann, "pray") == "Nothing comes of it."
    stage.wait(30)
    assert stage.use(ann, "pray") == "You receive a red potion."
    stage.use(ann, "rob altar")
    stage.wait(3600)
    assert stage.use(ann, "rob altar") == "Nothing comes of it."
    assert "boulder" in stage.use(stage.player("Bob", "cell"), "rob altar")


def test_a_gift_that_is_too_heavy_is_kept_for_later(stage):
    ann = stage.player("Ann", "cell", gear=("boulder", "boulder"))
    assert "carrying too much" in stage.use(ann, "rob altar")
    inventory.drop(stage.world, ann, next(iter(ann.items.values())))
    assert "You receive a boulder." in stage.use(ann, "rob altar")


def test_a_trade_takes_all_of_its_price_or_nothing(stage):
    ann = stage.player("Ann", "cell", gear=("knife",) * 3)
    stage.use(ann, "feed slot")
    assert stage.use(ann, "feed slot") == "Nothing comes of it."
    assert (stage.carried(ann, "knife"), stage.carried(ann, "tonic")) == (1, 1)
    assert "weapon" in ann.equipment


def test_a_creature_takes_only_what_it_has_a_use_for_and_pays_once(stage):
    ann, miser = stage.player("Ann", gear=("sword", "knife", "knife")), stage.spawn("miser")
    sword, knife, spare = ann.items.values()
    assert "The miser has no use for the sword" in stage.do(ann, talk.give_to, miser, sword)
    assert 'The miser says, "Mine."' in stage.do(ann, talk.give_to, miser, knife)
    assert "no use" in stage.do(ann, talk.give_to, miser, spare)
    assert [item.name for item in ann.items.values()] == ["a sword", "a knife", "a red potion"]


def test_a_question_can_start_a_fight(stage):
    ann, miser = stage.player("Ann"), stage.spawn("miser")
    assert "Thief!" in stage.do(ann, talk.ask, miser, "the Gold?")
    assert miser.combat.target is ann


def test_speech_is_matched_by_whole_words_and_a_wait_outlasts_the_speaker(stage, ann):
    assert stage.say(ann, "open sesames") == ""
    assert stage.say(ann, "Well... OPEN, Sesame!") == "Rumble."
    assert stage.say(ann, "open sesame") == ""  # It is still running.
    leave_world(stage.world, ann)
    stage.wait(30)
    assert not shut_door(stage.world, ann, "keep/cell", "north")


def test_one_of_a_kind_answers_and_creatures_do_not_set_each_other_off(stage):
    ann = stage.player("Ann")
    for _ in range(30):
        stage.spawn("parrot")
    assert stage.say(ann, "hello") == 'The parrot says, "Pretty Ann!"'
    stage.wait(60)
    assert stage.seen_by(ann) == ""


def test_reactions_past_the_budget_wait_for_the_next_tick(stage, monkeypatch):
    monkeypatch.setattr(reaction_budget, "ROOM_STEPS_PER_TICK", 4)
    players = [stage.player(name) for name in ("Ann", "Bob", "Cat", "Dan", "Eve")]
    stage.spawn("parrot")
    for player in players:
        stage.say(player, "hello")
    said = []
    for _ in range(3):
        said.append(sum(isinstance(fact, Said) for fact in stage.facts))
        stage.wait(0.1)
    assert said == [2, 4, 5]


def test_once_is_spent_only_when_the_player_has_had_all_of_it(stage, ann):
    assert "Once." in stage.go(ann, "up")
    leave_world(stage.world, ann)
    stage.wait(20)
    stage.log_in_again(ann)
    assert "Once." in stage.seen_by(ann)
    assert "A door bangs behind you." in stage.go(ann, "down")
    stage.wait(3)
    assert "keep/sworn" in ann.progress.flags and "Once." not in stage.go(ann, "up")


def test_nothing_is_left_running_once_the_players_have_gone(stage, ann):
    stage.go(ann, "up")
    stage.wait(400)
    seen = stage.seen_by(ann)
    assert (seen.count("Tick."), seen.count("A draft."), seen.count("A drip.")) == (40, 1, 1)
    leave_world(stage.world, ann)
    stage.wait(30)
    assert not stage.world.stories.reaction_states and not len(stage.world.timers)


def test_rooms_that_send_a_player_to_each_other_come_to_a_stop(stage, ann):
    transport(stage.world, ann, stage.room("ping"), "teleport")
    stage.wait(60)
    arrivals = [fact for fact in stage.facts if type(fact).__name__ == "Arrived"]
    assert len(arrivals) == 2 + MOST_SENDS_IN_A_ROW and not len(stage.world.timers) > 1


def test_an_item_reacts_on_the_floor_and_in_the_pack(stage, ann):
    idol = stage.item("idol", ann.room)
    assert 'The idol says, "Put me down."' in stage.do(ann, inventory.take, idol)
    stage.go(ann, "up")
    assert stage.use(ann, "rub idol") == "Warm."


def test_a_boss_changes_phase_once_and_a_reset_takes_it_all_back(stage):
    ann, king = stage.player("Ann"), stage.spawn("king")
    assert "Kneel." in stage.wound(ann, king, 600) and not king.phase
    stage.wound(ann, king, 501)
    assert king.moves == ("keep/stomp",) and "blessed" in king.effects
    assert str(king.tactics[0]) == "aggression 90"
    stage.wait(6)
    assert [imp.combat.target for imp in stage.all("imp")] == [ann, ann]
    assert stage.seen_by(ann).count("Rage.") == 1
    transport(stage.world, ann, stage.room("cell"), "teleport")
    stage.wait(11)
    assert (king.phase, king.moves, king.effects, stage.all("imp")) == ("", (), {}, [])
    assert king.health == 1000 and str(king.tactics[0]) == "aggression 10"
    transport(stage.world, ann, king.room, "teleport")
    stage.wait(60)
    assert "Too late." not in stage.seen_by(ann)
    assert "Kneel." in stage.do(ann, attack, king)


def test_stepping_out_and_in_resets_nothing(stage):
    ann, king = stage.player("Ann"), stage.spawn("king")
    stage.wound(ann, king, 501)
    for _ in range(5):
        transport(stage.world, ann, stage.room("cell"), "teleport")
        stage.wait(3)
        transport(stage.world, ann, king.room, "teleport")
        assert "Kneel." not in stage.do(ann, attack, king)
    assert king.phase == "mad" and len(stage.all("imp")) == 2


def test_a_reaction_makes_a_move_whatever_its_cooldown(stage):
    ann, king = stage.player("Ann"), stage.spawn("king")
    king.readiness.cooldowns = {"keep/stomp": 10**6}
    stage.wound(ann, king, 201)
    stage.wait(4)
    assert any(isinstance(fact, WoundUp) for fact in stage.facts)


def test_a_death_cuts_its_waits_short_and_the_dead_say_no_more(stage):
    ann, king = stage.player("Ann"), stage.spawn("king")
    stage.wound(ann, king, 1000)
    assert "The king curses you." in stage.slay(ann, king)
    stage.wait(70)
    assert [line for line in stage.seen_by(ann).split("\n") if "rested" not in line] == ["Hush."]


def test_summons_are_few_and_pay_nothing(stage, ann):
    for _ in range(5):
        stage.use(ann, "blow horn")
    assert len(stage.all("imp")) == 8
    stage.slay(ann, stage.all("imp")[0])
    corpses = ann.room.items.values()
    assert ann.progress.experience == 0 and not any(one.coins or one.items for one in corpses)
    stage.go(ann, "up")
    stage.wait(11)
    assert not stage.all("imp")


def test_what_summons_its_own_kind_runs_out(stage):
    ann = stage.player("Ann")
    stage.spawn("slime")
    slain = 0
    while (slimes := stage.all("slime")) and slain < 20:
        stage.slay(ann, slimes[0])
        slain += 1
    assert slain == 1 + 2 + 4


def test_helpers_do_not_turn_on_each_other_for_a_fumble(stage):
    ann, king = stage.player("Ann"), stage.spawn("king")
    stage.wound(ann, king, 501)
    hurt(stage.world, king, 5, stage.all("imp")[0])
    transport(stage.world, ann, stage.room("cell"), "teleport")
    assert king.combat.target is None


def test_summons_do_not_wander_off_to_make_room_for_more(stage, ann):
    stage.use(ann, "blow horn")
    stage.wait(120)
    assert [imp.room for imp in stage.all("imp")] == [ann.room] * 5
