import pickle
from unittest.mock import patch

import pytest

from content.editing.operations import AddDoor, Create, Set
from content.loading.loader import load_to_serve, load_world
from server.building.simulations import balance_of
from tests.helpers import flowed
from tests.server.commands.building.test_drafts import standing
from tests.server.commands.building.volunteers import files_of, win
from tests.server.workbench import building, rewrite
from world.items.placement import make_item
from world.model.refusal import Refusal
from world.stories.quest_tasks import rooms_for


def service_of(terminal):
    return terminal.stage.game.build_service


def catalog_of(terminal):
    return terminal.player.world.catalog


async def test_a_volunteers_work_reaches_players_only_when_it_is_published(cast):
    ann, vic, pat = cast
    open_files = files_of(vic)
    await vic.type("north", "dig east den The Den", "create creature wolf", "set wolf coins 500")
    await vic.type("set boar loot moor/dirk", "rename adder viper", "goto den", "create spawn wolf")
    assert "wolf" in await vic.type("look") and vic.character.room.id == "moor~copy/den"
    assert "east" not in await pat.type("north", "exits")
    assert files_of(vic).items() > open_files.items()
    assert load_world(service_of(ann).folder).zones.keys() == {"town", "moor", "lair"}

    await vic.type("submit moor")
    assert "submitted by Vic" in ann.read()
    review = flowed(await ann.type("publish moor"))
    for line in (
        "+ room moor/edge exits.east: den",
        "+ spawn moor/4: {creature: wolf, room: den}",
        "`moor/den` has no description",
        "moor/wolf 500",
        "moor/dirk from moor/boar",
    ):
        assert line in review
    await ann.type("yes")
    assert "a wolf" in (await pat.type("east")).lower() and "Ann has published" in vic.read()
    assert vic.character.room.id == "moor/edge" and files_of(vic).keys() == open_files.keys()
    assert catalog_of(ann) == load_world(service_of(ann).folder)
    assert "moor/viper" in catalog_of(ann).creatures and "~" not in files_of(ann)["zones/moor.yaml"]
    await ann.type("undo")
    assert "moor/den" not in catalog_of(ann).rooms and "moor~copy/den" in catalog_of(ann).rooms


async def test_a_change_after_the_review_is_never_published_unseen(cast):
    ann, vic, _ = cast
    await vic.type("set boar level 4", "submit moor")
    await ann.type("publish moor")
    await vic.type("set boar coins 9999")
    again = await ann.type("yes")
    assert "HAS CHANGED SINCE" in again and "9999" in again
    assert catalog_of(ann).creatures["moor/boar"].level == 3
    await ann.type("no", "reject moor Too {rich}.")
    assert "rejected by Ann: Too {rich}." in vic.read()
    await vic.type("quit")
    assert "rejected by Ann" in (await ann.stage.log_in("Vic")).read()
    assert catalog_of(ann).creatures["moor~copy/boar"].level == 4


async def test_both_sides_changes_are_kept_and_a_conflict_says_where(cast):
    ann, vic, _ = cast
    await vic.type("set boar {level: 4, coins: 7}", "goto moor/edge", "create spawn adder")
    await vic.type("dig west bog", "set pedlar level 5", "erase spawn boar")
    rewrite(ann, "levels: 2-3", "# Wet ground.\nlevels: 2-4", "zones/moor.yaml")
    await ann.type("reload", "goto moor/edge", "dig east tor", "create spawn dirk")
    await ann.type("set boar {level: 6, health: 50}", "set pedlar level 5")
    files = files_of(ann)
    review = await ann.type("publish moor")
    assert "creature moor/boar level: the zone has 6, and the copy has 4" in review
    assert "publish-has-conflicts" in ann.told and files_of(ann) == files
    await vic.type("set boar level 6")
    assert "+ room moor/tor" in await ann.type("publish moor", "yes")
    catalog = catalog_of(ann)
    boar = catalog.creatures["moor/boar"]
    assert (boar.level, boar.coins.high, boar.health.high) == (6, 7, 50)
    assert catalog.rooms["moor/edge"].exits.keys() == {"north", "south", "east", "west"}
    spawned = [
        one.creature or one.item
        for room in ("edge", "heath")
        for one in catalog.spawns[f"moor/{room}"]
    ]
    assert spawned == ["moor/dirk", "moor/adder", "moor/pedlar"]
    assert "# Wet ground." in files_of(ann)["zones/moor.yaml"]


async def test_work_that_would_break_the_open_world_is_neither_submitted_nor_published(cast):
    ann, vic, _ = cast
    await vic.type("erase moor/edge")
    assert "zones/town.yaml:2: unknown room" in await vic.type("submit moor")
    assert "publish-has-errors" in await ann.replies("publish moor")
    await vic.type("discard moor")
    assert "has no working copy" in await ann.type("publish moor")


async def test_a_playtest_hands_out_gear_without_a_line_for_each_piece(tmp_path):
    async with building(tmp_path) as bea:
        await bea.type("create zone pit The Pit {draft: yes}", "remove all")
        reply = await bea.type("playtest pit 5 mage")
        assert bea.character.equipment["weapon"].type.id == "cellar/cleaver"
        assert "cleaver" not in reply


@pytest.mark.parametrize("way", ["playtest end", "revoke vic moor", "discard moor", "crash"])
async def test_nothing_comes_out_of_a_copy_and_no_way_leads_on_from_it(cast, way):
    ann, vic, _ = cast
    await ann.type("goto moor/barrow", "create exit down town/vault")
    before = standing(vic)
    await vic.type(
        "playtest moor 9 mage", "goto barrow", "purge", "set boar {health: 1, coins: 900}"
    )
    await vic.type("set here reactions {when: say, do: [{give: dirk}, {send: town/vault}]}")
    await vic.type("say out", "down", "spawn boar")
    await win(vic, "boar")
    await vic.type("loot")
    assert "You heal" in await vic.type("heal")
    assert (vic.character.room.id, vic.character.level) == ("moor~copy/barrow", 9)
    assert vic.character.progress.coins > 900 and "dirk" in await vic.type("inventory")
    if way == "crash":
        await vic.type("save")
        await ann.stage.restart(load_to_serve(service_of(ann).folder)[0], crash=True)
        assert vic.character.room.id == "moor~copy/barrow"
    await (ann.type(way) if "moor" in way else vic.type("playtest end"))
    assert vic.character.room.id == "town/square" and standing(vic) == before


async def test_faults_name_their_field_and_a_dry_run_changes_nothing(cast):
    ann, vic, _ = cast
    service, files = service_of(ann), files_of(ann)
    result = await service.apply(
        vic.player,
        [
            Set("creature", "moor/boar", "loot", [{"item": "dirk"}, {"item": "drik"}]),
            Create("room", "moor/den", {"name": "Den", "safe": "perhaps"}),
        ],
    )
    assert {(one.kind, one.id, one.path) for one in result.faults} == {
        ("creature", "moor~copy/boar", "loot.2.item.1"),
        ("room", "moor~copy/den", "safe"),
    }
    [fault] = (await service.apply(ann.player, [AddDoor("moor/barrow", "s", {"door": "a"})])).faults
    assert (fault.id, fault.path) == ("moor/barrow", "exits.s") and "a slab" in fault.message
    trial = await service.apply(ann.player, [Create("room", "moor/x", {"name": "X"})], dry_run=True)
    assert [one.id for one in trial.warnings] == ["moor/x"] and files_of(ann) == files


async def test_an_edit_never_overwrites_one_that_its_builder_has_not_seen(cast):
    ann, vic, pat = cast
    service, boar = service_of(ann), ("creature", "moor/boar")
    await ann.type("grant pat moor")

    async def set_level(builder, level, basis):
        result = await service.apply(builder.player, [Set(*boar, "level", level)], basis)
        return [fault.problem for fault in result.faults] or result.versions

    first = {boar: (await service.read(vic.player, *boar)).version}
    await pat.type("set adder level 9")
    second = await set_level(vic, 4, first)
    assert await set_level(pat, 5, first) == ["conflict"]
    assert (await service.read(pat.player, *boar)).fields["level"] == "4"
    rewrite(ann, "a boar", "a hog", "working-copies/moor.yaml")
    assert await set_level(vic, 6, second) == ["changed-on-disk"]
    await vic.type("reload")
    assert await set_level(vic, 6, second) == ["conflict"]


async def test_rights_end_with_the_role_and_the_audit_marks_what_was_refused(cast):
    ann, vic, _ = cast
    service = service_of(ann)
    await vic.type("set boar level 4", "set town/rat level 9", "goto town/vault", "undo", "redo")
    revision = (await service.review(vic.player, "moor")).revision
    assert (await service.publish(vic.player, "moor", revision)).faults
    assert (await service.reject(vic.player, "moor", "No.")).faults
    await ann.type("role vic player")
    files = files_of(ann)
    assert (await service.undo(vic.player)).faults
    assert (await service.apply(vic.player, [Set("creature", "lair/imp", "level", 2)])).faults
    with pytest.raises(Refusal):
        await service.read(vic.player, "creature", "moor/boar")
    assert files_of(ann) == files and catalog_of(ann).creatures["moor~copy/boar"].level == 4
    audit = flowed(await ann.type("audit vic"))
    assert "Vic: set creature moor/boar level 4" in audit and "Vic: redo" in audit
    for action in ("set creature town/rat level 9 (You", "goto town/vault", "publish", "undo"):
        assert f"Vic: [refused] {action}" in audit


async def test_the_balance_is_that_of_the_changed_creatures_as_they_would_be(cast):
    ann, vic, _ = cast
    await vic.type("set boar level 7", "set moor/edge description Wet.")
    review = await service_of(ann).review(ann.player, "moor")
    with patch("server.building.simulations.run_in_background") as run:
        await balance_of(service_of(ann), review, print)
    [report] = pickle.loads(run.call_args.args[0]).reports
    assert (report.kind.id, report.kind.definition.level) == ("moor/boar", 7)


async def test_builders_have_help_that_players_lack(cast):
    _, vic, pat = cast
    assert "dig north" in await vic.type("help building")
    assert "summon (" in await vic.type("help reactions")
    assert "damage (range" in await vic.type("help fields creature.weapon")
    assert "help-unknown" in await pat.replies("help fields")
    assert "draft lair has not been submitted" in await vic.type("workshop")


async def test_stat_lists_any_field_that_the_schema_has(cast):
    ann, _, _ = cast
    await ann.type("set town/rat {protected: yes, pronoun: she}")
    assert "pronoun she" in flowed(await ann.type("stat town/rat"))


async def test_a_players_quest_never_points_into_a_copy(cast):
    ann, vic, _ = cast
    await ann.type("create quest q {goals: {bring: gem}}", "set moor/pedlar shop.sells town/gem")
    await vic.type("set moor/heath name Graffiti")
    goal = catalog_of(ann).quests["town/q"].goals[0]
    assert rooms_for(catalog_of(ann), goal) == {"town/square", "moor/heath"}


async def test_new_work_does_not_inherit_the_verdict_on_work_that_was_undone(cast):
    ann, vic, _ = cast
    await vic.type("set boar level 4")
    await ann.type("reject moor No.")
    await vic.type("undo", "set boar level 5")
    assert "has not been submitted" in await vic.type("diff moor")


async def test_comments_typed_in_a_copy_are_merged_and_each_stays_with_its_entry(cast):
    ann, vic, _ = cast
    zone, copy = "zones/moor.yaml", "working-copies/moor.yaml"
    rewrite(ann, "pedlar, room: heath}", "pedlar, room: heath}  # He sells.", zone)
    rewrite(ann, "items:", "# Too few.\nitems:", zone)
    await ann.type("reload")
    await vic.type("erase spawn boar")
    rewrite(ann, "# Too few.", "# Enough.", copy)
    rewrite(ann, "  adder:", "  # It bites.\n  # Hard.\n  adder:", copy)
    rewrite(ann, "room: barrow}\n", "room: barrow}  # Asleep.\n# The end.", copy)
    await vic.type("reload")
    await ann.type("set moor/adder level 5", "publish moor", "yes")
    text = files_of(ann)[zone]
    assert "  # It bites.\n  # Hard.\n  adder: {name: an adder, level: 5" in text
    assert "}\n# Enough.\nitems:" in text and "Too few" not in text
    assert text.endswith(
        "spawns:\n"
        "  - {creature: pedlar, room: heath}  # He sells.\n"
        "  - {creature: adder, room: barrow}  # Asleep.\n"
        "# The end.\n"
    )


async def test_an_untouched_copy_that_is_out_of_date_causes_no_conflict(cast):
    ann, vic, _ = cast
    service, boar = service_of(ann), ("creature", "moor/boar")
    await vic.type("playtest moor")
    await ann.type("set moor/boar level 5")
    stored = await service.read(vic.player, *boar)
    result = await service.apply(vic.player, [Set(*boar, "coins", 4)], {boar: stored.version})
    assert stored.fields["level"] == "5" and not result.faults


@pytest.mark.parametrize("first", ["blade", "knife"])
async def test_players_keep_an_item_that_both_sides_have_renamed(cast, first):
    ann, vic, pat = cast
    dirk = make_item(pat.player.world, "moor/dirk", pat.character, "staff")
    await vic.type("playtest moor", f"rename dirk {first}", "rename moor/heath top")
    await ann.type("rename moor/dirk blade")
    if first == "knife":
        assert "the zone has blade, and the copy has knife" in await ann.type("publish moor")
        await vic.type("rename knife blade")
    await ann.type("publish moor", "yes")
    assert dirk.type.id == "moor/blade" == catalog_of(ann).from_stored("items", "moor/dirk")
    await ann.type("undo")
    assert "Renamed 1 room: moor/heath to moor/top" in await ann.type("redo")
