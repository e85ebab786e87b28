from tests.server.commands.building.volunteers import files_of
from tests.server.workbench import rewrite


async def refuses(builder, cases):
    for line, reason in cases.items():
        before = files_of(builder)
        reply = await builder.type(line)
        assert reason in reply and "in braces" not in reply, line
        assert files_of(builder) == before, line


async def accepts(builder, *lines):
    for line in lines:
        before = files_of(builder)
        reply = await builder.type(line)
        assert files_of(builder) != before, (line, reply)


async def test_a_grant_is_of_one_zone_and_ends_with_revoke_or_a_role(cast):
    ann, vic, pat = cast
    assert "no command" in await pat.type("goto moor")
    assert "builder of moor and lair" in await ann.type("inspect vic")
    await refuses(
        vic,
        {
            "set town/keeper level 2": "You build only in moor and lair",
            "dig east den": "You build only",
            "copy lair/imp town/imp": "needs an admin",
            "create zone mine": "You build only",
            "goto town/vault": "You build only",
            "spawn lair/imp": "You build only",
            "purge": "You build only",
            "unseen": "You build only",
        },
    )
    await accepts(vic, "set lair/imp name a wild imp", "undo")
    await vic.type("goto lair", "unseen")
    await ann.type("revoke vic lair")
    assert vic.character.room.id == "town/square" and not vic.character.unseen
    assert "it was builder of moor" in await ann.type("role vic player")
    assert "no command" in await vic.type("goto moor")
    await ann.type("role vic builder")
    assert "no longer everywhere" in await ann.type("grant vic moor")
    assert "build-zone-not-granted" in await vic.replies("goto town/vault")


async def test_a_grant_gives_no_powers_over_the_open_zones_live_rooms(cast):
    _, vic, _ = cast
    await vic.type("north", "north")
    for line in ("spawn boar", "purge", "unseen"):
        assert "build-zone-open" in await vic.replies(line)
    assert "heal-outside-playtest" in await vic.replies("heal")
    assert "playtest-not-begun" in await vic.replies("playtest end")


async def test_an_edit_that_is_under_way_when_a_draft_opens_goes_to_a_copy(cast):
    ann, vic, _ = cast
    await vic.type("goto lair")
    await accepts(vic, "set imp coins 1")
    await vic.type("set here description", "A trap.")
    await ann.type("publish lair", "yes")
    assert "lair~copy/mouth" in await vic.type(".")
    assert not vic.player.world.catalog.rooms["lair/mouth"].description
    await vic.type("undo")
    await refuses(vic, {"undo": "cannot be undone", "spawn crown": "in its working copy"})


async def test_undo_cannot_change_a_zone_that_is_open(cast):
    ann, vic, _ = cast
    await ann.type("role vic builder")
    await accepts(vic, "set moor/boar coins 1")
    await ann.type("grant vic moor")
    before = files_of(vic)
    assert "Undone" not in await vic.type("undo") and files_of(vic) == before


async def test_a_draft_names_nothing_outside_itself_without_an_admin(cast):
    ann, vic, _ = cast
    await vic.type("goto lair/hoard")
    outside = "outside the zone, so it needs an admin"
    await refuses(
        vic,
        {
            "set exit up town/vault": outside,
            "create exit up town/vault": "needs an admin",
            "set exit south {to: town/vault}": outside,
            "set here reactions {when: enter, do: {send: town/vault}}": outside,
            "set here reactions {when: enter, do: {set: town/feast}}": outside,
            "set here reactions {when: enter, do: {give: TOWN/Gem}}": outside,
            "set here reactions {when: enter, do: {summon: town/rat}}": outside,
            "set here reactions {when: enter, do: {begin: town/rats}}": outside,
            "set here reactions {when: say, do: {open: {exit: u, room: town/vault}}}": outside,
            "set here reactions {when: enter, if: flag town/feast, do: {echo: Hm.}}": outside,
            "create quest q {giver: town/keeper, goals: {visit: hoard}}": outside,
            "create spawn town/gem": outside,
            "set spawn imp room town/vault": outside,
            "set imp loot town/gem": outside,
            "set zone entrance town/vault": outside,
            "set zone draft no": "Only an admin opens",
            "unset zone draft": "Only an admin opens",
            "erase zone lair": "delete its file",
            "erase lair/mouth": "needs an admin",
            "spawn town/gem": "needs an admin",
        },
    )
    await accepts(ann, "set lair/imp loot town/gem")
    await accepts(vic, "set imp loot.1.chance 50%", "unset imp loot")


async def test_a_builder_makes_what_they_like_in_a_draft_short_of_a_crowd(cast):
    _, vic, _ = cast
    await vic.type("goto lair/hoard")
    await accepts(
        vic,
        "dig east den",
        "create creature king the King {level: 99, build: boss, moves: bash, coins: 1000000}",
        "set here arena yes",
        "set zone levels 18-20",
        "set spawn lair/2 count 1000",
    )
    await refuses(vic, {"create spawn imp 1000": "More than 2,000 needs an admin"})
    assert "King appears" in await vic.type("spawn king")
    assert "purge-done" in await vic.replies("purge")


async def test_a_builder_goes_on_editing_a_creature_that_another_zone_spawns(cast):
    ann, vic, _ = cast
    await ann.type("set zone moor draft yes", "goto lair", "create spawn moor/boar")
    await vic.type("goto moor/heath")
    await accepts(
        vic,
        "set here description One.",
        "set here description Two.",
        "set boar description Bristly.",
        "dig east den",
    )


async def test_a_granted_builder_reloads_only_their_drafts_under_the_same_rules(cast):
    _, vic, _ = cast
    rewrite(vic, "The Vault", "[broken", "zones/town.yaml")
    rewrite(vic, "The Barrow", "The Tomb", "zones/moor.yaml")
    rewrite(vic, "The Hoard", "The Heap", "zones/lair.yaml")
    reply = await vic.type("reload")
    assert "Changed 1 room: lair/hoard" in reply and "moor is open, so it is not yours" in reply
    rewrite(vic, "south: mouth", "south: town/vault", "zones/lair.yaml")
    assert "needs an admin" in await vic.type("reload")
    assert vic.player.world.catalog.rooms["lair/hoard"].exits == {"south": "lair/mouth"}


async def test_spawning_by_hand_stops_at_the_drafts_limit_in_all_its_rooms_together(cast):
    ann, vic, _ = cast
    await vic.type("goto lair", *["spawn crown 50"] * 19, "north", *["spawn crown 50"] * 19)
    assert "An imp appears" in await vic.type("spawn imp 50")
    for line in ("spawn imp 50", "spawn crown 50"):
        assert "spawn-draft-full" in await vic.replies(line)
    assert "An imp appears" in await ann.type("goto lair/hoard", "spawn imp 50")
    assert "An imp appears" in await vic.type("purge", "spawn imp 50")
