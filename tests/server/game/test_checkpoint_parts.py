from server.game import character_rows, checkpoints
from world.fight_state.effects import start_effect


async def test_rows_made_later_are_those_of_the_checkpoints_instant(stage, ann, bob, monkeypatch):
    monkeypatch.setattr(checkpoints, "ROWS_PER_PART", 1)
    ann.character.progress.coins, bob.character.progress.coins = 70, 30
    parts = iter(stage.game.checkpoints.gather().later_parts)
    assert next(parts).vitals["Ann"]["coins"] == 70
    ann.character.progress.coins, bob.character.progress.coins = 0, 100
    assert next(parts).vitals["Bob"]["coins"] == 30


async def test_a_fault_among_the_parts_loses_no_row(stage, ann, monkeypatch, logs):
    ann.character.progress.coins = 70
    with monkeypatch.context() as patch:
        patch.setattr(character_rows, "vitals_row", lambda *_: 1 / 0)
        assert not await stage.game.roster.save()
    logs.clear()
    assert await stage.game.roster.save()
    assert (await stage.store.read_character("Ann")).vitals.coins == 70


async def stun(stage, terminal):
    world = stage.game.world
    start_effect(world, terminal.character, "stunned", 300)
    terminal.character.readiness.cooldowns = {"base/bash": world.tick + 300}
    assert await stage.game.roster.save()


def ticks_left(stage, name):
    character, tick = stage.game.roster.online(name).character, stage.game.world.tick
    return character.effects["stunned"].ends_at - tick, character.readiness.cooldowns[
        "base/bash"
    ] - tick


async def test_times_that_only_run_on_are_not_written_again(stage, ann):
    await stun(stage, ann)
    await stage.pass_time(1)
    assert list(stage.game.checkpoints.gather().later_parts) == []


async def test_after_a_crash_times_are_as_at_the_last_checkpoint(stage, ann):
    stage.game.world.tick = 1000
    await stun(stage, ann)
    await stage.pass_time(12)
    assert await stage.game.roster.save()
    await stage.pass_time(5)
    await stage.restart(crash=True)
    assert ticks_left(stage, "Ann") == (180, 180)


async def test_after_a_stop_times_wait_for_the_next_login(stage, ann):
    await stun(stage, ann)
    await stage.pass_time(12)
    await stage.game.halt()
    assert await stage.game.roster.save()
    ann.closed = True
    await stage.restart(crash=True)
    await stage.pass_time(40)
    await stage.log_in("Ann")
    assert ticks_left(stage, "Ann") == (180, 180)


async def test_a_stop_in_the_middle_of_a_checkpoint_still_stops_the_times(stage, ann):
    start_effect(stage.game.world, ann.character, "stunned", 300)
    parts = iter(stage.game.checkpoints.gather().later_parts)
    assert character_rows.AS_OF in next(parts).vitals["Ann"]["timers"]
    stage.game.checkpoints.stop_time()
    assert list(parts) == []
    [last] = stage.game.checkpoints.gather().later_parts
    assert last.vitals["Ann"]["timers"] == {}
