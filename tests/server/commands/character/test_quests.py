"""Quests and reactions as a player types and reads them, also across saves and reloads."""

import pytest

from content.loading.loader import load_texts
from tests.server.harness import running

ZONE = """
flags: {rung: {lasts: 1h, shared: yes}, sworn: forever}
rooms:
  hall:
    name: The Hall
    description: Bare boards.
    details: {bell rope: It hangs low., pew: Hard.}
    ambient: [A mouse coughs.]
    exits: {north: den}
    variants: {if: quest crown done, adds: There is bunting., details: {pew: Cushioned.}}
    reactions:
      - {when: ring bell, do: [{echo: Dong.}, {set: rung}, {set: sworn}]}
      - {when: sit pew, do: {tell: It creaks.}}
      - {when: open coffer, do: {give: note}}
      - {when: sco bell, do: {tell: Scoured.}}
      - {when: say hello, do: {echo: An echo answers.}}
      - {when: every 20s, do: {echo: A clock ticks.}}
  den: {name: The Den, exits: {south: hall}}
creatures:
  mayor:
    name: the mayor
    level: 5
    talk: {hello: "Braces {0} and [verbs] stay.", king: Under the hill.}
  king:
    name: the Goblin King
    level: 1
    build: boss
    health: 1
    armor: {rating: -200}
    death: "{actor} [spit] at {target}, and [die]."
    loot: {item: crown}
items:
  crown: {name: a dented crown}
  note: {name: a note, description: Ring it.}
quests:
  crown:
    name: The Stolen Crown
    giver: mayor
    offer: Bring back my crown.
    goals: [{kill: king}, {bring: crown}]
    reward: {coins: 100}
    thanks: It still fits.
  bell: {name: The Bell, giver: {item: note}, goals: {flag: sworn, says: Ring the bell}}
spawns:
  - {creature: mayor, room: hall}
  - {creature: king, room: den}
"""
LESSONS = """
lessons:
  greet: {says: Greet him., goal: {talk: mayor}}
  score: {says: See your score., goal: {command: score}}
  slay: {says: Slay him., goal: {kill: king}}
  look: {says: Look about., until: look}
  stand: {says: Stand in the den., goal: {visit: den}}
  last: {says: Finish it., goal: {quest: crown}}
"""


def world(zone=ZONE, more=""):
    return load_texts({"world.yaml": f"name: W\nstart: keep/hall\n{more}", "zones/keep.yaml": zone})


@pytest.fixture
async def stage(tmp_path):
    async with running(tmp_path / "data", world()) as stage:
        yield stage


async def fetch_the_crown(stage, ann):
    await ann.type("talk mayor", "north")
    seen = await ann.type("kill king")
    await stage.pass_time(6)
    return seen + await ann.type("loot", "south")


async def test_the_journal_says_where_to_go_and_walk_goes_there(stage, ann):
    assert "The mayor would like to `talk`." in await ann.type("look")
    assert 'says, "Braces {0} and [verbs] stay."' in await ann.type("talk")
    assert "would like" not in await ann.type("look")
    assert (
        "The Stolen Crown\n  Kill the Goblin King.\n  Find a dented crown.\n"
        "  Then: Talk to the mayor.\n  The way to The Den: north.\n"
    ) in await ann.type("quests")
    assert "The Den" in await ann.type("walk")


async def test_the_room_notices_the_end_and_the_journal_keeps_it(stage, ann, bob):
    seen = await fetch_the_crown(stage, ann)
    assert "The Goblin King spits at you, and dies." in seen
    assert "You could `talk` to the mayor to finish a quest." in seen
    assert "You receive 100 coins." in await ann.type("give crown to mayor")
    assert "Bare boards. There is bunting." in await ann.type("look")
    assert "Cushioned." in await ann.type("look pew")
    assert "bunting" not in await bob.type("look")
    assert "Bring back my crown.\nIt still fits." in await ann.type("quests stolen")
    assert "Fastest alone: Ann, level 1," in await bob.type("records")


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("ask mayor about the king", "Under the hill."),
        ("ask mayor king", "Under the hill."),
        ("ask about king", "Under the hill."),
        ("talk to the mayor about king", "Under the hill."),
        ("ask mayor", "Ask the mayor about what?"),
        ("ask mayor about rain", "nothing to say about that.\nYou could `ask` about king."),
        ("talk ann", "Speak to a player with `say` or `tell`."),
        ("quests drop crown", "no quest called 'crown'"),
        ("ring the rope", "Dong."),
        ("ring", "Ring what?"),
        ("ring mayor", "You can't ring that."),
        ("sit pew", "You sit down.\nIt creaks."),
        ("open coffer", "You receive a note."),
        ("sco bell", "Scoured."),
        ("sco", "Experience"),
        ("say Hello!", '"Hello!"\nAn echo answers.'),
    ],
)
async def test_what_players_type(ann, line, reply):
    assert reply in await ann.type(line)


async def test_a_verb_exists_only_where_it_is_awaited(ann):
    assert "no command 'ring'" in await ann.type("north", "ring bell")


async def test_reading_starts_a_quest_and_looking_only_says_so(ann):
    await ann.type("open coffer")
    assert "something new to `read` on the note" in await ann.type("look note")
    assert not ann.character.progress.quests
    assert "New quest: The Bell. Ring the bell." in await ann.type("read note")
    assert "Quest finished: The Bell." in await ann.type("ring bell", "read note")


async def test_ambient_lines_and_idle_chatter_can_be_turned_off(stage, ann, bob):
    await bob.type("ambient off")
    await stage.pass_time(76)
    heard = ann.read()
    assert "A mouse coughs." in heard and "A clock ticks." in heard and bob.read() == ""


async def test_a_crash_keeps_all_of_a_hand_in_or_none_of_it(tmp_path):
    for is_saved in (False, True):
        data = tmp_path / str(is_saved)
        async with running(data, world()) as stage:
            ann = await stage.sign_up("Ann")
            await fetch_the_crown(stage, ann)
            await ann.type("open coffer", "ring bell", "save")
            coins = ann.character.progress.coins
            await ann.type("talk mayor", *["save"] * is_saved)
        async with running(data, world()) as stage:
            ann = await stage.log_in("Ann")
            assert ann.character.progress.coins == coins + 100 * is_saved
            assert ("crown" in await ann.type("inventory")) != is_saved
            assert "Nothing comes of it." in await ann.type("talk mayor", "talk", "open coffer")
            assert ann.character.progress.coins == coins + 100
            assert (
                "keep/rung" in stage.game.world.stories.flags
                and "keep/sworn" in ann.character.progress.flags
            )
            assert "Fastest alone: Ann" in await ann.type("records")


async def test_progress_outlasts_a_change_to_the_quest_and_its_absence(stage, ann):
    await fetch_the_crown(stage, ann)
    await stage.restart(
        world(
            ZONE.replace("  crown:\n    name", "  other:\n    name").replace(
                "quest crown", "quest other"
            )
        )
    )
    assert "no quest under way" in await ann.type("quests")
    await stage.restart(world(ZONE.replace("[{kill: king},", "[{visit: den}, {kill: king},")))
    assert "  Go to The Den.\n  Done: Kill the Goblin King." in await ann.type("quests")


async def test_lessons_pass_over_what_has_been_done(tmp_path):
    async with running(tmp_path, world(more=LESSONS)) as stage:
        ann = await stage.sign_up("Ann")
        assert "Next:" not in await ann.type("score", "look")
        assert "Next: Slay him. The way from here: north." in await ann.type("talk mayor")
        await ann.type("north", "kill king")
        await stage.pass_time(6)
        assert "Next: Finish it." in await ann.type("look")
        ended = await ann.type("loot", "south", "talk mayor")
        assert ended.index("Quest finished") < ended.index("That ends the opening.")


WAITING = """
rooms:
  hall:
    name: The Hall
    reactions: [{when: ring bell, do: [{summon: imp}, {wait: 5s}, {echo: First.}]}]
creatures: {imp: {name: an imp, level: 1}}
"""


@pytest.mark.parametrize(
    ("old", "new", "heard"),
    [("", "", "First."), ("First", "Second", "Second."), ("ring bell", "pull rope", "")],
)
async def test_a_wait_and_a_summons_outlast_a_restart_and_an_edit(tmp_path, old, new, heard):
    async with running(tmp_path, world(WAITING)) as stage:
        ann = await stage.sign_up("Ann")
        await ann.type("ring bell")
        await stage.restart(world(WAITING.replace(old, new)))
        assert "An imp is here." in await ann.type("look")
        await stage.pass_time(5)
        assert ann.read().strip().partition("\n")[0] == heard
        await ann.type("quit")
        await stage.pass_time(11)
        assert not stage.game.world.actors and not stage.game.world.stories.reaction_states


async def test_a_handful_of_what_a_quest_asks_for_is_told_once(tmp_path):
    zone = ZONE.replace("[{kill: king}, {bring: crown}]", "{bring: crown, count: 3}")
    zone += "  - {item: crown, room: hall, count: 3}\n"
    async with running(tmp_path / "data", world(zone)) as stage:
        ann = await stage.sign_up("Ann")
        await ann.type("talk mayor")
        seen = await ann.type("get all")
        assert seen.count("(3 of 3)") == seen.count("is ready to finish") == 1
        assert "You hand over a dented crown (x3)." in await ann.type("talk mayor")


TRAPS = """
rooms:
  hall:
    name: The Hall
    exits: {north: {to: den, door: an iron gate}, east: {to: den, door: a wooden gate}}
    details: {portcullis iron: Rusty.}
    reactions:
      - {when: open portcullis, do: {tell: Click.}}
      - {when: open iron gate, do: {tell: Clack.}}
  den: {name: The Den}
items:
  gem: {name: a gem}
  key: {name: a key}
  box: {name: a box, container: {holds: 9, starts: closed}}
  chest:
    name: a chest
    container: {holds: 9, key: key}
    reactions: [{when: verb open, do: {tell: Hiss.}}, {when: unlock chest, do: {tell: Ping.}}]
spawns:
  - {item: key, room: hall}
  - {item: box, room: hall}
  - {item: chest, room: hall, contents: [gem]}
"""


async def test_a_trap_springs_once_however_the_thing_is_opened(tmp_path):
    gate, chest = ["Clack.", "Click."], ["Hiss.", "Ping."]
    cases = {"open iron": gate, "open north": gate, "north": gate, "east": [], "open box": []}
    cases |= {"open chest": chest, "get gem chest": chest, "put box chest": chest}
    catalog = world(TRAPS)
    for number, (line, sprung) in enumerate(cases.items()):
        async with running(tmp_path / str(number), catalog) as stage:
            ann = await stage.sign_up("Ann")
            await ann.type("get key", "get box")
            told = (await ann.type(line)).split()
            assert sorted(word for word in told if word in gate + chest) == sprung, line


@pytest.mark.parametrize("help_given", ["role ann builder", "slay king", "heal ann", "look"])
async def test_a_record_takes_a_player_who_has_no_help_from_staff(tmp_path, help_given):
    async with running(tmp_path, world(ZONE.replace("health: 1\n", "health: 999\n"))) as stage:
        ann, root = await stage.sign_up("Ann"), await stage.sign_up("Root", role="admin")
        await root.type("north")
        await ann.type("north", "kill king")
        await stage.pass_time(3)
        king = ann.character.combat.target
        await root.type(help_given)
        king.health = min(king.health, 1)
        await stage.pass_time(10)
        assert not stage.game.world.is_present(king)
        assert ("Ann" in await ann.type("records bosses")) == (help_given == "look")
