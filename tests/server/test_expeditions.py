"""Expeditions as players use them, and as one who wants to win would misuse them."""

from functools import cache

import pytest

from content.catalog.expeditions import dead_ends, deal, dealt_creature, dealt_rooms
from content.checks.expeditions import dead_end_expeditions
from content.loading.loader import load_texts
from tests.server.harness import running
from world.characters.training import gain_experience
from world.fighting.health import heal_by, hurt
from world.items.placement import make_item
from world.rules.expeditions import foes_left, run_in
from world.rules.item_holders import everything_in
from world.runtime.clock import advance
from world.runtime.reloading import apply_catalog
from world.simulation.balance.expeditions import plan_trial
from world.simulation.runner.expedition_runs import play_run
from world.simulation.setup.matchups import MatchupFactory

WORLD = "name: Test\nstart: cave/mouth\nperks:\n" + "".join(
    f"  {name}: {{name: {name.title()}, rules: [{{damage_dealt: 10%}}]}}\n"
    for name in ("amber", "beryl", "coral", "jet")
)
CAVE = """\
rooms:
  mouth: {name: The Mouth}
  camp: {name: The Camp}
  a: {name: Room A}
  b: {name: Room B}
  c: {name: Room C}
  den: {name: The Den}
creatures:
  rat: {name: a rat, level: 1, health: 20, weapon: {damage: 10}, loot: {item: tonic}}
  bat: {name: a bat, level: 1, health: 20, weapon: {damage: 10}}
  ogre: {name: an ogre, level: 1, build: boss, health: 30, weapon: {damage: 1}}
items:
  broth: {name: some broth, potion: {heals: 10}}
  tonic: {name: a tonic, potion: {heals: 10}}
quests:
  cull: {name: Cull, giver: {room: mouth}, goals: {kill: ogre}, reward: {coins: 7}}
expeditions:
  delve:
    name: The Delve
    entrance: mouth
    level: 1
    start: camp
    rooms: [a, b, c]
    lair: den
    fights: 2
    encounters: [{creatures: rat, damage: 10%}, {creatures: bat, damage: 10%, doses: 1, at: 2}]
    bosses: ogre
    boons: [amber, beryl, coral, jet]
    dose: broth
    doses: 2
    prize: {coins: 100}
"""
KEY = "cave/delve"


@cache
def cave(old="", new=""):
    assert old in CAVE
    return load_texts({"world.yaml": WORLD, "zones/cave.yaml": CAVE.replace(old, new)})


@pytest.fixture
async def stage(tmp_path):
    async with running(tmp_path, cave()) as stage:
        yield stage


def carried(terminal):
    return sorted(item.type.id for item in everything_in(terminal.character))


async def wait(stage, seconds):
    advance(stage.game.world, 10 * seconds)
    await stage.settle()


async def go_on(terminal, *others):
    """Have each take its first boon, and walk through the first exit."""
    for one in (terminal, *others):
        if one.character.boons_offered:
            await one.type(f"choose {one.character.boons_offered[0]}")
    await terminal.type(next(iter(terminal.character.room.definition.exits)))


async def win(terminal):
    for foe in foes_left(terminal.character.room):
        hurt(terminal.stage.game.world, foe, foe.health, terminal.character)
    await wait(terminal.stage, 0)


async def finish(terminal, *others):
    while not run_in(terminal.character.room).is_over:
        await go_on(terminal, *others)
        await win(terminal)
    await wait(terminal.stage, 3)


async def start_together(ann, bob):
    await ann.type("group bob")
    await bob.type("follow ann")
    await ann.type("expedition start")


def test_a_deal_depends_on_the_day_and_every_way_leads_to_the_lair():
    catalog = cave()
    delve = catalog.expeditions[KEY]
    deals = [deal(delve, day, 1) for day in range(20)]
    assert deals[3] == deal(delve, 3, 1) and len(set(map(repr, deals))) > 10
    for stages in deals:
        assert [len(stage.fights) for stage in stages] == [0, 1, 2, 1]
        rooms, reached = dealt_rooms(catalog, delve.start, stages), {delve.start}
        for stage in stages[1:]:
            reached = {to for key in reached for to in rooms[key].exits.values()}
            assert reached == stage.fights.keys()
        assert reached == {"cave/den"}


def test_creatures_grow_with_the_tier_and_the_party():
    delve = cave().expeditions[KEY]
    rat = dealt_creature(cave(), "cave/rat", delve, delve.bosses[0], tier=11, players=3)
    assert (rat.health.low, rat.weapon.damage.low, rat.experience) == (120, 20, 0)


@pytest.mark.parametrize(
    ("old", "new", "field"),
    [
        ("[a, b, c]", "[a, b, b, den]", "rooms"),
        ("{name: Room B}", "{name: Room B, safe: yes}", "rooms"),
        ("at: 2", "at: 1", "encounters"),
        ("build: boss", "protected: yes", "bosses"),
    ],
)
def test_check_finds_a_dead_end(old, new, field):
    assert not any(dead_ends(cave(), cave().expeditions[KEY]))
    catalog = cave(old, new)
    [warning] = dead_end_expeditions(catalog, KEY, catalog.expeditions[KEY])
    assert warning.location == ("expeditions", "delve", field)


async def test_a_run_pays_once_a_tier_and_nothing_else_comes_out(stage, ann):
    hero, before = ann.character, carried(ann)
    coins = hero.progress.coins
    assert "expedition-tier-shut" in await ann.replies("expedition start 2")
    assert "`north`, Room" in await ann.type("expedition start")
    await ann.type("north")
    assert "expedition-way-barred" in await ann.replies("northwest")
    await win(ann)
    assert len(hero.boons_offered) == 3 and not hero.room.items
    assert "expedition-choose-first" in await ann.replies("northwest")
    await finish(ann)
    assert hero.room.key == "cave/mouth" and not stage.game.world.places.instances
    assert (carried(ann), hero.boons, hero.progress.experience) == (before, (), 0)
    assert hero.progress.coins == coins + 100 and not stage.game.world.stories.board.feats
    for tier, total in ((1, 100), (2, 200)):
        await ann.type(f"expedition start {tier}")
        await finish(ann)
        assert hero.progress.coins == coins + total
    await ann.type("save")
    await stage.restart(crash=True)
    assert "open tier is 3" in " ".join((await ann.type("expedition")).split())
    assert ann.character.progress.expeditions[KEY].attempts == {1: 2, 2: 1}
    [record] = stage.game.world.stories.board.runs[KEY]
    assert record.tier == 2 and "1 Ann 2 1 1 0:00" in " ".join(
        (await ann.type("expedition board")).split()
    )


async def test_only_doses_and_half_of_each_wound_heal(stage, ann):
    world, hero = stage.game.world, ann.character
    make_item(world, "cave/tonic", hero, "kit")
    own_broth = make_item(world, "cave/broth", hero, "kit")
    await ann.type("expedition start", "lie")
    hurt(world, hero, 40, None)
    health = hero.health
    await wait(stage, 120)
    assert "expedition-only-doses" in await ann.replies("quaff tonic")
    assert hero.health == health
    for _ in range(5):
        heal_by(world, hero, hero, 100)
    await ann.type("quaff broth")
    gain_experience(world, hero, 150)
    assert (hero.health, hero.level) == (health + 20 + 10, 2)
    await ann.type("recall")
    await wait(stage, 60)
    assert hero.health == hero.stats.max_health
    assert own_broth.holder is hero and carried(ann).count("cave/broth") == 1
    assert not world.places.instances
    await ann.type("expedition start")
    assert run_in(hero.room).members["Ann"].attempt == 2


async def test_a_run_survives_a_logout_and_a_restart_and_a_crash_costs_nothing(stage, ann):
    before = carried(ann)
    await ann.type("expedition start", "north")
    await win(ann)
    await go_on(ann)
    hurt(stage.game.world, ann.character, 20, None)

    def state():
        hero = ann.character
        foes = [(foe.type.armament.damage, foe.health) for foe in foes_left(hero.room)]
        return hero.room.key, hero.health, hero.boons, carried(ann), foes

    inside = state()
    await ann.type("quit")
    await wait(stage, 60)
    ann = await stage.log_in("Ann")
    assert state() == inside
    await stage.restart()
    assert state() == inside
    await win(ann)
    assert len(ann.character.boons_offered) == 3
    await stage.restart(crash=True)
    assert (ann.character.room.key, carried(ann)) == ("cave/mouth", before)
    assert not (ann.character.boons or ann.character.boons_offered)


async def test_the_fallen_rejoin_a_victory_and_a_rout_costs_nothing(stage, ann, bob):
    world, kept = stage.game.world, (carried(bob), bob.character.progress.coins)
    await start_together(ann, bob)
    await go_on(bob)
    [foe] = foes_left(ann.character.room)
    assert foe.health == 40
    await ann.type("kill rat")
    assert "flee-nowhere" in await ann.replies("flee")
    hurt(world, bob.character, 1000, foe)
    assert "expedition-you-fell" in await bob.replies("north")
    await win(ann)
    assert bob.character.room is ann.character.room and bob.character.health == 1
    await ann.type(f"choose {ann.character.boons_offered[0]}")
    assert "expedition-wait-for" in await ann.replies("northwest")
    await go_on(ann, bob)
    for one in (ann, bob):
        hurt(world, one.character, 1000, None)
    await wait(stage, 3)
    assert bob.character.room.key == "cave/mouth" and not world.places.instances
    assert (carried(bob), bob.character.progress.coins) == kept


async def test_one_who_comes_back_only_for_the_boss_gets_no_prize(stage, ann, bob):
    await start_together(ann, bob)
    await bob.type("quit")
    for _ in range(2):
        await go_on(ann)
        await win(ann)
    await go_on(ann)
    bob = await stage.log_in("Bob")
    assert bob.character.room is ann.character.room and bob.character in ann.character.party.group
    await win(ann)
    assert [one.character.progress.expeditions[KEY].best_tier for one in (ann, bob)] == [1, 0]


async def test_a_reload_that_removes_an_expedition_ends_its_runs(stage, ann):
    await ann.type("expedition start", "north")
    list(apply_catalog(stage.game.world, cave(CAVE[CAVE.index("expeditions:") :], "")))
    assert ann.character.room.key == "cave/mouth" and "cave/broth" not in carried(ann)
    assert "expedition-world-has-none" in await ann.replies("expedition")


def test_the_simulator_plays_a_whole_run():
    def run_in_world(catalog):
        trial = plan_trial(MatchupFactory(catalog), KEY)
        [play] = trial.matchups[0].usual_play()
        return play_run(trial, play, lambda offer, fights_left: offer[0], seed=1)

    won = run_in_world(cave())
    assert (won.is_finished, won.fights_won, len(won.picks)) == (True, 3, 2)
    lost = run_in_world(
        cave("bosses: ogre", "bosses: {creatures: ogre, health: 9000%, damage: 9000%}")
    )
    assert (lost.is_finished, lost.fights_won) == (False, 2)
