"""Checkpoints are committed whole and in order, and read back as they were written."""

import asyncio

import pytest
from sqlalchemy import event

from server.store import bulk, checkpointer
from server.store.checkpoint_records import StartupState
from server.store.errors import StoreUnavailable
from tests.server.store.samples import (
    Game,
    arrival,
    audited,
    by_key,
    dropped,
    owned,
    profile,
    read_audit,
    sanction,
    stored,
    vitals,
)


async def test_everything_survives_a_restart_and_deletions_hold(place, monkeypatch):
    monkeypatch.setattr(bulk, "ROWS_PER_STATEMENT", 2)
    ban, mute = sanction("ban", "Bob", "spam"), sanction("mute", "Bob", "", 9)
    entries = [audited(5, staff, "peace") for staff in ("Ann", "Cy", "Ann", "Ann")]
    with place.opened() as store:
        assert store.startup_state() == StartupState([], 0, [], {}, False, {}, [], 0)
        game = Game(store)
        assert await game.commit(**arrival("Ann", 9, 3, 4, 5, 6), entries=entries[:3])
        assert await game.commit(
            **arrival("Bob", 1, 2),
            sanctions=by_key(ban, mute),
            notices={"motd": "", "old": "gone soon"},
        )
        assert await game.commit(
            profiles={"Ann": profile("Ann", role="admin"), "Bob": None},
            belongings={
                2: owned(2, "Ann", "wielded"),
                4: None,
                5: dropped(5).model_dump(),
                6: None,
            },
            sanctions=dict.fromkeys(by_key(mute)),
            notices={"old": None},
        )
    with place.opened() as store:
        assert store.startup_state() == StartupState(
            [dropped(5)], 9, [ban], {"motd": ""}, True, {}, [], 0
        )
        assert await store.read_character("aNN") == stored(
            profile("Ann", role="admin"),
            vitals("Ann"),
            [owned(2, "Ann", "wielded"), owned(3, "Ann"), owned(9, "Ann")],
        )
        assert await store.read_character("Bob") is None
        assert await Game(store).commit(entries=entries[3:])
        assert await read_audit(store, 10**30) == entries
        assert await read_audit(store, 3) == entries[1:]
        assert await read_audit(store, 5, staff="cy") == [entries[1]]
        assert await read_audit(store, -1) == []
    assert place.rows("SELECT id FROM belongings WHERE owner = 'Bob'") == []


async def test_an_item_is_in_exactly_one_place_and_a_checkpoint_lands_whole(game):
    for misplaced in (owned(1, "Ann") | {"room": "cellar/store"}, owned(1, None)):
        assert not await game.commit(**arrival("Ann") | {"belongings": {1: misplaced}})
        assert "in_one_place" in game.checkpointer.failure
        assert await game.store.read_character("Ann") is None


async def test_nothing_that_can_be_typed_holds_up_a_checkpoint(game):
    mended = "a\ufffdb"
    plain = "'); DROP TABLE audit; -- %s :rows \\u0000 \"\x01\x7f 😀 " + "9" * 30
    long = "".join(chr(0x20000 + number * 7919 % 40000) for number in range(2000))
    bans = [sanction("ban", subject, plain, 10**5000) for subject in ("a\0b", "a\ud800b")]
    bans.append(sanction("mute", long, ""))
    assert await game.commit(
        profiles={"Ann": profile("Ann", preferences={"a\0b": ["a\udfffb", -(10**5000), True]})},
        vitals={"Ann": vitals("Ann", coins=2**63, aim=plain)},
        sanctions=by_key(*bans),
        notices={"motd": "a\0b"},
        entries=[audited(1, "Ann", "a\ud800b")],
    )
    ann, opening = await game.store.read_character("Ann"), game.store.startup_state()
    assert ann.profile.preferences == {mended: [mended, 1 - 2**63, True]}
    assert ann.vitals.model_dump() == vitals("Ann", coins=2**63 - 1, aim=plain)
    assert sanction("ban", mended, plain, 2**63 - 1) in opening.sanctions
    assert opening.notices == {"motd": mended}
    assert [entry.action for entry in await read_audit(game.store, 1)] == [mended]
    assert await game.store.read_character("a\0\ud800") is None
    assert await read_audit(game.store, 1, staff="a\0\ud800") == []
    assert await game.commit(sanctions=dict.fromkeys(by_key(*bans)))
    assert game.store.startup_state().sanctions == []


async def test_a_commit_of_unknown_outcome_folds_into_the_next(game, monkeypatch):
    assert await game.commit(**arrival("Ann", 1, 2))
    write = game.store.write

    async def lose_the_answer(batch):
        await write(batch)
        raise StoreUnavailable("no answer")

    entries = [audited(1, "Cy", "same"), audited(1, "Cy", "same")]
    with monkeypatch.context() as patch:
        patch.setattr(game.store, "write", lose_the_answer)
        assert not await game.commit(belongings={3: owned(3, "Ann")}, entries=entries[:1])
        assert not await game.commit(profiles={"Ann": None}, entries=entries[1:])
        assert not await game.commit(**arrival("Ann", 4, coins=0))
    assert await game.commit()
    assert await read_audit(game.store, 9) == entries
    assert await game.store.read_character("Ann") == stored(
        profile("Ann"), vitals("Ann", coins=0), [owned(4, "Ann")]
    )


class TestCallers:
    """Tests of those who wait for a commit, which do not depend on the kind of database."""

    @pytest.fixture
    def place(self, sqlite_place):
        return sqlite_place

    async def test_a_thousand_at_once_share_one_checkpoint(self, game):
        game.changes.notices["motd"] = "hello"
        assert all(await asyncio.gather(*(game.checkpointer.commit() for _ in range(1000))))
        assert game.snapshots == 1

    async def test_one_who_asks_during_a_commit_gets_a_later_snapshot(self, game):
        first = asyncio.create_task(game.commit(**arrival("Ann")))
        while not game.snapshots:
            await asyncio.sleep(0)
        assert await game.commit(**arrival("Bob"))
        assert await game.store.read_character("Bob")
        assert await first

    async def test_a_cancelled_one_disturbs_no_other(self, game):
        cancelled = asyncio.create_task(game.commit(**arrival("Ann")))
        patient = asyncio.create_task(game.checkpointer.commit())
        while not game.snapshots:
            await asyncio.sleep(0)
        cancelled.cancel()
        assert await patient
        assert await game.store.read_character("Ann")

    async def test_commits_rest_between_but_an_empty_checkpoint_is_free(self, game, monkeypatch):
        rests, statements, sleep = [], [], asyncio.sleep
        monkeypatch.setattr(checkpointer, "REST_SECONDS", 600)
        monkeypatch.setattr(asyncio, "sleep", lambda seconds: rests.append(seconds) or sleep(0))
        event.listen(game.store.database.writer, "commit", statements.append)
        game.checkpointer.committed_at = 0
        assert await game.commit()
        assert game.checkpointer.committed_at > 0
        assert not statements
        assert await game.commit(**arrival("Ann"))
        assert await game.commit(**arrival("Bob"))
        assert [rest > 500 for rest in rests] == [False, False, True]

    async def test_faults_in_the_game_s_callbacks_stop_no_later_commit(self, game):
        snapshots = iter([None, game.snapshot()])
        fragile = checkpointer.Checkpointer(game.store, snapshots.__next__, lambda _: 1 / 0)
        assert not await fragile.commit()
        assert "AttributeError" in fragile.failure
        assert await fragile.commit()
