"""Editing that follows the models, long text, and the warnings of an edit."""

import gc

import pytest

from content.loading.file_cache import worker_files
from content.loading.loader import load_world
from tests.server.workbench import building


@pytest.fixture
async def bea(tmp_path):
    async with building(tmp_path) as terminal:
        yield terminal


def catalog_of(builder):
    catalog = builder.player.world.catalog
    assert catalog == load_world(builder.stage.game.build_service.folder)
    return catalog


async def done(builder, *lines):
    for line in lines:
        assert (reply := await builder.type(line)).strip().startswith(("Added", "Changed")), reply
    return catalog_of(builder)


async def test_a_door_is_set_field_by_field_and_outlasts_a_new_room(bea):
    await done(bea, "set exit n.door an iron door", "set here exits.north.key tonic")
    door = (await done(bea, "set exit north shop")).rooms["cellar/stairs"].doors["north"]
    assert (door.to, door.door, door.key) == ("cellar/shop", "an iron door", "cellar/tonic")
    assert "door: an iron door" in await bea.type("show here")


async def test_every_section_can_be_created_set_shown_copied_and_erased(bea):
    catalog = await done(
        bea,
        'create move smash {windup: 4s, warning: "{actor} [heave] a club!"}',
        "set smash damage 300%",
        "set dummy moves smash",
        "create flag pulled 5m",
        "create item crown a dented crown {weight: 2}",
        "create quest crown The Crown {giver: keeper, goals: {bring: crown}}",
        "set quest crown goals.2.kill dummy",
        "set quest crown reward coins: 5, items: tonic",
        "set crown container.holds 3",
        'set keeper talk."king goblins" Under the hill: go, now.',
        "set dummy reactions.1 {when: death, do: {say: Avenge me!}}",
        "set dummy reactions.1.do.2.set pulled",
        "copy move smash crush",
        "copy flag pulled pushed",
    )
    assert catalog.creatures["cellar/dummy"].moves == ("cellar/smash",)
    assert catalog.moves["cellar/crush"].damage == 300
    assert catalog.flags["cellar/pushed"].lasts == 3000
    assert [goal.kind for goal in catalog.quests["cellar/crown"].goals] == ["bring", "kill"]
    assert catalog.quests["cellar/crown"].reward.coins == 5
    assert catalog.items["cellar/crown"].container.holds == 3
    assert catalog.creatures["cellar/keeper"].talk == {"king goblins": "Under the hill: go, now."}
    assert catalog.creatures["cellar/dummy"].reactions[0].do[1].set.flag == "cellar/pulled"
    assert "giver: keeper" in await bea.type("show quest crown")
    assert "cellar/pulled: 5m" in await bea.type("show flag pulled")
    assert "Removed 1 quest" in await bea.type("erase quest crown")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("create quest cull The Cull", "in braces"),
        ("set dummy reactions.1 {when: death", "not YAML"),
        ("set dummy reactions hello", "`reactions.1.when`"),
        ("set dummy weapon {name: }", "blank"),
        ("set dummy weapon {nmae: x}", "did you mean `name`"),
        ("set dummy talk hello", "`talk.KEY VALUE`"),
        ("set dummy level", "Set what"),
    ],
)
async def test_a_refusal_says_how(bea, line, cause):
    assert cause in await bea.type(line)


async def test_an_edit_shows_only_the_warnings_that_it_causes(bea):
    assert "warning: the creature `cellar/owl` never spawns" in await bea.type(
        "create creature owl"
    )
    reply = await bea.type("set owl build weak, boss")
    assert "`weak` clashes with `boss`" in reply and "never spawns" not in reply
    assert "warning" not in await bea.type("set here description Moved a line down.")


async def test_advice_goes_by_the_kind_of_error_and_not_its_words(bea):
    assert "edit-refused-with-advice" in await bea.replies("create quest cull The Cull")
    assert "edit-refused-with-advice" not in await bea.replies("set dummy level it needs more")


async def test_fields_that_need_each_other_are_set_together(bea):
    await done(bea, "create move smash")
    assert "in braces" in await bea.type("set smash windup 4s")
    assert "no field `wndup`" in await bea.type("set smash {wndup: 4s}")
    assert "set-braces-empty" in await bea.replies("set smash {}")
    catalog = await done(bea, 'set smash {windup: 4s, warning: "{actor} [heave] a club!"}')
    assert catalog.moves["cellar/smash"].windup == 40
    await bea.type("undo")
    assert catalog_of(bea).moves["cellar/smash"].warning is None


async def test_a_refusal_says_which_namesake_was_meant_and_what_keeps_a_thing(bea):
    await done(bea, "create item crown", "create quest crown {goals: {bring: crown}}")
    assert "`set quest cellar/crown ...`" in await bea.type("set crown repeat 1m")
    assert "Change or erase the quest first" in await bea.type("erase item crown")


async def test_a_description_over_several_lines(bea):
    await bea.type("set here description", "Bay #9 is", "empty.", "", "quit", ".")
    assert catalog_of(bea).rooms["cellar/stairs"].description == "Bay #9 is empty.\nquit"
    assert "Nothing was changed" in await bea.type("set here description", "No.", "cancel")
    await bea.type("set here description")
    for _ in range(11):
        await bea.type("word " * 190)
    assert "over 10,000" in await bea.type("north", ".")
    assert bea.character.room.id == "cellar/stairs"
    assert catalog_of(bea).rooms["cellar/stairs"].description.endswith("quit")


async def test_a_cold_worker_reads_the_world_whenever_staff_are_online(bea, monkeypatch):
    monkeypatch.setattr("server.building.service.MIN_ROOMS_TO_PRELOAD", 1)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    monkeypatch.setattr(worker_files, "_kept", [])
    bea.player.update_account(role="player")
    await bea.stage.pass_time(2)
    assert worker_files._kept == []
    bea.player.update_account(zones=("cellar",))
    await bea.stage.pass_time(1)
    assert [files.catalog for files in worker_files._kept] == [bea.player.world.catalog]
