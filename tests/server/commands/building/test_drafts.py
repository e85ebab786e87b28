from dataclasses import replace
from operator import itemgetter
from unittest.mock import patch

import pytest

from content.loading.loader import BrokenWorld, load_to_serve, load_world
from tests.server.commands.building.volunteers import files_of, win
from tests.server.workbench import WorkerAtHand, rewrite
from world.places.character_snapshot import capture_character
from world.stories import reaction_budget
from world.stories.quest_items import needed_items


def standing(terminal):
    """Without the ids of its items, since one that was lost comes back as a new one."""
    state = capture_character(terminal.player.world, terminal.character)
    items = sorted((item.type_id, item.slot or "") for item in state.items)
    progress = replace(state.progress, waypoints=())
    return replace(state, health=0, meters={}, progress=progress, items=items)


async def test_a_player_finds_no_way_in_and_no_word_of_it(cast):
    ann, vic, pat = cast
    seen = await pat.type("look", "exits", "map", "scan", "travel", "guide", "guide all", "down")
    seen += await pat.type("guide secret", "walk secret", "travel mouth", "follow vic")
    seen += await pat.type("look") + str(pat.gmcp("Room.Info"))
    await vic.type("goto lair", "up", "down")
    await ann.type("goto lair")
    assert "summon-into-draft" in await ann.replies("summon pat")
    assert pat.character.room.id == "town/square"
    assert not any(word in seen for word in ("Lair", "lair", "Mouth", "other zone", "Down:", "'d'"))
    assert "names a draft only in an exit" in await ann.type(
        "set town/square reactions {when: enter, do: {send: lair/mouth}}"
    )
    assert "names a draft only" in await ann.type("set town/keeper shop.sells lair/crown")
    await ann.type("up")
    assert "spawn-from-draft" in await ann.replies("spawn lair/crown")


async def test_closing_a_zone_turns_players_out_and_fades_its_items(cast):
    ann, vic, pat = cast
    await ann.type("goto moor/edge", "spawn dirk", "set zone levels 2-3")
    await pat.type("north", "get dirk")
    await vic.type("north")
    sleeper = await ann.stage.sign_up("Sam")
    await sleeper.type("north", "quit")
    await ann.type("set zone draft yes")
    await vic.type("set dirk value 1000000")
    assert (pat.character.room.id, vic.character.room.id) == ("town/square", "moor/edge")
    assert "faded relic" in await pat.type("inventory")
    assert (await ann.stage.log_in("Sam")).character.room.id == "town/square"
    await pat.type("quit")
    assert "faded relic" in await (await ann.stage.log_in("Pat")).type("inventory")


@pytest.mark.parametrize("way", ["walk", "recall", "death", "revoke", "crash", "publish", "erase"])
async def test_nothing_comes_out(cast, way):
    ann, vic, _ = cast
    await vic.type("tactic aggression 20 below 30% health")
    before = standing(vic)
    await vic.type("goto lair", "get crown", "remove cap", "drop cap", "wear crown", "north")
    await vic.type("set here reactions {when: say, do: [{set: crowned}, {effects: {blessed: 9h}}]}")
    await win(vic, "imp")
    await vic.type("loot", "say hello", "south", "spawn crown", "get crown", "drop crown")
    await vic.type("aggression 5", "aim head", "tactic flee below 50% health")
    await ann.type("setchar vic strength 100", "setchar vic race dwarf")
    assert (
        vic.character.level == 20
        and vic.character.progress.flags
        and vic.character.progress.coins > 9000
    )
    match way:
        case "walk" | "recall":
            await vic.type("up" if way == "walk" else "recall")
        case "death":
            await ann.type("goto lair", "slay vic")
        case "revoke":
            await vic.type("quit")
            await ann.type("revoke vic lair")
            vic = await ann.stage.log_in("Vic")
        case "crash":
            await ann.stage.restart()
            await vic.type("save")
            catalog = vic.player.world.catalog
            rooms = {key: room for key, room in catalog.rooms.items() if "lair" not in key}
            await ann.stage.restart(replace(catalog, rooms=rooms), crash=True)
        case "publish":
            await ann.type("publish lair", "yes")
        case "erase":
            await ann.type("erase lair/mouth")
    assert standing(vic) == before and not vic.character.effects
    assert all(item.holder.is_draft for item in vic.player.world.places.decaying.values())
    assert vic.character.draft_visit is None


async def test_nothing_follows_anyone_out(cast):
    ann, _, _ = cast
    await ann.type("talk keeper", "goto lair", "spawn town/rat")
    await ann.type(
        "set town/rat reactions {when: death, do: {send: town/square}}",
        "set here reactions.1 {when: leave, do: {give: crown}}",
        "set here reactions.2 {when: enter, do: [{set: town/feast}, {wait: 30s}, {set: crowned}]}",
        "set here reactions.3 {when: say, do: [{send: town/square}, {give: crown}]}",
        "up",
    )
    before = standing(ann)
    await ann.type("goto lair", "say out", "goto lair", "up", "goto lair")
    await win(ann, "rat")
    await ann.stage.pass_time(31)
    assert ann.character.room.id == "town/square"
    assert standing(ann) == before and not ann.player.world.stories.flags


async def test_only_an_admin_opens_it_and_only_as_it_stood_when_they_were_asked(cast):
    ann, vic, pat = cast
    bea = await ann.stage.sign_up("Bea", role="builder")
    assert "Only an admin opens" in await bea.type("unset zone lair draft")
    review = await ann.type("publish lair")
    assert "for a kill: lair/imp 200,000" in review and "crown from a spawn 1,000,000" in review
    assert "lair/mouth exits.up.to names the room town/square" in review
    assert "publish-declined" in await ann.replies("no")
    assert "with `publish lair`" in await ann.type("set zone lair draft no")
    await ann.type("publish lair")
    await vic.type("set lair/hoard description A last word.")
    assert "publish-review-changed" in await ann.replies("yes")
    assert "can't go" in await pat.type("down")
    await ann.type("yes")
    assert "The Mouth" in await pat.type("down")


async def test_a_file_that_opens_a_draft_waits_for_an_admins_reload(cast):
    ann, _, _ = cast
    bea = await ann.stage.sign_up("Bea", role="builder")
    rewrite(ann, "draft: yes", "", "zones/lair.yaml")
    assert "only an admin opens" in await bea.type("reload")
    assert "lair/imp 200,000" in await ann.type("reload")
    await ann.type("yes")
    assert not ann.player.world.catalog.drafts


@pytest.mark.parametrize("slip", [("The Hoard", "[oops"), ("room: hoard", "room: nowhere")])
async def test_a_broken_draft_blocks_no_reload_and_no_start(cast, slip):
    ann, vic, _ = cast
    rewrite(ann, *slip, "zones/lair.yaml")
    rewrite(ann, "The Vault", "The Crypt", "zones/town.yaml")
    reply = await ann.type("reload")
    assert "Changed 1 room: town/vault" in reply and "has errors, and stays as it was" in reply
    assert "The Hoard" in await vic.type("goto lair/hoard")
    folder = ann.stage.game.build_service.folder
    catalog, faults = load_to_serve(folder)
    assert catalog.drafts == {"lair"} and {fault.file for fault in faults} == {"zones/lair.yaml"}
    await ann.stage.restart(catalog)
    assert vic.character.room.id == "town/square"
    with pytest.raises(BrokenWorld):
        load_world(folder)
    rewrite(ann, "The Crypt", "[oops", "zones/town.yaml")
    with pytest.raises(BrokenWorld):
        load_to_serve(folder)


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_draft_with_errors_says_so_to_edits_and_to_publish(cast, restarted):
    ann, vic, _ = cast
    rewrite(ann, "room: hoard", "room: horde", "zones/lair.yaml")
    if restarted:
        await ann.stage.restart(load_to_serve(ann.stage.game.build_service.folder)[0])
        ann.stage.game.build_service.worker = WorkerAtHand()
        assert "goto-empty-draft" in await vic.replies("goto lair")
    await ann.type("reload")
    files = files_of(ann)
    for terminal, line in ((ann, "publish lair"), (vic, "create room lair/den")):
        reply = await terminal.type(line)
        assert "unknown room `horde`" in reply and "Correct the file, and then `reload`" in reply
        assert "0 rooms" not in reply and files_of(ann) == files
    rewrite(ann, "room: horde", "room: mouth", "zones/lair.yaml")
    assert "`reload` first" in await ann.type("publish lair")
    assert "2 rooms" in await ann.type("reload", "publish lair")


async def test_death_in_a_draft_costs_nothing(cast):
    ann, vic, _ = cast
    await ann.type("setchar vic coins 100", "goto lair")
    await vic.type("goto lair")
    await ann.type("slay vic")
    assert "cost you nothing" in vic.read()
    character = vic.character
    assert (character.progress.coins, character.health) == (100, character.stats.max_health)
    assert not character.effects


async def test_a_draft_neither_cures_nor_waits_out_an_ailment(cast):
    ann, vic, _ = cast
    await ann.type("slay vic")
    ailing = standing(vic).effects
    await vic.type("goto lair", "create item tea {potion: {cures: yes}}", "spawn tea", "get tea")
    await vic.type("quaff tea")
    await vic.stage.pass_time(5)
    assert ailing and not vic.character.effects
    await vic.type("up")
    assert standing(vic).effects == ailing


async def test_a_killing_move_lays_no_effect_outside(cast):
    _, vic, _ = cast
    await vic.type(
        "goto lair/hoard",
        "create move gift {damage: 100%, effects: {hastened: 9h}, cooldown: 1s}",
        "set imp {level: 30, health: 9000, moves: gift, tactics: use gift}",
    )
    assert vic.player.world.catalog.creatures["lair/imp"].moves
    await win(vic, "imp")
    assert vic.character.room.id == "town/square" and not vic.character.effects


async def test_a_reaction_begun_in_a_draft_pays_nothing_once_it_is_open(cast):
    ann, vic, _ = cast
    await vic.type("goto lair", "set here reactions {when: say, do: [{wait: 9s}, {set: crowned}]}")
    await vic.type("say now")
    assert any(reactor.runs for reactor in vic.player.world.stories.reaction_states.values())
    await ann.type("publish lair", "yes")
    await vic.stage.pass_time(10)
    assert not vic.character.progress.flags


async def test_a_group_is_not_told_the_names_in_a_draft(cast):
    _, vic, pat = cast
    await vic.type("group pat")
    await pat.type("group vic", "follow vic")
    await vic.type("goto lair/hoard", "set imp health 9000", "kill imp")
    await vic.stage.pass_time(3)
    seen = await pat.type("group") + str(pat.gmcp("Group.Members"))
    assert vic.character.attackers and pat.character.room.id == "town/square"
    assert "In a draft" in seen and "Hoard" not in seen and "imp" not in seen


async def test_a_closed_zones_quests_and_bosses_are_out_of_sight(cast):
    ann, vic, pat = cast
    await ann.type(
        "goto moor/edge",
        "create creature king the King {level: 1, health: 1, build: boss, armor: {rating: 0}}",
        "create quest cull The Cull {giver: {room: edge}, goals: {kill: king}}",
        "create item note a note",
        "create quest later Later {goals: {visit: heath}, giver: {item: note}}",
        "set later requires level above 9",
        "spawn king",
        "spawn note",
    )
    await pat.type("north", "get note")
    await win(pat, "king")
    await pat.type("south", "north")
    lines = "records", "quests", "quests done", "quests cull", "read relic", "look"
    seen = await pat.type(*lines, "read note")
    assert "The Cull" in seen and "King" in seen and "Later" in seen
    await ann.type("set zone draft yes")
    await vic.type(*(f"set moor/{one} name Graffiti cull" for one in ("king", "cull", "later")))
    assert "Graffiti" not in await pat.type(*lines)


async def test_a_drafts_quest_is_not_hinted_at_by_a_giver_outside(cast):
    ann, _, pat = cast
    quest = "{giver: town/keeper, requires: level above 9, goals: {visit: hoard}}"
    assert "Added 1 quest" in await ann.type("goto lair", f"create quest q Graffiti {quest}")
    assert "Graffiti" not in await pat.type("talk keeper", "look")
    await ann.type("publish lair", "yes")
    assert "Graffiti" in await pat.type("talk keeper")


async def test_a_drafts_quest_does_not_change_what_shops_buy(cast):
    ann, vic, pat = cast
    await ann.type("create item ring {value: 100}", "spawn ring")
    await ann.type("create quest lair/a {goals: {bring: town/ring}}")
    await vic.type(
        "create quest lair/b {goals: {visit: lair/hoard}}", "set lair/b reward.items town/ring"
    )
    assert vic.player.world.catalog.quests["lair/b"].reward.items
    assert "You sell" in await pat.type("get ring", "sell ring")


async def test_a_closed_zones_quest_holds_back_nothing_of_a_players(cast):
    ann, vic, pat = cast
    await ann.type("create quest moor/q {giver: {room: edge}, goals: {visit: barrow}}")
    await pat.type("north", "south", "remove sword")
    await ann.type("set zone moor draft yes")
    assert "Changed 1 quest" in await vic.type("set moor/q goals {bring: base/worn-sword}")
    assert "moor/q" in pat.character.progress.quests and not needed_items(
        pat.player.world, pat.character
    )


async def test_one_who_was_stored_in_a_draft_by_format_2_is_restored(cast):
    ann, vic, _ = cast
    await vic.type("goto lair", "get crown", "quit")
    roster = ann.stage.game.roster
    record = await roster.record("Vic")
    cap = [1, "base/felt-cap", "head", None, None]
    entered = ["lair", 2, 150, 7, 20, 3, {"dodge": 1}, {}, {}, {}, [], [], [cap]]
    record.profile.progress = {"rehearsal": entered}
    player = roster.load_player(record)
    roster.put_in_world(player, "town/square")
    character = player.character
    assert (character.level, character.progress.coins, character.progress.skills) == (
        2,
        7,
        {"dodge": 1},
    )
    assert [(item.type.id, item.slot) for item in character.items.values()] == [tuple(cap[1:3])]


async def test_a_drafts_ids_never_clash_with_those_of_the_worlds_file(cast):
    _, vic, _ = cast
    assert "Added 1 room" in await vic.type("goto lair", "create room square")


async def test_an_exit_that_waits_for_a_draft_is_not_built_over(cast):
    ann, _, _ = cast
    assert not await ann.stage.restart()
    ann.stage.game.build_service.worker = WorkerAtHand()
    assert "lair/mouth, once that draft is opened" in await ann.type("stat")
    assert "already leads to lair/mouth" in await ann.type("dig down pit")
    assert "Changed 2 rooms" in await ann.type("goto lair", "erase exit up")


async def test_a_level_gained_in_a_draft_is_not_shown_outside_it(cast):
    ann, vic, pat = cast
    await vic.type("group pat")
    await pat.type("group vic")
    await vic.type("goto lair/hoard")
    await win(vic, "imp")
    assert vic.character.level > 1
    assert "Vic, level 1 " in await pat.type("who")
    assert ["Vic", "1"] in [line.split()[:2] for line in (await pat.type("group")).splitlines()]
    assert {one["level"] for body in pat.gmcp("Group.Members") for one in body["members"]} == {1}
    assert f"Vic, level {vic.character.level} " in await ann.type("goto lair", "who")


async def test_listing_sites_are_not_told_of_a_draft(cast):
    ann, vic, _ = cast
    counts = itemgetter("AREAS", "ROOMS", "MOBILES", "OBJECTS")
    before = counts(vic.stage.listing)
    await vic.type("goto lair", "dig east den", "copy imp elf", "copy crown hat")
    await vic.stage.pass_time(1)
    assert counts(vic.stage.listing) == before and before[:3] == ("2", "5", "5")
    await ann.type("publish lair", "yes")
    await vic.stage.pass_time(1)
    assert counts(vic.stage.listing) == ("3", "8", "7", str(int(before[3]) + 2))


async def test_reactions_that_wake_together_in_a_draft_delay_none_outside(cast):
    ann, vic, pat = cast
    await ann.type("set here reactions.1 {when: verb knock, do: {tell: Who is there}}")
    await vic.type("goto lair")
    steps = ", ".join(["{wait: 5s}", *["{tell: Boo}"] * 49])
    for number in range(1, 11):
        await vic.type(f"set zone reactions.{number} {{when: enter, do: [{steps}]}}")
    with patch.object(reaction_budget, "WORLD_STEPS_PER_TICK", 20):
        await vic.type("north")
        await vic.stage.pass_time(5.5)
        assert "Boo" in vic.read()
        assert "Who is there" in await pat.type("knock")
