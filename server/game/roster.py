"""Every character: in the world, on its way to the store, or stored.

A name has one live character at most. Memory is the truth until a commit has landed, and only a
whole checkpoint writes anything.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from server.game import saving
from server.game.player import Player
from server.store.checkpointer import Checkpointer
from server.store.records import Checkpoint, StoredCharacter
from server.store.store import Store
from world.characters.creation import join_world, leave_world
from world.items.placement import destroy_item, release_stored
from world.refusal import Refusal

if TYPE_CHECKING:
    from server.game.game import Game


class Roster:
    def __init__(self, game: Game, store: Store) -> None:
        self.game = game
        self.store = store
        self.checkpointer = Checkpointer(store, self.snapshot, game.store_trouble)
        self.by_id: dict[int, Player] = {}
        self.by_name: dict[str, Player] = {}
        self.pending = Checkpoint()
        """Changes that no snapshot of the live world would find, for the next checkpoint."""
        self._leaving: dict[str, list[StoredCharacter]] = {}
        """Each holds the record of one who left, or nothing for one who was deleted."""
        self._reading: Counter[str] = Counter()

    def online(self, name: str) -> Player | None:
        return self.by_name.get(name.capitalize())

    async def record(self, name: str) -> StoredCharacter | None:
        """Current until the caller next awaits. Raises DamagedRecord and StoreUnavailable."""
        name = name.capitalize()
        stored = None
        if name not in self.by_name and name not in self._leaving:
            self._reading[name] += 1
            try:
                stored = await self.store.read_character(name)
            finally:
                self._reading[name] -= 1
                if not self._reading[name]:
                    del self._reading[name]
        if player := self.by_name.get(name):
            return self._record_of(player, player.character.room.id)
        return next(iter(self._leaving[name]), None) if name in self._leaving else stored

    def revive(self, record: StoredCharacter) -> Player:
        account = saving.account_from(record.profile)
        return Player(self.game, saving.character_from(self.game.world, record), account)

    def bring_in(self, player: Player, room_id: str) -> None:
        self.by_id[player.character.id] = self.by_name[player.name] = player
        self._leaving.pop(player.name, None)
        join_world(self.game.world, player.character, room_id)
        self.game.world.publish()

    def log_out(self, player: Player) -> None:
        self._take_out(player)
        self._put_away(player, player.character.room.id)

    def delete(self, player: Player) -> None:
        for item in list(player.character.items.values()):
            destroy_item(self.game.world, item, "deletion")
        self._take_out(player)
        self._leaving[player.name] = []
        self.pending.profiles[player.name] = None
        self.pending.vitals.pop(player.name, None)

    @asynccontextmanager
    async def editing(self, name: str, move_to: str = "") -> AsyncIterator[Player]:
        """A character to change, online or not. The block must not await.

        If it is offline, it will next log in at the room `move_to`.
        """
        record = await self.record(name)
        if record is None:
            raise Refusal(f"No one is called {name.capitalize()}.")
        if player := self.online(name):
            yield player
        else:
            player = self.revive(record)
            yield player
            self._put_away(player, move_to or record.vitals.room)

    def _take_out(self, player: Player) -> None:
        if player.session:
            player.session.player, player.session = None, None
        leave_world(self.game.world, player.character)
        del self.by_id[player.character.id], self.by_name[player.name]
        self.game.world.publish()

    def _record_of(self, player: Player, room_id: str) -> StoredCharacter:
        character, tick = player.character, self.game.world.tick
        belongings = (saving.belonging_of(item, tick, 0) for item in character.items.values())
        return StoredCharacter(
            saving.profile_of(character, player.account),
            saving.vitals_of(character, room_id, tick),
            [belonging for belonging in belongings if belonging],
        )

    def _put_away(self, player: Player, room_id: str) -> None:
        record = self._record_of(player, room_id)
        self._leaving[player.name] = [record]
        self.pending.profiles[player.name] = record.profile
        self.pending.vitals[player.name] = record.vitals
        release_stored(self.game.world, player.character)

    def snapshot(self) -> Checkpoint:
        """Found by comparing with what was last stored, so that no change can go unmarked."""
        self.game.world.publish()
        checkpoint = self.pending
        world, now = self.game.world, self.game.now()
        tick = world.tick
        for name, player in self.by_name.items():
            character = player.character
            profile = (
                player.account,
                character.skills,
                character.tactics,
                character.statistics,
                character.race,
            )
            if profile != player.stored_profile:
                checkpoint.profiles[name] = saving.profile_of(character, player.account)
                player.stored_profile = profile
            vitals = saving.vitals_of(character, character.room.id, tick)
            if vitals != player.stored_vitals:
                checkpoint.vitals[name] = player.stored_vitals = vitals
        for item_id, item in world.moved_items.items():
            checkpoint.belongings[item_id] = saving.belonging_of(item, tick, now)
        world.moved_items.clear()
        # Only now, so that a fault above loses nothing that was gathered.
        self.pending = Checkpoint()
        return checkpoint

    async def save(self) -> bool:
        """Commit the whole durable world. Returns whether it landed."""
        leaving = dict(self._leaving)
        landed = await self.checkpointer.commit()
        if landed:
            for name, record in leaving.items():
                # A read that began before the commit could still bring back the older record.
                if self._leaving.get(name) is record and name not in self._reading:
                    del self._leaving[name]
        return landed
