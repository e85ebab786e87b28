from server.game import checkpoints, saving


async def test_rows_made_later_are_those_of_the_checkpoints_instant(stage, ann, bob, monkeypatch):
    monkeypatch.setattr(checkpoints, "ROWS_PER_PART", 1)
    ann.character.coins, bob.character.coins = 70, 30
    parts = iter(stage.game.checkpoints.gather().later_parts)
    assert next(parts).vitals["Ann"]["coins"] == 70
    ann.character.coins, bob.character.coins = 0, 100
    assert next(parts).vitals["Bob"]["coins"] == 30


async def test_a_fault_among_the_parts_loses_no_row(stage, ann, monkeypatch, logs):
    ann.character.coins = 70
    with monkeypatch.context() as patch:
        patch.setattr(saving, "vitals_row", lambda *_: 1 / 0)
        assert not await stage.game.roster.save()
    logs.clear()
    assert await stage.game.roster.save()
    assert (await stage.store.read_character("Ann")).vitals.coins == 70
