async def test_no_player_learns_of_the_unseen(cast):
    ann, vic, pat = cast
    await pat.type("follow ann")
    await ann.type("group pat")
    assert "you-are-unseen" in await ann.replies("unseen")
    pat.read()
    pat.outputs.clear()
    pat._read = 0
    await ann.type(
        "north", "south", "sit", "stand", "goto vault", "recall", "spawn gem", "heal pat"
    )
    for line in ("say boo", "emote waves", "smile", "get gem", "give 1 coins pat", "follow pat"):
        assert "while you are unseen" in await ann.type(line), line
    await ann.type("goto vault", "summon pat", "quit")
    ann = await ann.stage.log_in("Ann")
    assert "You are unseen" in (seen := ann.read()) and "[unseen] HP" in seen
    await ann.stage.restart()
    await pat.type("look", "who", "group", "scan", "history")
    assert "Ann" not in str(pat.outputs) and pat.character.room.id == "town/vault"
    assert "2 players online" in await vic.type("who")
    for line in ("tell {} hi", "look {}", "kill {}", "follow {}", "ungroup {}", "give cap {}"):
        absent = await pat.type(line.format("zed"))
        assert await pat.type(line.format("ann")) == absent.replace("zed", "ann").replace(
            "Zed", "Ann"
        )
    await pat.type("say anyone?")
    assert "Pat says" in ann.read() and "admin, unseen" in await ann.type("who")
    await ann.type("tell pat I am.")
    assert "You tell Ann" in await pat.type("reply Oh!")


async def test_no_creature_door_or_reaction_heeds_the_unseen(cast):
    ann, vic, _ = cast
    await ann.type(
        "set moor/barrow reactions {when: [enter, every 1s], do: {effects: {burning: 9s}}}"
    )
    await ann.type("role vic builder")
    await vic.type("north", "unseen", "north", "north")
    await vic.stage.pass_time(10)
    character = vic.character
    assert character.room.id == "moor/barrow" and character.health == character.stats.max_health
    assert not (character.combat.target or character.effects or vic.player.world.places.doors)
    await vic.type("unseen off")
    await vic.stage.pass_time(3)
    assert character.combat.target and "in a fight" in await vic.type("unseen")


async def test_a_granted_builder_is_unseen_only_in_their_drafts(cast):
    ann, vic, _ = cast
    assert "in its working copy" in await vic.type("north", "unseen")
    assert "You can be seen again" in await vic.type("goto lair", "unseen", "up")
    await vic.type("goto lair", "unseen")
    await ann.type("publish lair", "yes")
    assert "You can be seen again" in vic.read() and not vic.character.unseen
