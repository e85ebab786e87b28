"""A game plays on the core base, and on what is left of a base after a world's removals."""

import pytest

from content.loading.base_files import shipped_base
from content.loading.loader import load_texts, load_world
from content.schema.sections import BASE_SECTIONS
from content.tools.new_world import BLANK_WORLD
from tests.content.loading.test_base_additions import added
from tests.server.harness import running
from tests.server.playground import TOUR, afflict
from world.runtime.reloading import apply_catalog

ZONE = """\
rooms:
  yard:
    name: The Yard
    details: {door: It is stuck.}
    reactions:
      - {when: kick door, do: [{echo: The door gives way.}]}
creatures:
  rat: {name: a rat, level: 1, health: 500, pbn: -200, weapon: {damage: 1}}
spawns: [{creature: rat, room: yard}]
"""
KEPT = "humanoid passive body targeting crush brawling"


def world(changes=""):
    return load_texts({"world.yaml": f"name: A\nstart: a/yard\n{changes}", "zones/a.yaml": ZONE})


def bare_world():
    """Return a world that has removed all that it can of the fantasy base."""
    statistics = shipped_base("fantasy").tree["callings"]["warrior"]["statistics"]
    own = {
        "races": "droid: {description: Built.}, ",
        "callings": f"pilot: {{description: Flies., statistics: {statistics}, "
        "training: {}, style: brawling}, ",
    }
    lines = []
    for section in (*BASE_SECTIONS, "criticals"):
        ids = [one for one in shipped_base("fantasy").tree[section] if one not in KEPT.split()]
        removals = ", ".join(f'"{one}": ~' for one in ids)
        lines.append(f"{section}: {{{own.get(section, '')}{removals}}}")
    return world("\n".join(lines))


async def play_the_tour(terminal):
    for line in TOUR:
        assert "server-fault" not in await terminal.replies(line), line


async def test_the_blank_world_can_be_played(tmp_path):
    async with running(tmp_path, load_world(BLANK_WORLD)) as stage:
        ann = await stage.sign_up("Ann")
        assert "An Empty Room" in await ann.type("look")
        assert "a short club" in await ann.type("equipment")
        await play_the_tour(ann)


@pytest.mark.parametrize("change", ["stop", "restart", "reload"])
@pytest.mark.parametrize("after", [bare_world, lambda: world("base: core")], ids=["bare", "core"])
async def test_a_character_outlives_the_removal_of_all_that_it_had(tmp_path, change, after):
    async with running(tmp_path, world()) as stage:
        ann = await stage.sign_up("Ann", "priest")
        afflict(ann, "blessed", 60)
        await ann.type("tactic use rattle", "aim head", "save", "kill rat", "bash", "cast smite")
        if change == "reload":
            for _ in apply_catalog(stage.game.world, after()):
                pass
        elif change == "restart":
            await stage.restart(after())
        else:
            await stage.restart(after(), crash=True)
        await ann.type("kill rat")
        rat = ann.character.combat.target
        health = rat.health
        await stage.pass_time(30)
        assert rat.health < health
        await play_the_tour(ann)


async def test_a_zones_verb_works_when_the_base_gains_a_maneuver_of_that_name(tmp_path):
    with added("moves: {kick: {maneuver: {}}}"):
        catalog = world("growth: {coins: 1}")
    async with running(tmp_path, catalog) as stage:
        ann = await stage.sign_up("Ann")
        assert "The door gives way." in await ann.type("kick do")
        await ann.type("kick rat")
        assert ann.character.combat.target.name == "a rat"
