"""What plugins do in a running game: all or nothing, and with state as safe as ours."""

import pytest

from content.loading.loader import load_texts
from tests.server.harness import running
from world.places.character_snapshot import capture_character

ZONE = """
rooms:
  start: {name: Start, exits: {north: hall}}
  hall:
    name: Hall
    exits: {south: start}
  den: {name: Den, private: yes, exits: {south: hall}}
creatures: {rat: {name: a rat, level: 1, health: 30, worth: 4}}
items:
  gem: {name: a gem, worth: [1, 2]}
  anvil: {name: an anvil, weight: 5000}
spawns: [{creature: rat, room: start}]
"""
FILES = {
    "world.yaml": "name: Test\nstart: test/start\nbase: core\n",
    "zones/test.yaml": ZONE,
    "zones/plan.yaml": "draft: yes\nrooms: {site: {name: Site}}",
}
BUSY = """
count = plugin.state("count", int, 0)
bounty = plugin.field("creatures", "worth", int)
prices = plugin.field("items", "worth", list[int])

@plugin.timer
def ring(game, holder):
    count[holder] += 100
    if isinstance(holder, Player):
        holder.tell("Ring!")

def do_much(game, player):
    for holder in (game, player, player.room, player.account):
        count[holder] += 1
    ring.start(player, 5)
    ring.start(player.room, 5)
    game.roll(20)
    player.add_coins(7)
    player.do(give="gem", damage=1)
    player.tell("Much is done.")

@plugin.command()
def much(game, player, text):
    do_much(game, player)
    exec(text)

@plugin.command()
def just(game, player, text):
    exec(text)

@plugin.command()
def counts(game, player, text):
    player.tell(str([count[one] for one in (game, player, player.room, player.account)]))

@plugin.on("say")
def heard(game, event):
    do_much(game, event.player)
    exec(event.text)
"""


@pytest.fixture
async def stage(install, tmp_path):
    install("busy", BUSY)
    async with running(tmp_path, load_texts(FILES)) as stage:
        yield stage


async def sign_up(stage, name, role="player"):
    terminal = await stage.sign_up(name, role=role)
    terminal.read()
    return terminal


def everything(stage, terminal):
    world = stage.game.world
    character = capture_character(world, terminal.character)
    return character, world.dice.state, list(world.timers), repr(world.plugin_state.values)


async def test_a_function_that_fails_or_is_refused_has_done_nothing(stage, logs):
    ann = await sign_up(stage, "Ann")
    before = everything(stage, ann)
    faults = [
        "1 / 0",
        "raise SystemExit",
        "player.do(give='gme')",
        "player.do(give='plan/gem')",
        "player.do(wait=1)",
        "player.add_coins(0.5)",
        "count[game] = 'many'",
        "player.tell(Message('no-such-message'))",
        "raise Refused(Message('no-such-message'))",
        "player.send_gmcp('A.B', object())",
    ]
    refusals = {
        "raise Refused('No {braces}.')": "No {braces}.",
        "player.do(give='anvil')": "You carry too much to take an anvil.",
        "player.do(take='anvil')": "You need an anvil for that.",
        "player.add_coins(-9999)": "That costs 9,999 coins",
        "player.find_actor('2.rat')": "2.rat",
        "game.find_account('nobody')": "No one is called Nobody.",
    }
    for code, reply in (dict.fromkeys(faults, "Something went wrong") | refusals).items():
        shown = await ann.type(f"much {code}")
        assert reply in shown and "Much is done" not in shown, code
        assert everything(stage, ann) == before, code
    assert "Much is done" not in await ann.type("say 1 / 0")
    assert everything(stage, ann) == before
    failures = [(one["event"], one["plugin"]) for one in logs if one["log_level"] == "error"]
    assert failures == [("plugin_failed", "busy")] * (len(faults) + 1)
    logs.clear()
    assert "You receive a gem.\nYou take 1 damage.\nMuch is done." in await ann.type("much")
    assert "[1, 1, 1, 1]" in await ann.type("counts")


@pytest.mark.parametrize("crash", [False, True], ids=["restart", "stop"])
async def test_state_and_timers_wait_while_the_plugin_is_away(stage, install, crash):
    ann = await sign_up(stage, "Ann")
    await ann.type("much", "save")
    install("busy", None)
    zone = ZONE.replace(", worth: 4", "").replace(", worth: [1, 2]", "")
    assert await stage.restart(load_texts(FILES | {"zones/test.yaml": zone}), crash=crash) == ""
    await stage.pass_time(6)
    assert "command-unknown" in str(await ann.replies("counts", "north", "south", "save"))
    install("busy", BUSY)
    await stage.restart(load_texts(FILES), crash=crash)
    assert "[1, 1, 1, 1]" in await ann.type("counts")
    await stage.pass_time(6)
    assert "Ring!" in ann.read()
    assert "[1, 101, 101, 1]" in await ann.type("counts")


async def test_a_draft_or_a_private_room_keeps_what_is_done_inside_it(stage):
    ann = await sign_up(stage, "Ann", "admin")
    assert "worth (list of numbers): A plugin" in await ann.type("help fields item worth")
    await ann.type("goto plan/site")
    assert "outside this draft" in await ann.type("just count[game] = 5")
    assert "outside this draft" in await ann.type("just count[player.account] = 5")
    await ann.type("just count[player] = count[player.room] = 5; ring.start(player, 1)")
    assert "[0, 5, 5, 0]" in await ann.type("counts")
    await ann.type("goto test/start")
    await stage.pass_time(2)
    assert "[0, 0, 0, 0]" in await ann.type("counts")
    await ann.type("goto test/den", "just count[player.room] = 3; ring.start(player.room, 1)")
    await stage.pass_time(2)
    assert "[0, 0, 103, 0]" in await ann.type("counts")
    assert stage.game.world.plugin_state.values == {}


async def test_harm_and_steps_go_by_the_games_rules(stage):
    ann = await sign_up(stage, "Ann")
    assert "The rat takes 5 damage." in await ann.type(
        "just player.find_actor('rat').hurt(5, player)"
    )
    assert ann.character.combat.target.health == 25
    await ann.type("just player.target.hurt(10 * bounty[player.target], by=player)")
    assert ann.character.progress.experience > 0
    for room in ["hall", "start"] * 4:
        await ann.type(f"just player.do(send='{room}')")
        assert ann.character.room.id == f"test/{room}"
    assert "False" in await ann.type("just player.tell(str(player.meets('carrying gem')))")
    assert "[1, 2]" in await ann.type(
        "just player.do(give='gem')", "just player.tell(str(prices[player.find_item('gem')]))"
    )
    assert "\x1b" not in await ann.type("just player.tell(chr(27) + '[2J')")


async def test_a_broken_condition_step_timer_or_rule_system_stops_nothing(install, tmp_path, logs):
    install(
        "bad",
        """
        plugin.field("creatures", "worth", int), plugin.field("items", "worth", list[int])
        @plugin.condition
        def meddling(game, scene):
            scene.player.tell("Meddled.")
        @plugin.step
        def stumble(game, scene, times: int):
            scene.player.tell("Stumbled.")
            1 / 0
        @plugin.every(1)
        def tick(game):
            1 / 0
        @plugin.rules("Bad")
        def roll(attack, die):
            return Roll("hit", 0.5)
        """,
    )
    reactions = """
    reactions:
      - {when: enter, if: not meddling, do: {echo: Wrong.}}
      - {when: enter, do: [{stumble: 2}, {echo: Right.}]}
    exits: {south"""
    zone = "rules: bad" + ZONE.replace("\n    exits: {south", reactions)
    async with running(tmp_path, load_texts(FILES | {"zones/test.yaml": zone})) as stage:
        ann = await sign_up(stage, "Ann")
        shown = await ann.type("north")
        assert "Right." in shown
        assert not any(word in shown for word in ("Wrong.", "Meddled.", "Stumbled."))
        await ann.type("south", "kill rat")
        await stage.pass_time(8)
        assert len(ann.player.view.fight_lines) > 3
    causes = [str(one["exc_info"]) for one in logs if one["event"] == "plugin_failed"]
    for cause in ("can only read", "bad.py:11: Zero", "bad.py:14: Zero", "must be whole"):
        assert any(cause in each for each in causes), cause
    assert sum("bad.py:14" in each for each in causes) >= 8
    logs.clear()


async def test_a_listener_does_not_hear_unseen_staff_come_in(install, tmp_path):
    install("busy", BUSY + "@plugin.on('enter')\ndef ring(_, it): it.player.tell('A bell rings.')")
    async with running(tmp_path, load_texts(FILES)) as stage:
        root = await sign_up(stage, "Root", "admin")
        way, start = next(iter(root.character.room.definition.exits)), root.character.room.id
        assert "A bell rings." in await root.type(way)
        assert "A bell rings." not in await root.type("unseen", f"goto {start}", way)
