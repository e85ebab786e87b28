"""A small adventure, with a door, a chest, a faction, a boss and a quest, plays to its end."""

import re

from content.checks.checker import check_world
from tests.server.harness import running
from world.fighting.health import heal_fully
from world.model.entities import Creature

ZONE = """
name: The Goblin Warren
levels: 4-6
entrance: mouth
rooms:
  mouth:
    name: The Warren Mouth
    description: A hole in the hill smells of old soup.
    exits: {north: guardroom}
    safe: yes
    waypoint: yes
    variants:
      - {if: quest crown done, adds: Someone has hung out bunting.}
  guardroom:
    name: The Guardroom
    description: Bones and dice cover the floor.
    exits:
      south: mouth
      north: {to: throne, door: an iron door, key: iron-key}
  throne:
    name: The Throne Hole
    description: The throne is a wheelbarrow.
    exits: {south: guardroom}
creatures:
  mayor:
    name: the mayor
    level: 5
    talk:
      hello: Have you seen a crown?
      king goblins: They live under the hill. The shaman has the key.
  guard:
    name: a goblin guard
    level: 1
    faction: goblins
    behavior: loyal
    reactions:
      - {when: enter, cooldown: 1m, do: {say: "No further, {target}!"}}
  shaman:
    name: a goblin shaman
    level: 3
    build: caster
    faction: goblins
    behavior: loyal
    spells: mend
    tactics: cast mend when ally below 50%
    loot: {item: iron-key}
  king:
    name: the Goblin King
    level: 5
    build: boss
    faction: goblins
    moves: overhead-smash
    death: "{actor} [tip] out of the wheelbarrow, and [lie] still."
    reactions:
      - when: health below 50%
        do:
          - say: To me!
          - summon: {creature: guard, count: 2}
moves:
  overhead-smash:
    windup: 4s
    warning: "{actor} [heave] a club overhead!"
    damage: 300%
    stopped_by: arm
    cooldown: 15s
items:
  iron-key: {name: an iron key}
  crown: {name: a dented crown}
  chest: {name: an oak chest, fixed: yes, container: {holds: 100, starts: closed}}
quests:
  crown:
    name: The Stolen Crown
    giver: mayor
    offer: Bring back my crown.
    goals: [{kill: king}, {bring: crown}]
    reward: {coins: 100, experience: 200}
    thanks: It still fits.
spawns:
  - {creature: mayor, room: mouth}
  - {creature: guard, room: guardroom}
  - {creature: shaman, room: guardroom}
  - {creature: king, room: throne, respawn: 5m}
  - {item: chest, room: throne, contents: [crown]}
"""
TRANSCRIPT = """
> talk mayor
The mayor says, "Have you seen a crown?"
The mayor says, "Bring back my crown."
New quest: The Stolen Crown. Kill the Goblin King. Find a dented crown. `quests`
shows the way.
You could `ask` about king.
> north
The Guardroom
Bones and dice cover the floor.
Exits: north, south
To the north: an iron door, locked.
A goblin guard is here.
A goblin shaman is here.
The goblin guard says, "No further, Ann!"
"""
# So that the player outlasts any dice, and the fights are short.
WORLD = """
name: Warren
start: warren/mouth
growth: {health: {first: 100000}}
defaults: {creature: {pdr: {first: 0, per_level: 0}, armor: {first: 0, per_level: 0}}}
"""


def here(player, name):
    occupants = player.character.room.occupants.values()
    return [one for one in occupants if isinstance(one, Creature) and name in one.keywords]


async def until(stage, player, text):
    seen = ""
    for _ in range(120):
        await stage.pass_time(1)
        if re.search(text, seen := seen + player.read()):
            return seen
    raise AssertionError(f"never read {text!r} in:\n{seen}")


async def slay(stage, player, *names):
    for name in names:
        while found := here(player, name):
            found[0].health = 1
            await player.type(f"kill {name}")
            await stage.pass_time(2)
    heal_fully(stage.game.world, player.character)


async def test_the_warren_plays_to_its_end(tmp_path):
    (tmp_path / "zones").mkdir()
    (tmp_path / "zones" / "warren.yaml").write_text(ZONE)
    (tmp_path / "world.yaml").write_text(WORLD)
    report = check_world(tmp_path)
    assert report.errors == report.warnings == []
    async with running(tmp_path / "data", report.catalog) as stage:
        ann = await stage.sign_up("Ann")
        for line, reply in re.findall(r"> (.*)\n([^>]*)", TRANSCRIPT):
            assert (await ann.type(line)).startswith(reply)
        assert "locked" in await ann.type("north")

        here(ann, "guard")[0].health = 1
        await ann.type("aggression 0", "kill shaman")
        await until(stage, ann, "shaman .*mend|shaman .*(heals|chant)")
        await ann.type("aggression 100")
        await slay(stage, ann, "guard", "shaman")
        assert "The Throne Hole" in await ann.type("get all shaman", "north")

        await ann.type("aggression 0", "kill king")
        await until(stage, ann, "heaves a club overhead")
        (king,) = here(ann, "king")
        king.health = king.stats.max_health // 2
        await ann.type("aggression 100")
        await until(stage, ann, "To me!")
        assert [guard.combat.target for guard in here(ann, "guard")] == [ann.character] * 2
        await slay(stage, ann, "king", "guard")

        coins = ann.character.progress.coins
        assert "It still fits." in await ann.type("get crown chest", "2s", "talk mayor")
        assert ann.character.progress.coins == coins + 100 and "bunting" in await ann.type("look")
