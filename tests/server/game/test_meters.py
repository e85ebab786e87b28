"""Meters as a player meets them: drained, regained, spent, shown, stored and cheated."""

import pytest

from content.loading.loader import load_texts
from tests.server.harness import running
from tests.station import station, station_texts

DRONE = """
creatures:
  drone: {name: a drone, level: 1, health: 100000, weapon: {damage: 0}}
spawns: [{creature: drone, room: vault}]
"""


@pytest.fixture
def changes():
    """YAML to merge over the station's two files. A test overrides it with `parametrize`."""
    return {}


def changed(**files):
    return pytest.mark.parametrize("changes", [files], ids=[""])


@pytest.fixture
async def stage(tmp_path, changes):
    async with running(tmp_path / "data", station(**changes)) as stage:
        yield stage


async def after(terminal, seconds):
    await terminal.stage.pass_time(seconds)
    return terminal.read()


def oxygen(terminal):
    return terminal.character.meters["oxygen"]


async def test_the_hull_drains_chokes_and_kills(ann):
    await ann.type("east")
    first = await after(ann, 3)
    assert "Your oxygen is draining: 50 of 100 left." in first and "Oxygen: 50/100" in first
    assert "You choke." in await after(ann, 3)
    assert ann.character.health == ann.character.stats.max_health // 2
    await after(ann, 3)
    assert (ann.character.room.id, oxygen(ann)) == ("deck/bay", 100)


@changed(deck="rooms: {hull: {waypoint: yes, safe: yes}}")
async def test_the_dead_do_not_wake_in_a_deadly_drain(ann):
    await ann.type("east")
    await after(ann, 9)
    assert ann.character.room.id == "deck/bay"


@changed(
    deck="""
    creatures: {drone: {name: a drone, level: 1, meters: oxygen}}
    spawns: [{creature: drone, room: hull}, {item: suit, room: vault}]
    """
)
async def test_a_creature_with_the_meter_chokes_too(ann):
    await ann.type("west", "get suit", "wear suit", "east", "east")
    await after(ann, 10)
    assert "corpse of a drone" in await ann.type("look")


async def test_it_regains_outside_and_then_has_no_timer(stage, ann):
    await ann.type("east")
    await after(ann, 3)
    await ann.type("west")
    assert (await after(ann, 3), oxygen(ann)) == ("", 75)
    assert "Your oxygen is full again." in await after(ann, 3)
    await after(ann, 6)
    assert not {"meter", "pulse"} & {kind for _, kind, _ in stage.game.world.timers}


async def test_a_suit_protects_only_while_it_is_worn(ann):
    await ann.type("west", "get suit", "wear suit", "east", "east")
    await after(ann, 12)
    assert oxygen(ann) == 100
    await ann.type("remove suit")
    await after(ann, 3)
    assert oxygen(ann) == 50


async def test_stepping_out_before_each_pulse_gains_nothing(ann):
    for _ in range(3):
        await ann.type("east")
        await after(ann, 2)
        await ann.type("west")
        await after(ann, 1)
    assert oxygen(ann) == 0


@changed(world="meters: {oxygen: {regain: 0}}")
async def test_short_visits_add_up_however_far_apart(ann):
    for _ in range(2):
        await ann.type("east")
        await after(ann, 2)
        await ann.type("west")
        await after(ann, 10)
    assert oxygen(ann) == 50


async def test_logging_out_before_each_pulse_gains_nothing(stage, ann):
    await ann.type("east")
    for _ in range(3):
        await after(ann, 2)
        await ann.type("quit")
        await stage.pass_time(10)
        ann = await stage.log_in("ann")
    assert (ann.character.room.id, oxygen(ann)) == ("deck/hull", 0)


async def test_dropping_the_link_does_not_stop_a_drain(stage, ann):
    await ann.type("east")
    ann.hang_up()
    await stage.pass_time(20)
    assert oxygen(await stage.log_in("ann")) == 50


@changed(world="meters: {oxygen: {regain: rest, empty: {damage: 5%}}}")
async def test_resting_outlasts_neither_a_drain_nor_its_harm(ann):
    await ann.type("east", "lie")
    await after(ann, 30)
    assert oxygen(ann) == 0 and ann.character.health < ann.character.stats.max_health * 0.6
    await ann.type("stand", "west", "lie")
    await after(ann, 60)
    assert (oxygen(ann), ann.character.health) == (100, ann.character.stats.max_health)


@changed(deck="{drains: {oxygen: 10%}, rooms: {vault: {drains: {oxygen: 0}}}}")
async def test_a_room_replaces_its_zones_drain(ann):
    await after(ann, 6)
    assert oxygen(ann) == 80
    await ann.type("west")
    await after(ann, 3)
    assert oxygen(ann) == 100


@changed(
    world="effects: {leak: {name: leaking, drains: {oxygen: 20}}}",
    deck="""
    items: {tank: {name: a tank, potion: {meters: {oxygen: 15}}}}
    rooms:
      bay:
        reactions:
          - {when: pull valve, do: [{effects: {leak: 7s}}, {meters: {oxygen: -10%}}]}
          - {when: read dial, if: oxygen below 60%, do: {give: tank}}
    """,
)
async def test_effects_steps_conditions_and_potions(ann):
    assert "tank" not in await ann.type("read dial")
    assert "Oxygen: 90/100" in await ann.type("pull valve")
    await after(ann, 6)
    assert "tank" in await ann.type("read dial")
    assert "You regain 15 oxygen." in await ann.type("quaff tank")
    assert oxygen(ann) == 65


@changed(
    world="{meters: {oxygen: {regain: 0}}, moves: {lunge: {maneuver: {}, cost: {oxygen: 40}}}}",
    deck=DRONE,
)
async def test_a_maneuver_costs_and_a_tactic_reads_the_meter(ann):
    assert "It costs 40 oxygen." in await ann.type("help lunge")
    assert " and lunge x2." in await ann.type("west", "odds drone")
    assert "tactic-unknown-meter" in await ann.replies("tactic flee when essence below 5%")
    await ann.type("tactic lunge when oxygen above 70%", "kill drone")
    await after(ann, 15)
    assert oxygen(ann) == 60
    await ann.type("lunge")
    await after(ann, 5)
    assert "Lunge takes 40 oxygen, and you have 20." in await ann.type("lunge")


@changed(
    world="meters: {charge: {max: 30}}",
    deck=DRONE.replace("health:", "moves: zap, tactics: use zap, health:")
    + "moves: {zap: {says: Zap!, cost: {charge: 12}}}",
)
async def test_a_creature_has_the_meters_that_its_moves_cost(ann):
    await ann.type("west", "kill drone")
    assert (await after(ann, 30)).count("Zap!") == 2
    assert ann.character.combat.target.meters == {"charge": 6}


async def test_it_shows_everywhere_and_essence_nowhere(stage):
    ann = await stage.sign_up("Ann", gmcp=True)
    await ann.type("east")
    await after(ann, 3)
    score = await ann.type("score")
    assert "Oxygen 50 of 100." in score and "Essence:" not in score
    assert ann.gmcp("Char.Meters")[-1]["meters"][-1] == (
        {"id": "oxygen", "name": "Oxygen", "now": 50, "max": 100, "shown": True, "vital": True}
    )
    assert (await ann.type("prompt {O} %{oxygen}/%{max oxygen} %e >")).endswith("{O} 50/100 0 > ")
    assert "prompt-unknown-meter" in await ann.replies("prompt %{air}")
    assert "Essence" not in await ann.type("prompt default")
    await ann.type("screenreader on")
    assert "Oxygen 0 of 100." in await after(ann, 3)


@changed(world="meters: {oxygen: {shown: used}}")
async def test_a_meter_may_show_only_while_it_is_used(ann):
    assert "Oxygen" not in await ann.type("east")
    assert "Oxygen: 50/100" in await after(ann, 3)


async def test_a_drain_goes_on_through_a_restart(stage, ann):
    await ann.type("east")
    await after(ann, 5)
    await stage.restart()
    await after(ann, 1)
    assert oxygen(ann) == 0


async def test_a_meter_that_the_world_drops_is_kept_until_it_is_back(stage, ann):
    await ann.type("east")
    await after(ann, 3)
    texts = station_texts()
    texts["world.yaml"] = texts["world.yaml"].partition("meters:")[0]
    texts["zones/deck.yaml"] = texts["zones/deck.yaml"].replace("drains:", "# drains:")
    await stage.restart(load_texts(texts))
    await after(ann, 9)
    assert "Oxygen" not in await ann.type("score")
    await ann.type("quit")
    await (await stage.log_in("ann")).type("quit")
    await stage.restart(station())
    assert oxygen(await stage.log_in("ann")) == 50


async def test_leaving_a_draft_puts_a_meter_back(stage, root):
    draft = "{draft: yes, drains: {oxygen: 30}, rooms: {lab: {name: Lab}}}"
    await stage.restart(load_texts(station_texts() | {"zones/lab.yaml": draft}))
    await root.type("setchar root oxygen 80", "goto lab/lab")
    await after(root, 3)
    assert oxygen(root) == 50
    await root.type("goto deck/bay")
    assert oxygen(root) == 80
