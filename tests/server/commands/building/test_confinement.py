from tests.server.commands.building.volunteers import files_of
from tests.server.workbench import WorkerAtHand, rewrite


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
            "copy moor/boar town/boar": "needs an admin",
            "create zone mine": "You build only",
            "goto town/vault": "You build only",
            "spawn moor/boar": "You build only",
            "purge": "You build only",
            "unseen": "You build only",
        },
    )
    await accepts(vic, "set moor/boar name a wild boar", "undo")
    await vic.type("goto lair", "unseen")
    await ann.type("revoke vic lair")
    assert vic.character.room.id == "town/square" and not vic.character.unseen
    assert "it was builder of moor" in await ann.type("role vic player")
    assert "no command" in await vic.type("goto moor")
    await ann.type("role vic builder")
    assert "no longer everywhere" in await ann.type("grant vic moor")
    assert "You build only" in await vic.type("goto town/vault")


async def test_nothing_reaches_outside_from_an_open_zone_or_a_draft(cast):
    _, vic, _ = cast
    for room, creature in (("moor/heath", "boar"), ("lair/hoard", "imp")):
        await vic.type(f"goto {room}")
        outside = "is outside the zone"
        await refuses(
            vic,
            {
                "set exit up town/vault": outside,
                "create exit up town/vault": "needs an admin",
                "set exit south {to: town/vault}": outside,
                "set here reactions {when: enter, do: {send: town/vault}}": outside,
                "set here reactions {when: enter, do: {set: town/feast}}": outside,
                "set here reactions {when: enter, do: {give: TOWN/Gem}}": outside,
                "set here reactions {when: enter, do: {take: base/felt-cap}}": "not the zone's own",
                "set here reactions {when: enter, do: {summon: town/rat}}": outside,
                "set here reactions {when: enter, do: {begin: town/rats}}": outside,
                "set here reactions {when: say, do: {open: {exit: u, room: town/vault}}}": outside,
                "set here reactions {when: enter, if: flag town/feast, do: {echo: Hm.}}": outside,
                "create quest q {giver: town/keeper, goals: {visit: town/vault}}": outside,
                "create spawn town/gem": outside,
                f"set spawn {creature} room town/square": outside,
                f"set {creature} loot town/gem": outside,
                f"set {creature} shop.sells town/gem": outside,
                f"set {creature} faction wardens": "another zone has the faction",
                "create room tor {waypoint: yes, known: yes}": "to everyone",
                "set zone entrance town/vault": outside,
                "set zone draft " + ("yes" if creature == "boar" else "no"): "an admin",
                "spawn town/gem": "needs an admin",
            },
        )
    await accepts(vic, "set spawn lair/2 count 1000")
    await refuses(vic, {"create spawn imp 1000": "the most is 2,000"})


async def test_what_an_admin_has_joined_stays_as_the_admin_left_it(cast):
    _, vic, _ = cast
    await vic.type("goto moor/edge")
    await accepts(vic, "set here description Wind combs the heather.")
    await refuses(
        vic,
        {
            "set exit south.door a gate": "outside the zone",
            "erase exit south": "You build only",
            "erase here": "needs an admin",
            "set here waypoint yes": "joins the zone",
            "set dirk reactions {when: say, do: {summon: adder}}": "can be carried out",
            "set dirk reactions {when: say, do: {open: north}}": "can be carried out",
        },
    )


async def test_an_honest_builder_of_an_open_zone_needs_no_one(cast):
    _, vic, _ = cast
    await vic.type("goto moor/heath")
    await accepts(
        vic,
        "dig east den",
        "create creature wolf a wolf {level: 4, behavior: aggressive}",
        "create item pelt",
        "set wolf loot pelt",
        "create spawn wolf 3",
        "create creature king the King {level: 5, build: boss, moves: bash, loot: dirk}",
        "create spawn king",
        "create creature hare a hare {health: 1, experience: 0, coins: 0}",
        "create quest q {giver: pedlar, goals: {kill: king}, reward: {coins: 99, experience: 200}}",
        "set pedlar shop.sells pebble, dirk",
    )
    assert "wolf appears" in await vic.type("spawn wolf")
    assert "You purge" in await vic.type("purge")


async def test_rewards_and_dangers_far_past_the_level_need_an_admin(cast):
    ann, vic, _ = cast
    await vic.type("goto moor/heath")
    once = "{giver: pedlar, goals: {visit: heath}, reward: {experience: %d}%s}"
    await refuses(
        vic,
        {
            "create item bar {value: 1000000}": "the value of `moor/bar`",
            "set dirk enchantment 200": "weapon rating",
            "set dirk statistics.strength 50": "statistics",
            "create item tea {potion: {effects: {hastened: 99h}}}": "`hastened` lasts",
            "set boar experience 139000": "pays 139,000 experience",
            "set boar coins 1000000": "coins",
            "set boar health 1": "pays 58 experience",
            "set boar armor.rating 0": "pays 58 experience",
            "set boar weapon.damage 0": "pays 58 experience",
            "set boar build boss, boss, weak": "needs an admin",
            "set spawn boar respawn 1s": "comes back in under",
            "set spawn boar count 1000": "into play at once",
            "create quest q " + once % (139000, ""): "to each player once",
            "create quest q " + once % (50, ", repeat: 1m"): "an hour",
            "set here reactions {when: say, once: no, do: {give: dirk}}": "an hour",
            "create spawn dirk 20": "an hour",
            "set zone levels 18-20": "`levels` needs an admin",
            "set zone rules lycadican": "`rules` needs an admin",
            "set here arena yes": "arena",
            "set adder level 100": "the level of",
            "set adder weapon.damage 999": "damage a minute",
            "set adder swing_time 0.1s": "damage a minute",
            "set adder por 100000": "offense",
            "set spawn adder count 9": "attack at once",
            "set spawn adder room edge": "whoever arrives",
            "set moor/edge reactions {when: enter, do: {send: barrow}}": "whoever arrives",
            "set here reactions {when: every 1s, do: {effects: {asleep: 2s}}}": "`asleep` lasts",
        },
    )
    await accepts(vic, "set boar coins 180")
    await refuses(vic, {"set spawn boar {count: 5, respawn: 10s}": "above what their fights"})
    await accepts(ann, "set moor/adder level 50")
    await accepts(vic, "set adder description It is vast.", "set adder level 40")
    await refuses(vic, {"undo": "needs an admin", "create spawn adder": "the level of"})


async def test_small_raises_meet_the_same_limit_as_a_large_one(cast):
    _, vic, _ = cast
    for experience in range(60, 600, 60):
        await vic.type(f"set moor/boar experience {experience}")
    assert vic.player.world.catalog.creatures["moor/boar"].experience == 180


async def test_making_things_anew_runs_out_and_comes_back_with_time(cast):
    ann, vic, _ = cast
    await vic.type("goto moor/heath")
    quest = "{giver: pedlar, goals: {visit: heath}, reward: {experience: 3000}}"
    await accepts(vic, f"create quest a {quest}", "undo", f"create quest b {quest}", "undo")
    await refuses(vic, {f"create quest c {quest}": "left of its 60", "spawn dirk 50": "left of"})
    await ann.stage.restart()
    ann.stage.game.workshop.worker = WorkerAtHand()
    await refuses(vic, {"spawn dirk 50": "left of"})
    vic.player.world.epoch += 3 * 3600
    await accepts(vic, f"create quest c {quest}")


async def test_what_was_got_cheaply_is_not_made_dear(cast):
    _, vic, pat = cast
    await vic.type("goto moor/heath")
    await refuses(vic, {"set pebble value 500": "a shop sells it"})
    await pat.type("north", "north", "buy pebble", "quit")
    await accepts(vic, "unset pedlar shop.sells")
    await refuses(vic, {"set pebble value 500": "players hold copies"})
    await accepts(vic, "erase pebble")
    await refuses(vic, {"create item pebble {value: 500}": "players hold copies"})


async def test_what_was_spawned_by_hand_cannot_be_turned_on_arrivals(cast):
    _, vic, _ = cast
    await vic.type("goto moor/edge")
    assert "whoever arrives" in await vic.type("spawn adder")
    await vic.type("spawn boar 20", "set boar behavior aggressive")
    assert list(vic.character.room.occupants.values()) == [vic.character]


async def test_a_confined_reload_takes_only_their_files_under_the_same_rules(cast):
    _, vic, _ = cast
    rewrite(vic, "The Vault", "[broken", "zones/town.yaml")
    rewrite(vic, "The Barrow", "The Tomb", "zones/moor.yaml")
    assert "Changed 1 room: moor/barrow" in await vic.type("reload")
    rewrite(vic, "a boar, level: 3", "a boar, level: 99", "zones/moor.yaml")
    assert "needs an admin" in await vic.type("reload")
    assert vic.player.world.catalog.creatures["moor/boar"].level == 3


async def test_purge_spares_what_players_dropped(cast):
    _, vic, pat = cast
    await pat.type("north", "remove cap", "drop cap")
    await vic.type("north", "purge all")
    assert len(vic.character.room.items) == 1
